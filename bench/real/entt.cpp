// The real frame on EnTT. Fourteen of its passes run on groups. That makes changes slower than with views alone, and
// the whole frame faster.
#include "../ecs/on_entt.hpp"
#include "game.hpp"

namespace bench::real {

/// No group uses these, so they need no signals.
template <class T>
concept Ungrouped = is_among<T, Scale, Armour, Shield, Team, Path, Weapon, Ammo, Inventory, Loot, Light, Sound, Emitter,
                             Owner, Trigger, Dialogue, Net, Enemy, Ally, Pickup, Shadow, Boss>;

}  // namespace bench::real

template <bench::real::Ungrouped T>
struct entt::storage_type<T> {
    using type = entt::storage<T>;
};

namespace bench::real {
namespace {

using Entt = OnEntt<Rules, List<Acceleration, const Target>,  // steer
                    List<const Mass>,                         // fall
                    List<const Drag>,                         // slow
                    List<Trail>,                              // follow
                    List<Position, const Velocity>,           // move
                    List<const Spin>,                         // turn
                    List<Transform, const Rotation>,          // place
                    List<Bounds, const Collider>,             // enclose
                    List<Tint, const Lifetime>,               // fade
                    List<Animation>,                          // animate
                    List<Brain, const Health>,                // think
                    List<const Regen>,                        // heal
                    List<const Damage>,                       // threat
                    List<const Sprite>>;                      // draw

const Family family{[] {
    for (const std::size_t population : populations) enter<Game<Entt>>(real_case(population), "entt_group");
}};

}  // namespace
}  // namespace bench::real
