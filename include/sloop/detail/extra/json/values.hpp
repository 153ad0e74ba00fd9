// Reads one component's value from JSON, guided by the run-time description of its type.
// Needs: nlohmann_json
#pragma once

#include "../reflect/conversion.hpp"
#include "outline.hpp"
#include "paths.hpp"

namespace sloop::detail::json {

inline bool expect_length(const Document& document, const Node& node, std::uint64_t length, bool or_fewer = false) {
    return expect(document, node, NodeType::array) && (node.size == length || (or_fewer && node.size < length) ||
                                                       document.fail(node, Error::mismatch, "expected ", length,
                                                                     " elements but found ", std::uint64_t{node.size}));
}

class ValueReader {
public:
    using Site = SiteOf<FieldPath>;

    ValueReader(const Document& document, const Outline& outline, const Ids& ids, const Type& handle,
                const Migrations& migrations) noexcept
        : document_(document), outline_(outline), ids_(ids), handle_(handle), migrations_(migrations) {}

    /// Fields that the text leaves out keep their values. If the text `overrides` a base, so do the fields inside an
    /// optional or a variant.
    bool read_component(const Node& node, const Type& type, void* value, bool overrides, const Node& member) {
        overrides_ = overrides;
        const FieldPath path = path_of(nullptr, member);
        return read(node, type, value, {&path}, 0);
    }

    [[nodiscard]] FieldPath path_of(const FieldPath* outer, const Node& member) const noexcept {
        const std::string_view key = document_.key(member);
        return migrations_.follow(outer, Name::of(key.data(), key.size()));
    }

    /// Marks a member that the migrations skip as read. A duplicate key is still an error.
    bool skip(const Node& object, const Node& member) const {
        const Node* found = nullptr;
        return take(document_, object, document_.key(member), found);
    }

private:
    bool read(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        return type.form == Form::float32 ? read_real<float>(node, type, value)
                                          : read_other(node, type, value, site, depth);
    }

    bool read_other(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        switch (type.form) {
        case Form::float64: return read_real<double>(node, type, value);
        case Form::handle: return read_handle(node, type, value);
        case Form::array: return read_array(node, type, value, site, depth);
        case Form::string: return read_string(node, type, value, site);
        case Form::sequence: return read_sequence(node, type, value, site, depth);
        case Form::optional: return read_optional(node, type, value, site, depth);
        case Form::structure: return read_structure(node, type, value, site.enter(type), depth);
        case Form::variant: return read_variant(node, type, value, site, depth);
        default: return read_whole_number(node, type, value, *site.path);
        }
    }

    /// Adds the line to a failure that was recorded without it.
    [[nodiscard]] bool at(const Node& node, bool passed) const { return passed || document_.on_line_of(node); }

    /// Numbers are rounded to the nearest float. The exception is an integer in a save of format 2, which must be
    /// exact: the field may have been an integer when it was saved.
    template <class Float>
    bool read_real(const Node& node, const Type& type, void* value) const {
        Float number = 0;
        if (!read_float(document_, node, number)) return false;
        std::memcpy(value, &number, sizeof number);
        // Below 2 to the 24th, every integer is exact.
        return std::fabs(node.number) < 0x1p24 || !outline_.is_save || outline_.format < 2 || check_exact(node, type);
    }

    [[nodiscard]] bool check_exact(const Node& node, const Type& type) const {
        std::string_view digits = document_.text(node);
        if (digits.starts_with('-')) digits.remove_prefix(1);
        std::uint64_t bits = 0;
        return !parse_all(digits, bits) || convert_number(Form::unsigned_integer, type, bits) ||
               document_.fail(node, Error::mismatch, "the number is not exact in this type");
    }

    bool read_whole_number(const Node& node, const Type& type, void* value, const FieldPath& path) const {
        std::uint64_t bits = node.truth ? 1 : 0;
        if (type.form == Form::boolean) {
            if (!expect(document_, node, NodeType::boolean)) return false;
        } else if (type.form == Form::character && node.type == NodeType::string && node.text.size == 1) {
            bits = static_cast<unsigned char>(document_.text(node).front());
        } else if (type.form == Form::enumeration && node.type == NodeType::string) {
            if (!choose(node, document_.text(node), type, path, bits)) return false;
        } else if (!read_integer(document_, node, type, bits)) {
            return false;
        }
        if (!holds_bits(type, bits))
            return document_.fail(node, Error::mismatch, "the number is out of this type's range");
        set_bits(type, value, bits);
        return true;
    }

    static std::uint64_t choice_number(const Type& type, std::size_t position) noexcept {
        return type.form == Form::variant ? position
                                          : static_cast<std::uint64_t>(type.parts.enumerators[position].number);
    }

    /// Looks up an enumerator's number, or an alternative's index, by name.
    bool choose(const Node& node, std::string_view name, const Type& type, const FieldPath& path,
                std::uint64_t& number) const {
        const std::size_t found = find_choice(type, migrations_.follow(&path, Name::of(name.data(), name.size())));
        if (found != none) number = choice_number(type, found);
        if (found != none || renamed_in_place(name, type, path, number)) return true;
        Nearest nearest(name);
        for (std::size_t i = 0; i < type.count; ++i) nearest(choice_name(type, i));
        return document_.fail(node, Error::mismatch,
                              type.form == Form::variant ? "unknown alternative " : "unknown enumerator ",
                              quoted(name).c_str(), nearest.hint().c_str());
    }

