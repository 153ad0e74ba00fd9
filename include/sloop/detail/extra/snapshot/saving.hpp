// A world as bytes. docs/formats.md specifies them.
#pragma once

#include "../rebuild/persistence.hpp"
#include "encoding.hpp"
#include "header.hpp"
#include "types.hpp"

namespace sloop::detail {

static_assert(block_size == 64, "format 1 lists slots 64 at a time");

template <class Out, class Table>
void put_slots(Out& out, const Table& table) {
    const std::size_t used = slots_used(table);
    out.varint(used);
    out.byte(static_cast<std::uint8_t>(table.lanes()));
    for (std::size_t lane = 0; lane < table.lanes(); ++lane) out.fixed(table.lane_key(lane));
    for (Slot base = 0; base < used; base += block_size) {
        const BlockMask alive = table.alive_in(base / block_size);
        out.fixed(alive);
        if (table.grouped() && alive != 0) out.byte(static_cast<std::uint8_t>(table.lane_of(base / block_size)));
        for (Slot slot = base; slot < used && slot < base + block_size; ++slot)
            out.varint(table.handle(slot).generation());
    }
}

/// Whether a whole block of the kind lies in memory as it does in a file.
template <class State, class Entry>
inline constexpr bool verbatim_blocks = [] {
    using Storage = typename State::template Storage<Entry>;
    if constexpr (Contiguous<Storage> && CopiesRanges<Storage> && !Limited<Storage> && !Validates<Storage>)
        return verbatim<typename Storage::Value>;
    else return false;
}();

/// The value, or the list of values, that one entity has.
template <class Entry, class Out, class State>
bool put_component(Out& out, const State& state, Slot slot) {
    if constexpr (holding_of<State, Entry>() == Holding::list) out.varint(state.template storage<Entry>().length(slot));
    return each_value<Entry>(state, slot, [&](const auto& value) { return put_value(out, value); });
}

template <class Entry, class Out, class State>
bool put_contents(Out& out, const State& state) {
    constexpr Holding holding = holding_of<State, Entry>();
    if constexpr (holding == Holding::shared) {
        return put_component<Entry>(out, state, 0);
    } else if constexpr (holding == Holding::link) {
        each_link<Entry>(state, [&](Slot child) {
            out.varint(std::uint64_t{child} + 1);
            out.varint(state.template storage<Entry>().parent(child));
        });
        out.varint(0);
        return true;
    } else {
        for (std::size_t block = state.table.next_block(0); block != none; block = state.table.next_block(block + 1)) {
            if (state.table.alive_in(block) == 0) continue;
            BlockMask owners = state.signatures.block(State::template rank<Entry>, block);
            out.fixed(owners);
            if constexpr (holding != Holding::tag) {
                if constexpr (verbatim_blocks<State, Entry>) {
                    if (owners == whole_block) {
                        const auto& first = state.template storage<Entry>().reach(block * block_size);
                        out.bytes(__builtin_addressof(first), block_size * sizeof first);
                        continue;
                    }
                }
                for (; owners != 0; owners &= owners - 1)
                    if (!put_component<Entry>(out, state, block * block_size + lowest_set(owners))) return false;
            }
        }
        return true;
    }
}

/// What lies between a kind's length and its contents.
template <class State, class Entry, class Out>
constexpr void put_description(Out& out) {
    constexpr Holding holding = holding_of<State, Entry>();
    out.byte(static_cast<std::uint8_t>(holding));
    if constexpr (holding != Holding::tag && holding != Holding::link) put_type<SavedValue<State, Entry>>(out);
}

/// The sizes of a snapshot and of its kinds, which are written before what they measure.
template <class State, class Entries = Saved<State>>
class Outline;

template <class State, class... Entries>
class Outline<State, List<Entries...>> {
public:
    explicit Outline(const State& state) : state_(state) {
        require_whole(state);
        Counter slots_size;
        put_slots(slots_size, state.table);
        slots_size.varint(sizeof...(Entries));
        size = header_size + slots_size.size + trailer_size;
        (measure<Entries>(), ...);
    }

    void write(Writer& out) const {
        put_header(out, {size, state_.table.capacity()});
        put_slots(out, state_.table);
        out.varint(sizeof...(Entries));
        (write<Entries>(out), ...);
        out.fixed(out.checksum());
    }

    std::size_t size = 0;
    /// A kind whose values lie too deep to be loaded again, or null.
    const char* too_deep = nullptr;

private:
    template <class Entry>
    void measure() {
        Counter count;
        put_description<State, Entry>(count);
        if (!put_contents<Entry>(count, state_)) too_deep = kind_name<Entry>;
        lengths_[State::template rank<Entry>] = count.size;
        count.varint(count.size);
        put_name(count, kind_name<Entry>);
        size += count.size;
    }

    template <class Entry>
    void write(Writer& out) const {
        put_name(out, kind_name<Entry>);
        out.varint(lengths_[State::template rank<Entry>]);
        put_description<State, Entry>(out);
        put_contents<Entry>(out, state_);
    }

    const State& state_;
    std::size_t lengths_[State::Schema::count]{};
};

/// The hash of a snapshot's capacity, slots and contents, which needs no sizes and so only one sweep.
template <class State, class... Entries>
std::uint64_t checksum(const State& state, List<Entries...>) {
    require_whole(state);
    std::byte buffer[chunk_size];
    Writer out(buffer, no_drain);
    out.fixed(std::uint64_t{state.table.capacity()});
    put_slots(out, state.table);
    (require<Entries::kind>(put_contents<Entries>(out, state), Fault::too_deep), ...);
    return out.checksum();
}

}  // namespace sloop::detail
