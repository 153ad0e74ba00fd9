// The world: entities and their components, in one plain object. It joins the parts in detail/ and holds no logic.
#pragma once

#include "detail/base/enter.hpp"

#include <span>

#include "detail/change/bundle_calls.hpp"
#include "detail/change/copy.hpp"
#include "detail/change/remove.hpp"
#include "detail/state/binding.hpp"
#include "mask.hpp"
#include "options.hpp"
#include "query.hpp"
#include "view.hpp"

namespace sloop {

/// `slot_count` is the capacity, or `dynamic`.
template <class WorldLayout, std::size_t slot_count, class... Options>
class World : public detail::AllBundleCalls<World<WorldLayout, slot_count, Options...>,
                                            detail::TraitsOf<WorldLayout, slot_count, Options...>> {
    // A struct that derives from World sees its private names too. These stay out of the way of the user's.
    using SloopTraits = detail::TraitsOf<WorldLayout, slot_count, Options...>;
    using SloopState = detail::State<SloopTraits>;

public:
    using Entity = typename SloopTraits::Entity;
    using Mask = detail::Mask<typename SloopTraits::Schema>;

    static_assert(slot_count > 0, "sloop: a World needs a capacity of 1 or more");
    static_assert(slot_count == dynamic || detail::can_index<Entity>(slot_count),
                  "sloop: the capacity is more than the handle's index bits can name");

    /// Whether a new world is all zero bytes. If so, a static one takes no flash.
    static constexpr bool zero_initialised =
        slot_count != dynamic && SloopTraits::Schema::zero_initialised && SloopTraits::Settings::zero_initialised;

    /// It leaves the memory of the components uninitialised.
    // NOLINTNEXTLINE(modernize-use-equals-default): `World{}` would then zero the cells
    constexpr World() requires(slot_count != dynamic) {}

    /// Lives in `memory`, which must outlast it and hold `bytes_for(capacity)` bytes, of any alignment and content.
    World(std::span<std::byte> memory, std::size_t capacity) requires(slot_count == dynamic) {
        // Clang 14 ignores the `requires` in an explicit instantiation.
        if constexpr (slot_count == dynamic)
            detail::bind<SloopState>(sloop_state_, memory.data(), memory.size(), capacity);
    }

    [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t capacity) noexcept
        requires(slot_count == dynamic) {
        if constexpr (slot_count == dynamic) return detail::bytes_for<SloopState>(capacity);
        else return 0;
    }

    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Becomes equal to a world of the same capacity, down to the handles that it will issue.
    template <std::size_t other_count>
    void copy_from(const World<WorldLayout, other_count, Options...>& other) {
        static_assert(slot_count == other_count || slot_count == dynamic || other_count == dynamic,
                      "sloop: copy_from needs equal capacities");
        detail::copy_world(detail::state_of(*this), detail::state_of(other), detail::Copied<SloopState>{});
        if constexpr (SloopTraits::Settings::observed) detail::Reports<World>::replaced(*this);
    }

    // Spawning and adding. The calls that take several kinds come in many overloads, which bundle_calls.hpp declares.

    /// `Entity spawn<kinds...>(values...)` makes an entity. It takes one value for each kind that is not a tag, and
    /// panics if there is no room.
    using World::AllBundleCalls::spawn;

    /// `Entity try_spawn<kinds...>(values...)` gives null, and changes nothing, where `spawn` would panic.
    using World::AllBundleCalls::try_spawn;

    /// `void add<kinds...>(entity, values...)` adds a tag or several kinds, all or nothing, and replaces what is there.
    using World::AllBundleCalls::add;

    /// `bool try_add<kinds...>(entity, values...)` is false, and changes nothing, where `add` would panic.
    using World::AllBundleCalls::try_add;

    /// Adds or replaces. The value may refer to the one that it replaces.
    template <auto kind, class Value = detail::ValueOf<SloopTraits, kind>>
    detail::Fetched<SloopTraits, kind> add(Entity entity, Value&& value) {
        if constexpr (detail::check_add<SloopTraits, kind, Value>())
            detail::add<detail::OnRefusal::panic>(*this, entity, detail::BundleOf<SloopTraits, kind>{},
                                                  static_cast<Value&&>(value));
        return detail::fetched<kind>(*this, entity.index());
    }

    /// Gives null, and leaves the value with the caller, where `add` would panic for a handle or for room.
    template <auto kind, class Value = detail::ValueOf<SloopTraits, kind>>
    detail::MaybeFetched<SloopTraits, kind> try_add(Entity entity, Value&& value) {
        bool added = false;
        if constexpr (detail::check_add<SloopTraits, kind, Value>())
            added = detail::add<detail::OnRefusal::give_up>(*this, entity, detail::BundleOf<SloopTraits, kind>{},
                                                            static_cast<Value&&>(value));
        return detail::fetched_if<kind>(added, *this, entity.index());
    }

    /// Adds a tag that is chosen at run time. Any other kind panics.
    void add(Entity entity, typename SloopTraits::Kind kind);
    bool try_add(Entity entity, typename SloopTraits::Kind kind);

    /// Builds in place, for a component that cannot move. Panics if the entity already has the kind.
    template <auto kind, class... Arguments>
    detail::Fetched<SloopTraits, kind> emplace(Entity entity, Arguments&&... arguments) {
        if constexpr (detail::check_emplace<SloopTraits, kind, Arguments...>())
            detail::emplace<detail::OnRefusal::panic, kind>(*this, entity, static_cast<Arguments&&>(arguments)...);
        return detail::fetched<kind>(*this, entity.index());
    }

    template <auto kind, class... Arguments>
    detail::MaybeFetched<SloopTraits, kind> try_emplace(Entity entity, Arguments&&... arguments) {
        bool added = false;
        if constexpr (detail::check_emplace<SloopTraits, kind, Arguments...>())
            added = detail::emplace<detail::OnRefusal::give_up, kind>(*this, entity,
                                                                      static_cast<Arguments&&>(arguments)...);
        return detail::fetched_if<kind>(added, *this, entity.index());
    }

    template <auto kind, class Value = detail::ValueOf<SloopTraits, kind>>
    detail::Fetched<SloopTraits, kind> fetch_or_add(Entity entity, Value&& value) {
        if constexpr (detail::check_add<SloopTraits, kind, Value>())
            if (!has<kind>(entity)) return add<kind>(entity, static_cast<Value&&>(value));
        return detail::fetched<kind>(*this, entity.index());
    }

    // Reading and writing.

    /// Panics if the handle is stale or the entity lacks the kind. A kind that is watched comes as const.
    template <auto kind>
    [[nodiscard]] SLOOP_INLINE detail::Fetched<SloopTraits, kind> fetch(Entity entity) {
        return detail::fetch<kind>(*this, entity);
    }

    template <auto kind>
    [[nodiscard]] SLOOP_INLINE detail::Fetched<SloopTraits, kind, false> fetch(Entity entity) const {
        return detail::fetch<kind>(*this, entity);
    }

    template <auto kind>
    [[nodiscard]] SLOOP_INLINE detail::MaybeFetched<SloopTraits, kind> try_fetch(Entity entity) {
        return detail::try_fetch<kind>(*this, entity);
    }

    template <auto kind>
    [[nodiscard]] SLOOP_INLINE detail::MaybeFetched<SloopTraits, kind, false> try_fetch(Entity entity) const {
        return detail::try_fetch<kind>(*this, entity);
    }

    /// Like `fetch`, but always writable. Entries that watch the kind are told of the write by this call, and not when
    /// you use the reference.
    template <auto kind>
    [[nodiscard]] SLOOP_INLINE detail::Edited<SloopTraits, kind> edit(Entity entity) {
        return detail::edit<kind>(*this, entity);
    }

    /// The value of a kind that belongs to the world and not to an entity.
    template <auto kind>
    [[nodiscard]] SLOOP_INLINE detail::Fetched<SloopTraits, kind> fetch() {
        return detail::fetch_shared<kind>(*this);
    }

    template <auto kind>
    [[nodiscard]] SLOOP_INLINE detail::Fetched<SloopTraits, kind, false> fetch() const {
        return detail::fetch_shared<kind>(*this);
    }

    template <class T>
    [[nodiscard]] T& observer() noexcept {
        return detail::find_observer<T>(sloop_state_.observers, typename SloopTraits::Settings::Observing{});
    }

    template <class T>
    [[nodiscard]] const T& observer() const noexcept {
        return detail::find_observer<const T>(sloop_state_.observers, typename SloopTraits::Settings::Observing{});
    }

    // Tests. A stale handle is safe here, and has no kinds.

    [[nodiscard]] SLOOP_INLINE bool contains(Entity entity) const noexcept { return sloop_state_.contains(entity); }

    template <auto kind>
    [[nodiscard]] SLOOP_INLINE bool has(Entity entity) const noexcept {
        if constexpr (detail::check_kind<SloopTraits, kind>())
            return detail::entity_has<detail::EntryOf<SloopTraits, kind>>(sloop_state_, entity);
        else return false;
    }

    [[nodiscard]] bool has(Entity entity, typename SloopTraits::Kind kind) const noexcept {
        const std::size_t rank = SloopTraits::Schema::rank_of(kind);
        return rank != detail::none && contains(entity) && sloop_state_.signatures.has(entity.index(), rank);
    }

    [[nodiscard]] Mask signature(Entity entity) const noexcept {
        if (!contains(entity)) return {};
        return detail::MaskSets::to_mask<typename SloopTraits::Schema>(sloop_state_.signatures.of(entity.index()));
    }

    /// The entity in that slot, or null.
    [[nodiscard]] Entity entity_at(std::size_t index) const noexcept {
        const auto& table = sloop_state_.table;
        return index < table.capacity() && table.alive(index) ? table.handle(index) : Entity{};
    }

    // Removing and destroying. `remove` and `destroy` return whether there was anything to remove or destroy.

    template <auto kind>
    bool remove(Entity entity) {
        if constexpr (detail::check_changeable<SloopTraits, kind>())
            return detail::remove<detail::EntryOf<SloopTraits, kind>>(*this, entity);
        else return false;
    }

    bool remove(Entity entity, typename SloopTraits::Kind kind);

    bool destroy(Entity entity);

    template <auto kind>
    void remove_all() {
        if constexpr (detail::check_changeable<SloopTraits, kind>())
            detail::remove_all<detail::EntryOf<SloopTraits, kind>>(*this);
    }

    /// Destroys every entity. Their handles stay dead.
    void clear();

    // Passes.

    /// The handles of the entities that have all the kinds of `include` and none of `exclude`.
    [[nodiscard]] SLOOP_INLINE detail::Query<World> query(const Mask& include, const Mask& exclude = {}) noexcept {
        return detail::Query<World>(*this, {detail::MaskSets::of(include), detail::MaskSets::of(exclude)});
    }

    [[nodiscard]] SLOOP_INLINE detail::Query<const World> query(const Mask& include,
                                                                const Mask& exclude = {}) const noexcept {
        return detail::Query<const World>(*this, {detail::MaskSets::of(include), detail::MaskSets::of(exclude)});
    }

    /// The components of the entities that match the terms. A term is a kind, or one of those in terms.hpp.
    template <auto... terms>
    [[nodiscard]] SLOOP_INLINE detail::ViewOf<World, SloopTraits, terms...> view() noexcept {
        return detail::ViewOf<World, SloopTraits, terms...>(*this);
    }

    template <auto... terms>
    [[nodiscard]] SLOOP_INLINE detail::ViewOf<const World, SloopTraits, terms...> view() const noexcept {
        return detail::ViewOf<const World, SloopTraits, terms...>(*this);
    }

    // Counts. They include hidden entities, and those spawned inside a pass.

    [[nodiscard]] std::size_t size() const noexcept { return sloop_state_.table.size(); }

    template <auto kind>
    [[nodiscard]] std::size_t count() const noexcept {
        if constexpr (detail::check_kind<SloopTraits, kind>())
            return detail::count_matches(detail::state_of(*this), detail::Having<SloopTraits, kind>{});
        else return 0;
    }

    [[nodiscard]] static constexpr std::size_t capacity() noexcept requires(slot_count != dynamic) {
        return slot_count;
    }
    [[nodiscard]] std::size_t capacity() const noexcept requires(slot_count == dynamic) {
        return sloop_state_.table.capacity();
    }

    /// How many slots have used up their generations, and will never hold an entity again.
    [[nodiscard]] std::size_t retired() const noexcept { return sloop_state_.table.retired(); }

    [[nodiscard]] bool full() const noexcept { return sloop_state_.table.full(); }

private:
    friend struct detail::Access;

    std::conditional_t<SloopTraits::destructing.empty(), SloopState, detail::EndingState<SloopState>> sloop_state_;
};

// These calls have code for every kind. They are defined out here, and not inline, so that a program can compile them
// in one file and declare `extern template class sloop::World<...>` for the others.

template <class WorldLayout, std::size_t slot_count, class... Options>
void World<WorldLayout, slot_count, Options...>::add(Entity entity, typename SloopTraits::Kind kind) {
    detail::add_tag<detail::OnRefusal::panic>(*this, entity, kind);
}

template <class WorldLayout, std::size_t slot_count, class... Options>
bool World<WorldLayout, slot_count, Options...>::try_add(Entity entity, typename SloopTraits::Kind kind) {
    return detail::add_tag<detail::OnRefusal::give_up>(*this, entity, kind);
}

template <class WorldLayout, std::size_t slot_count, class... Options>
bool World<WorldLayout, slot_count, Options...>::remove(Entity entity, typename SloopTraits::Kind kind) {
    return detail::remove_kind(*this, entity, kind);
}

template <class WorldLayout, std::size_t slot_count, class... Options>
bool World<WorldLayout, slot_count, Options...>::destroy(Entity entity) {
    return detail::destroy(*this, entity);
}

template <class WorldLayout, std::size_t slot_count, class... Options>
void World<WorldLayout, slot_count, Options...>::clear() {
    detail::clear(*this);
}

}  // namespace sloop

#include "detail/base/leave.hpp"
