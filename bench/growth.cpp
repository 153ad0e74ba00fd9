// Hierarchies, Multi lists and sorting, each at two sizes, to show that none of them takes quadratic time.
#include <sloop/algorithm.hpp>
#include <sloop/allocate.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/sloop.hpp>

#include <vector>

#include "expect.hpp"
#include "harness.hpp"

namespace bench {
namespace {

enum Kind { parent, cargo, depth };

using Layout = sloop::Layout<sloop::Parent<parent>, sloop::Multi<cargo, std::uint32_t, sloop::one_in(1)>,
                             sloop::Column<depth, float>>;

/// A world, and the operations that the cases share.
class Scene : public Workload {
public:
    explicit Scene(std::size_t population)
        : world(sloop::allocate_world<Layout>(capacity_for(population))), entities(population) {}

    void spawn_all() {
        world->clear();
        root = world->spawn();
        for (auto& entity : entities) entity = world->spawn();
    }

    void link_to_root() {
        for (const auto entity : entities) world->add<parent>(entity, root);
    }

    void link_in_chain() {
        sloop::Entity above = root;
        for (const auto entity : entities) world->add<parent>(entity, std::exchange(above, entity));
    }

    /// Whether a walk from the root meets all the entities, in order.
    [[nodiscard]] bool all_descend() const {
        std::size_t met = 0;
        sloop::descend<parent>(*world, root, [&](sloop::Entity entity) {
            if (met < entities.size() && entity == entities[met]) ++met;
        });
        return met == entities.size();
    }

    decltype(sloop::allocate_world<Layout>(0)) world;
    std::vector<sloop::Entity> entities;
    sloop::Entity root;
};

template <void (Scene::*link)()>
struct Link final : Scene {
    using Scene::Scene;

    void prepare() override { spawn_all(); }
    void step() override { (this->*link)(); }

    std::uint64_t result() override {
        expect(all_descend(), "the linked entities lie below the root, in order");
        return world->count<parent>();
    }
};

/// Unlinks the even children and then the odd ones, so that a search from either end of the list would be quadratic.
struct Unlink final : Scene {
    using Scene::Scene;

    void prepare() override {
        spawn_all();
        link_to_root();
    }

    void step() override {
        for (const std::size_t first : {0U, 1U})
            for (std::size_t i = first; i < entities.size(); i += 2) world->remove<parent>(entities[i]);
    }

    std::uint64_t result() override {
        expect(!sloop::children<parent>(*world, root).first(), "no child is left");
        expect(world->size() == entities.size() + 1, "the unlinked children live on");
        return world->size();
    }
};

template <void (Scene::*link)()>
struct Destroy final : Scene {
    using Scene::Scene;

    void prepare() override {
        spawn_all();
        (this->*link)();
    }

    void step() override { world->destroy(root); }

    std::uint64_t result() override {
        expect(world->size() == 0, "a tree ends with its root");
        return world->size();
    }
};

/// Appends every value to one entity, so that a walk to the end of its list would be quadratic.
struct Append final : Scene {
    using Scene::Scene;

    void prepare() override {
        world->clear();
        root = world->spawn();
    }

    void step() override {
        for (std::uint32_t number = 0; number < entities.size(); ++number) sloop::append<cargo>(*world, root, number);
    }

    std::uint64_t result() override {
        std::size_t in_order = 0;
        for (const std::uint32_t number : world->fetch<cargo>(root))
            if (number == in_order) ++in_order;
        expect(in_order == entities.size(), "the appended values are all there, in order");
        return in_order;
    }
};

class Sort final : public Scene {
public:
    explicit Sort(std::size_t population) : Scene(population) {
        Random random;
        for (std::size_t i = 0; i < population; ++i) world->spawn<depth>(random.real());
    }

    void step() override {
        in_order_ = 0;
        float last = -1;
        comparisons_ = 0;
        const auto less = [&](float a, float b) {
            ++comparisons_;
            return a < b;
        };
        sloop::each_sorted(world->view<sloop::readonly(depth)>(), entities, less, [&](float next) {
            if (std::exchange(last, next) <= next) ++in_order_;
        });
    }

    std::uint64_t result() override {
        expect(in_order_ == entities.size(), "each_sorted visits every entity, in order");
        expect(comparisons_ <= 2 * entities.size() * static_cast<std::size_t>(std::bit_width(entities.size())),
               "each_sorted compares at most 2 n log n times");
        return in_order_;
    }

private:
    std::size_t in_order_ = 0;
    std::size_t comparisons_ = 0;
};

template <class T>
void enter_two_sizes(const std::string& name, std::size_t usual, bool prepares = true) {
    for (const std::size_t size : {usual, 10 * usual})
        enter<T>({.name = name + "/" + std::to_string(size), .population = size, .ageing = 2, .prepares = prepares},
                 "sloop");
}

const Family family{[] {
    enter_two_sizes<Link<&Scene::link_to_root>>("link_children", 100'000);
    enter_two_sizes<Unlink>("unlink_children", 100'000);
    enter_two_sizes<Destroy<&Scene::link_to_root>>("destroy_children", 100'000);
    enter_two_sizes<Link<&Scene::link_in_chain>>("build_chain", 100'000);
    enter_two_sizes<Destroy<&Scene::link_in_chain>>("destroy_chain", 100'000);
    enter_two_sizes<Append>("append", 100'000);
    enter_two_sizes<Sort>("each_sorted", 10'000, false);
}};

}  // namespace
}  // namespace bench
