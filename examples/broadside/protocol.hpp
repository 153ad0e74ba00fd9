// What the players and spectators of a network game say to each other, and its bytes.
//
// A packet is one byte, its type's index in `Packet`, and then the fields in order. Numbers go low byte first. A list
// has a byte for its length, and a snapshot or a delta takes the rest of the packet.
#pragma once

#include <optional>
#include <span>
#include <variant>

#include "rollback.hpp"
#include "rules.hpp"

namespace broadside {

/// A second of frames covers the round trip of any link that is worth playing on.
using Session = Rollback<World, Keys, 64>;
using Frame = Session::Frame;

/// Raise it when a packet changes. It stays the first field of `Hello`.
inline constexpr std::uint32_t protocol_version = 1;

/// What two programs must have in common to play together. A spectator needs only the first two.
struct Fingerprint {
    std::uint32_t version = protocol_version;
    std::uint64_t layout = 0;  ///< of the kinds, their fields and their names
    std::uint64_t level = 0;   ///< the checksum at the start
    std::uint64_t rules = 0;   ///< the checksum after a few seconds of trial play
};

/// `start` is the world at frame 0.
Fingerprint fingerprint_of(const World& start);

/// The first packet to the host, which answers with `Inputs` or `Delta`, or says `Goodbye`.
struct Hello {
    Fingerprint fingerprint;
    bool wants_to_play = false;
};

/// Between the players, every tick.
using Inputs = Session::Message;

/// Between the players, after a desync: the first world that differs.
struct Snapshot {
    Frame frame = 0;
    std::span<const std::byte> bytes;
};

/// No frame yet. A delta with this base starts from the empty world.
inline constexpr Frame no_frame = ~Frame{0};

/// To a spectator.
struct Delta {
    Frame base = no_frame, frame = 0;
    bool is_last = false;  ///< the game has ended at this frame
    std::span<const std::byte> bytes;
};

/// From a spectator: the latest frame that it has.
struct Ack {
    Frame frame = no_frame;
};

using Packet = std::variant<Hello, Inputs, Snapshot, Delta, Ack>;

/// Why a connection was closed. It travels in ENet's own last packet, and the numbers never change.
enum class Goodbye : std::uint32_t { lost, left, silent, has_two_players, full, other_build, other_level, other_rules };

/// A delta may remove one whole world and add another.
inline constexpr std::size_t largest_payload = 2 * sloop::max_snapshot_size<World>;
inline constexpr std::size_t largest_packet = 10 + largest_payload;

/// Gives the part of `buffer` that it wrote.
std::span<const std::byte> encode(const Packet& packet, std::span<std::byte, largest_packet> buffer);

/// Nothing, if the packet is malformed. A snapshot or a delta points into `bytes`, and is checked when it is loaded.
std::optional<Packet> parse(std::span<const std::byte> bytes);

}  // namespace broadside
