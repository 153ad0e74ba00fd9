// What a view's terms mean for one layout: which slots match, and what the callback gets for each. A `Clause` is one
// term, and the `Plan` is all of them.
#pragma once

#include "../../terms.hpp"
#include "access.hpp"
#include "filter.hpp"
#include "scattered.hpp"

namespace sloop::detail {

template <class Kind>
constexpr Term<Role::write, Kind> as_term(Kind kind) noexcept {
    return {{kind}};
}

template <Role role, class Kind, std::size_t count>
constexpr Term<role, Kind, count> as_term(Term<role, Kind, count> term) noexcept {
    return term;
}

template <class Traits, bool writable_world, auto written,
          class Indices = std::make_index_sequence<std::extent_v<decltype(as_term(written).kinds)>>>
struct Clause;

/// One term, read against a layout.
template <class Traits, bool writable_world, auto written, std::size_t... index>
struct Clause<Traits, writable_world, written, std::index_sequence<index...>> {
    using Schema = typename Traits::Schema;
    static constexpr auto term = as_term(written);
    static constexpr Role role = term.role;
    using Entry = typename Traits::template EntryOf<term.kinds[0]>;

    static constexpr bool optional = role == Role::maybe_write || role == Role::maybe_read;
    static constexpr bool filters_only = role == Role::with || role == Role::without || role == Role::any_of;
    static constexpr bool hands_out = optional || (!Entry::is_tag && (role == Role::write || role == Role::read));
    static constexpr bool writes =
        writable_world && !Entry::is_tag && !Entry::derived && (role == Role::write || role == Role::maybe_write);

    static constexpr auto kinds = Schema::template set_of<term.kinds[index]...>();
    static constexpr bool declares = role == Role::declare_read || role == Role::declare_write;
    static constexpr auto named = declares ? typename Traits::Set{} : kinds;
    static constexpr auto included = role == Role::write || role == Role::read || role == Role::with
                                         ? kinds - Schema::shared
                                         : typename Traits::Set{};
    static constexpr auto excluded = role == Role::without ? kinds : typename Traits::Set{};

    using Argument = std::conditional_t<Entry::is_tag, bool,
                                        std::conditional_t<optional, typename Traits::template Pointer<Entry, writes>,
                                                           typename Traits::template Reference<Entry, writes>>>;

    static constexpr bool check() noexcept {
        constexpr bool sound = !(filters_only || optional) || (kinds & Schema::shared).empty();
        if constexpr (!sound)
            static_assert(holds_for<TheKind<Schema::table.kinds[(kinds & Schema::shared).nth(0)]>, sound>,
                          "sloop: this kind belongs to the world, so it is always there");
        return (Schema::template check_registered<term.kinds[index]>() && ...) && sound;
    }

    /// `where` is a `Slot`, or a `Scattered` one.
    template <class World, class Where>
    SLOOP_INLINE static Argument argument(World& world, Where where) {
        const Slot slot = slot_in_column<Traits::template rank<Entry>>(where);
        if constexpr (Entry::is_tag) return state_of(world).template has<Entry>(slot);
        else if constexpr (optional)
            return reach_if<Entry, writes>(state_of(world).template has<Entry>(slot), world, slot);
        else return reach<Entry, writes>(world, slot);
    }

    static constexpr bool records = writes && Traits::template watched<Entry>;

    template <class State, class Where>
    SLOOP_INLINE static void record([[maybe_unused]] State& state, [[maybe_unused]] Where slot) noexcept {
        if constexpr (records)
            if (!optional || state.template has<Entry>(slot)) {
                state.template notify_loan<Entry>(slot, false);
                state.template notify_watchers<Entry>(slot, Event::written);
            }
    }
};

template <class Traits, class... Clauses>
struct Plan {
    using Set = typename Traits::Set;

    static constexpr bool valid = (Clauses::check() && ...);
    static constexpr Set include = (Set{} | ... | Clauses::included);
    static constexpr Set exclude =
        (Set{} | ... | Clauses::excluded) | (Traits::Schema::hidden - (Set{} | ... | Clauses::named));

    template <class... AnyOf>
    static FixedFilter<Newcomers::skipped, RanksIn<include>, RanksIn<exclude>, RanksIn<AnyOf::kinds>...> filter(
        List<AnyOf...>);

    using Filter = decltype(filter(Keep<List<Clauses...>, Clauses::role == Role::any_of...>{}));
    using All = List<Clauses...>;
    /// The clauses that give the callback an argument.
    using Handed = Keep<All, Clauses::hands_out...>;

    template <class... Each>
    static List<typename Each::Argument...> arguments(List<Each...>);
    using Arguments = decltype(arguments(Handed{}));

    static constexpr bool records = (Clauses::records || ...);

    /// Call it before `record`, outside the hot loop.
    template <class State>
    SLOOP_INLINE static void require_recordable([[maybe_unused]] const State& state) {
        if constexpr (records) require(!state.with_workers(), Fault::change_in_worker);
    }

    /// Tells the watchers of every kind that is handed out for writing.
    template <class State, class Where>
    SLOOP_INLINE static void record([[maybe_unused]] State& state, [[maybe_unused]] Where slot) noexcept {
        (Clauses::record(state, slot), ...);
    }

    static constexpr Set written = (Set{} | ... | (Clauses::records ? Clauses::kinds : Set{}));

    /// The watcher tags that this pass sets. `walk` calls `expect` to index them before it runs through a block.
    struct Marks {
        static constexpr Set tags = Traits::Schema::watchers_of(
            written, typename Traits::template EntriesIn<Traits::Schema::watching & Traits::Schema::tags>{});
        static constexpr bool any = true;

        SLOOP_INLINE static void expect(auto& state, std::size_t block) noexcept {
            tags.each([&](std::size_t rank) SLOOP_INLINE_LAMBDA { state.signatures.expect(rank, block); });
        }
    };

    /// The required kinds whose storages list their owners.
    using Listing = typename Traits::template EntriesIn<include & Traits::listing>;

    /// The entries that cache something about what is handed out for writing.
    using Caching = typename Traits::template EntriesIn<Traits::Schema::watchers_of(
        written, typename Traits::template EntriesIn<Traits::Schema::caching>{})>;
};

template <class Traits, bool writable_world, auto... terms>
using PlanOfTerms = Plan<Traits, Clause<Traits, writable_world, terms>...>;

}  // namespace sloop::detail
