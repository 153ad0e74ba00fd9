// Uses one of sloop's extras after each frame, to measure the flash that it adds. A macro WITH_... picks it. None of
// them may change the game's checksum.
#pragma once

#include "../../firmware/board/board.hpp"
#include "../world.hpp"
#include "script.hpp"

#if defined(WITH_HISTORY)
#include <sloop/history.hpp>
#elif defined(WITH_REWIND)
#include <sloop/rewind.hpp>
#elif defined(WITH_CHECKSUM) || defined(WITH_SAVES)
#include <sloop/snapshot.hpp>
#elif defined(WITH_IMAGES)
#include <sloop/image.hpp>
#endif

namespace handheld {

inline void require(bool condition) {
    if (!condition) board::stop(false);
}

inline void use_extra([[maybe_unused]] std::uint32_t frame) {
#if defined(WITH_PARENT)
    if (frame != 100) return;
    const Entity hull = world.spawn(), mast = world.spawn();
    world.add<part_of>(mast, hull);
    for (const Entity part : sloop::children<part_of>(world, hull)) require(part == mast);
    world.destroy(hull);
    require(!world.contains(mast));
#elif defined(WITH_HISTORY)
    static constinit sloop::History<World, 4> history;
    if (frame % 6 == 0) history.record(frame, world);
    if (frame % 600 == 0) require(history.restore(frame, world));
#elif defined(WITH_REWIND)
    // It records every sixth frame, and each time goes back half a second and plays that again.
    static constinit sloop::Rewind<World, 3840> rewind;
    if (frame % 6 != 0) return;
    rewind.record(frame, world);
    if (frame < 30) return;
    require(rewind.restore(frame - 30, world));
    for (std::uint32_t again = frame - 29; again <= frame; ++again) {
        step(scripted_keys(again));
        if (again % 6 == 0) rewind.record(again, world);
    }
#elif defined(WITH_CHECKSUM)
    if (frame % 600 == 0) require(sloop::checksum(world) != 0);
#elif defined(WITH_SAVES)
    static constinit std::byte area[4096]{};
    if (frame % 600 != 0) return;
    require(bool{sloop::save(world, area)});
    world.clear();
    require(bool{sloop::load(world, area)});
#elif defined(WITH_IMAGES)
    static constinit std::byte area[sloop::image_size<World>]{};
    if (frame % 600 != 0) return;
    require(bool{sloop::save_image(world, area)});
    world.clear();
    require(bool{sloop::load_image(world, area)});
#endif
}

}  // namespace handheld