    /// Whether an unknown name was renamed in place: the program has a name for its saved number, and the save does not
    /// have that name.
    bool renamed_in_place(std::string_view name, const Type& type, const FieldPath& path, std::uint64_t& number) const {
        std::string text;
        path.append_to(text);
        const auto entry = outline_.enumerators.find(text);
        if (entry == outline_.enumerators.end()) return false;
        const Node& list = (&document_.root())[entry->second];
        const Node* saved = nullptr;
        if (!take(document_, list, name, saved) || saved == nullptr ||
            !read_whole(document_, *saved, -lowest_named, highest_named, number))
            return false;
        for (std::size_t i = 0; i < type.count; ++i) {
            if (choice_number(type, i) != number) continue;
            for (const Node& other : list)
                if (path_of(&path, other).leads_to(choice_name(type, i))) return false;
            return may_be_renamed_in_place(choice_name(type, i));
        }
        return type.count == 0;
    }

    /// A handle of another type than the world's belongs to another world, so it is two numbers and never an id.
    bool read_handle(const Node& node, const Type& type, void* value) const {
        HandleParts found;
        if (type.bits == handle_.bits && type.count == handle_.count) {
            if (!ids_.resolve(node, found)) return false;
        } else if (node.type != NodeType::null && !parse_handle(document_.text(node), found)) {
            return document_.fail(node, Error::mismatch,
                                  "this is not the world's handle type; expected \"index:generation\"");
        }
        if (!at(node, check_handle(type, found.index, found.generation, document_.failure))) return false;
        set_handle(type, value, found.index, found.generation);
        return true;
    }

    /// Reads the elements of an array, or the fields of a tuple, by position. If the text has fewer, the rest are
    /// unchanged.
    bool read_in_order(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        std::size_t index = 0;
        Node::Iterator element = node.begin();
        const bool whole = each_part(type, value, Visit::edit, [&](const char* name, const Type& inner, void* part) {
            if (index++ >= node.size) return true;
            const Node& source = *element;
            ++element;
            if (name == nullptr) return read(source, inner, part, site, depth);
            const FieldPath path{site.path, Name::of(name, std::strlen(name))};
            return read(source, inner, part, {&path, &site}, depth);
        });
        return whole ? expect_length(document_, node, index, outline_.is_save)
                     : document_.failure.in_element(index - 1);
    }

    bool read_array(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        if (!is_text(type) || node.type != NodeType::string) {
            if (!expect_length(document_, node, type.count, outline_.is_save)) return false;
            if (!is_contiguous(type)) return read_in_order(node, type, value, site, depth);
            const Type& inner = *type.parts.element;
            return read_elements(document_, node, [&](const Node& element, std::size_t index) {
                return read(element, inner, byte_at(value, index * inner.size), site, depth);
            });
        }
        if (node.text.size >= type.count)
            return document_.fail(node, Error::mismatch, "the text is longer than ", std::uint64_t{type.count - 1},
                                  " bytes");
        std::memset(value, 0, type.count);
        document_.text(node).copy(static_cast<char*>(value), node.text.size);
        return true;
    }

    /// A string that is not UTF-8 comes as an array of its bytes.
    bool read_string(const Node& node, const Type& type, void* value, const Site& site) {
        const bool as_bytes = node.type == NodeType::array;
        const std::size_t length = as_bytes ? node.size : node.text.size;
        if (!as_bytes && !expect(document_, node, NodeType::string)) return false;
        if (!at(node, check_length(type, length, document_.failure))) return false;
        type.calls->resize(value, length);
        if (as_bytes) return read_in_order(node, type, value, site, 0);
        document_.text(node).copy(reinterpret_cast<char*>(elements_of(type, value)), length);
        return true;
    }

    /// Adds a default element to a container, or sets a variant's alternative, and reads into it.
    bool add(const Node& node, const Type& type, void* value, std::size_t alternative, const Site& site,
             unsigned depth) {
        if (type.nests() && depth++ == most_depth) return at(node, refuse_depth(document_.failure));
        const Type& inner = type.form == Form::variant ? *type.parts.members[alternative].type : *type.parts.element;
        const Scoped blank{overrides_, false};
        auto fill = [&](void* part) { return read(node, inner, part, site, depth); };
        return type.calls->add(value, alternative, Fill::to(fill));
    }

    /// Reads into what an optional or a variant holds already.
    bool read_over(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        return each_part(type, value, Visit::edit, [&](const char*, const Type& inner, void* part) {
            return read(node, inner, part, site, depth + (type.nests() ? 1 : 0));
        });
    }

    bool read_sequence(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        if (!expect(document_, node, NodeType::array) || !at(node, check_length(type, node.size, document_.failure)))
            return false;
        type.calls->resize(value, 0);
        return read_elements(
                   document_, node,
                   [&](const Node& element, std::size_t) { return add(element, type, value, 0, site, depth); }) &&
               at(node, check_kept(type, value, node.size, document_.failure));
    }

