// The plan of a view that follows links. To the pass, `via(k, ...)` is `with(k)`, and a further test that is made on
// each slot as its turn comes. The terms inside it are ordinary clauses, which are given the target's slot.
#pragma once

#include "../common/world_types.hpp"

namespace sloop::detail {

template <class Kind, class... Terms>
struct Via {
    using Indices = std::index_sequence_for<Terms...>;

    Kind link;
    Row<Terms...> terms;
};

template <class Kind, class... Terms>
constexpr Term<Role::with, Kind> as_term(Via<Kind, Terms...> term) noexcept {
    return {{term.link}};
}

template <std::size_t index, class T>
constexpr T term_at(const RowItem<index, T>& item) noexcept {
    return item.value;
}

/// Adapts a clause about the link's target, so that it takes the source's slot.
template <class Link, class Inner>
struct Reached : Inner {
    /// Stops `each_sorted` from ordering by it, since it is not a component of the match itself.
    static constexpr bool optional = true;

    template <class World, class Where>
    SLOOP_INLINE static typename Inner::Argument argument(World& world, Where slot) {
        return Inner::argument(world, Slot{state_of(world).template storage<Link>().reach(slot).index()});
    }
};

/// Whether a clause hands out something that can be written to. A Link or an Indexed value never can.
template <class Traits, class Clause, class Entry = typename Clause::Entry>
inline constexpr bool hands_out_writable = (Clause::role == Role::write || Clause::role == Role::maybe_write) &&
                                           !Entry::is_tag && !Entry::derived &&
                                           !std::is_same_v<typename Traits::template Reference<Entry, true>,
                                                           typename Traits::template Reference<Entry, false>>;

/// A term with its links followed. This primary template is for a term that is not a `via`.
template <class Traits, class Clause>
struct Expanded {
    using Plain = Clause;
    using All = List<Clause>;
    using Remote = List<>;
    static constexpr bool valid = true;

    SLOOP_INLINE static bool admits(const auto&, Slot) noexcept { return true; }
};

template <class Traits, auto term, class Indices>
struct ExpandedVia;

template <class Traits, bool writable_world, auto term, class Indices>
requires requires {
    typename decltype(term)::Indices;
}
struct Expanded<Traits, Clause<Traits, writable_world, term, Indices>>
    : ExpandedVia<Traits, term, typename decltype(term)::Indices> {};

template <class Traits, auto term, std::size_t... index>
struct ExpandedVia<Traits, term, std::index_sequence<index...>> {
    static constexpr auto kind = term.link;
    using Link = EntryOf<Traits, kind>;

    template <std::size_t position>
    using Inner = Expanded<Traits, Clause<Traits, false, term_at<position>(term.terms)>>;

    template <class... Clauses>
    static List<Reached<Link, Clauses>...> reached(List<Clauses...>);

    using Plain = Clause<Traits, false, with(kind)>;
    /// The clauses that are about other entities.
    using Remote = decltype(reached(Joined<typename Inner<index>::All...>{}));
    using All = Joined<List<Clause<Traits, false, Term<Role::declare_read, typename Traits::Kind>{{kind}}>>, Remote>;

    template <class Clause>
    static constexpr bool check_inner() noexcept {
        if constexpr (!Clause::check()) {
            return false;
        } else {
            constexpr bool read_only = !hands_out_writable<Traits, Clause> && Clause::role != Role::declare_write;
            static_assert(holds_for<TheKind<Clause::Entry::kind>, read_only>,
                          "sloop: what via reaches is read-only; write readonly(kind)");
            return read_only;
        }
    }

    static constexpr bool valid = [] {
        constexpr bool registered = Traits::Schema::template check_registered<kind>();
        constexpr bool is_link = holding_of<Traits, Link>() == Holding::link;
        constexpr bool sound = is_link || !registered;
        static_assert(holds_for<TheKind<kind>, sound>, "sloop: via follows a Link or a Parent");
        return ((check_inner<typename Inner<index>::Plain>() && Inner<index>::valid) && ... && is_link);
    }();

    /// Whether the link's target matches the inner terms. The slot must have the link.
    template <class State>
    SLOOP_INLINE static bool admits([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot) noexcept {
        if constexpr (valid) {
            const auto target = state.template storage<Link>().reach(slot);
            // Only an unfinished call can leave a link to an entity that has ended.
            if (!state.calls.idle() && !state.contains(target)) return false;
            return ((holds<typename Inner<index>::Plain>(state, target.index()) &&
                     Inner<index>::admits(state, target.index())) &&
                    ...);
        } else {
            return false;
        }
    }

private:
    template <class Clause, class State>
    SLOOP_INLINE static bool holds([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot) noexcept {
        const auto count = [&]<std::size_t... ranks>(std::index_sequence<ranks...>) SLOOP_INLINE_LAMBDA {
            return (std::size_t{0} + ... + std::size_t{state.signatures.has(slot, ranks)});
        };
        constexpr std::size_t required = Clause::included.size();
        if constexpr (Clause::role == Role::any_of) return count(RanksIn<Clause::kinds>{}) != 0;
        else return count(RanksIn<Clause::included>{}) == required && count(RanksIn<Clause::excluded>{}) == 0;
    }
};

template <class Traits, class Clause>
concept FollowsLink = !std::is_same_v<typename Expanded<Traits, Clause>::Plain, Clause>;

template <class Traits, class... Clauses>
requires(FollowsLink<Traits, Clauses> || ...) struct Plan<Traits, Clauses...>
    : Plan<Traits, typename Expanded<Traits, Clauses>::Plain...> {
    using Direct = Plan<Traits, typename Expanded<Traits, Clauses>::Plain...>;
    using Schema = typename Traits::Schema;
    using Set = typename Traits::Set;

    static constexpr bool valid = (Direct::valid && ... && Expanded<Traits, Clauses>::valid);

    struct Filter : Direct::Filter {
        static constexpr bool tests_slots = true;

        template <class State>
        SLOOP_INLINE static bool admits(const State& state, Slot slot) noexcept {
            return (Expanded<Traits, Clauses>::admits(state, slot) && ...);
        }
    };

    template <class... Each>
    static Keep<List<Each...>, Each::hands_out...> handed(List<Each...>);

    using All = Joined<typename Expanded<Traits, Clauses>::All...>;
    using Handed = decltype(handed(All{}));
    using Arguments = decltype(Direct::arguments(Handed{}));

    /// The kinds that one visit writes, directly or through a watcher, and that another may read through a link. In
    /// parallel that would be a data race.
    template <class... Remote>
    static constexpr Set shared_among(List<Remote...>) noexcept {
        const Set own =
            (Set{} | ... | (Clauses::writes && hands_out_writable<Traits, Clauses> ? Clauses::kinds : Set{}));
        const Set following =
            Traits::Schema::followers_of(own, typename Traits::template EntriesIn<Traits::Schema::watching>{});
        return (Set{} | ... | (Remote::kinds & (Remote::hands_out || Remote::declares ? own | following : following)));
    }
    static constexpr Set raced = shared_among(Joined<typename Expanded<Traits, Clauses>::Remote...>{});
};

}  // namespace sloop::detail
