// Finding an entity by its id, and changing the links of a crowd that all point at one target.
#include <unordered_map>
#include <vector>

#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/sloop.hpp>

#include "expect.hpp"
#include "harness.hpp"

namespace bench {
namespace {

using sloop::Entity;

enum Kind { id, target };

constexpr std::size_t crowd = 100'000;

class OnSloop {
public:
    void add(std::uint32_t number) { world_.spawn<id>(number); }
    [[nodiscard]] Entity find(std::uint32_t number) const { return sloop::find<id>(world_, number); }

private:
    sloop::World<sloop::Layout<sloop::Indexed<id, std::uint32_t>>, capacity_for(crowd)> world_;
};

/// The same world gives the handles, and a map beside it finds them.
class OnMap {
public:
    OnMap() { map_.reserve(capacity_for(crowd)); }

    void add(std::uint32_t number) { map_.emplace(number, world_.spawn<id>(number)); }

    [[nodiscard]] Entity find(std::uint32_t number) const {
        const auto found = map_.find(number);
        return found != map_.end() ? found->second : Entity{};
    }

private:
    sloop::World<sloop::Layout<sloop::Column<id, std::uint32_t>>, capacity_for(crowd)> world_;
    std::unordered_map<std::uint32_t, Entity> map_;
};

/// Looks every id up once, in random order.
template <class Index, bool serial>
class Find final : public Workload {
public:
    explicit Find(std::size_t population) : ids_(population) {
        Random random;
        std::uint32_t count = 0;
        for (std::uint32_t& number : ids_) index_.add(number = serial ? ++count : random.next());
        random.shuffle(ids_);
    }

    void step() override {
        std::uint64_t sum = 0;
        for (const std::uint32_t number : ids_) sum += index_.find(number).bits();
        sum_ += sum;
    }

    std::uint64_t result() override { return sum_; }

private:
    Index index_;
    std::vector<std::uint32_t> ids_;
    std::uint64_t sum_ = 0;
};

enum class Change { link, relink, destroy_sources, destroy_target };

/// The sources are changed by ascending index, as a pass would.
template <Change change>
class Sources final : public Workload {
    using World = sloop::World<sloop::Layout<sloop::Link<target>>, sloop::dynamic>;

public:
    explicit Sources(std::size_t population)
        : memory_(World::bytes_for(capacity_for(population))),
          world_(memory_, capacity_for(population)),
          sources_(population) {}

    void prepare() override {
        world_.clear();
        whale_ = world_.spawn();
        shark_ = world_.spawn();
        for (Entity& source : sources_) source = world_.spawn();
        if (change != Change::link) point_at(whale_);
    }

    void step() override {
        if (change == Change::destroy_target) world_.destroy(whale_);
        else if (change != Change::destroy_sources) point_at(shark_);
        else
            for (const Entity source : sources_) world_.destroy(source);
    }

    std::uint64_t result() override {
        const std::size_t linked = change == Change::link || change == Change::relink ? sources_.size() : 0;
        expect(world_.count<target>() == linked && sloop::sources<target>(world_, shark_).count() == linked,
               "every link was changed");
        return linked;
    }

private:
    void point_at(Entity prey) {
        for (const Entity source : sources_) world_.add<target>(source, prey);
    }

    std::vector<std::byte> memory_;
    World world_;
    std::vector<Entity> sources_;
    Entity whale_;
    Entity shark_;
};

template <bool serial>
void enter_find(const char* name) {
    const Case finding{.name = name, .population = crowd, .ageing = 2};
    enter<Find<OnSloop, serial>>(finding, "sloop");
    enter<Find<OnMap, serial>>(finding, "unordered_map");
}

template <Change change>
void enter_sources(const std::string& name) {
    for (const std::size_t population : {crowd, 10 * crowd})
        enter<Sources<change>>(
            {.name = name + "/" + std::to_string(population), .population = population, .ageing = 1, .prepares = true},
            "sloop");
}

const Family family{[] {
    enter_find<true>("find_serial");
    enter_find<false>("find_random");
    enter_sources<Change::link>("link_sources");
    enter_sources<Change::relink>("relink_sources");
    enter_sources<Change::destroy_sources>("destroy_sources");
    enter_sources<Change::destroy_target>("destroy_target");
}};

}  // namespace
}  // namespace bench
