// One kind of a layout, as AnyWorld shows it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sloop {

/// What a kind is, for a program that does not know the layout.
struct KindInfo {
    /// `parent` stands for both Parent and Link.
    enum class Sort : unsigned char { tag, value, multi, singleton, parent, computed };

    const char* name;
    /// The enumerator's value.
    std::int64_t number;
    Sort sort;
    /// The bytes of one value, or 0 for a tag. A Parent or a Link is an `Entity`, whatever handle type the world uses.
    std::size_t size;
    /// Whether its type is trivially copyable, and so can be passed as bytes.
    bool plain;
    /// Whether queries skip entities that have this kind, unless they ask for it.
    bool hidden;
};

/// How full a kind is.
struct KindUse {
    /// How many entities have it.
    std::size_t owners;
    /// How many values exist, and how many the storage can hold.
    std::size_t values;
    std::size_t limit;
};

}  // namespace sloop
