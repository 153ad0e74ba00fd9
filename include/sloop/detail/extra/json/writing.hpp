// A world as JSON text, one entity a line.
// Needs: nlohmann_json
#pragma once

#include "contents.hpp"

namespace sloop::detail::json {

/// Writes nothing, and returns false, if the text is not UTF-8.
inline bool write_string(Output& out, std::string_view text) {
    const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::all_of(text.begin(), text.end(), plain)) {
        ((out += '"') += text) += '"';
        return true;
    }
    const nlohmann::json value = text;
    const std::string escaped = value.dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore);
    if (escaped != value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) return false;
    out += escaped;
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

template <class Entity>
void write_handle(Output& out, Entity entity) {
    if (!entity) {
        out += "null";
        return;
    }
    (out += '"').number(entity.index());
    (out += ':').number(entity.generation());
    out += '"';
}

template <class T>
bool write_value(Output& out, const T& value, unsigned depth = 0);

template <class Element, class Elements>
bool write_elements(Output& out, const Elements& elements, unsigned depth) {
    out += '[';
    for (const auto& element : elements)
        if (depth > most_depth || !write_value<Element>(next(out), element, depth)) return false;
    out += ']';
    return true;
}

/// An array of char is written as text if that loses nothing.
inline bool write_as_text(Output& out, std::string_view all) {
    const std::size_t size = all.find('\0');
    return size != std::string_view::npos && all.find_first_not_of('\0', size) == std::string_view::npos &&
           write_string(out, all.substr(0, size));
}

/// Returns false if sequences and optionals lie deeper than `most_depth`.
template <class T>
bool write_value(Output& out, const T& value, [[maybe_unused]] unsigned depth) {
    constexpr Form form = saved_form<T>();
    if constexpr (form == Form::boolean) {
        out += value ? "true" : "false";
    } else if constexpr (form == Form::float32 || form == Form::float64) {
        write_float(out, value);
    } else if constexpr (form == Form::handle) {
        write_handle(out, value);
    } else if constexpr (form == Form::string) {
        return write_string(out, {value.data(), value.size()}) || write_elements<char>(out, value, depth);
    } else if constexpr (form == Form::array) {
        if constexpr (std::is_same_v<ElementOf<T>, char>)
            if (write_as_text(out, {&value[0], ArrayOf<T>::size})) return true;
        return write_elements<ElementOf<T>>(out, value, depth);
    } else if constexpr (form == Form::sequence) {
        return write_elements<ElementOf<T>>(out, value, depth + 1);
    } else if constexpr (form == Form::optional) {
        if (!value.has_value()) out += "null";
        else if constexpr (may_be_null<ElementOf<T>>)
            return write_elements<ElementOf<T>>(out, std::span(&*value, 1), depth + 1);
        else return depth < most_depth && write_value(out, *value, depth + 1);
    } else if constexpr (form == Form::structure) {
        out += '{';
        if constexpr (version_of<T>() > 1) next(out, "$version").number(version_of<T>());
        const auto write_field = [&](const char* name, const auto& member) {
            // A `Fields` may name a field anything.
            if constexpr (!HasFields<T>) next(out, name);
            else if (write_string(next(out), name)) out += ": ";
            return write_value(out, member, depth);
        };
        if (!each_field(value, write_field)) return false;
        out += '}';
    } else if constexpr (form != Form::opaque) {
        using Wide = std::conditional_t<std::is_signed_v<IntegerOf<T>>, std::int64_t, std::uint64_t>;
        out.number(static_cast<Wide>(static_cast<IntegerOf<T>>(value)));
    }
    return true;
}

template <class Entry, class State>
void write_component(Output& out, const State& state, Slot slot) {
    constexpr bool is_list = holding_of<State, Entry>() == Holding::list;
    next(out, kind_name<Entry>);
    if constexpr (Entry::is_tag) {
        out += "true";
    } else {
        if constexpr (is_list) out += '[';
        const auto write = [&](const auto& value) { return write_value(is_list ? next(out) : out, value); };
        require<Entry::kind>(each_value<Entry>(state, slot, write), Fault::too_deep);
        if constexpr (is_list) out += ']';
    }
}

/// Writes `"key": [f(0), ..., f(count - 1)],` on a line.
template <class F>
void write_numbers(Output& out, const char* key, std::size_t count, F f) {
    ((out += "  \"") += key) += "\": [";
    for (std::size_t i = 0; i < count; ++i) next(out).number(f(i));
    out += "],\n";
}

template <class Table>
void write_slots(Output& out, const Table& table) {
    const std::size_t used = slots_used(table);
    (out += "  \"capacity\": ").number(table.capacity());
    out += ",\n";
    write_numbers(out, "generations", used, [&](Slot slot) { return table.handle(slot).generation(); });
    if (!table.grouped()) return;
    write_numbers(out, "lanes", table.lanes(), [&](std::size_t lane) { return table.lane_key(lane); });
    write_numbers(out, "blocks", groups_of(block_size, used), [&](std::size_t block) { return table.lane_of(block); });
}

/// Children are attached in the order of the entities unless they are listed here.
template <class Entry, class State>
void write_order([[maybe_unused]] Output& out, [[maybe_unused]] const State& state) {
    if constexpr (holding_of<State, Entry>() == Holding::link) {
        bool ascending = true;
        each_link<Entry>(state,
                         [&](Slot child) { ascending &= state.template storage<Entry>().next_sibling(child) > child; });
        if (ascending) return;
        next(out, kind_name<Entry>) += '[';
        each_link<Entry>(state, [&](Slot child) { write_handle(next(out), state.table.handle(child)); });
        out += ']';
    }
}

/// Writes `"key": {...},` on a line, unless `fill(object)` leaves it empty.
template <class Fill>
void write_unless_empty(Output& out, const char* key, Fill fill) {
    Output object;
    fill(object += '{');
    if (object.back() != '{') ((((out += "  \"") += key) += "\": ") += std::move(object).finish()) += "},\n";
}

template <class State, class... Entries>
std::string write_world(const State& state, List<Entries...> saved) {
    require_whole(state);
    Output out;
    (out += "{\n  \"format\": ").number(format);
    out += ",\n";
    write_slots(out, state.table);
    write_unless_empty(out, "singletons", [&]([[maybe_unused]] Output& object) {
        ((Entries::shared ? write_component<Entries>(object, state, 0) : void()), ...);
    });
    write_unless_empty(out, "attached",
                       [&]([[maybe_unused]] Output& object) { (write_order<Entries>(object, state), ...); });
    out += "  \"entities\": [";
    each_slot<Having<typename State::Traits>>(state, [&](Slot slot) {
        if (out.back() != '[') out += ',';
        out += "\n    {";
        write_handle(next(out, id_key(saved)), state.table.handle(slot));
        ((state.template keeps<Entries>(slot) ? write_component<Entries>(out, state, slot) : void()), ...);
        out += '}';
    });
    out += "\n  ]\n}\n";
    return std::move(out).finish();
}

}  // namespace sloop::detail::json
