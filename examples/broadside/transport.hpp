// Packets over UDP. Only transport.cpp knows that it is ENet.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "problem.hpp"

namespace broadside {

/// An IPv4 address or a host's name, and a port.
struct Address {
    std::string host = "127.0.0.1";
    std::uint16_t port = 0;

    [[nodiscard]] std::string text() const { return host + ':' + std::to_string(port); }
};

/// Reads `ADDRESS:PORT`. To listen, `PORT` alone means loopback, and port 0 means any that is free.
Problem parse_address(const char* text, bool to_listen, Address& address);

class Transport {
public:
    /// Numbers a connection. The one that `connect` makes is 0.
    using Id = std::size_t;
    static constexpr Id most_connections = 16;

    struct Event {
        enum class Type { connected, packet, closed } type;
        Id from;
        std::span<const std::byte> bytes;  ///< lasts until the next `poll`
        std::uint32_t reason;              ///< what the other end gave to `close`; 0 if the connection broke
    };

    /// A longer packet is neither sent nor received.
    explicit Transport(std::size_t longest_packet);
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    ~Transport();

    /// Call one of these first, and nothing else if it fails. `listen` fills in the port, if that was 0.
    Problem listen(Address& address);
    Problem connect(const Address& address);

    /// Never waits.
    std::optional<Event> poll();

    /// Reliable packets arrive once and in order. The others may be lost, and are dropped if a later one came first.
    void send(Id to, std::span<const std::byte> bytes, bool reliable);
    void flush();

    /// Closes once the reliable packets have arrived, which takes further calls of `poll`.
    void close(Id id, std::uint32_t reason);

    /// Closes now, and tells the other end once.
    void drop(Id id, std::uint32_t reason);

    [[nodiscard]] bool has_connections() const;
    [[nodiscard]] unsigned ping(Id id) const;

    /// In all, with ENet's headers and without those of UDP and IP. They wrap around.
    [[nodiscard]] std::uint32_t bytes_sent() const;
    [[nodiscard]] std::uint32_t bytes_received() const;

private:
    struct Enet;

    Problem open(const Address& address, bool to_listen);

    std::size_t longest_packet_;
    std::unique_ptr<Enet> enet_;
};

}  // namespace broadside
