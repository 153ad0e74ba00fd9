#include "peer.hpp"

namespace broadside {

Problem Peer::listen(const Address& address) {
    address_ = address;
    return transport_.listen(address_);
}

Problem Peer::connect(const Address& address) {
    address_ = address;
    connections_[0].open = true;
    return transport_.connect(address);
}

bool Peer::tick(Milliseconds now, std::optional<Keys> keys) {
    now_ = now;
    if (!std::exchange(started_, true)) connections_[0].heard = measured_at_ = now;
    // The limit keeps a flood of packets from stopping the game.
    for (int count = 0; count < 1000; ++count) {
        const std::optional<Transport::Event> event = transport_.poll();
        if (!event) break;
        handle(*event);
    }
    for (Id id = 0; id < Transport::most_connections; ++id) {
        if (!connections_[id].open || now - connections_[id].heard < patience) continue;
        connections_[id].open = false;
        transport_.drop(id, static_cast<std::uint32_t>(Goodbye::silent));
        on_closed(id, Goodbye::lost);
    }
    const bool played = on_tick(has_ended() ? std::nullopt : keys);
    transport_.flush();
    measure();
    return played;
}

void Peer::handle(const Transport::Event& event) {
    Connection& connection = connections_[event.from];
    switch (event.type) {
    case Transport::Event::Type::connected:
        connection = {true, now_};
        if (has_ended()) close(event.from, Goodbye::left);
        else if (event.from == partner()) send(event.from, Hello{fingerprint_, seat().has_value()}, true);
        break;
    case Transport::Event::Type::packet:
        if (!connection.open) break;
        if (const auto packet = parse(event.bytes); packet && on_packet(event.from, *packet)) connection.heard = now_;
        else ++dropped_;
        break;
    case Transport::Event::Type::closed:
        if (std::exchange(connection.open, false)) on_closed(event.from, static_cast<Goodbye>(event.reason));
        break;
    }
}

void Peer::measure() {
    const Milliseconds passed = now_ - measured_at_;
    if (passed < 1000) return;
    const Figures totals{0, static_cast<unsigned>(rolled_back()), transport_.bytes_received(), transport_.bytes_sent()};
    const auto rate = [&](unsigned Figures::*count) {
        return static_cast<unsigned>(Milliseconds{totals.*count - totals_.*count} * 1000 / passed);
    };
    const bool has_ping = partner() != nobody && connections_[partner()].open;
    figures_ = {has_ping ? transport_.ping(partner()) : 0, rate(&Figures::rolled_back), rate(&Figures::bytes_in),
                rate(&Figures::bytes_out)};
    totals_ = totals;
    measured_at_ = now_;
}

void Peer::send(Id to, const Packet& packet, bool reliable) {
    if (connections_[to].open) transport_.send(to, encode(packet, packet_), reliable);
}

void Peer::close(Id id, Goodbye why) {
    if (std::exchange(connections_[id].open, false)) transport_.close(id, static_cast<std::uint32_t>(why));
}

void Peer::end(const std::string& cause, bool failed) {
    if (has_ended()) return;
    ended_at_ = now_;
    ending_ = cause;
    failed_ = failed;
    on_end();
}

void Peer::end_by(Goodbye why, const std::string& who, bool answered) {
    const std::string seconds = std::to_string(patience / 1000) + " seconds";
    switch (why) {
    case Goodbye::left: return end(answered ? who + " has left" : "that game is over", !answered);
    case Goodbye::silent: return end(who + " heard nothing from here for " + seconds + ", and gave up", true);
    case Goodbye::has_two_players: return end("that game has two players already, but you can --watch", true);
    case Goodbye::full: return end("that game has no room for another spectator", true);
    case Goodbye::other_build: return end("the host has another build, whose packets or components differ", true);
    case Goodbye::other_level: return end("the host plays another level: give both the same --level", true);
    case Goodbye::other_rules: return end("the host has another build, whose rules give other results", true);
    case Goodbye::lost: break;
    }
    end(answered ? who + " has been silent for " + seconds : "no host answered in " + seconds, true);
}

// The wait has a limit, since the other side may be gone before its last acknowledgement arrives. After a failure it is
// longer, so that a desync's snapshot gets through.
bool Peer::is_done() const {
    return has_ended() && (!transport_.has_connections() || now_ - *ended_at_ > (failed_ ? patience : 3000));
}

}  // namespace broadside
