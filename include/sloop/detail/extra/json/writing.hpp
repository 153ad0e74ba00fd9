// A world as JSON text, one entity a line.
// Needs: nlohmann_json
#pragma once

#include <map>
#include <vector>

#include "../rebuild/kinds.hpp"
#include "outline.hpp"
#include "paths.hpp"

namespace sloop::detail::json {

/// Writes a string that needs escapes. If the text is not UTF-8, it writes nothing and returns false. It and its
/// callers are templates only so that a program that just reads does not compile nlohmann-json's writer.
template <class Json>
bool write_escaped(Output& out, std::string_view text) {
    const Json value = text;
    const std::string escaped = value.dump(-1, ' ', false, Json::error_handler_t::ignore);
    if (escaped != value.dump(-1, ' ', false, Json::error_handler_t::replace)) return false;
    out += escaped;
    return true;
}

template <class Json>
bool write_string(Output& out, std::string_view text) {
    const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (!std::all_of(text.begin(), text.end(), plain)) return write_escaped<Json>(out, text);
    ((out += '"') += text) += '"';
    return true;
}

/// Begins an element of the array that is open.
inline Output& next(Output& out) {
    return out.back() == '[' || out.back() == '{' ? out : (out += ',') += ' ';
}

/// Begins a member of the object that is open. The key is an identifier, which needs no escapes.
inline Output& next(Output& out, std::string_view key) {
    return ((next(out) += '"') += key) += "\": ";
}

inline void write_handle(Output& out, HandleParts handle) {
    if (handle.index == 0 && handle.generation == 0) {
        out += "null";
        return;
    }
    (out += '"').number(handle.index);
    (out += ':').number(handle.generation);
    out += '"';
}

/// An array of char is written as text if that loses nothing.
template <class Json>
bool write_as_text(Output& out, const Type& type, const void* value) {
    const std::string_view all(reinterpret_cast<const char*>(elements_of(type, value)), length_of(type, value));
    if (type.form == Form::string) return write_string<Json>(out, all);
    const std::size_t size = all.find('\0');
    return size != std::string_view::npos && all.find_first_not_of('\0', size) == std::string_view::npos &&
           write_string<Json>(out, all.substr(0, size));
}

/// Writes values, and remembers the enums and variants among them.
template <class Json>
class ValueWriter {
public:
    /// Writes `"kind": ...` for what a slot has.
    void write_component(Output& out, const WorldReader& world, const KindRow& kind, Slot slot) {
        const bool is_list = kind.holding == Holding::list;
        const Trail trail{nullptr, kind.name, kind.rank};
        next(out, kind.name);
        if (is_list) out += '[';
        world.each_value(kind, slot, [&](void* value) {
            if (!write(is_list ? next(out) : out, *kind.type, value, {&trail}, 0)) panic(fault_, kind.name);
        });
        if (is_list) out += ']';
    }

    /// Writes the members of the key "enumerators".
    void write_enumerators(Output& out) const {
        for (const auto& [path, type] : named_) {
            if (!write_string<Json>(next(out), path)) out += "\"\"";
            out += ": {";
            for (std::size_t i = 0; i < type->count; ++i) {
                if (type->form == Form::variant) next(out, type->parts.members[i].name).number(i);
                else next(out, type->parts.enumerators[i].name).number(type->parts.enumerators[i].number);
            }
            out += '}';
        }
    }

private:
    /// A value's path, as a linked list of names from the value up to its kind.
    struct Trail {
        [[nodiscard]] Trail then(const char* inner) const noexcept {
            return {this, inner, (digest + reinterpret_cast<std::uintptr_t>(inner)) * 0x9e3779b185ebca87};
        }

        [[nodiscard]] std::string text() const {
            return (outer != nullptr ? outer->text() + '.' : "").append(std::string_view(name).substr(0, Name::kept));
        }

