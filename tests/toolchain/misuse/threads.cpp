// Misuses of systems and parallel passes.
#include <sloop/openmp.hpp>
#include <sloop/parallel.hpp>
#include <sloop/schedule.hpp>
#include <sloop/singleton.hpp>

#include "fleet.hpp"

struct WrongStart {
    void starting(int) {}
    void operator()(Vec2&) {}
};

struct WrongEnd {
    void operator()(Vec2&) {}
    void ending(auto) {}
};

void misuse([[maybe_unused]] World& world, [[maybe_unused]] sloop::OpenMpExecutor executor) {
#ifdef SYSTEM  // a system's callback takes the entity if it likes, the components, then the run's arguments => void(Vec2&, float&)
    sloop::Schedule{sloop::system<position>([](Vec2&) {})}.run(executor, world, 0.5F);
#endif
#ifdef DECLARES_UNREGISTERED  // this kind is not in the Layout
    sloop::Schedule{sloop::system<position, sloop::reads(unregistered)>([](Vec2&) {})}.run(executor, world);
#endif
#ifdef STARTING  // starting takes the run's arguments, or none
    sloop::system<position>(WrongStart{}).run(world);
#endif
#ifdef ENDING_IS_A_TEMPLATE  // ending takes the run's arguments, or none
    sloop::system<position>(WrongEnd{}).run(world);
#endif
#ifdef EXCLUSIVE  // an exclusive system takes the world, then the run's arguments
    sloop::exclusive([](Vec2&) {}).run(world);
#endif
#ifdef NO_LOCAL  // the callback takes its local, the entity if it likes, then the components (singletons const) => void(int&, Vec2&)
    int sums[2] = {};
    sloop::parallel_each(executor, world.view<position>(), sums, [](Vec2&) {});
#endif
#ifdef SINGLETON  // the callback takes its local, the entity if it likes, then the components (singletons const)
    sloop::World<sloop::Layout<sloop::Singleton<gold, int>>, 8> bank;
    sloop::parallel_each(executor, bank.view<gold>(), [](int&) {});
#endif
}
