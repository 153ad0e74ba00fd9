// The model: agents move, meet, fall ill, recover, die and are born. Everything that outlasts a step is in the world,
// so a snapshot of it is enough to resume from.
#pragma once

#include <algorithm>
#include <memory_resource>
#include <optional>
#include <vector>

#include <sloop/grid.hpp>
#include <sloop/openmp.hpp>
#include <sloop/parallel.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>

#include "census.hpp"
#include "random.hpp"
#include "space.hpp"

namespace epidemic {

/// An agent is `dead` only from the pass that decides it to the end of that step.
enum class Health : std::uint8_t { susceptible, infected, recovered, dead };

enum class Kind { position, velocity, health, census, parameters };

using World = sloop::World<sloop::Layout<sloop::Column<Kind::position, Position>,  //
                                         sloop::Column<Kind::velocity, Velocity>,  //
                                         sloop::Column<Kind::health, Health>,      //
                                         sloop::Singleton<Kind::census, Census>,   //
                                         sloop::Singleton<Kind::parameters, Parameters>>,
                           sloop::dynamic>;

/// Its coordinates are cell numbers, so agents in the same cell are at a distance of zero.
using Grid = sloop::Grid<World, std::uint32_t, 2>;

class Simulation {
public:
    static std::size_t bytes_for(const Parameters& p) {
        const std::size_t notes = p.agents * sizeof(Met) + block_count(p) * sizeof(std::uint64_t);
        const std::size_t padding = 2 * alignof(Part);
        return World::bytes_for(p.agents) + Grid::bytes_for(grid_capacity(p)) + notes + part_count(p) * sizeof(Part) +
               padding;
    }

    /// Allocates only from `memory`, which must hold `bytes_for(p)` bytes. It is empty until it is populated or loaded.
    Simulation(const Parameters& p, std::span<std::byte> memory)
        : p_(p),
          arena_(memory.data(), memory.size(), std::pmr::null_memory_resource()),
          world_(take(World::bytes_for(p.agents)), p.agents),
          space_(p),
          grid_(take(Grid::bytes_for(grid_capacity(p))), grid_capacity(p), 1),
          met_(p.agents, &arena_),
          events_(block_count(p), &arena_),
          parts_(part_count(p), &arena_) {}

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const Census& census() const { return world_.fetch<Kind::census>(); }

    void populate() {
        world_.fetch<Kind::parameters>() = p_;
        Census& now = world_.fetch<Kind::census>();
        now.alive = share(p_.fill, p_.agents);
        now.cases = now.infected = share(p_.infected, now.alive);
        now.susceptible = now.alive - now.infected;
        Random random = stream_for(Purpose::start);
        for (std::uint64_t i = 0; i < now.alive; ++i) {
            const Position at{random.below(space_.length()), random.below(space_.length())};
            try_spawn(at, i < now.infected ? Health::infected : Health::susceptible, random);
        }
    }

    void step(const sloop::OpenMpExecutor& executor) {
        ++world_.fetch<Kind::census>().step;
        move(executor);
        locate_infected(executor);
        meet(executor);
        bury_and_bear();
    }

private:
    enum class Purpose : std::uint64_t { start, moving, meeting, bearing };

    /// How many infected agents an agent has met in this step. The count saturates.
    using Met = std::uint16_t;

    /// The results of one task of a parallel pass. It is aligned so that tasks share no cache line.
    struct alignas(128) Part {
        Census counted;
        std::size_t infected = 0;  ///< at the start of the step
        std::size_t end = 0;       ///< one past its last agent's slot, or 0 if it has none
    };

    void move(const sloop::OpenMpExecutor& executor) {
        using enum Kind;
        const Chance turning(p_.turning);
        const Random moving = stream_for(Purpose::moving);
        for (Part& part : parts_) part = {};
        sloop::parallel_each(executor, world_.view<position, velocity, sloop::readonly(health)>(), parts_,
                             [&](Part& part, sloop::Entity agent, Position& at, Velocity& pace, const Health& state) {
                                 Random random = moving.stream(agent.bits());
                                 if (random.happens(turning)) pace = random_velocity(random);
                                 at = space_.moved(at, pace);
                                 part.infected += state == Health::infected;
                                 part.end = agent.index() + std::size_t{1};
                             });
    }

    /// Puts the infected agents into the grid. It has room for only a share of all agents, so at the peak of a wave
    /// they go in batches. The last batch stays in the grid, and contacts with the earlier ones are counted in `met_`.
    void locate_infected(const sloop::OpenMpExecutor& executor) {
        const auto agents = std::as_const(world_).view<Kind::position, Kind::health>();
        std::size_t first = 0, end = 0, infected = 0;
        const auto fill_grid = [&] {
            grid_.build(agents, [first, count = end - first](sloop::Entity agent, const Position& at, Health state) {
                return state == Health::infected && agent.index() - first < count ? std::optional(cell_of(at))
                                                                                  : std::nullopt;
            });
        };
        for (const Part& part : parts_) {
            if (infected + part.infected > grid_capacity(p_)) {
                fill_grid();
                sloop::parallel_each(executor, agents, [&](sloop::Entity agent, Position at, Health state) {
                    if (state == Health::susceptible) met_[agent.index()] = contacts(agent, at);
                });
                first = end;
                infected = 0;
            }
            infected += part.infected;
            end = std::max(end, part.end);
        }
        fill_grid();
    }

    /// The infected agents in this agent's cell: those in the grid, plus those counted in earlier batches.
    [[nodiscard, gnu::always_inline]] Met contacts(sloop::Entity agent, Position at) const {
        std::size_t met = met_[agent.index()];
        grid_.each_within(cell_of(at), 0, [&](sloop::Entity) { ++met; });
        return static_cast<Met>(std::min<std::size_t>(met, std::numeric_limits<Met>::max()));
    }

