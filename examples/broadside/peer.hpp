// One end of a network game: what a player and a spectator have in common. It has no window and reads no clock.
#pragma once

#include "protocol.hpp"
#include "transport.hpp"

namespace broadside {

/// On any steady clock.
using Milliseconds = std::uint64_t;

/// What the window shows of the network. The rates are those of the last whole second.
struct Figures {
    unsigned ping = 0;  ///< in milliseconds, there and back
    unsigned rolled_back = 0, bytes_in = 0, bytes_out = 0;
};

/// It takes megabytes, so keep it off the stack.
class Peer {
public:
    using Id = Transport::Id;

    /// A connection that brings no good packet for this long is given up.
    static constexpr Milliseconds patience = 10'000;

    virtual ~Peer() = default;

    /// Call one of these first, and nothing else if it fails. Only a `NetPlayer` can be the host.
    Problem listen(const Address& address);
    Problem connect(const Address& address);

    /// Reads the network, plays a frame with `keys` if it may, and writes. True if it used them.
    bool tick(Milliseconds now, std::optional<Keys> keys);

    /// Ends the game because the local user quits.
    void leave() { end("", false); }

    /// The game has ended, but goodbyes take further ticks, until `is_done`.
    [[nodiscard]] bool has_ended() const { return ended_at_.has_value(); }
    [[nodiscard]] bool is_done() const;

    /// Why it ended, unless it was by `leave`. That the other side left is no failure.
    [[nodiscard]] const char* ending() const { return ending_.c_str(); }
    [[nodiscard]] bool has_failed() const { return failed_; }

    /// Whom it is waiting for, or an empty string while the game runs.
    [[nodiscard]] virtual const char* waiting_for() const = 0;

    /// Whose ship is this side's: 0 for the host's, 1 for the guest's. Nothing for a spectator.
    [[nodiscard]] virtual std::optional<std::size_t> seat() const = 0;

    /// The frame of `world()`, and the last one that is known to be the same on the other side.
    [[nodiscard]] virtual Frame frame() const = 0;
    [[nodiscard]] virtual Frame verified() const = 0;
    [[nodiscard]] virtual std::uint64_t checksum() const = 0;
    [[nodiscard]] virtual std::uint64_t rolled_back() const = 0;

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Address& address() const { return address_; }
    [[nodiscard]] const Figures& figures() const { return figures_; }

    /// How many packets were malformed, or made no sense where they came.
    [[nodiscard]] unsigned dropped() const { return dropped_; }

protected:
    Peer(World& world, const Fingerprint& fingerprint) : world_(world), fingerprint_(fingerprint) {}

    /// The connection to the other player, or to a spectator's host. `nobody` while the host waits.
    [[nodiscard]] virtual Id partner() const = 0;
    static constexpr Id nobody = Transport::most_connections;

    /// Returns false for a bad packet, which is then counted in `dropped`.
    virtual bool on_packet(Id from, const Packet& packet) = 0;

    /// `why` is `lost` if the other end did not say.
    virtual void on_closed(Id id, Goodbye why) = 0;

    /// It is called after the end too, with no keys.
    virtual bool on_tick(std::optional<Keys> keys) = 0;

    /// Closes the connections, now or in later ticks.
    virtual void on_end() = 0;

    void send(Id to, const Packet& packet, bool reliable = false);
    void close(Id id, Goodbye why);
    void end(const std::string& cause, bool failed);

    /// Ends the game because the connection to `who` has closed. `answered` tells whether it ever sent anything.
    void end_by(Goodbye why, const std::string& who, bool answered);

    /// Whether that connection has been silent for long enough to tell the player.
    [[nodiscard]] bool is_quiet(Id id) const { return now_ - connections_[id].heard > 500; }

    /// Replaces the world that `world()` gives.
    void show(const World& world) { world_.copy_from(world); }
    void count_dropped() { ++dropped_; }
    [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }
    [[nodiscard]] Milliseconds now() const { return now_; }

    /// Room for a snapshot or a delta.
    [[nodiscard]] std::span<std::byte> payload() { return payload_; }

private:
    void handle(const Transport::Event& event);
    void measure();

    World& world_;
    Fingerprint fingerprint_;
    Address address_;
    Transport transport_{largest_packet};
    Milliseconds now_ = 0;
    unsigned dropped_ = 0;
    struct Connection {
        bool open = false;
        Milliseconds heard = 0;
    } connections_[Transport::most_connections];
    bool started_ = false;
    std::optional<Milliseconds> ended_at_;
    std::string ending_;
    bool failed_ = false;
    Figures figures_, totals_;
    Milliseconds measured_at_ = 0;
    std::byte payload_[largest_payload]{};
    std::byte packet_[largest_packet]{};
};

}  // namespace broadside
