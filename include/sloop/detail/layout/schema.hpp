// What a Layout means, worked out at compile time: each kind's rank, its entry, and which kinds watch which.
// A kind's rank is its position among the layout's kinds, in the enum's order.
#pragma once

#include "../../layout.hpp"
#include "../base/names.hpp"
#include "kind_set.hpp"
#include "storage_checks.hpp"

namespace sloop::detail {

inline constexpr std::size_t most_kinds = 256;

template <class Kind, std::size_t count>
struct KindTable {
    Kind kinds[count];

    [[nodiscard]] constexpr KindTable sorted() const noexcept {
        KindTable table = *this;
        for (std::size_t i = 1; i < count; ++i)
            for (std::size_t j = i; j > 0 && table.kinds[j] < table.kinds[j - 1]; --j)
                std::swap(table.kinds[j], table.kinds[j - 1]);
        return table;
    }

    // The functions below need a sorted table.

    /// The position of a kind that is there twice, or 0.
    [[nodiscard]] constexpr std::size_t repeat() const noexcept {
        for (std::size_t i = 1; i < count; ++i)
            if (kinds[i] == kinds[i - 1]) return i;
        return 0;
    }

    [[nodiscard]] constexpr std::size_t find(Kind kind) const noexcept {
        std::size_t low = 0;
        for (std::size_t high = count; high - low > 1;) {
            const std::size_t middle = (low + high) / 2;
            (kind < kinds[middle] ? high : low) = middle;
        }
        return kinds[low] == kind ? low : none;
    }
};

/// Stands in for the value of a kind that is not registered, so that the one error is the static_assert.
struct Anything {
    constexpr Anything() noexcept = default;
    template <class... Arguments>
    constexpr Anything(Arguments&&...) noexcept {}  // NOLINT(*-explicit-*, *-forwarding-reference-overload)
};

struct UnknownEntry : Entry<0> {
    template <class Shape>
    using Storage = Holds<Anything>;
};

template <class Kind, class... Entries>
struct Schema {
    using KindType = Kind;
    static constexpr std::size_t count = sizeof...(Entries);
    using Set = KindSet<count>;

    static constexpr KindTable<Kind, count> table = KindTable<Kind, count>{{Entries::kind...}}.sorted();

    /// The kind's position among the registered kinds, in the enum's order, or `none`.
    [[nodiscard]] SLOOP_ALWAYS_INLINE static constexpr std::size_t rank_of(Kind kind) noexcept {
        constexpr auto first = static_cast<std::uint64_t>(table.kinds[0]);
        if constexpr (static_cast<std::uint64_t>(table.kinds[count - 1]) - first == count - 1) {
            const std::uint64_t offset = static_cast<std::uint64_t>(kind) - first;
            return offset < count ? static_cast<std::size_t>(offset) : none;
        } else {
            return table.find(kind);
        }
    }

    /// The same for a template argument, which may be of any type.
    template <auto kind>
    static constexpr std::size_t rank = [] {
        if constexpr (std::is_same_v<std::remove_cv_t<decltype(kind)>, Kind>) return rank_of(kind);
        else return none;
    }();

    template <auto kind>
    static constexpr bool check_registered() noexcept {
        constexpr bool registered = rank<kind> != none;
        static_assert(holds_for<TheKind<kind>, registered>, "sloop: this kind is not in the Layout");
        return registered;
    }

    struct ByRank : Numbered<table.find(Entries::kind), Entries>..., Numbered<none, UnknownEntry> {};

    template <auto kind>
    using EntryOf = Lookup<rank<kind>, ByRank>;

    template <auto... kinds>
    static constexpr Set set_of(KindList<kinds...> = {}) noexcept {
        return Set::of({rank<kinds>..., none});
    }

    /// The kinds whose flag is set. The flags are in the order of `Entries`.
    static constexpr Set where(const bool (&flags)[count]) noexcept {
        constexpr Kind kinds[] = {Entries::kind...};
        Set set;
        for (std::size_t i = 0; i < count; ++i)
            if (flags[i]) set.insert(rank_of(kinds[i]));
        return set;
    }

