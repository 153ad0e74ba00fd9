#include "armada.hpp"

namespace armada {
namespace {

Entities everyone(const World& world) {
    Entities all;
    for (std::size_t slot = 0; slot < world.capacity(); ++slot)
        if (const Entity entity = world.entity_at(slot)) all.push_back(entity);
    return all;
}

void edit_log(Log& book, Entity other, int number) {
    if (number % 4 == 0) ++book.day;
    else if (number % 2 == 0 && !book.fixes.empty()) book.fixes.back().y -= 3;
    else if (number % 5 == 0) book.met = other;
    else if (number % 5 == 1) book.stores[number % 4] = number;
    else if (number % 5 == 2) book.orders = std::to_string(number);
    else book.fixes.try_push_back({1, static_cast<float>(number)});
}

void edit_chart(Chart& sea, std::size_t number) {
    sea.depths[number % 20][number / 50] = static_cast<std::uint8_t>(number);
    sea.tides.resize(3);
    sea.tides[1].resize(number % 8 == 0 ? 0 : 140);
    if (number % 8 != 0) --sea.tides[1][number % 140];
}

}  // namespace

Entities play(World& world, Random& random, int steps) {
    const auto anyone = [&] {
        const auto slots = static_cast<std::uint32_t>(world.capacity());
        for (std::uint32_t first = random.below(slots), i = 0; i < slots; ++i)
            if (const Entity entity = world.entity_at((first + i) % slots)) return entity;
        return Entity{};
    };
    Entities issued;
    for (; steps > 0; --steps) {
        const Entity one = anyone();
        const Entity other = anyone();
        const auto number = static_cast<int>(random.below(1000));
        const auto small = static_cast<std::int16_t>(number - 500);
        switch (random.below(24)) {
        case 0:
            for (std::size_t left = 1 + world.capacity() / 16; left > 0; --left)
                issued.push_back(world.try_spawn<position>({static_cast<float>(number) / 7, -1}));
            break;
        case 1: issued.push_back(world.try_spawn<hull, moored>({true, -number, Rig::brig, 0.1, one, {}})); break;
        case 2: issued.push_back(world.try_spawn<aboard, prey, flag>(one, other, number % 3)); break;
        case 3: issued.push_back(world.try_spawn<Kind::log, aboard>({"a log", 1, {}, {}, {}, {}}, one)); break;
        case 4: world.destroy(one); break;
        case 5:
            for (std::size_t i = 0; one && i < world.capacity() / 12; ++i)
                world.destroy(world.entity_at(one.index() + i));
            break;
        case 6: world.try_add<aboard>(one, other); break;
        case 7:
            if (world.has<aboard>(other) && world.try_add<aboard>(one, world.fetch<aboard>(other)))
                sloop::insert_before<aboard>(world, one, other);
            break;
        case 8: world.try_add<prey>(one, other); break;
        case 9:
            for (int left = number % 20; left >= 0; --left) sloop::try_append<cargo>(world, one, left + number);
            break;
        case 10:
            world.view<cargo>().each([&](sloop::Instances<int> crates) {
                if (number % 2 == 0) crates.erase(0);
                else ++crates[crates.size() - 1];
            });
            break;
        case 11: world.remove(one, static_cast<Kind>(number % static_cast<int>(east))); break;
        case 12: world.try_add(one, static_cast<Kind>(static_cast<int>(moored) + number % 4)); break;
        case 13: world.try_add<flag, berth>(one, number % 3, number % 16); break;
        case 14: world.view<position>().each([&](Vec2& at) { at.x += number % 2 == 0 ? 0.25F : at.y; }); break;
        case 15: world.try_add<position>(one, {-0.0F, static_cast<float>(number)}); break;
        case 16:
            world.view<hull>().each([&](Entity ship, Hull& wood) {
                wood.guns[(ship.index() + random.below(2)) % 3] = small;
                if (number % 3 == 0) wood = {!wood.leaks, INT64_MIN + number, Rig::cutter, -1e300, other, {}};
            });
            break;
        case 17: world.view<Kind::log>().each([&](Log& book) { edit_log(book, other, number); }); break;
        case 18: world.try_add<sails>(one, {static_cast<unsigned>(number) & 7U, small}); break;
        case 19: edit_chart(world.fetch<chart>(), static_cast<std::size_t>(number)); break;
        case 20: world.fetch<motto>() = std::to_string(number); break;
        case 21: world.remove_all<moved>(); break;
        case 22: world.try_add<texture, sprite>(one, number, std::make_unique<int>(number)); break;
        default:
            // This wears a slot out.
            for (int left = number % 16; left > 0; --left) world.destroy(issued.emplace_back(world.try_spawn()));
        }
    }
    return issued;
}

void check_invariants(World& world) {
    const Entities all = everyone(world);
    REQUIRE(world.size() == all.size());
    std::size_t below_roots = 0;
    std::size_t hunters = 0;
    std::size_t crates = 0;
    bool sound = true;
    for (const Entity entity : all) {
        if (!world.has<aboard>(entity)) sloop::descend<aboard>(world, entity, [&](Entity) { ++below_roots; });
        for (const Entity child : sloop::children<aboard>(world, entity)) sound &= world.fetch<aboard>(child) == entity;
        for (const Entity hunter : sloop::sources<prey>(world, entity)) {
            sound &= world.fetch<prey>(hunter) == entity;
            ++hunters;
        }
        if (world.has<cargo>(entity)) crates += world.fetch<cargo>(entity).size();
        sound &= (world.signature(entity) & World::Mask{moored, sailing, sunk}).size() <= 1;
        sound &= world.has<east>(entity) == world.has<position>(entity);
        if (world.has<east>(entity))
            sound &= __builtin_bit_cast(std::uint32_t, world.fetch<east>(entity)) ==
                     __builtin_bit_cast(std::uint32_t, world.fetch<position>(entity).x);
        if (world.has<flag>(entity))
            sound &=
                world.fetch<flag>(sloop::find<flag>(world, world.fetch<flag>(entity))) == world.fetch<flag>(entity);
    }
    REQUIRE(sound);
    REQUIRE(below_roots == all.size());
    REQUIRE(hunters == world.count<prey>());
    REQUIRE(crates <= 40);
    REQUIRE(world.count<hull>() <= 12);
}

Bytes delta_between(const World& base, const World& now) {
    const sloop::Result measured = sloop::save_delta(base, now, std::span<std::byte>());
    REQUIRE(measured.error == sloop::Error::short_buffer);
    Bytes bytes(measured.size);
    const sloop::Result result = sloop::save_delta(base, now, bytes);
    REQUIRE(testing::message_of(result) == "ok");
    REQUIRE(result.size == bytes.size());
    return bytes;
}

}  // namespace armada
