#include "protocol.hpp"

#include <memory>

namespace broadside {
namespace {

struct Writer {
    std::span<std::byte> rest;

    template <std::integral Number>
    void operator()(Number number) {
        for (std::size_t i = 0; i < sizeof number; ++i)
            rest[i] = static_cast<std::byte>(static_cast<std::uint64_t>(number) >> 8 * i);
        rest = rest.subspan(sizeof number);
    }

    template <class T, std::size_t limit>
    void operator()(const sloop::Bounded<T, limit>& list) {
        static_assert(limit <= 255);
        (*this)(static_cast<std::uint8_t>(list.size()));
        for (const T element : list) (*this)(element);
    }

    void operator()(std::span<const std::byte> bytes) {
        std::copy(bytes.begin(), bytes.end(), rest.begin());
        rest = rest.subspan(bytes.size());
    }
};

/// After a failure it reads nothing more.
struct Reader {
    std::span<const std::byte> rest;
    bool good = true;

    template <std::integral Number>
    void operator()(Number& number) {
        good = good && rest.size() >= sizeof number;
        if (!good) return;
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < sizeof number; ++i) bits |= static_cast<std::uint64_t>(rest[i]) << 8 * i;
        rest = rest.subspan(sizeof number);
        number = static_cast<Number>(bits);
        if constexpr (std::same_as<Number, bool>) good = bits <= 1;
    }

    template <class T, std::size_t limit>
    void operator()(sloop::Bounded<T, limit>& list) {
        std::uint8_t size = 0;
        (*this)(size);
        good = good && size <= limit;
        if (good) list.resize(size);
        for (T& element : list) (*this)(element);
    }

    void operator()(std::span<const std::byte>& bytes) {
        good = good && rest.size() <= largest_payload;
        bytes = std::exchange(rest, {});
    }
};

/// The one list of each packet's fields, for both the `Writer` and the `Reader`.
template <class Body>
void each_field(auto& field, Body& body) {
    const auto fields = [&](auto&... members) { (field(members), ...); };
    using Type = std::remove_const_t<Body>;
    if constexpr (std::same_as<Type, Hello>) {
        auto& print = body.fingerprint;
        fields(print.version, print.layout, print.level, print.rules, body.wants_to_play);
    } else if constexpr (std::same_as<Type, Inputs>) {
        fields(body.verified, body.first, body.lead, body.inputs, body.checksums);
    } else if constexpr (std::same_as<Type, Snapshot>) {
        fields(body.frame, body.bytes);
    } else if constexpr (std::same_as<Type, Delta>) {
        fields(body.base, body.frame, body.is_last, body.bytes);
    } else {
        fields(body.frame);
    }
}

}  // namespace

Fingerprint fingerprint_of(const World& start) {
    Fingerprint print;
    const auto trial = std::make_unique<World>();
    // The snapshot of an empty world is a description of the layout. This is its FNV-1a hash.
    print.layout = 0xcbf29ce484222325;
    static_cast<void>(sloop::save(*trial, [&](std::span<const std::byte> part) {
        for (const std::byte next : part)
            print.layout = (print.layout ^ static_cast<std::uint8_t>(next)) * 0x100000001b3;
        return true;
    }));
    print.level = sloop::checksum(start);
    trial->copy_from(start);
    for (unsigned tick = 0; tick < 3 * ticks_per_second; ++tick)
        step_for_two(*trial, key_faster | key_fire_port, key_left | key_fire_starboard);
    print.rules = sloop::checksum(*trial);
    return print;
}

std::span<const std::byte> encode(const Packet& packet, std::span<std::byte, largest_packet> buffer) {
    Writer writer{buffer};
    writer(static_cast<std::uint8_t>(packet.index()));
    std::visit([&](const auto& body) { each_field(writer, body); }, packet);
    return buffer.first(buffer.size() - writer.rest.size());
}

std::optional<Packet> parse(std::span<const std::byte> bytes) {
    static const Packet blanks[] = {Hello{}, Inputs{}, Snapshot{}, Delta{}, Ack{}};
    Reader reader{bytes};
    std::uint8_t type = 0;
    reader(type);
    if (!reader.good || type >= std::size(blanks)) return {};
    Packet packet = blanks[type];
    std::visit([&](auto& body) { each_field(reader, body); }, packet);

    // Another version's `Hello` may have any length. Accept it, so that the host can say why it refuses the player.
    const Hello* const hello = std::get_if<Hello>(&packet);
    if (hello != nullptr && hello->fingerprint.version != protocol_version) return packet;
    if (!reader.good || !reader.rest.empty()) return {};
    return packet;
}

}  // namespace broadside