    void meet(const sloop::OpenMpExecutor& executor) {
        using enum Kind;
        const Chance transmission(p_.transmission), recovery(p_.recovery), lethality(p_.lethality);
        const Chance waning(p_.waning), birth(p_.births), death(p_.deaths);
        const Random meeting = stream_for(Purpose::meeting);
        // Forcing this inline lets the pass keep the constants in registers.
        const auto live_a_step = [&](Part & part, sloop::Entity agent, const Position& at, Health& state)
            __attribute__((always_inline)) {
            Random random = meeting.stream(agent.bits());
            Census& counted = part.counted;
            if (random.happens(death)) {
                state = Health::dead;
                ++counted.other_deaths;
            } else if (state == Health::susceptible) {
                for (Met met = contacts(agent, at); met > 0 && state == Health::susceptible; --met)
                    if (random.happens(transmission)) state = Health::infected;
                counted.cases += state == Health::infected;
            } else if (state == Health::infected) {
                if (random.happens(lethality)) state = Health::dead;
                else if (random.happens(recovery)) state = Health::recovered;
                counted.disease_deaths += state == Health::dead;
            } else if (random.happens(waning)) {
                state = Health::susceptible;
            }
            met_[agent.index()] = 0;
            counted.susceptible += state == Health::susceptible;
            counted.infected += state == Health::infected;
            counted.recovered += state == Health::recovered;
            if (state == Health::dead || random.happens(birth))
                events_[agent.index() / 64] |= std::uint64_t{1} << agent.index() % 64;
        };
        sloop::parallel_each(executor, world_.view<sloop::readonly(position), health>(), parts_, live_a_step);
    }

    /// Applies the deaths and births on one thread. Deaths go first, to make room.
    void bury_and_bear() {
        using enum Kind;
        Census& now = world_.fetch<census>();
        now.susceptible = now.infected = now.recovered = 0;
        for (const Part& part : parts_) now += part.counted;
        take_events(0, [&](sloop::Entity agent) {
            return world_.fetch<health>(agent) == Health::dead && world_.destroy(agent);
        });
        // In a nearly full world the first parents get the last free slots. To be fair, start at a random part.
        Random random = stream_for(Purpose::bearing);
        const auto first = static_cast<std::size_t>(random.below(static_cast<std::int32_t>(parts_.size())));
        take_events(events_.size() * first / parts_.size(), [&](sloop::Entity parent) {
            const bool born = try_spawn(world_.fetch<position>(parent), Health::susceptible, random);
            ++(born ? now.births : now.refused_births);
            now.susceptible += born;
            return true;
        });
        now.alive = world_.size();
    }

    /// Calls `take(agent)` for each event, starting at block `first` and wrapping around. If that returns true, the
    /// event is cleared.
    void take_events(std::size_t first, auto take) {
        for (std::size_t i = first; i < first + events_.size(); ++i) {
            const std::size_t block = i < events_.size() ? i : i - events_.size();
            for (std::uint64_t rest = events_[block]; rest != 0; rest &= rest - 1) {
                const auto offset = static_cast<std::size_t>(std::countr_zero(rest));
                if (take(world_.entity_at(block * 64 + offset))) events_[block] ^= std::uint64_t{1} << offset;
            }
        }
    }

    bool try_spawn(Position at, Health state, Random& random) {
        using enum Kind;
        return static_cast<bool>(world_.try_spawn<position, velocity, health>(at, random_velocity(random), state));
    }

    /// Uniform over a disc.
    Velocity random_velocity(Random& random) const {
        const auto most = static_cast<std::int32_t>(p_.speed * cell_length);
        for (;;) {
            const std::int32_t x = random.below(2 * most + 1) - most, y = random.below(2 * most + 1) - most;
            if (x * x + y * y <= most * most) return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
        }
    }

    [[nodiscard]] Random stream_for(Purpose purpose) const {
        return Random(p_.seed).stream(census().step).stream(static_cast<std::uint64_t>(purpose));
    }

    /// `fraction` of `of`, rounded to the nearest, but at least 1 if the fraction is above 0.
    static std::uint64_t share(double fraction, std::uint64_t of) {
        const auto halves = static_cast<std::uint64_t>(fraction * static_cast<double>(2 * of));
        return std::min(of, std::max<std::uint64_t>((halves + 1) / 2, fraction > 0));
    }

    static std::size_t part_count(const Parameters& p) { return std::clamp<std::size_t>(p.agents / 1024, 1, 256); }

    /// The most slots that one part can have. parallel_each splits whole blocks of 64 slots evenly between the parts.
    static std::size_t slots_in_part(const Parameters& p) { return (p.agents / 64 / part_count(p) + 1) * 64; }

    static std::size_t block_count(const Parameters& p) { return (p.agents + 63) / 64; }

    static std::size_t grid_capacity(const Parameters& p) {
        return std::max<std::size_t>(p.agents * 2 / 9, slots_in_part(p));
    }

    std::span<std::byte> take(std::size_t bytes) { return {static_cast<std::byte*>(arena_.allocate(bytes, 1)), bytes}; }

    Parameters p_;
    std::pmr::monotonic_buffer_resource arena_;
    World world_;
    Space space_;
    Grid grid_;
    std::pmr::vector<Met> met_;  // by slot
    /// Workers cannot spawn or destroy, so they set a bit for each slot whose agent dies or gives birth. No agent does
    /// both in a step, and no two parts share a word.
    std::pmr::vector<std::uint64_t> events_;
    std::pmr::vector<Part> parts_;
};

}  // namespace epidemic
