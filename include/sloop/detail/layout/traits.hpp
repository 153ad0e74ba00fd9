// The types and facts that follow from a world's template arguments. They are apart from the world so that they can
// be named while it is incomplete.
#pragma once

#include "schema.hpp"
#include "settings.hpp"

namespace sloop::detail {

/// An empty base whose template argument lets a debugger find the schema.
template <class WorldSchema>
struct WithSchema {};

/// `Layout` is the type as the user wrote it, not the flattened entries. If that is a named struct, symbol names stay
/// short.
template <class Layout, std::size_t slot_count, class WorldSettings>
struct Traits : WithSchema<SchemaOf<Layout>> {
    using Schema = SchemaOf<Layout>;
    using Settings = WorldSettings;
    using Kind = typename Schema::KindType;
    using Set = typename Schema::Set;
    using Entity = typename Settings::Entity;
    using Shape = detail::Shape<Entity, slot_count>;
    static constexpr std::size_t fixed_capacity = slot_count;

    template <auto kind>
    using EntryOf = typename Schema::template EntryOf<kind>;

    template <auto set>
    using EntriesIn = typename Schema::template EntriesIn<set>;

    template <class Entry>
    static constexpr std::size_t rank = Schema::template rank<Entry::kind>;

    /// A tag has no storage. It gets a stand-in, so that asking it for a value ends at a static_assert.
    template <class Entry>
    using Storage = typename std::conditional_t<HasStorage<Entry, Shape>, Entry, UnknownEntry>::template Storage<Shape>;

    template <class Entry>
    using Value = typename Storage<Entry>::Value;

    template <class Entry>
    static constexpr bool watched = rank<Entry> != none&& Schema::watched.has(rank<Entry>);

    template <class Entry, bool writable>
    using Reference =
        std::conditional_t<writable, typename Storage<Entry>::Reference, typename Storage<Entry>::ConstReference>;

    template <class Entry, bool writable>
    using Pointer =
        std::conditional_t<writable, typename Storage<Entry>::Pointer, typename Storage<Entry>::ConstPointer>;

    static constexpr Set ending = Schema::template storages_where<Shape>(&Abilities::ending);
    static constexpr Set destructing = Schema::template storages_where<Shape>(&Abilities::destructing);
    static constexpr Set listing = Schema::template storages_where<Shape>(&Abilities::listing);
    static constexpr Set cascading = Schema::template storages_where<Shape>(&Abilities::cascading);
    static constexpr Set referring = Schema::template storages_where<Shape>(&Abilities::referring);
    /// The kinds whose values name an entity that the world keeps track of.
    static constexpr Set linking = cascading | referring;

    /// Whether an observer or a destructor can call back into the world in the middle of a call. If not, the code that
    /// guards against that is compiled out.
    static constexpr bool nests = Settings::observed || !destructing.empty();
    /// Whether calls nest, or destroying one entity can change others. Such a world marks the entities that are dying.
    static constexpr bool reentrant = nests || !linking.empty();

    static_assert(Schema::template entries_fit<Shape>);
    static_assert(Schema::check_watchers(EntriesIn<Schema::watching>{}) || true);
};

template <class Traits, auto kind>
using EntryOf = typename Traits::template EntryOf<kind>;

template <class Traits, auto kind>
using ValueOf = std::remove_cv_t<typename Traits::template Value<EntryOf<Traits, kind>>>;

template <class Layout, std::size_t capacity, class... Options>
using TraitsOf = Traits<Layout, capacity == 0 ? 1 : capacity, SettingsOf<Options...>>;

}  // namespace sloop::detail
