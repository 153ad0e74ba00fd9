// Copies a world's bytes to or from an image, and hashes them on the way. It is not a template, so a program has one
// copy of the code, and each extra kind costs one call.
//
//     | fingerprint | slot table | signatures | a storage for each saved kind | checksum |
//
// Cells that hold no component, and the padding in those that do, are zeros in the image. They are never read from the
// world, where they may be uninitialised or poisoned.
#pragma once

#include <span>

#include "../../../result.hpp"
#include "../../base/callback.hpp"
#include "../../base/cells.hpp"

namespace sloop::detail {

/// Adds a byte to a hash. Any one wrong byte changes the result, since each step can be undone.
constexpr std::uint32_t hash_byte(std::uint32_t hash, std::uint8_t byte) noexcept {
    return ((hash << 5 | hash >> 27) ^ byte) * 0x9e3779b1U;
}

/// Writes the span at an offset in the image, or fills it from there.
using Transfer = Callback<std::size_t, std::span<std::byte>>;

/// The type of the cells in an array, and their number.
struct CellShape {
    std::size_t size;
    std::size_t count;
    /// A flag for each byte of a cell, or null if it has no padding.
    const bool* padding;
};

class ImageStream {
public:
    enum class Mode : std::uint8_t {
        save,
        load,
        erase,  ///< loads zeros, which are an empty world
    };

    /// `size` is that of the whole image.
    ImageStream(Transfer transfer, std::size_t size, std::uint32_t fingerprint) noexcept  // NOLINT(*-member-init)
        : transfer_(transfer), size_(size), fingerprint_(fingerprint) {}

    /// Goes through the image once. `parts` passes it each part of the world; if it is null, the image is only checked.
    SLOOP_NOINLINE Error run(Mode mode, void (*parts)(void* state, ImageStream&), void* state) {
        mode_ = mode;
        error_ = Error::none;
        at_ = hash_ = 0;
        pass_number(fingerprint_, Error::foreign);
        if (parts != nullptr) parts(state, *this);
        while (at_ < size_ - sizeof hash_ && error_ == Error::none) pass(0);
        pass_number(hash_, Error::corrupt);
        return error_;
    }

    SLOOP_NOINLINE void plain(void* part, std::size_t size) { pass_value(part, size, nullptr); }

    /// A cell holds a value if its bit in `owners` is set.
    SLOOP_NOINLINE void column(void* first, const CellShape& shape, const void* owners) {
        pass_cells(first, shape, owners, none);
    }

    /// A cell holds a value if it is below `untouched` and its bit in `returned` is clear.
    SLOOP_NOINLINE void pool(void* first, const CellShape& shape, const void* returned, std::size_t untouched) {
        pass_cells(first, shape, returned, untouched);
    }

    /// A null `value` stands for an empty cell, which is zeros in the image.
    SLOOP_NOINLINE void pass_value(void* value, std::size_t size, const bool* padding) {
        auto* const bytes = static_cast<std::uint8_t*>(value);
        for (std::size_t i = 0; i < size; ++i) {
            if (bytes == nullptr || (padding != nullptr && padding[i])) pass(0);
            else if (mode_ == Mode::save) pass(bytes[i]);
            else bytes[i] = pass(0);
        }
    }

private:
    /// The most that a sink is given, or a source is asked for, at once.
    static constexpr std::size_t buffer_size = sizeof(void*) >= 8 ? 4096 : 64;

    /// Writes `byte` or reads a byte, and returns it. After an error it does neither, and returns 0.
    SLOOP_NOINLINE std::uint8_t pass(std::uint8_t byte) {
        if (error_ != Error::none || mode_ == Mode::erase) return ++at_, 0;
        const std::size_t place = at_ % buffer_size;
        const std::size_t start = at_++ - place;
        const std::size_t length = size_ - start < buffer_size ? size_ - start : buffer_size;
        if (mode_ == Mode::save) buffer_[place] = std::byte{byte};
        if (place == (mode_ == Mode::save ? length - 1 : 0) && !transfer_(start, {buffer_, length})) {
            error_ = Error::transfer;
            return 0;
        }
        byte = static_cast<std::uint8_t>(buffer_[place]);
        hash_ = hash_byte(hash_, byte);
        return byte;
    }

    /// Writes the number, or checks that it comes next.
    SLOOP_NOINLINE void pass_number(std::uint32_t number, Error otherwise) {
        for (std::size_t i = 0; i < sizeof number; ++i, number >>= 8) {
            const auto byte = static_cast<std::uint8_t>(number);
            if (pass(byte) != byte && error_ == Error::none) error_ = otherwise;
        }
    }

    /// `bits` are machine words. `untouched` is `none` for a column.
    SLOOP_NOINLINE void pass_cells(void* first, const CellShape& shape, const void* bits, std::size_t untouched) {
        constexpr std::size_t byte_order = std::endian::native == std::endian::big ? sizeof(MachineWord) - 1 : 0;
#if SLOOP_POISONS
        if (mode_ != Mode::save) __asan_poison_memory_region(first, shape.size * shape.count);
#endif
        for (std::size_t cell = 0; cell < shape.count; ++cell) {
            const bool set = (static_cast<const std::uint8_t*>(bits)[cell / 8 ^ byte_order] >> cell % 8 & 1) != 0;
            const bool built = set == (untouched == none) && cell < untouched;
            void* const value = built ? static_cast<std::byte*>(first) + cell * shape.size : nullptr;
#if SLOOP_POISONS
            if (mode_ != Mode::save && built) __asan_unpoison_memory_region(value, shape.size);
#endif
            pass_value(value, shape.size, shape.padding);
        }
    }

    Mode mode_;
    Error error_;
    std::uint32_t hash_;
    std::size_t at_;
    Transfer transfer_;
    std::size_t size_;
    std::uint32_t fingerprint_;
    std::byte buffer_[buffer_size];
};

}  // namespace sloop::detail