    template <std::size_t... ranks>
    static List<Lookup<ranks, ByRank>...> list_entries(std::index_sequence<ranks...>);

    /// The entries of a set, by rank.
    template <auto set>
    using EntriesIn = decltype(list_entries(RanksIn<set>{}));

    static constexpr Set all = set_of<Entries::kind...>();
    static constexpr Set tags = where({Entries::is_tag...});
    static constexpr Set hidden = where({Entries::hides...});
    static constexpr Set shared = where({Entries::shared...});
    static constexpr Set derived = where({Entries::derived...});
    static constexpr Set reported = where({Entries::reported...});
    static constexpr Set placing = where({Entries::places...});
    static constexpr Set uncopied = where({!Entries::copied...});
    static constexpr Set watching = where({!std::is_same_v<typename Entries::Watched, KindList<>>...});
    /// The tags that have `Alternatives`.
    static constexpr Set exclusive = where({!std::is_same_v<typename Entries::Alternatives, KindList<>>...});
    static constexpr bool zero_initialised = where({!Entries::zero_initialised...}).empty();

    template <class... Watchers>
    static constexpr Set caching_among(List<Watchers...>) noexcept {
        return (Set{} | ... | (Caches<Watchers> ? set_of<Watchers::kind>() : Set{}));
    }
    static constexpr Set caching = caching_among(EntriesIn<watching>{});

    template <class... Watchers>
    static constexpr Set watched_by(List<Watchers...>) noexcept {
        return (Set{} | ... | set_of(typename Watchers::Watched{}));
    }
    static constexpr Set watched = watched_by(EntriesIn<watching>{});

    /// The entries of `Among` that watch one of `kinds`.
    template <class... Among>
    static constexpr Set watchers_of([[maybe_unused]] const Set& kinds, List<Among...>) noexcept {
        Set set;
        ((!(set_of(typename Among::Watched{}) & kinds).empty() ? set.insert(rank<Among::kind>) : void()), ...);
        return set;
    }

    /// The same, and those that watch them in turn.
    template <class Among>
    static constexpr Set followers_of(const Set& kinds, Among among) noexcept {
        Set followers;
        for (std::size_t round = 0; round < Among::size; ++round) followers = watchers_of(kinds | followers, among);
        return followers;
    }

    template <class Entry>
    static constexpr Set watchers = watchers_of(set_of<Entry::kind>(), EntriesIn<watching>{});

    template <class... Tags>
    static constexpr Set alternatives_of(List<Tags...>) noexcept {
        return (Set{} | ... | (set_of(typename Tags::Alternatives{}) - set_of<Tags::kind>()));
    }

    /// The tags that an entity loses when it is given the kinds of `set`.
    template <auto set>
    static constexpr Set displaced_by = alternatives_of(EntriesIn<set & exclusive>{});

    /// The derived kinds that can come and go with one of `set`.
    template <auto set>
    static constexpr Set derived_from = followers_of(set, EntriesIn<derived>{});

    template <auto kind>
    static constexpr bool check_watched() noexcept {
        static_assert(holds_for<TheKind<kind>, !EntryOf<kind>::shared>,
                      "sloop: a kind that no entity has cannot be watched");
        return check_registered<kind>();
    }

    template <auto... kinds>
    static constexpr bool check_watched(KindList<kinds...>) noexcept {
        return (check_watched<kinds>() && ...);
    }

    template <class... Watchers>
    static constexpr bool check_watchers([[maybe_unused]] List<Watchers...> among) noexcept {
        constexpr Set in_cycle = Set::of(
            {(followers_of(set_of<Watchers::kind>(), among).has(rank<Watchers::kind>) ? rank<Watchers::kind> : none)...,
             none});
        if constexpr (!in_cycle.empty())
            static_assert(holds_for<TheKind<table.kinds[in_cycle.nth(0)]>, false>,
                          "sloop: a kind watches itself, directly or through others");
        return (check_watched(typename Watchers::Watched{}) && ...) && in_cycle.empty();
    }