        const Trail* outer;
        const char* name;
        /// A hash of the path, to check quickly whether it has been seen before.
        std::uint64_t digest;
    };

    using Site = SiteOf<Trail>;

    void remember(const Type& type, const Trail& trail) {
        const auto place = std::lower_bound(seen_.begin(), seen_.end(), trail.digest);
        if (place != seen_.end() && *place == trail.digest) return;
        seen_.insert(place, trail.digest);
        named_.emplace(trail.text(), &type);
    }

    bool write(Output& out, const Type& type, const void* value, const Site& site, unsigned depth) {
        if (type.form == Form::float32) write_float<float>(out, value);
        else if (type.is_scalar()) write_scalar(out, type, value, *site.path);
        else if (type.form == Form::structure || type.form == Form::variant)
            return write_fields(out, type, value, site, depth);
        else if (type.form == Form::optional && type.calls->length(value) == 0) out += "null";
        else if (!is_text(type) || !write_as_text<Json>(out, type, value))
            return write_elements(out, type, value, site, depth);
        return true;
    }

    void write_scalar(Output& out, const Type& type, const void* value, const Trail& trail) {
        if (type.form == Form::float64) return write_float<double>(out, value);
        if (type.form == Form::handle) return write_handle(out, handle_at(type, value));
        const std::uint64_t bits = bits_of(type, value);
        if (type.form == Form::boolean) {
            out += bits != 0 ? "true" : "false";
        } else if (const Enumerator* const named =
                       type.form == Form::enumeration ? enumerator_of(type, bits) : nullptr) {
            remember(type, trail);
            ((out += '"') += named->name) += '"';
        } else if (type.is_signed) {
            out.number(static_cast<std::int64_t>(bits));
        } else {
            out.number(bits);
        }
    }

    bool write_elements(Output& out, const Type& type, const void* value, const Site& site, unsigned depth) {
        const bool bare = type.form == Form::optional && !may_be_null(*type.parts.element);
        depth += type.nests() ? 1U : 0U;
        if (!bare) out += '[';
        const bool whole = each_part(type, value, Visit::show, [&](const char*, const Type& inner, void* part) {
            return depth <= most_depth && write(bare ? out : next(out), inner, part, site, depth);
        });
        if (!bare) out += ']';
        return whole;
    }

    bool write_fields(Output& out, const Type& type, const void* value, const Site& outer, unsigned depth) {
        if (type.form == Form::variant) {
            if (type.calls->length(value) >= type.count) return fault_ = Fault::out_of_range, false;
            remember(type, *outer.path);
        }
        const Site inside = outer.enter(type);
        out += type.positional ? '[' : '{';
        if (type.version() > 1) next(out, "$version").number(type.version());
        const bool whole = each_part(type, value, Visit::show, [&](const char* name, const Type& inner, void* part) {
            // A name from a `Fields` can be any text, so it may need escapes.
            if (type.positional) next(out);
            else if (type.calls == nullptr) next(out, name);
            else if (write_string<Json>(next(out), name)) out += ": ";
            const Trail trail = inside.path->then(name);
            return write(out, inner, part, {&trail, &inside}, depth);
        });
        out += type.positional ? ']' : '}';
        return whole;
    }

    /// The digests of the paths seen so far, sorted.
    std::vector<std::uint64_t> seen_;
    std::map<std::string, const Type*> named_;
    Fault fault_ = Fault::too_deep;
};

/// Writes `"key": [f(0), ..., f(count - 1)],` on a line.
template <class F>
void write_numbers(Output& out, const char* key, std::size_t count, F f) {
    ((out += "  \"") += key) += "\": [";
    for (std::size_t i = 0; i < count; ++i) next(out).number(f(i));
    out += "],\n";
}

/// Writes `"key": {...},` on a line, unless `fill(object)` leaves it empty.
template <class F>
void write_unless_empty(Output& out, const char* key, F fill) {
    Output object;
    fill(object += '{');
    if (object.back() != '{') ((((out += "  \"") += key) += "\": ") += std::move(object).finish()) += "},\n";
}

template <class Json = nlohmann::json>
class WorldText {
public:
    explicit WorldText(const WorldReader& world) : world_(world), blocks_(groups_of(block_size, world.used)) {
        for (std::size_t index = 0; index < blocks_.size(); ++index)
            world.calls->read_block(world.state, index, blocks_[index]);
    }

