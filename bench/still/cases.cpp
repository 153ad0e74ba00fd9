// The still world on each contender.
#include "../ecs/on_sloop.hpp"
#include "../ecs/on_tables.hpp"
#include "game.hpp"

#if BENCH_ENTT
#include "../ecs/on_entt.hpp"
#endif

namespace bench::still {
namespace {

#if BENCH_ENTT
/// Every entity has every kind, so one group can own them all and serve every pass.
class OneGroup : public OnEntt<Rules> {
public:
    using OnEntt::OnEntt;

    template <class... T>
    [[gnu::flatten]] void each(List<T...>, With<>, Without<>, auto f) {
        group_.each([&](Entity, auto&... all) { f(std::get<std::remove_const_t<T>&>(std::tie(all...))...); });
    }

private:
    Selected<true, Position, Velocity, Mind, Role, Health, Combat, Glyph> group_ =
        registry().group<Position, Velocity, Mind, Role, Health, Combat, Glyph>();
};
#endif

const Family family{[] {
    enter_both_forms<OnSloop<Rules, capacity_for(crowd)>>("sloop");
    enter_both_forms<OnTables<Rules>>("tables");
#if BENCH_ENTT
    enter_both_forms<OnEntt<Rules>>("entt_view");
    enter_both_forms<OneGroup>("entt_group");
#endif
}};

}  // namespace
}  // namespace bench::still