    /// Not to be used where `panics_have_names` is false.
    static const char* name_at(std::size_t index) noexcept { return name_among(index, EntriesIn<all>{}); }

    template <class... ByRanks>
    static const char* name_among(std::size_t index, List<ByRanks...>) noexcept {
        static constexpr const char* names[] = {name_of<ByRanks::kind>.text...};
        return names[index];
    }

    template <class Shape>
    static constexpr bool entries_fit = (check_entry<Entries, Shape>() && ...);

    /// The kinds whose storage has an ability.
    template <class Shape>
    static constexpr Set storages_where(bool Abilities::*ability) noexcept {
        return where({(abilities_of<Entries, Shape>().*ability)...});
    }
};

/// Takes the place of a Layout that is wrong, so that the one error is the static_assert.
enum class NoKind { nothing };
struct NoEntry : Entry<NoKind::nothing> {
    using Checked = NoEntry;
    static constexpr bool is_tag = true;
};
using NoSchema = Schema<NoKind, NoEntry>;

template <class Entry>
using KindTypeOf = std::remove_cv_t<decltype(Entry::kind)>;

template <class First, class... Rest>
constexpr auto read_entries() noexcept {
    using Kind = KindTypeOf<First>;
    constexpr bool one_enum = std::is_enum_v<Kind> && (std::is_same_v<Kind, KindTypeOf<Rest>> && ...);
    static_assert(one_enum, "sloop: the kinds of a Layout are enumerators of one enum");
    if constexpr (one_enum) {
        constexpr auto table = KindTable<Kind, 1 + sizeof...(Rest)>{{First::kind, Rest::kind...}}.sorted();
        constexpr bool distinct = table.repeat() == 0;
        static_assert(holds_for<TheKind<table.kinds[table.repeat()]>, distinct>,
                      "sloop: a kind is in the Layout twice");
        return std::type_identity<std::conditional_t<distinct, Schema<Kind, First, Rest...>, NoSchema>>{};
    } else {
        return std::type_identity<NoSchema>{};
    }
}

template <class... Entries>
constexpr auto read_flat(List<Entries...>) noexcept {
    constexpr bool counted = sizeof...(Entries) >= 1 && sizeof...(Entries) <= most_kinds;
    static_assert(counted, "sloop: a Layout has 1 to 256 kinds");
    if constexpr (counted) {
        static_assert((IsEntry<Entries> && ...), "sloop: a Layout holds only entries, such as Column, Pool and Tag");
        if constexpr ((IsEntry<Entries> && ...)) return read_entries<Entries...>();
        else return std::type_identity<NoSchema>{};
    } else {
        return std::type_identity<NoSchema>{};
    }
}

template <class... Entries>
List<Entries...> entries_of(const Layout<Entries...>*);

template <class T>
concept IsLayout = requires(const T* layout) {
    detail::entries_of(layout);
};

template <class T>
constexpr auto opened() noexcept {
    if constexpr (IsLayout<T>) return decltype(detail::entries_of(static_cast<const T*>(nullptr))){};
    else return List<T>{};
}

/// The entries, with each Layout among them replaced by its own.
template <class... Entries>
constexpr auto flatten(List<Entries...> entries) noexcept {
    if constexpr (nth_true<IsLayout<Entries>...>(0) == none) return entries;
    else return flatten(Joined<decltype(opened<Entries>())...>{});
}

template <class... Entries>
constexpr auto read_layout(const Layout<Entries...>*) noexcept {
    return read_flat(flatten(List<Entries...>{}));
}

template <bool is_layout = false>
constexpr auto read_layout(const void*) noexcept {
    static_assert(is_layout, "sloop: a World's first argument is a Layout");
    return std::type_identity<NoSchema>{};
}

template <class Layout>
using SchemaOf = typename decltype(read_layout(static_cast<const Layout*>(nullptr)))::type;

}  // namespace sloop::detail
