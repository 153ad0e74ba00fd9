// A recording is `signature`, then entries: a byte of keys for each tick, or `mark_world` and a snapshot. It ends
// with `mark_end` and the last world's checksum, low byte first.
#include "game.hpp"

#include <algorithm>
#include <cstring>
#include <sloop/snapshot.hpp>

namespace broadside {
namespace {

constexpr char signature[] = "broadside recording 2\n";
/// Version 1 has the same entries, but a checksum of another algorithm. It plays, and its checksum is not compared.
constexpr char older_signature[sizeof signature] = "broadside recording 1\n";
constexpr std::byte mark_world{0x80};
constexpr std::byte mark_end{0x81};

/// The most that is written after one `check_recording` has passed: a tick or a world, and the end.
constexpr std::size_t reserve = 1 + sloop::max_snapshot_size<World> + 9;

void put(NewFile& file, std::byte value) {
    file.write({&value, 1});
}

/// The file remembers a failed write, and with this layout `save` has no other way to fail.
void put(NewFile& file, const World& world) {
    static_cast<void>(sloop::save(world, [&](std::span<const std::byte> part) { return file.write(part); }));
}

}  // namespace

void Game::advance(Keys keys) {
    if (recording_) put(*recording_, std::byte{keys});
    rewinding_ = (keys & key_rewind) != 0;
    if (rewinding_) {
        go_back();
    } else {
        past_.record(frame_++, world);
        held_ = std::min({held_ + 1, memory, static_cast<unsigned>(past_.size())});
        undone_ = 0;
        step(world, keys);
    }
    check_recording();
}

void Game::go_back() {
    using enum Kind;
    const unsigned back = held_ < 2 ? held_ : 2;
    if (back == 0) return;
    past_.restore(frame_ -= back, world);
    held_ -= back;
    undone_ += back;

    Ghosts& ghosts = ghosts_[frame_ / 2 % std::size(ghosts_)];
    ghosts = {};
    for (auto [entity, vessel, place] : world.view<ship, pose>()) ghosts.ships.push_back({place, vessel.length});
    for (auto [entity, ball, place] : world.view<shot, pose>()) ghosts.shots.push_back(place.at);
}

void Game::changed() {
    if (!recording_) return;
    put(*recording_, mark_world);
    put(*recording_, world);
    check_recording();
}

Problem Game::save(const char* path) const {
    NewFile file(path);
    put(file, world);
    return file.commit();
}

Problem Game::load(const char* path) {
    static std::byte buffer[sloop::max_snapshot_size<World>];
    std::span<std::byte> bytes = buffer;
    if (const Problem problem = read_into(path, bytes)) return problem;
    if (const sloop::Result result = sloop::load(world, bytes); !result) return {path, result.message()};
    changed();
    return {};
}

Problem Game::start_recording(const char* path, std::size_t limit) {
    recording_path_ = path;
    recording_limit_ = limit;
    recording_problem_ = {};
    recording_.emplace(path).write(std::as_bytes(std::span(signature)));
    past_.clear();
    held_ = 0;
    put(*recording_, mark_world);
    put(*recording_, world);
    if (!recording_->flush()) {  // nothing in it can be played, so no draft is kept
        const Problem problem = recording_->problem();
        recording_.reset();
        return problem;
    }
    check_recording();
    return recording_problem_;
}

Problem Game::finish_recording() {
    if (!recording_) return recording_problem_;
    put(*recording_, mark_end);
    const std::uint64_t sum = checksum();
    for (unsigned shift = 0; shift < 64; shift += 8) put(*recording_, static_cast<std::byte>(sum >> shift));
    if (recording_->commit()) recording_problem_ = recording_->keep_draft();
    recording_.reset();
    return recording_problem_;
}

// Ends the recording if it is full or a write failed. Call it only when replaying the file would give the present
// world, whose checksum then ends it.
void Game::check_recording() {
    if (!recording_ || (recording_->flush() && recording_->size() + reserve <= recording_limit_)) return;
    if (!finish_recording()) recording_problem_ = {recording_path_, "the recording is full, and was ended there"};
}

std::uint64_t Game::checksum() const {
    return sloop::checksum(world);
}

const Ghosts* Game::undone(unsigned ticks) const {
    const bool is_kept = rewinding_ && ticks <= ghost_span && ticks + 2 <= undone_;
    return is_kept ? &ghosts_[(frame_ + ticks) / 2 % std::size(ghosts_)] : nullptr;
}

Problem Replay::open(const char* path) {
    path_ = path;
    if (const Problem problem = read_all(path, bytes_)) return problem;
    const auto starts_with = [this](const char* start) {
        return bytes_.size() > sizeof signature && std::memcmp(bytes_.data(), start, sizeof signature) == 0 &&
               bytes_[sizeof signature] == mark_world;
    };
    older_ = starts_with(older_signature);
    if (!older_ && !starts_with(signature)) return {path, "it is not a recording"};
    rest_ = std::span(bytes_).subspan(sizeof signature);
    return {};
}

bool Replay::advance(Game& game) {
    while (!rest_.empty() && rest_[0] == mark_world) {
        const sloop::Result result = sloop::load(game.world, rest_.subspan(1));
        if (!result) return stop(result.message());
        rest_ = rest_.subspan(1 + result.size);
    }
    if (rest_.empty()) return stop("the recording ends early");
    if (rest_[0] < mark_world) {
        game.advance(static_cast<Keys>(rest_[0]));
        rest_ = rest_.subspan(1);
        return true;
    }
    if (rest_[0] != mark_end || rest_.size() != 9) return stop("the recording is damaged");
    std::uint64_t sum = 0;
    for (std::size_t i = 8; i > 0; --i) sum = sum << 8 | static_cast<std::uint64_t>(rest_[i]);
    return !older_ && sum != game.checksum() &&
           stop("the replay ends at another checksum: it is damaged, or the rules changed");
}

bool Replay::stop(const char* cause) {
    problem_ = {path_, cause};
    return false;
}

}  // namespace broadside
