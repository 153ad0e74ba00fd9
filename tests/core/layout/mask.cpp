// Masks as sets of kinds.
#include "support/testing.hpp"

#include "support/fleet.hpp"

using namespace testing;
using Mask = sloop::World<Fleet<int, 2>, 8>::Mask;

TEST_CASE("a mask holds the kinds it was made from, each once") {
    const Mask mask{sunk, crew, sunk};
    CHECK(mask.size() == 2);
    CHECK_FALSE(mask.empty());
    for (const Kind kind : fleet_kinds) CHECK(mask.contains(kind) == (kind == crew || kind == sunk));
    CHECK(mask == Mask{crew, sunk});
    CHECK(mask != Mask{crew});
    CHECK(Mask{}.empty());
    CHECK(Mask{}.size() == 0);
}

TEST_CASE("insert and erase change one kind, and may be repeated") {
    Mask mask{crew};
    mask.insert(docked);
    mask.insert(docked);
    CHECK(mask == Mask{crew, docked});
    mask.erase(crew);
    mask.erase(crew);
    CHECK(mask == Mask{docked});
}

TEST_CASE("masks have a union and an intersection") {
    CHECK((Mask{crew, rum} | Mask{rum, sunk}) == Mask{crew, rum, sunk});
    CHECK((Mask{crew, rum} & Mask{rum, sunk}) == Mask{rum});
    CHECK((Mask{crew} & Mask{sunk}).empty());
}

TEST_CASE("a kind that is not registered panics in a mask") {
    Mask mask{crew};
    for (const Kind stranger : {kraken, static_cast<Kind>(-1), static_cast<Kind>(256)}) {
        CHECK_PANICS(unknown_kind, Mask{crew, stranger});
        CHECK_PANICS(unknown_kind, mask.insert(stranger));
        CHECK_PANICS(unknown_kind, mask.erase(stranger));
        CHECK_PANICS(unknown_kind, mask.contains(stranger));
    }
    CHECK(mask == Mask{crew});
}
