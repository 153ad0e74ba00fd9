// What `system` and `exclusive` make, and which kinds each touches.
#pragma once

#include "workers.hpp"

namespace sloop::detail {

/// The kinds whose values a system reads and writes. Which entities have a kind is not tracked here, because only a
/// system that runs alone can change that.
template <class Set>
struct Claim {
    Set read{};
    Set written{};
    bool alone = false;

    [[nodiscard]] constexpr bool conflicts_with(const Claim& other) const noexcept {
        return alone || other.alone || !((written & (other.read | other.written)) | (read & other.written)).empty();
    }
};

template <class Traits, class... Clauses>
constexpr Claim<typename Traits::Set> claim_of(List<Clauses...>) noexcept {
    using Schema = typename Traits::Schema;
    using Set = typename Traits::Set;
    constexpr Set read = (Set{} | ... | (Clauses::hands_out || Clauses::declares ? Clauses::kinds : Set{}));
    constexpr Set written =
        (Set{} | ... | (Clauses::writes || Clauses::role == Role::declare_write ? Clauses::kinds : Set{}));
    // Notifying a watcher or filling a Computed's cache writes memory that other kinds share, so such a system must run
    // alone.
    constexpr bool heard =
        !Schema::watchers_of(written, typename Traits::template EntriesIn<Schema::watching>{}).empty();
    return {read, written, heard || !(read & Schema::derived).empty()};
}

struct BracketNames {
    int starting, ending;
};

// The second test of each serves a final class.
template <class F>
concept NamesStarting = SLOOP_HAS_NAME(F, BracketNames, starting) || requires {
    &F::starting;
};

template <class F>
concept NamesEnding = SLOOP_HAS_NAME(F, BracketNames, ending) || requires {
    &F::ending;
};

/// Runs `work()` between the callback's optional `starting` and `ending` members. Each takes the run's arguments, or
/// none.
template <class F, class Work, class... Arguments>
SLOOP_INLINE void bracket(F& f, Work work, [[maybe_unused]] Arguments&... arguments) {
    if constexpr (requires { f.starting(arguments...); }) f.starting(arguments...);
    else if constexpr (requires { f.starting(); }) f.starting();
    else
        static_assert(callback_is<void(Arguments & ...), !NamesStarting<F>>,
                      "sloop: starting takes the run's arguments, or none");
    work();
    if constexpr (requires { f.ending(arguments...); }) f.ending(arguments...);
    else if constexpr (requires { f.ending(); }) f.ending();
    else
        static_assert(callback_is<void(Arguments & ...), !NamesEnding<F>>,
                      "sloop: ending takes the run's arguments, or none");
}

struct SystemBase {};

template <class T>
concept IsSystem = std::is_base_of_v<SystemBase, std::remove_cvref_t<T>>;

template <class F, auto... terms>
class System : public SystemBase {
    template <class World, class Traits = typename StateOf<World>::Traits>
    using PlanFor = PlanOfTerms<Traits, !std::is_const_v<World>, terms...>;

public:
    constexpr explicit System(F f) : f_(std::move(f)) {}

    /// One pass that calls `f(components..., arguments...)` or `f(entity, components..., arguments...)`.
    template <IsWorld World, class... Arguments>
    void run(World& world, Arguments&&... arguments) {
        run_with(f_, base_of(world), arguments...);
    }

    template <IsWorld World, class... Arguments>
    void run(World& world, Arguments&&... arguments) const {
        run_with(f_, base_of(world), arguments...);
    }

    template <class World>
    static constexpr auto claim = claim_of<typename StateOf<World>::Traits>(typename PlanFor<World>::All{});

private:
    template <class Callback, class World, class... Arguments>
    static void run_with(Callback& f, World& world, Arguments&... arguments) {
        if constexpr (PlanFor<World>::valid) {
            const auto pass = [&] { visit_all(f, world, typename PlanFor<World>::Handed{}, arguments...); };
            while_locked(state_of(world), Lock::system, [&] { bracket(f, pass, arguments...); });
        }
    }

    template <class Callback, class World, class... Clauses, class... Arguments>
    static void visit_all(Callback& f, World& world, List<Clauses...>, Arguments&... arguments) {
        using Plan = PlanFor<World>;
        constexpr Takes takes = what_it_takes<Callback, typename World::Entity>(
            List<>{}, List<typename Clauses::Argument..., Arguments&...>{});
        static_assert(
            callback_is<void(typename Clauses::Argument..., Arguments & ...), takes != Takes::neither>,
            "sloop: a system's callback takes the entity if it likes, the components, then the run's arguments");
        if constexpr (takes != Takes::neither) visit_matches<Plan, takes>(world, f, List<Clauses...>{}, arguments...);
    }

    F f_;
};

template <class F>
class Exclusive : public SystemBase {
public:
    constexpr explicit Exclusive(F f) : f_(std::move(f)) {}

    /// Calls `f(world, arguments...)`, or `f(world)`.
    template <IsWorld World, class... Arguments>
    void run(World& world, Arguments&&... arguments) {
        run_with(f_, world, arguments...);
    }

    template <IsWorld World, class... Arguments>
    void run(World& world, Arguments&&... arguments) const {
        run_with(f_, world, arguments...);
    }

    template <class World>
    static constexpr Claim<typename StateOf<World>::Set> claim{{}, {}, true};

private:
    template <class Callback, class World, class... Arguments>
    static void run_with(Callback& f, World& world, Arguments&... arguments) {
        const auto call = [&] {
            if constexpr (std::is_invocable_v<Callback&, World&, Arguments&...>) f(world, arguments...);
            else if constexpr (std::is_invocable_v<Callback&, World&>) f(world);
            else
                static_assert(callback_is<void(World&, Arguments & ...), false>,
                              "sloop: an exclusive system takes the world, then the run's arguments");
        };
        bracket(f, call, arguments...);
    }

    F f_;
};

}  // namespace sloop::detail
