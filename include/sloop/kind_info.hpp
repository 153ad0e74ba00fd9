// One kind of a layout, as AnyWorld shows it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sloop {

/// What a kind is, for a program that does not know the layout.
struct KindInfo {
    enum class Sort : unsigned char { tag, value, multi, singleton, parent, computed };

    const char* name;
    /// The enumerator's value.
    std::int64_t number;
    Sort sort;
    /// Of one value. Zero for a tag; a parent is an `Entity`, whatever the world's handles are.
    std::size_t size;
    /// It is trivially copyable, and so can be passed as bytes.
    bool plain;
    bool hidden;
};

/// How full a kind is.
struct KindUse {
    /// The entities that have it.
    std::size_t owners;
    /// The values that exist, and how many can.
    std::size_t values;
    std::size_t limit;
};

}  // namespace sloop
