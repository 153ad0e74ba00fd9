// Puts many entities into a world as one step, all or nothing. Every loader and `clone_tree` goes through it.
//
// The world stays locked while slots are reserved and values are built, and nobody is told of them. Only when all is
// there do watchers and observers hear of it.
#pragma once

#include "file_limits.hpp"
#include "persistence.hpp"

namespace sloop::detail {

/// The keys of the lanes that a file names. Its writer may have had another number of lanes than this world has.
struct SavedLanes {
    std::size_t count = 0;
    BundleKey keys[most_lanes]{};

    void add(BundleKey key) noexcept {
        if (count < most_lanes) keys[count] = key;
        ++count;
    }
};

/// Whether a loader may build a blank value in its cell and then fill it in. If not, the storage must see the whole
/// value as it is constructed, to check it, index it or pack it.
template <class Storage>
concept FillsInPlace = !Validates<Storage> && !Cascades<Storage> && requires(Storage & storage, Slot slot) {
    { storage.reach(slot) } -> std::same_as<typename Storage::Value&>;
};

/// Lets a type that cannot move be made in its cell.
template <class T>
struct BlankInPlace {
    operator T() const { return blank<T>(); }  // NOLINT(*-explicit-*)
};

/// Adds to what a world holds.
template <class State>
class Builder {
public:
    explicit Builder(State& state, Lock reason = Lock::teardown) noexcept
        : state_(state), locked_(state.lock, reason) {}

    /// Takes the slot that a spawn of these kinds would. There must be room.
    Reservation reserve(const typename State::Set& kinds) noexcept {
        return detail::reserve(state_, key_of<typename State::Schema>(kinds));
    }

    /// Undoes `reserve`, and ends what has been built there since.
    void abandon(Reservation reservation) noexcept {
        const Locked locked{state_.lock, Lock::teardown};
        end_components(state_, reservation.slot, typename State::template EntriesIn<State::ending>{});
        state_.signatures.erase_all(reservation.slot);
        state_.table.cancel(reservation);
    }

    template <class Entry>
    void add_tag(Slot slot) noexcept {
        state_.signatures.insert(slot, State::template rank<Entry>);
    }

    /// Gives a slot a value that is built from the arguments. There must be room, and the value must be valid.
    template <class Entry, class... Arguments>
    void add(Slot slot, Arguments&&... arguments) {
        Construction<State, Entry> construction(state_, slot);
        construction.template build<Entry>(static_cast<Arguments&&>(arguments)...);
        construction.finish();
        add_tag<Entry>(slot);
    }

    /// The same for a value, or one more of a list, that `read(value)` fills in. False if that or the storage refuses.
    template <class Entry, class Read>
    bool read_value(Slot slot, [[maybe_unused]] Failure& failure, Read read) {
        if constexpr (holding_of<State, Entry>() == Holding::list ||
                      FillsInPlace<typename State::template Storage<Entry>>) {
            return read(add_blank<Entry>(slot));
        } else {
            auto value = blank<SavedValue<State, Entry>>();
            if (!read(value)) return false;
            if (const Fault fault = why_invalid<Entry>(state_, slot, value); fault != no_fault)
                return failure.fail(Error::mismatch, describe(fault));
            add<Entry>(slot, std::move(value));
            return true;
        }
    }

    /// Tells the watchers of every kind that a new entity has, and lists the entity for `report_built`.
    void complete(Slot slot) noexcept {
        notify_all_added(state_, slot);
        if constexpr (State::Settings::observed) state_.calls.unreported.set(slot);
    }

private:
    template <class Entry>
    SavedValue<State, Entry>& add_blank(Slot slot) {
        using Value = SavedValue<State, Entry>;
        constexpr bool is_list = holding_of<State, Entry>() == Holding::list;
        auto& storage = state_.template storage<Entry>();
        const auto build = [&](auto&&... made) -> Value& {
            if constexpr (is_list)
                if (state_.template has<Entry>(slot)) return as_mutable(storage.append(slot, std::move(made)...));
            this->template add<Entry>(slot, std::move(made)...);
            if constexpr (is_list) return as_mutable(storage.front(slot));
            else return as_mutable(storage.reach(slot));
        };
        if constexpr (HasDefaultConstructor<Value> && !HasMaker<Value>) return build();
        else if constexpr (std::is_move_constructible_v<Value>) return build(blank<Value>());
        else return build(BlankInPlace<Value>{});
    }

    State& state_;
    Locked locked_;
};

/// Replaces what a world holds. If the scope ends before `finish`, the world is left empty.
template <class State>
class Rebuilder : public Builder<State> {
public:
    explicit Rebuilder(State& state) : Builder<State>(state), state_(state), replacement_(state) {
        state.table.clear();
        reset_shared(Saved<State>{});
    }

    /// Puts back the slots of one block. Blocks come in ascending order from 0, with none left out. A block keeps its
    /// lane if the file has as many lanes as the world, and otherwise joins the lane of its key.
    void restore_block(std::size_t index, SavedBlock block, const SavedLanes& lanes, std::size_t lane) noexcept {
        if (lane < lanes.count && lane < most_lanes && lanes.keys[lane] != 0) block.key = lanes.keys[lane];
        if (lane < lanes.count && lanes.count == state_.table.lanes()) block.lane = lane;
        state_.table.restore(index, block);
    }

    /// Sets the bits of the derived kinds, which are not saved.
    void finish() noexcept {
        restore_derived(typename State::template EntriesIn<State::Schema::derived>{});
        replacement_.finish();
    }

private:
    template <class... Entries>
    void reset_shared(List<Entries...>) {
        [[maybe_unused]] const auto reset = [&]<class Entry>(Entry) {
            if constexpr (Entry::shared) state_.template storage<Entry>().reset();
        };
        (reset(Entries{}), ...);
    }

    /// Each round settles one more level of kinds that are derived from derived kinds.
    template <class... Derived>
    void restore_derived(List<Derived...>) noexcept {
        [[maybe_unused]] const auto restore = [&]<class Entry, auto... inputs>(Entry, KindList<inputs...>) {
            each_slot<Having<typename State::Traits, inputs...>>(
                state_, [&](Slot slot) { this->template add_tag<Entry>(slot); });
        };
        for (std::size_t round = sizeof...(Derived); round > 0; --round)
            (restore(Derived{}, typename Derived::Watched{}), ...);
    }

    State& state_;
    Replacement<State> replacement_;
};

/// Tells the observers of the completed entities, by index. The builder must be gone, since they may change the world.
template <class World>
void report_built([[maybe_unused]] World& world) {
    using State = StateOf<World>;
    if constexpr (State::Settings::observed) {
        auto& unreported = state_of(world).calls.unreported;
        OnFailure release_the_rest{[&unreported] { unreported.clear(); }};
        for (Slot slot = unreported.first(); slot != none; slot = unreported.first()) {
            unreported.reset(slot);
            ListedCall<State> call(state_of(world), Job::adding, slot);
            Reports<World>::template spawned<State::Schema::all>(world, call);
        }
        release_the_rest.dismiss();
    }
}

}  // namespace sloop::detail
