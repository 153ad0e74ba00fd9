// A reference to any world, for tools and scripts that learn the layout at run time.
#pragma once

#include "detail/base/enter.hpp"

#include <optional>

#include "detail/extra/erased/entities.hpp"

namespace sloop {

/// A kind is named by its position in the enum's order, from 0. Handles are always `Entity`, even if the world uses a
/// narrower type. No call panics. `instance` picks one of a Multi's values, and is 0 otherwise. For a singleton the
/// entity is ignored.
class AnyWorld {
public:
    template <detail::IsWritableWorld World>
    AnyWorld(World& world) noexcept  // NOLINT(*-explicit-*)
        : world_(&detail::base_of(world)), calls_(&detail::ErasedWorld<detail::BaseOf<World>>::calls) {}

    template <detail::IsWritableWorld World>
    AnyWorld(World& world, detail::WithoutSnapshots) noexcept
        : world_(&detail::base_of(world)),
          calls_(&detail::ErasedWorld<detail::BaseOf<World>>::calls_without_snapshots) {}

    // Kinds.

    [[nodiscard]] std::size_t kind_count() const noexcept { return calls_->kinds.size(); }

    /// Null if there is no such kind.
    [[nodiscard]] const KindInfo* info(std::size_t kind) const noexcept {
        return kind < kind_count() ? &calls_->kinds[kind]->info : nullptr;
    }

    /// For an unknown name it returns `kind_count()`, which the other calls refuse with `unknown_name`.
    [[nodiscard]] std::size_t find_kind(std::string_view name) const noexcept {
        std::size_t kind = 0;
        while (kind < kind_count() && name != info(kind)->name) ++kind;
        return kind;
    }

    [[nodiscard]] KindUse use(std::size_t kind) const noexcept {
        return kind < kind_count() ? calls_->kinds[kind]->use(world_) : KindUse{};
    }

    // Entities.

    [[nodiscard]] std::size_t size() const noexcept { return calls_->counts(world_).size; }
    [[nodiscard]] std::size_t capacity() const noexcept { return calls_->counts(world_).capacity; }
    [[nodiscard]] std::size_t retired() const noexcept { return calls_->counts(world_).retired; }
    [[nodiscard]] Entity entity_at(std::size_t index) const noexcept { return calls_->entity_at(world_, index); }
    [[nodiscard]] bool contains(Entity entity) const noexcept { return entity && entity_at(entity.index()) == entity; }

    /// Whether no pass and no call is under way, so that the world may be replaced or destroyed.
    [[nodiscard]] bool idle() const noexcept { return calls_->idle(world_); }

    /// `made` is null unless the outcome is `ok`.
    Outcome spawn(Entity& made) const { return calls_->clone(world_, {}, made = {}); }

    Outcome clone(Entity original, Entity& made) const {
        made = {};
        return contains(original) ? calls_->clone(world_, original, made) : Outcome::stale_handle;
    }

    Outcome destroy(Entity entity) const {
        return contains(entity) ? calls_->destroy(world_, entity) : Outcome::stale_handle;
    }

    /// Runs a pass that calls `f(entity)` on each match. `f` may return false to stop it.
    template <class F>
    requires std::is_invocable_v<F&, Entity> Outcome each(std::span<const std::size_t> include,
                                                          std::span<const std::size_t> exclude, F&& f)
    const {
        detail::AnyKindSet included;
        detail::AnyKindSet excluded;
        Outcome outcome = gather(include, included);
        if (outcome == Outcome::ok) outcome = gather(exclude, excluded);
        if (outcome == Outcome::ok) calls_->each(world_, included, excluded, detail::Callback<Entity>::to(f));
        return outcome;
    }

    /// The same for an entity's children under a Parent kind, or for its sources under a Link.
    template <class F>
    requires std::is_invocable_v<F&, Entity> Outcome each_child(Entity parent, std::size_t kind, F&& f)
    const {
        if (const Outcome outcome = check(parent, kind); outcome != Outcome::ok) return outcome;
        if (info(kind)->sort != KindInfo::Sort::parent) return Outcome::wrong_kind;
        calls_->each_child(world_, kind, parent, detail::Callback<Entity>::to(f));
        return Outcome::ok;
    }

    // Components.

    /// How many values of the kind the entity has. Only a Multi can have more than 1. A bad handle or kind gives 0.
    [[nodiscard]] std::size_t instances(Entity entity, std::size_t kind) const noexcept {
        return check(entity, kind) == Outcome::ok ? calls_->kinds[kind]->instances({world_, entity, 0}) : 0;
    }

    /// Adds a tag, or adds or replaces a component with its default value. Returns `wrong_kind` if the type has none.
    Outcome add(Entity entity, std::size_t kind) const { return put(entity, kind, std::nullopt, false); }

    Outcome add(Entity entity, std::size_t kind, std::span<const std::byte> value) const {
        return put(entity, kind, value, false);
    }

    /// Adds one more value to a Multi.
    Outcome append(Entity entity, std::size_t kind) const { return put(entity, kind, std::nullopt, true); }

    Outcome append(Entity entity, std::size_t kind, std::span<const std::byte> value) const {
        return put(entity, kind, value, true);
    }

    Outcome remove(Entity entity, std::size_t kind) const {
        const Outcome outcome = check(entity, kind, 0);
        return outcome != Outcome::ok ? outcome : calls_->kinds[kind]->remove({world_, entity, detail::none});
    }

