// Where a snapshot's bytes come from. Nothing in them is trusted: every read is checked against the end.
#pragma once

#include "../common/failure.hpp"
#include "output.hpp"

namespace sloop::detail {

/// Fills the span with the bytes from an offset on.
using Source = Callback<std::size_t, std::span<std::byte>>;

inline bool source_failed(std::uint64_t offset, Failure& failure) noexcept {
    return failure.fail(Error::transfer, "the source gave no bytes at offset ", offset,
                        "; the snapshot may be truncated");
}

/// Reads the bytes before a snapshot's checksum, from memory or a chunk at a time. Each call returns false once it
/// has recorded a failure.
class Reader {
public:
    Reader(std::span<const std::byte> all, Failure& outcome) noexcept
        : failure(outcome), at_(all.data()), last_(at_ + all.size()), fetched_(all.size()), size_(all.size()) {}

    /// `buffer` must not be empty.
    Reader(Source source, std::size_t size, std::span<std::byte> buffer, Failure& outcome) noexcept
        : failure(outcome), at_(buffer.data()), last_(at_), size_(size), source_(source), buffer_(buffer) {}

    [[nodiscard]] std::size_t left() const noexcept { return size_ - fetched_ + at_hand(); }

    /// Given null, it skips them.
    SLOOP_INLINE bool bytes(void* to, std::size_t count) {
        if (count > at_hand()) return gather(static_cast<std::byte*>(to), count);
        if (to != nullptr) std::memcpy(to, at_, count);
        at_ += count;
        return true;
    }

    SLOOP_INLINE bool byte(std::uint8_t& value) { return bytes(&value, 1); }

    template <class Unsigned>
    SLOOP_INLINE bool fixed(Unsigned& value) {
        std::byte encoded[sizeof value]{};
        const bool read = bytes(encoded, sizeof encoded);
        value = read_little_endian<Unsigned>(encoded);
        return read;
    }

    SLOOP_INLINE bool varint(std::uint64_t& value) {
        if (at_ == last_ || static_cast<unsigned>(*at_) >= 0x80) return long_varint(value);
        value = static_cast<std::uint64_t>(*at_++);
        return true;
    }

    /// A count of things that take a byte or more each, and so no more than the bytes that are left.
    bool length(std::size_t& count) {
        std::uint64_t value = 0;
        if (!varint(value)) return false;
        if (value > left()) return corrupt("a length runs past the end");
        count = static_cast<std::size_t>(value);
        return true;
    }

    bool corrupt(const char* why) noexcept { return failure.fail(Error::corrupt, "the snapshot is corrupt: ", why); }

    /// Reads to the end, and gives the hash of all that a source delivered.
    bool finish(std::uint64_t& checksum) {
        const bool read = bytes(nullptr, left());
        checksum = hash_.value();
        return read;
    }

    Failure& failure;

private:
    [[nodiscard]] SLOOP_INLINE std::size_t at_hand() const noexcept { return static_cast<std::size_t>(last_ - at_); }

    SLOOP_NOINLINE bool gather(std::byte* to, std::size_t count) {
        if (count > left()) return corrupt("a value runs past the end");
        while (count > 0) {
            if (at_ == last_ && !fetch()) return false;
            const std::size_t taken = count < at_hand() ? count : at_hand();
            if (to != nullptr) std::memcpy(std::exchange(to, to + taken), at_, taken);
            at_ += taken;
            count -= taken;
        }
        return true;
    }

    bool fetch() {
        const auto chunk = buffer_.first(size_ - fetched_ < buffer_.size() ? size_ - fetched_ : buffer_.size());
        if (!source_(fetched_, chunk)) return source_failed(fetched_, failure);
        hash_.add(chunk.data(), chunk.size());
        fetched_ += chunk.size();
        at_ = chunk.data();
        last_ = at_ + chunk.size();
        return true;
    }

    SLOOP_NOINLINE bool long_varint(std::uint64_t& value) {
        value = 0;
        for (unsigned shift = 0;; shift += 7) {
            std::uint8_t piece = 0;
            if (!byte(piece)) return false;
            if (shift == 63 && piece > 1) return corrupt("a number has more than 64 bits");
            value |= std::uint64_t{piece & 0x7fU} << shift;
            if (piece < 0x80) return piece != 0 || shift == 0 || corrupt("a number is longer than it need be");
        }
    }

    const std::byte* at_;
    const std::byte* last_;
    std::size_t fetched_ = 0;
    std::size_t size_;
    Source source_{};
    std::span<std::byte> buffer_;
    Hash hash_;
};

/// A name in a file. Any length can be compared; only the start is kept, for messages.
class Name {
public:
    bool read(Reader& in) {
        if (!in.length(size_)) return false;
        for (std::size_t i = 0; i < size_; ++i) {
            std::uint8_t letter = 0;
            if (!in.byte(letter)) return false;
            digest_ = mix(digest_, letter);
            const auto shown = static_cast<char>(letter);
            start_.append(&shown, 1);
        }
        return true;
    }

    [[nodiscard]] bool is(const char* name) const noexcept {
        std::uint64_t digest = 0;
        std::size_t size = 0;
        for (; name[size] != '\0'; ++size) digest = mix(digest, static_cast<std::uint8_t>(name[size]));
        ShortText<kept> start;
        start.append(name);
        return size == size_ && digest == digest_ && std::strcmp(start.c_str(), c_str()) == 0;
    }

    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] const char* c_str() const noexcept { return start_.c_str(); }

private:
    static constexpr std::size_t kept = 64;

    static std::uint64_t mix(std::uint64_t digest, std::uint8_t letter) noexcept {
        return (digest ^ letter) * 0x100000001b3U;
    }

    ShortText<kept> start_;
    std::size_t size_ = 0;
    std::uint64_t digest_ = 0;
};

}  // namespace sloop::detail