    bool read_optional(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        const bool kept = overrides_ && node.type != NodeType::null && type.calls->length(value) != 0;
        if (!kept) type.calls->resize(value, 0);
        if (node.type == NodeType::null) return true;
        // An id needs no brackets.
        const Type& element = *type.parts.element;
        const bool wrapped = may_be_null(element) && (element.form != Form::handle || node.type == NodeType::array);
        if (wrapped && !expect_length(document_, node, 1)) return false;
        const Node& inner = wrapped ? *node.begin() : node;
        return kept ? read_over(inner, type, value, site, depth) : add(inner, type, value, 0, site, depth);
    }

    bool read_variant(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        if (node.type != NodeType::object || node.size != 1)
            return document_.fail(node, Error::mismatch, "expected an object with one key, such as ",
                                  quoted(choice_name(type, 0)).c_str());
        const Node& member = *node.begin();
        std::uint64_t number = 0;
        if (!choose(member, document_.key(member), type, *site.path, number)) return false;
        const auto index = static_cast<std::size_t>(number);
        const char* const name = choice_name(type, index);
        FieldPath path = path_of(site.path, member);
        path.renamed = Name::of(name, std::strlen(name));
        const Site inside{&path, site.outer};
        const bool kept = overrides_ && type.calls->length(value) == index;
        return (kept ? read_over(member, type, value, inside, depth)
                     : add(member, type, value, index, inside, depth)) ||
               document_.failure.in_field(name);
    }

    /// A save leaves out version 1. In a level, a structure that names no version has the present one.
    bool read_structure(const Node& node, const Type& type, void* value, const Site& site, unsigned depth) {
        if (type.positional && node.type != NodeType::object)
            return expect(document_, node, NodeType::array) && read_in_order(node, type, value, site, depth);
        if (type.wrapper && node.type != NodeType::object) return read_over(node, type, value, site, depth);
        unsigned version = outline_.is_save ? 1 : type.version();
        const auto read_version = [&](const Node& member) {
            return read_unsigned(document_, member, version) &&
                   at(member, check_version(version, type.version(), document_.failure));
        };
        auto read_field = [&](const char* name, const Type& inner, void* part) {
            const Node* member = nullptr;
            if (!find_field(node, *site.path, name, member)) return false;
            if (member == nullptr) return true;
            // Most fields are numbers, which need no path.
            if (inner.form == Form::float32)
                return read_real<float>(*member, inner, part) || document_.failure.in_field(name);
            const FieldPath path = path_of(site.path, *member);
            return read(*member, inner, part, {&path, &site}, depth) || document_.failure.in_field(name);
        };
        if (!expect(document_, node, NodeType::object) || !read_member(document_, node, "$version", read_version) ||
            !each_part(type, value, Visit::edit, version, read_field))
            return false;
        for (const Node& member : node)
            if (!member.taken && !pass_over(node, member, type, value, version, *site.path)) return false;
        return true;
    }

    /// Finds the member that is loaded into a field, which is null if there is none.
    bool find_field(const Node& object, const FieldPath& outer, const char* name, const Node*& found) const {
        return migrations_.empty() ? take(document_, object, name, found) : find_migrated(object, outer, name, found);
    }

    bool find_migrated(const Node& object, const FieldPath& outer, const char* name, const Node*& found) const {
        for (const Node& member : object) {
            if (!path_of(&outer, member).leads_to(name)) continue;
            if (found != nullptr && document_.key(*found) == document_.key(member))
                return refuse_duplicate(document_, member);
            if (found != nullptr)
                return document_.fail(member, Error::mismatch, "another field is loaded into the same one") ||
                       document_.failure.in_field(name);
            member.taken = true;
            found = &member;
        }
        return true;
    }

    /// Handles a key that matches no field, by skipping it if the migrations say so and otherwise by failing. In a
    /// level it is probably misspelt, and in a save the field has been dropped.
    SLOOP_NOINLINE bool pass_over(const Node& object, const Node& member, const Type& type, const void* value,
                                  unsigned version, const FieldPath& outer) const {
        const FieldPath path = path_of(&outer, member);
        if (path.skipped) return skip(object, member);
        if (type.wrapper) return document_.fail(member, Error::mismatch, unit_has_changed);
        Nearest nearest(document_.key(member));
        auto offer = [&](const char* name, const Type&, void*) { nearest(name); };
        each_part(type, value, Visit::show, version, Visitor::to(offer));
        const bool outdated = version < type.version();
        return document_.fail(member, Error::mismatch,
                              outdated ? "unknown field (for its \"$version\") " : "unknown field ",
                              quoted(document_.key(member)).c_str(), nearest.hint().c_str(),
                              outline_.is_save ? advice_for(path).c_str() : "");
    }

    const Document& document_;
    const Outline& outline_;
    const Ids& ids_;
    const Type& handle_;
    const Migrations& migrations_;
    bool overrides_ = false;
};

}  // namespace sloop::detail::json