    /// Removes one value of a Multi. For any other kind it removes the component.
    Outcome erase(Entity entity, std::size_t kind, std::size_t instance) const {
        const Outcome outcome = check(entity, kind, instance);
        return outcome != Outcome::ok ? outcome : calls_->kinds[kind]->remove({world_, entity, instance});
    }

    Outcome get(Entity entity, std::size_t kind, std::size_t instance, std::span<std::byte> value) const {
        const Outcome outcome = check(entity, kind, instance, value.size());
        if (outcome == Outcome::ok) calls_->kinds[kind]->get({world_, entity, instance}, value.data());
        return outcome;
    }

    /// Overwrites an existing value. It goes through `edit`, so Changed tags fire.
    Outcome set(Entity entity, std::size_t kind, std::size_t instance, std::span<const std::byte> value) const {
        const Outcome outcome = check(entity, kind, instance, value.size());
        return outcome != Outcome::ok ? outcome : calls_->kinds[kind]->set({world_, entity, instance}, value.data());
    }

    // Fields. These also work on components that are not trivially copyable.

    /// Calls `f(const Field&)` on each field. `f` may return false to stop, and must not keep the Field. Meanwhile the
    /// world is locked as in `each_run`: values may be set, and any other change is `busy`.
    template <class F>
    requires std::is_invocable_v<F&, const Field&> Outcome each_field(Entity entity, std::size_t kind,
                                                                      std::size_t instance, F&& f)
    const {
        const Outcome outcome = check(entity, kind, instance);
        if (outcome == Outcome::ok)
            calls_->kinds[kind]->each_field({world_, entity, instance}, detail::Callback<const Field&>::to(f));
        return outcome;
    }

    /// A string is returned as a view of the component's own characters. That would dangle for a string that a `Fields`
    /// builds in a temporary, so read those through `each_field`. A Computed's string returns `wrong_kind` for the same
    /// reason.
    Outcome get_field(Entity entity, std::size_t kind, std::size_t instance, std::string_view path,
                      FieldValue& value) const {
        Outcome found = Outcome::unknown_name;
        const Outcome outcome = each_field(entity, kind, instance, [&](const Field& field) {
            if (path != field.path) return true;
            const bool fleeting =
                info(kind)->sort == KindInfo::Sort::computed && std::holds_alternative<std::string_view>(field.value);
            found = fleeting ? Outcome::wrong_kind : Outcome::ok;
            if (!fleeting) value = field.value;
            return false;
        });
        return outcome == Outcome::ok ? found : outcome;
    }

    /// An accepted write goes through `edit`, so Changed tags fire. Setting a Parent moves the entity to that parent.
    Outcome set_field(Entity entity, std::size_t kind, std::size_t instance, std::string_view path,
                      const FieldValue& value) const {
        const Outcome outcome = check(entity, kind, instance);
        return outcome != Outcome::ok ? outcome
                                      : calls_->kinds[kind]->set_field({world_, entity, instance}, path, value);
    }

    // Snapshots. `result` receives the Result of `sloop::save` or `sloop::load`, unless the call is refused earlier.

    Outcome save(std::span<std::byte> bytes, Result& result) const { return calls_->save(world_, bytes, result = {}); }
    Outcome load(std::span<const std::byte> bytes, Result& result) const {
        return calls_->load(world_, bytes, result = {});
    }

private:
    [[nodiscard]] Outcome check(Entity entity, std::size_t kind) const noexcept {
        if (kind >= kind_count()) return Outcome::unknown_name;
        return info(kind)->sort == KindInfo::Sort::singleton || contains(entity) ? Outcome::ok : Outcome::stale_handle;
    }

    [[nodiscard]] Outcome check(Entity entity, std::size_t kind, std::size_t instance) const noexcept {
        if (const Outcome outcome = check(entity, kind); outcome != Outcome::ok) return outcome;
        const std::size_t count = instances(entity, kind);
        return count == 0 ? Outcome::missing_component : instance >= count ? Outcome::out_of_range : Outcome::ok;
    }

    [[nodiscard]] Outcome check_bytes(std::size_t kind, std::size_t bytes) const noexcept {
        return !info(kind)->plain ? Outcome::not_plain : bytes != info(kind)->size ? Outcome::wrong_size : Outcome::ok;
    }

    [[nodiscard]] Outcome check(Entity entity, std::size_t kind, std::size_t instance,
                                std::size_t bytes) const noexcept {
        const Outcome outcome = check(entity, kind, instance);
        return outcome != Outcome::ok ? outcome : check_bytes(kind, bytes);
    }

    Outcome put(Entity entity, std::size_t kind, std::optional<std::span<const std::byte>> value, bool appends) const {
        Outcome outcome = check(entity, kind);
        if (outcome == Outcome::ok && appends && info(kind)->sort != KindInfo::Sort::multi)
            outcome = Outcome::wrong_kind;
        if (outcome == Outcome::ok && value) outcome = check_bytes(kind, value->size());
        if (outcome != Outcome::ok) return outcome;
        return calls_->kinds[kind]->add({world_, entity, 0}, value ? value->data() : nullptr, appends);
    }

    Outcome gather(std::span<const std::size_t> kinds, detail::AnyKindSet& ranks) const noexcept {
        for (const std::size_t kind : kinds) {
            if (kind >= kind_count()) return Outcome::unknown_name;
            if (info(kind)->sort == KindInfo::Sort::singleton) return Outcome::wrong_kind;
            ranks.insert(kind);
        }
        return Outcome::ok;
    }

    void* world_;
    const detail::WorldCalls* calls_;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
