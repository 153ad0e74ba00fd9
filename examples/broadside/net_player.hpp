// A player of a network game: the rollback session on a connection. The host also lets others in.
#pragma once

#include "spectator.hpp"

namespace broadside {

class NetPlayer final : public Peer {
public:
    /// `world` has had `seat_two_players`, and must outlast it. The host calls `listen`, and the guest `connect`.
    NetPlayer(World& world, const Fingerprint& fingerprint, bool is_host);

    const char* waiting_for() const override;
    std::optional<std::size_t> seat() const override { return is_host_ ? 0 : 1; }
    Frame frame() const override { return has_ended() ? session_.confirmed() : session_.frame(); }
    Frame verified() const override { return session_.verified(); }
    std::uint64_t checksum() const override { return sloop::checksum(world()); }
    std::uint64_t rolled_back() const override { return session_.rolled_back(); }

private:
    Id partner() const override { return partner_; }
    bool on_packet(Id from, const Packet& packet) override;
    void on_closed(Id id, Goodbye why) override;
    bool on_tick(std::optional<Keys> keys) override;
    void on_end() override;

    bool greet(Id id, const Hello& hello);
    void correct();
    bool explain_desync(const Snapshot& theirs);
    void show_audience();

    Session session_;
    bool is_host_;
    Id partner_;
    bool playing_ = false;
    bool sent_snapshot_ = false;
    unsigned ticks_ = 0;
    Audience audience_;
    Milliseconds shown_at_ = 0;
    World theirs_;  // after a desync
};

}  // namespace broadside
