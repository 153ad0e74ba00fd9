#include "transport.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <string_view>

namespace broadside {
namespace {

/// Each has a channel, so that a reliable packet that was lost does not hold up the others.
enum Channel : enet_uint8 { reliable_channel, unreliable_channel, channel_count };

void configure(ENetPeer& peer) {
    // ENet would drop unreliable packets when the ping rises, which is when a player needs the inputs most.
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    // The game decides when a peer has been silent for too long, and does so sooner than this.
    enet_peer_timeout(&peer, 0, 30'000, 30'000);
}

}  // namespace

Problem parse_address(const char* text, bool to_listen, Address& address) {
    const char* const name = *text != '\0' ? text : "\"\"";
    std::string_view port = text;
    Address parsed;
    if (const std::size_t colon = port.find(':'); colon != port.npos) {
        parsed.host = port.substr(0, colon);
        port.remove_prefix(colon + 1);
    } else if (!to_listen) {
        return {name, "give an address and a port, as in 127.0.0.1:4000"};
    }
    if (port.find(':') != port.npos) return {name, "give one colon: IPv6 is not supported"};
    if (parsed.host.empty()) return {name, "the address before the colon is missing"};
    if (ENetAddress number; parsed.host.find_first_not_of("0123456789.") == parsed.host.npos &&
                            enet_address_set_host_ip(&number, parsed.host.c_str()) != 0)
        return {name, "that is not an IPv4 address"};
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), parsed.port);
    if (error != std::errc{} || end != port.data() + port.size() || (parsed.port == 0 && !to_listen))
        return {name, to_listen ? "the port must be from 0 to 65535" : "the port must be from 1 to 65535"};
    address = parsed;
    return {};
}

struct Transport::Enet {
    bool started = enet_initialize() == 0;
    ENetHost* host = nullptr;
    ENetPacket* received = nullptr;
};

Transport::Transport(std::size_t longest_packet) : longest_packet_(longest_packet), enet_(std::make_unique<Enet>()) {}

Transport::~Transport() {
    enet_packet_destroy(enet_->received);
    enet_host_destroy(enet_->host);
    if (enet_->started) enet_deinitialize();
}

Problem Transport::listen(Address& address) {
    if (const Problem problem = open(address, true)) return problem;
    address.port = enet_->host->address.port;
    return {};
}

Problem Transport::connect(const Address& address) {
    return open(address, false);
}

Problem Transport::open(const Address& address, bool to_listen) {
    const std::string name = address.text();
    if (!enet_->started) return {name.c_str(), "ENet could not start"};
    ENetAddress where{0, address.port};
    if (enet_address_set_host(&where, address.host.c_str()) != 0) return {name.c_str(), "there is no such host"};
    // A client of a game on this machine binds to loopback too, so that it cannot be reached from outside.
    const bool is_loopback = ENET_NET_TO_HOST_32(where.host) >> 24 == 127;
    const ENetAddress own = to_listen ? where : ENetAddress{is_loopback ? where.host : enet_uint32{ENET_HOST_ANY}, 0};
    ENetHost* const host = enet_host_create(&own, to_listen ? most_connections : 1, channel_count, 0, 0);
    if (host == nullptr) return {name.c_str(), std::strerror(errno)};
    enet_->host = host;
    host->checksum = enet_crc32;
    host->maximumPacketSize = longest_packet_;
    // ENet 1.3.17 goes on counting a packet as waiting after it has dropped it for a lost fragment, so any limit would
    // in time cut a spectator off. Nobody sends the host an unreliable packet that is long enough to have fragments.
    host->maximumWaitingData = to_listen ? 16 * longest_packet_ : SIZE_MAX;
    if (!to_listen && enet_host_connect(host, &where, channel_count, 0) == nullptr)
        return {name.c_str(), "there is no memory for a connection"};
    return {};
}

std::optional<Transport::Event> Transport::poll() {
    enet_packet_destroy(enet_->received);
    enet_->received = nullptr;
    ENetEvent event;
    int result = -1;
    // An oversized datagram gives an error, and good ones may lie behind it.
    for (int tries = 0; result < 0 && tries < 64; ++tries) result = enet_host_service(enet_->host, &event, 0);
    if (result <= 0) return {};

    const auto from = static_cast<Id>(event.peer - enet_->host->peers);
    if (event.type == ENET_EVENT_TYPE_DISCONNECT) return Event{Event::Type::closed, from, {}, event.data};
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        configure(*event.peer);
        return Event{Event::Type::connected, from, {}, 0};
    }
    enet_->received = event.packet;
    return Event{Event::Type::packet, from, std::as_bytes(std::span(event.packet->data, event.packet->dataLength)), 0};
}

void Transport::send(Id to, std::span<const std::byte> bytes, bool reliable) {
    const enet_uint32 flags = reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket* const packet = enet_packet_create(bytes.data(), bytes.size(), flags);
    if (packet == nullptr) return;
    if (enet_peer_send(&enet_->host->peers[to], reliable ? reliable_channel : unreliable_channel, packet) != 0)
        enet_packet_destroy(packet);
}

void Transport::flush() {
    enet_host_flush(enet_->host);
}

void Transport::close(Id id, std::uint32_t reason) {
    enet_peer_disconnect_later(&enet_->host->peers[id], reason);
}

void Transport::drop(Id id, std::uint32_t reason) {
    enet_peer_disconnect_now(&enet_->host->peers[id], reason);
}

bool Transport::has_connections() const {
    return std::any_of(enet_->host->peers, enet_->host->peers + enet_->host->peerCount,
                       [](const ENetPeer& peer) { return peer.state != ENET_PEER_STATE_DISCONNECTED; });
}

unsigned Transport::ping(Id id) const {
    return enet_->host->peers[id].roundTripTime;
}

std::uint32_t Transport::bytes_sent() const {
    return enet_->host->totalSentData;
}

std::uint32_t Transport::bytes_received() const {
    return enet_->host->totalReceivedData;
}

}  // namespace broadside