    std::string write() && {
        (out_ += "{\n  \"format\": ").number(present_format);
        (out_ += ",\n  \"capacity\": ").number(world_.capacity);
        out_ += ",\n";
        write_numbers(out_, "generations", world_.used, [&](Slot slot) { return handle(slot).generation; });
        if (world_.lanes != 0) {
            write_numbers(out_, "lanes", world_.lanes,
                          [&](std::size_t lane) { return world_.calls->lane_key(world_.state, lane); });
            write_numbers(out_, "blocks", blocks_.size(), [&](std::size_t block) { return blocks_[block].lane; });
        }
        write_unless_empty(out_, "singletons", [&](Output& object) {
            for (const KindRow& kind : world_.kinds)
                if (kind.holding == Holding::shared) values_.write_component(object, world_, kind, 0);
        });
        write_unless_empty(out_, "attached", [&](Output& object) {
            for (const KindRow& kind : world_.kinds)
                if (kind.holding == Holding::link) write_order(object, kind);
        });
        out_ += "  \"entities\": [";
        for (std::size_t block = world_.next_block(0); block != none; block = world_.next_block(block + 1))
            write_entities(block);
        out_ += "\n  ]";
        // Only now is it known which enums there are.
        Output names;
        values_.write_enumerators(names += '{');
        if (names.back() != '{') ((out_ += ",\n  \"enumerators\": ") += std::move(names).finish()) += '}';
        out_ += "\n}\n";
        return std::move(out_).finish();
    }

private:
    [[nodiscard]] HandleParts handle(Slot slot) const noexcept {
        return {static_cast<std::uint32_t>(slot), blocks_[slot / block_size].generations[slot % block_size]};
    }

    /// A reader attaches children in the order of the entities. If that is not their order, this lists them.
    void write_order(Output& out, const KindRow& kind) {
        bool ascending = true;
        world_.each_link(
            kind, [&](Slot child, Slot) { ascending &= kind.call.tree->link(world_.state, child).second > child; });
        if (ascending) return;
        next(out, kind.name) += '[';
        world_.each_link(kind, [&](Slot child, Slot) { write_handle(next(out), handle(child)); });
        out += ']';
    }

    void write_entities(std::size_t block) {
        std::vector<std::pair<const KindRow*, BlockMask>> present;
        for (const KindRow& kind : world_.kinds)
            if (const BlockMask owners = world_.owners(kind, block)) present.emplace_back(&kind, owners);
        for (BlockMask alive = blocks_[block].alive; alive != 0; alive &= alive - 1) {
            const Slot slot = block * block_size + lowest_set(alive);
            if (out_.back() != '[') out_ += ',';
            out_ += "\n    {";
            write_handle(next(out_, id_key_), handle(slot));
            for (const auto& [kind, owners] : present) {
                if ((owners >> slot % block_size & 1) == 0) continue;
                if (kind->holding == Holding::tag) next(out_, kind->name) += "true";
                else if (kind->holding != Holding::link) values_.write_component(out_, world_, *kind, slot);
                else write_handle(next(out_, kind->name), handle(kind->call.tree->link(world_.state, slot).first));
            }
            out_ += '}';
        }
    }

    const WorldReader& world_;
    const char* id_key_ = id_key(world_.kinds);
    std::vector<SavedBlock> blocks_;
    ValueWriter<Json> values_;
    Output out_;
};

}  // namespace sloop::detail::json
