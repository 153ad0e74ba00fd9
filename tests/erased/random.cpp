// Random calls, good and bad, from everywhere that a program can make one. A panic aborts, or is thrown and comes back
// as SLOOP_EXCEPTION.
#include "library.hpp"

#include <cstdlib>

using namespace harbour;

namespace {

enum Place { outside, query, children, fields, run, observer, constructor, destructor, place_count };

struct Storm {
    std::uint64_t seed = 0;
    sloop_world* world = nullptr;
    Place place = outside;
    int depth = 0;
    long calls = 0;
    /// The entity that the innermost callback is about.
    sloop_entity subject = 0;
    std::vector<char> snapshot;
    long answers[place_count][SLOOP_EXCEPTION + 1]{};

    std::size_t below(std::size_t limit) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::size_t>(seed >> 33) % limit;
    }

    sloop_entity any_entity() {
        if (subject != 0 && below(2) == 0) return subject;
        const sloop_entity entity = world->any.entity_at(below(8)).bits();
        return below(16) == 0 ? entity ^ (sloop_entity{1} << below(64)) : entity;
    }

    void nest(Place inner, sloop_entity about);
    sloop_status call();
    void step();
} storm;

void Storm::nest(Place inner, sloop_entity about) {
    if (depth == 3) return;
    const Place outer = std::exchange(place, inner);
    const sloop_entity before = std::exchange(subject, about);
    ++depth;
    while (below(5) < 2) step();
    --depth;
    place = outer;
    subject = before;
}

sloop_status Storm::call() {
    const sloop::AnyWorld any = world->any;
    const sloop_entity entity = any_entity();
    const auto handle = sloop::Entity::from_bits(entity);
    const std::size_t rank = below(std::size(kinds) + 1);
    const sloop_kind kind = rank < std::size(kinds) ? kinds[rank] : no_kind;
    const std::size_t instance = below(3) == 0 ? below(3) : 0;
    std::size_t size = any.info(rank) == nullptr || below(16) == 0 ? below(9) : any.info(rank)->size;
    sloop_entity value[32] = {any_entity()};
    void* const bytes = below(32) == 0 ? nullptr : value;
    const auto status = [](sloop::Outcome outcome) { return static_cast<sloop_status>(outcome); };
    switch (below(24)) {
    case 0:
    case 1: return sloop_spawn(world, value);
    case 2: return sloop_clone(world, entity, value);
    case 3:
    case 4: return sloop_destroy(world, entity);
    case 5:
    case 6: return sloop_add(world, entity, kind, bytes, size);
    case 7:
    case 8: return sloop_add(world, entity, aboard, bytes, sizeof entity);
    case 9: return sloop_append(world, entity, kind, bytes, size);
    case 10: return status(any.add(handle, rank));
    case 11: return status(any.append(handle, any.find_kind("parrots")));
    case 12: return sloop_get(world, entity, kind, instance, bytes, size);
    case 13: return sloop_set(world, entity, kind, instance, bytes, size);
    case 14: return sloop_remove(world, entity, kind);
    case 15: return sloop_erase(world, entity, below(2) == 0 ? kind : parrots, instance);
    case 16: {
        const sloop_kind excluded = sunk;
        const auto system = [](void*, sloop_world*, sloop_entity it) { return storm.nest(query, it), 0; };
        return sloop_query(world, &kind, below(2), &excluded, below(2), system, nullptr);
    }
    case 17:
        return status(any.each_child(handle, any.find_kind("aboard"), [&](auto it) { nest(children, it.bits()); }));
    case 18: return status(any.each_field(handle, rank, instance, [&](auto&) { nest(fields, entity); }));
    case 19: {
        const char* const paths[] = {"", "x", "title", "words"};
        const sloop::FieldValue values[] = {std::int64_t{3}, std::string_view("a title that needs the heap"), handle};
        const char* const path = paths[below(4)];
        return status(any.set_field(handle, rank, instance, path, values[below(3)]));
    }
    case 20: return inside_run(world, [] { storm.nest(run, 0); }), SLOOP_OK;
    case 21: {
        std::vector<char> taken(below(8) == 0 ? 16 : 8192);
        const sloop_status saved = sloop_save(world, taken.data(), taken.size(), &size);
        if (saved == SLOOP_OK) snapshot.assign(taken.data(), taken.data() + size);
        return saved;
    }
    case 22: {
        const std::vector<char> copy = snapshot;
        const bool whole = !copy.empty() && below(2) == 0;
        const sloop_status loaded = sloop_load(world, copy.data(), whole ? copy.size() : copy.size() / 2);
        if (whole && loaded != SLOOP_BUSY) REQUIRE_MESSAGE(loaded == SLOOP_OK, std::string(sloop_message(world)));
        return loaded;
    }
    default: return !any.idle() ? sloop_world_destroy(world) : sloop_instances(world, entity, kind, &size);
    }
}

void Storm::step() {
    const long number = ++calls;
    const auto sum = [&] {
        const auto kept = std::exchange(hook, nullptr);
        const auto result = checksum(world);
        hook = kept;
        return result;
    };
    const std::uint64_t before = depth == 0 ? sum() : 0;
    const sloop_status status = call();
    ++answers[place][status];
    if (depth == 0 && status != SLOOP_OK && calls == number) REQUIRE(sum() == before);
}

}  // namespace

TEST_CASE("no call panics, wherever it is made, and one that fails changes nothing") {
    const char* const wanted = std::getenv("SLOOP_SEEDS");
    const std::uint64_t seeds = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 20;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        CAPTURE(seed);
        storm.seed = seed;
        storm.snapshot.clear();
        REQUIRE(sloop_world_create(harbour_layout(), 7, nullptr, &storm.world) == SLOOP_OK);
        hook = [](Moment moment, sloop_entity entity) {
            storm.nest(static_cast<Place>(observer + static_cast<int>(moment)), entity);
        };
        for (int i = 0; i < 500; ++i) storm.step();
        CHECK(sloop_world_destroy(storm.world) == SLOOP_OK);
        hook = nullptr;
        REQUIRE(Parrot::alive == 0);
    }
    for (int place = outside; place < place_count; ++place) {
        CAPTURE(place);
        CHECK(storm.answers[place][SLOOP_EXCEPTION] == 0);
        CHECK(storm.answers[place][SLOOP_OK] > 0);
        CHECK((storm.answers[place][SLOOP_BUSY] > 0) == (place != outside));
    }
}
