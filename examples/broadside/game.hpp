// A single-player game, with its ten seconds of rewind, quick-saves, recordings and replays.
#pragma once

#include <optional>
#include <sloop/bounded.hpp>
#include <sloop/rewind.hpp>

#include "files.hpp"
#include "rules.hpp"

namespace broadside {

/// Where the ships and shots were in a frame that has been undone.
struct Ghosts {
    struct Outline {
        Pose place;
        float length = 0;
    };
    sloop::Bounded<Outline, most_ships> ships;
    sloop::Bounded<Vec2, most_shots> shots;
};

/// It takes megabytes, so keep it off the stack.
class Game {
public:
    static constexpr unsigned memory = 10 * ticks_per_second;  ///< how many ticks can be rewound
    static constexpr unsigned ghost_span = 70;                 ///< for how many undone ticks a rewind shows ghosts

    /// Room for `memory` ticks of deltas, even in a battle that fills the pools.
    static constexpr std::size_t rewind_bytes = 8 << 20;

    /// Call `changed` after changing it between two ticks.
    World world;

    /// Plays one tick or, with `key_rewind`, goes back two.
    void advance(Keys keys);

    /// In place of a tick, while the game is paused.
    void rest() { rewinding_ = false; }

    /// Puts the world in the recording, since the keys alone no longer lead to it.
    void changed();

    Problem save(const char* path) const;

    /// A bad file changes nothing, and a good one can be undone by rewinding.
    Problem load(const char* path);

    /// Clears the rewind history, which a replay would not have. `path` must outlast the recording.
    /// The recording ends by itself at a failed write, or before it could pass `limit` bytes.
    Problem start_recording(const char* path, std::size_t limit = largest_file);

    /// Also gives the problem of a recording that ended by itself.
    Problem finish_recording();

    /// Why the recording ended by itself, if it did.
    const Problem& recording_problem() const { return recording_problem_; }

    [[nodiscard]] std::uint64_t checksum() const;
    [[nodiscard]] bool rewinding() const { return rewinding_; }
    [[nodiscard]] unsigned ticks_to_rewind() const { return held_; }

    /// While rewinding, what was undone so many ticks later than the present, up to `ghost_span`; else null.
    [[nodiscard]] const Ghosts* undone(unsigned ticks) const;

private:
    void go_back();
    void check_recording();

    sloop::Rewind<World, rewind_bytes> past_;
    std::uint64_t frame_ = 0;            // unlike the world's tick, it goes on through a load
    unsigned held_ = 0;                  // ticks that can be rewound
    unsigned undone_ = 0;                // ticks undone since the last one that was played
    Ghosts ghosts_[ghost_span / 2 + 1];  // of every second frame, in a ring
    bool rewinding_ = false;
    std::optional<NewFile> recording_;
    const char* recording_path_ = "";
    std::size_t recording_limit_ = 0;
    Problem recording_problem_;
};

/// Plays a recording into a new game.
class Replay {
public:
    /// `path` must outlast it.
    Problem open(const char* path);

    /// Plays one tick. False at the end, where the checksum is compared, and at a problem.
    bool advance(Game& game);

    const Problem& problem() const { return problem_; }

    /// Whether an older version wrote it, so that its checksum cannot be compared.
    bool is_older() const { return older_; }

private:
    bool stop(const char* cause);

    const char* path_ = "";
    std::vector<std::byte> bytes_;
    std::span<const std::byte> rest_;
    bool older_ = false;
    Problem problem_;
};

}  // namespace broadside
