// A component that is a function of others, computed when it is read and cached until an input is written.
//
//     slot      0  1  2  3 ...
//     cached_   1  0  0  1            whether the cell holds a result
//     cells_    T  -  -  T
//     lent_     0  1  0  0            for each input: `edit` has handed it out, so nothing may be cached
#pragma once

#include "detail/base/enter.hpp"

#include <optional>

#include "detail/pass/access.hpp"

namespace sloop {
namespace detail {

/// A function, because after a failed static_assert in a class, Clang drops its members and reports more errors.
template <auto kind, class T, std::size_t input_count>
constexpr bool check_computed() noexcept {
    static_assert(input_count > 0, "sloop: a Computed has one input at least");
    static_assert(holds_for<TheKind<kind>, copyable<T>>,
                  "sloop: a Computed is handed out by value, so it must be copyable");
    return true;
}

}  // namespace detail

/// An entity has `kind` while it has all of `inputs`. `function` takes those that are not tags, read-only. It must be
/// pure, because the cache decides when it runs, and the cache is not saved or copied. Observers are told when it comes
/// and goes, unless it depends on a Changed tag.
template <auto kind, class T, auto function, auto... inputs>
struct Computed : detail::Entry<kind> {
    static_assert(detail::check_computed<kind, T, sizeof...(inputs)>() || true);

    using Checked = Computed;
    static constexpr const char* storage_name = "Computed";
    static constexpr bool derived = true;
    static constexpr bool places = false;
    using Watched = detail::KindList<inputs...>;

    template <class Shape>
    class Storage : public detail::Holds<T> {
        using Slot = detail::Slot;
        using Cells = detail::Cells<T, Shape::capacity>;

    public:
        using Reference = T;
        using ConstReference = T;
        using Pointer = std::optional<T>;
        using ConstPointer = std::optional<T>;

        constexpr void bind(detail::Arena& arena, std::size_t capacity) noexcept {
            cached_.bind(arena, capacity);
            for (auto& lent : lent_) lent.bind(arena, capacity);
            cells_.bind(arena, capacity);
        }

        /// A const world uses the cache but never fills it, so that threads may read together.
        template <class World>
        [[nodiscard]] SLOOP_INLINE T reach(World& world, Slot slot) const {
            // Workers' writes are recorded only when all are done, so what is cached may be out of date until then.
            const auto& state = detail::state_of(world);
            if (cached_.test(slot) && !(state.with_workers() && may_change_unseen(state, slot))) return cells_[slot];
            return compute(world, slot);
        }

        template <class World>
        [[nodiscard]] SLOOP_INLINE T reach(World& world, Slot slot) {
            auto& state = detail::state_of(world);
            if (state.with_workers()) return std::as_const(*this).reach(std::as_const(world), slot);
            if (!cached_.test(slot)) {
                const detail::Locked locked{state.lock, detail::Lock::constructor};
                if (may_change_unseen(state, slot)) return compute(world, slot);
                cells_.construct(slot, compute(world, slot));
                cached_.set(slot);
            }
            return cells_[slot];
        }

        SLOOP_INLINE void forget(Slot slot) noexcept {
            const bool was_cached = cached_.test(slot);
            cached_.reset(slot);
            if (was_cached) cells_.destroy(slot);
        }

        void destroy(Slot slot) noexcept {
            forget(slot);
            for (auto& lent : lent_) lent.reset(slot);
        }

        /// A copy starts with nothing cached.
        template <class From>
        void copy_range(const From&, Slot, Slot) noexcept {}

    private:
        friend Computed;

        std::size_t write_passes_ = 0;
        detail::SlotFlags<Shape::capacity> cached_;
        detail::SlotFlags<Shape::capacity> lent_[sizeof...(inputs) == 0 ? 1 : sizeof...(inputs)];
        Cells cells_;
    };

    template <auto input, class State>
    SLOOP_INLINE static void on_loan(State& state, detail::Slot slot, bool lent) noexcept {
        auto& loans = state.template storage<Computed>().lent_[detail::nth_true<(input == inputs)...>(0)];
        if (lent) loans.set(slot);
        else loans.reset(slot);
    }

    template <class State>
    static void on_write_pass(State& state, bool begins) noexcept {
        auto& passes = state.template storage<Computed>().write_passes_;
        passes = begins ? passes + 1 : passes - 1;
    }

    /// Whether someone may hold a writable reference to an input, or to an input of one. Nothing is cached meanwhile.
    template <class State>
    static bool may_change_unseen(const State& state, detail::Slot slot) noexcept {
        const auto& storage = state.template storage<Computed>();
        for (const auto& lent : storage.lent_)
            if (lent.test(slot)) return true;
        const auto through = [&]<class Input>(Input) {
            if constexpr (requires { Input::may_change_unseen(state, slot); })
                return Input::may_change_unseen(state, slot);
            else return false;
        };
        return storage.write_passes_ != 0 || (through(detail::EntryOf<State, inputs>{}) || ...);
    }

    template <class State>
    SLOOP_INLINE static void on_watched_change(State& state, detail::Slot slot, detail::Event event) noexcept {
        {
            const detail::Locked locked{state.lock, detail::Lock::constructor};
            state.template storage<Computed>().forget(slot);
        }
        if (!state.template has<Computed>(slot)) {
            const bool complete = (state.template has<detail::EntryOf<State, inputs>>(slot) && ...);
            if (event == detail::Event::added && complete) state.template set_kind<Computed>(slot);
        } else if (event == detail::Event::removed) {
            state.template clear_kind<Computed>(slot);
        } else {
            state.template notify_watchers<Computed>(slot, detail::Event::written);
        }
    }

private:
    template <class World>
    static T compute(World& world, detail::Slot slot) {
        using State = detail::StateOf<World>;
        using Inputs = detail::List<detail::EntryOf<State, inputs>...>;
        return compute(world, slot, detail::Keep<Inputs, !detail::EntryOf<State, inputs>::is_tag...>{});
    }

    template <class World, class... Entries>
    static T compute([[maybe_unused]] World& world, [[maybe_unused]] detail::Slot slot, detail::List<Entries...>) {
        using State = detail::StateOf<World>;
        if constexpr (check_function<typename State::template Reference<Entries, false>...>())
            return function(detail::reach<Entries, false>(world, slot)...);
        else detail::panic(Fault::unknown_kind);
    }

    /// Separate from `compute`, so that the error appears once, and not again for the const world.
    template <class... Arguments>
    static constexpr bool check_function() noexcept {
        constexpr bool fits = std::is_invocable_r_v<T, decltype(function), Arguments...>;
        static_assert(detail::holds_for<detail::TheKind<kind>, fits> && detail::callback_is<T(Arguments...), fits>,
                      "sloop: a Computed's function takes its inputs, read-only, and returns its type");
        return fits;
    }
};

}  // namespace sloop

#include "detail/base/leave.hpp"
