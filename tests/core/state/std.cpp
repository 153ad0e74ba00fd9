// Handles in the standard library's hash tables and streams.
#include "support/testing.hpp"

#include <sstream>
#include <unordered_set>

#include <sloop/std.hpp>

using sloop::Entity;
using Narrow = sloop::BasicEntity<8, 8>;

TEST_CASE("a handle is a key in a hash table") {
    const std::unordered_set<Entity> seen{Entity::from_bits(1), Entity::from_bits(2), Entity::from_bits(1), Entity{}};
    CHECK(seen.size() == 3);
    CHECK(seen.contains(Entity::from_bits(2)));
    CHECK_FALSE(seen.contains(Entity::from_bits(3)));
}

TEST_CASE("handles of one generation spread over the low bits of the hash") {
    bool used[256] = {};
    int buckets = 0;
    for (std::uint64_t index = 0; index < 256; ++index) {
        bool& bucket = used[std::hash<Entity>{}(Entity::from_bits(index << 32 | 1)) % 256];
        buckets += std::exchange(bucket, true) ? 0 : 1;
    }
    CHECK(buckets > 128);
    CHECK(std::hash<Narrow>{}(Narrow::from_bits(0x0101)) != std::hash<Narrow>{}(Narrow::from_bits(0x0201)));
}

TEST_CASE("a handle prints as its index and generation, in numbers however narrow it is") {
    std::ostringstream out;
    out << Entity::from_bits(std::uint64_t{12} << 32 | 3) << ' ' << Narrow::from_bits(0x4142) << ' ' << Entity{};
    CHECK(out.str() == "12:3 65:66 null");
}
