// A Schema on sloop: a fixed world, with a Column for each component and a Tag for each empty type.
#pragma once

#include <sloop/sloop.hpp>

#include "schema.hpp"

namespace bench {

enum class KindNumber : std::uint8_t {};

template <KindNumber kind, class T>
using EntryFor = std::conditional_t<std::is_empty_v<T>, sloop::Tag<kind>, sloop::Column<kind, T>>;

template <class... Kinds>
struct LayoutOf : sloop::Layout<EntryFor<KindNumber{index_of<Kinds, Kinds...>}, Kinds>...> {};

template <class Schema, std::size_t capacity>
class OnSloop;

template <class... Kinds, class Bundles, class Statuses, std::size_t capacity>
class OnSloop<Schema<List<Kinds...>, Bundles, Statuses>, capacity> {
public:
    using Entity = sloop::Entity;

    explicit OnSloop(std::size_t /*population*/) {}

    template <class... T, class... Tags>
    Entity spawn(Bundle<List<T...>, Tags...>, const T&... values) {
        return world_.template spawn<kind<T>..., kind<Tags>...>(values...);
    }

    void destroy(Entity entity) { world_.destroy(entity); }

    template <class T>
    void add(Entity entity, const T& value) {
        world_.template add<kind<T>>(entity, value);
    }

    template <class Status>
    void toggle(Entity entity) {
        if (!world_.template remove<kind<Status>>(entity)) world_.template add<kind<Status>>(entity);
    }

    template <class T>
    bool has(Entity entity) {
        return world_.has(entity, kind<T>);
    }

    template <class T>
    const T& get(Entity entity) {
        return world_.template fetch<kind<T>>(entity);
    }

    template <class... T, class... Needed, class... Excluded>
    void each(List<T...>, With<Needed...>, Without<Excluded...>, auto f) {
        world_.template view<term<T>()..., sloop::with(kind<Needed>)..., sloop::without(kind<Excluded>)...>().each(f);
    }

private:
    template <class T>
    static constexpr KindNumber kind{index_of<T, Kinds...>};

    template <class T>
    static constexpr auto term() {
        if constexpr (std::is_const_v<T>) return sloop::readonly(kind<T>);
        else return kind<T>;
    }

    sloop::World<LayoutOf<Kinds...>, capacity> world_;
};

}  // namespace bench
