// A game in time: its last ten seconds, its quick-saves, and recordings of it.
#pragma once

#include <optional>
#include <sloop/history.hpp>

#include "files.hpp"
#include "rules.hpp"

namespace broadside {

/// Tens of megabytes, so not for the stack.
class Game {
public:
    static constexpr unsigned memory = 10 * ticks_per_second;

    /// Whoever changes it between two ticks calls `changed`.
    World world;

    /// One tick on or, with `key_rewind`, two back.
    void advance(Keys keys);

    /// In place of a tick, while the game is paused.
    void rest() { rewinding_ = false; }

    /// Puts the world in the recording, since the keys alone no longer lead to it.
    void changed();

    Problem save(const char* path) const;

    /// A bad file changes nothing, and a good one can be undone by rewinding.
    Problem load(const char* path);

    /// Forgets the past, which a replay would not have. `path` must outlast the recording.
    /// The recording ends by itself at a failed write, or before it could pass `limit` bytes.
    Problem start_recording(const char* path, std::size_t limit = largest_file);

    /// Also gives the problem of a recording that ended by itself.
    Problem finish_recording();

    /// Why the recording ended by itself, if it did.
    const Problem& recording_problem() const { return recording_problem_; }

    [[nodiscard]] std::uint64_t checksum() const;
    [[nodiscard]] bool rewinding() const { return rewinding_; }
    [[nodiscard]] unsigned ticks_to_rewind() const { return held_; }

    /// While rewinding, the world that was undone so many ticks ago; else null.
    [[nodiscard]] const World* undone(unsigned ticks) const;

private:
    void check_recording();

    sloop::History<World, memory> history_;
    std::uint64_t frame_ = 0;  // unlike the world's tick, it goes on through a load
    unsigned held_ = 0;
    unsigned undone_ = 0;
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
