// Where a snapshot's bytes come from. Nothing in them is trusted: every read is checked against the end.
#pragma once

#include "../rebuild/migrations.hpp"
#include "output.hpp"

namespace sloop::detail {

/// Fills the span with the bytes from an offset on.
using Source = Callback<std::size_t, std::span<std::byte>>;

inline bool source_failed(std::uint64_t offset, Failure& failure, const char* subject = "snapshot") noexcept {
    return failure.fail(Error::transfer, "the source gave no bytes at offset ", offset, "; the ", subject,
                        " may be truncated");
}

/// The fast path for a varint. It checks no bounds, so `longest_varint` bytes must be readable. It gives up on one that
/// has ten bytes or is longer than it need be, which `Reader::varint` then reads or reports.
SLOOP_INLINE bool read_varint(const std::byte*& from, std::uint64_t& value) noexcept {
    value = static_cast<std::uint64_t>(*from++);
    if (value < 0x80) return true;
    value &= 0x7f;
    for (unsigned shift = 7; shift < 63; shift += 7) {
        const auto piece = static_cast<std::uint64_t>(*from++);
        value |= (piece & 0x7f) << shift;
        if (piece < 0x80) return piece != 0;
    }
    return false;
}

/// Reads the bytes before a snapshot's checksum, from memory or a chunk at a time. Each call returns false once it
/// has recorded a failure.
class Reader {
public:
    Reader(std::span<const std::byte> all, Failure& outcome) noexcept
        : failure(outcome),
          first_(all.data()),
          at_(first_),
          last_(at_ + all.size()),
          fetched_(all.size()),
          size_(all.size()) {}

    /// `buffer` must not be empty.
    Reader(Source source, std::size_t size, std::span<std::byte> buffer, Failure& outcome) noexcept
        : Reader(source, size, buffer, outcome, Unsealed{}) {
        hasher_ = add_to_hash;
    }

    Reader(Source source, std::size_t size, std::span<std::byte> buffer, Failure& outcome, Unsealed) noexcept
        : failure(outcome),
          first_(buffer.data()),
          at_(first_),
          last_(at_),
          size_(size),
          source_(source),
          buffer_(buffer) {}

    [[nodiscard]] std::size_t left() const noexcept { return size_ - fetched_ + at_hand(); }

    [[nodiscard]] std::size_t position() const noexcept { return fetched_ - at_hand(); }

    /// Seeks to a position that has been read before.
    void go_to(std::size_t earlier) noexcept {
        if (earlier <= fetched_ && fetched_ - earlier <= static_cast<std::size_t>(last_ - first_)) {
            at_ = last_ - (fetched_ - earlier);
        } else {
            at_ = last_ = first_;
            fetched_ = earlier;
        }
    }

    /// For reading straight from the buffer: there are `at_hand()` bytes from `cursor()` on.
    [[nodiscard]] SLOOP_INLINE std::size_t at_hand() const noexcept { return static_cast<std::size_t>(last_ - at_); }
    [[nodiscard]] SLOOP_INLINE const std::byte*& cursor() noexcept { return at_; }

    /// If `to` is null, it skips the bytes.
    SLOOP_NOINLINE bool bytes(void* to, std::size_t count) {
        if (small_code || count > at_hand()) return gather(static_cast<std::byte*>(to), count);
        if (to != nullptr) std::memcpy(to, at_, count);
        at_ += count;
        return true;
    }

    bool byte(std::uint8_t& value) {
        if (at_ == last_) return bytes(&value, 1);
        value = static_cast<std::uint8_t>(*at_++);
        return true;
    }

    /// A number of `size` bytes, lowest first.
    bool fixed(std::uint64_t& value, std::size_t size) {
        if (!small_code && at_hand() >= sizeof value && size == sizeof value) {
            value = read_little_endian<std::uint64_t>(std::exchange(at_, at_ + size));
            return true;
        }
        std::byte encoded[sizeof value]{};
        const bool read = bytes(encoded, size);
        value = read_little_endian<std::uint64_t>(encoded);
        return read;
    }

    bool varint(std::uint64_t& value) {
        if (at_ == last_ || static_cast<unsigned>(*at_) >= 0x80) return long_varint(value);
        value = static_cast<std::uint64_t>(*at_++);
        return true;
    }

    /// Reads a count of items. Each takes at least a byte, so a count above the bytes that are left is corrupt.
    SLOOP_NOINLINE bool length(std::size_t& count) {
        std::uint64_t value = 0;
        if (!varint(value)) return false;
        if (value > left()) return corrupt("a length runs past the end");
        count = static_cast<std::size_t>(value);
        return true;
    }

    bool corrupt(const char* why) noexcept {
        return failure.fail(Error::corrupt, "the ", subject, " is corrupt: ", why);
    }

    /// Reads to the end, and gives the hash of all the bytes. A byte that was fetched twice is hashed only the first
    /// time.
    bool finish(std::uint64_t& checksum) {
        const bool read = bytes(nullptr, left());
        if (buffer_.empty()) hash_.add(first_, size_);
        checksum = hash_.value();
        return read;
    }

    Failure& failure;
    /// What messages call the bytes.
    const char* subject = "snapshot";

private:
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
        if (!source_(fetched_, chunk)) return source_failed(fetched_, failure, subject);
        fetched_ += chunk.size();
        if (hasher_ != nullptr && fetched_ > hashed_) {
            hasher_(hash_, chunk.data() + chunk.size() - (fetched_ - hashed_), fetched_ - hashed_);
            hashed_ = fetched_;
        }
        at_ = chunk.data();
        last_ = at_ + chunk.size();
        return true;
    }

    SLOOP_NOINLINE bool long_varint(std::uint64_t& value) {
        if (const std::byte* end = at_; !small_code && at_hand() >= longest_varint && read_varint(end, value)) {
            at_ = end;
            return true;
        }
        value = 0;
        for (unsigned shift = 0;; shift += 7) {
            std::uint8_t piece = 0;
            if (!byte(piece)) return false;
            if (shift == 63 && piece > 1) return corrupt("a number has more than 64 bits");
            value |= std::uint64_t{piece & 0x7fU} << shift;
            if (piece < 0x80) return piece != 0 || shift == 0 || corrupt("a number is longer than it need be");
        }
    }

    const std::byte* first_;
    const std::byte* at_;
    const std::byte* last_;
    std::size_t fetched_ = 0;
    std::size_t hashed_ = 0;
    std::size_t size_;
    Source source_{};
    std::span<std::byte> buffer_;
    Hasher hasher_ = nullptr;
    Hash hash_;
};

/// A name read from a snapshot, with a buffer for its first `kept` letters.
class StoredName : public Name {
public:
    StoredName() noexcept = default;
    StoredName(const StoredName&) = delete;
    StoredName& operator=(const StoredName&) = delete;

    SLOOP_NOINLINE bool read(Reader& in) {
        text = letters_;
        if (!in.length(size) || !in.bytes(letters_, size < kept ? size : kept)) return false;
        for (std::size_t i = kept; i < size; ++i) {
            char letter = 0;
            if (!in.bytes(&letter, 1)) return false;
            rest = mix(rest, letter);
        }
        return true;
    }

    [[nodiscard]] const char* c_str() const noexcept { return letters_; }

private:
    char letters_[kept + 1]{};
};

}  // namespace sloop::detail
