// A Schema on EnTT, with its storages looked up once and their room reserved.
#pragma once

#include "entt_forms.hpp"
#include "schema.hpp"

namespace bench {

/// Each of `Groups` is a List of components. The pass that asks for all of them, with the same `const`, runs on a
/// group that owns them, so there must be just one such pass. Every other pass runs on a view.
template <class Schema, class... Groups>
class OnEntt;

template <class... Kinds, class Bundles, class Statuses, class... Groups>
class OnEntt<Schema<List<Kinds...>, Bundles, Statuses>, Groups...> {
public:
    using Entity = entt::entity;

    explicit OnEntt(std::size_t population) : storages_{&reserved<Kinds>(registry_, population)...} {}

    template <class... T, class... Tags>
    Entity spawn(Bundle<List<T...>, Tags...>, const T&... values) {
        const Entity entity = registry_.create();
        (add(entity, values), ...);
        (storage<Tags>().emplace(entity), ...);
        return entity;
    }

    void destroy(Entity entity) { registry_.destroy(entity); }

    template <class T>
    void add(Entity entity, const T& value) {
        storage<T>().emplace(entity, value);
    }

    template <class Status>
    void toggle(Entity entity) {
        if (!storage<Status>().remove(entity)) storage<Status>().emplace(entity);
    }

    template <class T>
    bool has(Entity entity) {
        return storage<T>().contains(entity);
    }

    template <class T>
    const T& get(Entity entity) {
        return storage<T>().get(entity);
    }

    template <class... T, class... Needed, class... Excluded>
    [[gnu::flatten]] void each(List<T...>, With<Needed...>, Without<Excluded...>, auto f) {
        if constexpr ((is_within<T...>(Groups{}) || ...)) {
            const auto run_if_its_own = [&]<class... Owned>(List<Owned...> owned) {
                if constexpr (is_within<T...>(decltype(owned){})) {
                    using Read = entt::type_list_diff_t<entt::type_list<std::remove_const_t<T>..., Needed...>,
                                                        entt::type_list<std::remove_const_t<Owned>...>>;
                    // A group gives what it owns first, so the components are put back in the order that `f` wants.
                    group(owned, Read{}, entt::exclude<Excluded...>).each([&](Entity, auto&... components) {
                        f(std::get<std::remove_const_t<T>&>(std::tie(components...))...);
                    });
                }
            };
            (run_if_its_own(Groups{}), ...);
        } else {
            entt::basic_view{std::tie(storage<T>()..., storage<Needed>()...), std::tie(storage<Excluded>()...)}.each(f);
        }
    }

protected:
    entt::registry& registry() { return registry_; }

private:
    template <class... T, class... Owned>
    static constexpr bool is_within(List<Owned...>) {
        return (is_among<Owned&, T&...> && ...);
    }

    /// Made in the first frame, and found again in the others.
    template <class... Owned, class... Read>
    [[gnu::noinline]] auto group(List<Owned...>, entt::type_list<Read...>, auto excluded) {
        return registry_.group<std::remove_const_t<Owned>...>(entt::get<Read...>, excluded);
    }

    template <class T>
    auto& storage() {
        return static_cast<entt::storage_for_t<std::remove_const_t<T>>&>(*storages_[index_of<T, Kinds...>]);
    }

    entt::registry registry_;
    entt::sparse_set* storages_[sizeof...(Kinds)];
};

}  // namespace bench
