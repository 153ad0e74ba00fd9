// Watching a network game. The host sends each spectator a delta against the last frame that it acknowledged, so a
// lost packet is never sent again: the next one covers it. A spectator runs no rules and needs no level.
#pragma once

#include "peer.hpp"

namespace broadside {

/// What the picture needs. The other kinds, such as velocities, are not sent.
inline constexpr World::Mask drawn_kinds{
    Kind::pose,    Kind::life,   Kind::ship, Kind::guns, Kind::helm, Kind::hull,   Kind::player, Kind::sinking,
    Kind::part_of, Kind::turret, Kind::shot, Kind::loot, Kind::puff, Kind::island, Kind::prefab, Kind::voyage};

/// The frames that a delta may be based on. Both ends keep as many, so a spectator has every base that the host has.
using Bases = sloop::History<World, 32>;

/// The host's half.
class Audience {
public:
    static constexpr std::size_t limit = 8;

    /// False if it is full.
    bool add(Peer::Id id);
    void remove(Peer::Id id);
    [[nodiscard]] bool contains(Peer::Id id) const;

    /// False if that is no spectator, or the frame was never sent.
    bool acknowledge(Peer::Id id, Frame frame);

    /// Calls `send(id, delta)` for each spectator. The deltas are written in `buffer`.
    void show(Frame frame, const World& world, std::span<std::byte> buffer, auto send) {
        if (members_.empty()) return;
        sent_.record(latest_ = frame, world);
        for (const Member& member : members_)
            if (const std::optional<Delta> delta = delta_from(member.acknowledged, buffer)) send(member.id, *delta);
    }

private:
    struct Member {
        Peer::Id id;
        Frame acknowledged;
    };

    std::optional<Delta> delta_from(Frame base, std::span<std::byte> buffer) const;

    sloop::Bounded<Member, limit> members_;
    Frame latest_ = 0;
    Bases sent_;
    World empty_;
};

class Spectator final : public Peer {
public:
    /// `world` must be empty, and outlast it.
    Spectator(World& world, const Fingerprint& fingerprint) : Peer(world, fingerprint) {}

    const char* waiting_for() const override;
    std::optional<std::size_t> seat() const override { return {}; }
    Frame frame() const override { return frame_ == no_frame ? 0 : frame_; }
    Frame verified() const override { return frame(); }
    std::uint64_t checksum() const override;
    std::uint64_t rolled_back() const override { return 0; }

private:
    Id partner() const override { return 0; }
    bool on_packet(Id from, const Packet& packet) override;
    void on_closed(Id id, Goodbye why) override;
    bool on_tick(std::optional<Keys> keys) override;
    void on_end() override { close(0, Goodbye::left); }
    void apply_newest();

    Frame frame_ = no_frame;
    bool has_last_frame_ = false;
    std::optional<Delta> newest_;  // of those that came in this tick, so that a slow machine skips the rest
    Bases received_;
    World empty_, next_;
};

}  // namespace broadside
