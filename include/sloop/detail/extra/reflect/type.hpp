// The description of a type, as constant data. Saving, loading, checksums, JSON, clones and tools read descriptions,
// so that their code is compiled once and not for each type.
//
//   struct Gun { float heat[2]; std::string name; };
//
//   Type: structure, 40 bytes, count 2      Type: array, 8 bytes, count 2
//   members --> "heat", offset 0, type -->  element --> Type: float32, 4 bytes
//               "name", offset 8, type -->  Type: string, 32 bytes
//                                           calls --> length, data, resize
//
// What lies at a fixed offset is reached by address. All else, such as a container or a type with `Fields`, is reached
// through its `Calls`. A `void*` to a value may be misaligned, so numbers are copied in and out as bytes.
#pragma once

#include <cstring>

#include "../../base/callback.hpp"
#include "enums.hpp"

namespace sloop::detail {

/// The numbers are the type codes of the snapshot format. Integers wider than a byte share two forms, and enums one,
/// because their widths and signs differ between platforms.
enum class Form : std::uint8_t {
    opaque = 0,
    boolean = 1,
    character = 2,
    signed_byte = 3,
    unsigned_byte = 4,
    signed_integer = 5,
    unsigned_integer = 6,
    enumeration = 7,
    float32 = 8,
    float64 = 9,
    handle = 10,
    string = 11,
    array = 12,
    sequence = 13,
    optional = 14,
    structure = 15,
    variant = 18,
};

/// Sequences and optionals may lie this deep inside each other, so that reading a recursive type has a bounded stack.
inline constexpr unsigned most_depth = 32;
inline constexpr std::size_t most_alternatives = 64;
/// No value above this size is built on the stack, unless it has to be passed to a container.
inline constexpr std::size_t largest_on_stack = 65536;

struct Type;

/// A member of a structure, or an alternative of a variant.
struct Member {
    const char* name;
    const Type* type;
    std::uint32_t offset;
};

/// Receives each part of a value: its name (null for an element), its type and its address.
using Visitor = Callback<const char*, const Type&, void*>;
/// Receives the address of a value, usually to fill it in.
using Fill = Callback<void*>;

/// The operations that need the type's own code. One is null if it does not apply, or if the description's `Use` does
/// not need it.
struct Calls {
    unsigned version = 1;
    /// The number of elements, or a variant's index.
    std::size_t (*length)(const void* value) = nullptr;
    /// The first element, if the elements are contiguous.
    const void* (*data)(const void* value) = nullptr;
    /// Visits the parts, which must not be written.
    bool (*show)(const void* value, unsigned version, Visitor) = nullptr;
    /// Visits the parts, which may be written.
    bool (*edit)(void* value, unsigned version, Visitor) = nullptr;
    /// Calls the function on a read-only blank value, from which to learn the fields.
    bool (*spare)(Fill) = nullptr;
    /// The most elements that it can hold.
    std::size_t (*most)() = nullptr;
    /// Gives a string that length. It empties any other container.
    void (*resize)(void* value, std::size_t letters) = nullptr;
    /// Adds a blank element, or sets that alternative, and calls `fill` on it. Returns what `fill` returns.
    bool (*add)(void* value, std::size_t alternative, Fill fill) = nullptr;
    /// Whether a bit-field has room for a value of its declared type.
    bool (*fits)(const void* value) = nullptr;
};

struct Type {
    Form form = Form::opaque;
    /// The width of an integer or an enum, or of a handle's index.
    std::uint8_t bits = 0;
    bool is_signed : 1 = false;
    /// It is numbers and handles at fixed offsets, and has no calls anywhere inside.
    bool plain : 1 = false;
    /// It is plain, and its bytes are the same in memory as in a snapshot.
    bool verbatim : 1 = false;
    /// It is plain and has no padding, so two values are equal if their bytes are.
    bool dense : 1 = false;
    /// A pair or a tuple, whose fields JSON writes as an array.
    bool positional : 1 = false;
    /// A duration, for which JSON also takes the one field alone.
    bool wrapper : 1 = false;
    /// A set or a map, whose order depends on what it holds.
    bool keyed : 1 = false;
    /// Tools must not write its elements: it is a set, or an array of const.
    bool is_constant : 1 = false;
    /// A container that may drop what it is given, as a set does a duplicate.
    bool may_drop : 1 = false;
    std::size_t size = 0;
    /// The number of members, alternatives, enumerators or array elements. For a handle, its generation bits.
    std::size_t count = 0;
    union Parts {
        const Type* element = nullptr;
        /// Null for a structure that shows its fields through calls.
        const Member* members;
        const Enumerator* enumerators;
    } parts{};
    const Calls* calls = nullptr;

    [[nodiscard]] constexpr bool is_scalar() const noexcept { return form > Form::opaque && form < Form::string; }
    [[nodiscard]] constexpr unsigned version() const noexcept { return calls != nullptr ? calls->version : 1; }
    /// Whether its parts count towards `most_depth`.
    [[nodiscard]] constexpr bool nests() const noexcept { return form == Form::sequence || form == Form::optional; }
};

/// The features that a layout's types and kinds use. The code for snapshots and checksums is compiled once for each
/// combination, without the parts that it cannot reach. That saves flash and compile time.
struct Needs {
    /// A type that is not plain.
    bool calls = true;
    bool enumerators = true;
    bool floats = true;
    /// A kind whose values are visited, as those of a list are.
    bool lists = true;
    bool links = true;
    /// A capacity at which blocks have lanes.
    bool lanes = true;
    /// Files whose types may differ from the program's.
    bool plans = true;
};

/// Set in a member's offset if it is const.
inline constexpr std::uint32_t const_member = 0x80000000;

/// The code that reads descriptions does not carry `const`. It writes only to values that were given to it writable.
SLOOP_ALWAYS_INLINE std::byte* byte_at(const void* value, std::size_t offset) noexcept {
    return static_cast<std::byte*>(const_cast<void*>(value)) + offset;
}

SLOOP_ALWAYS_INLINE std::byte* member_at(const void* value, const Member& member) noexcept {
    return byte_at(value, member.offset & ~const_member);
}

template <class T>
SLOOP_ALWAYS_INLINE T load_as(const void* from) noexcept {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class T>
SLOOP_ALWAYS_INLINE void store_as(void* to, std::uint64_t bits) noexcept {
    const auto value = static_cast<T>(bits);
    std::memcpy(to, &value, sizeof value);
}

/// The lowest `count` bits, sign-extended if `is_signed`.
constexpr std::uint64_t extended(std::uint64_t bits, unsigned count, bool is_signed) noexcept {
    const unsigned unused = 64 - count;
    bits <<= unused;
    return is_signed ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits) >> unused) : bits >> unused;
}

/// A scalar's bits, with the sign of an integer or an enum extended.
inline std::uint64_t bits_of(const Type& type, const void* value) noexcept {
    if (type.size == 8) return load_as<std::uint64_t>(value);
    const std::uint32_t bits = type.size == 4   ? load_as<std::uint32_t>(value)
                               : type.size == 2 ? load_as<std::uint16_t>(value)
                                                : load_as<std::uint8_t>(value);
    if (!type.is_signed) return bits;
    const unsigned unused = 32U - type.bits;
    return static_cast<std::uint64_t>(std::int64_t{static_cast<std::int32_t>(bits << unused) >> unused});
}

inline void set_bits(const Type& type, void* value, std::uint64_t bits) noexcept {
    if (type.size == 8) store_as<std::uint64_t>(value, bits);
    else if (type.size == 4) store_as<std::uint32_t>(value, bits);
    else if (type.size == 2) store_as<std::uint16_t>(value, bits);
    else store_as<std::uint8_t>(value, bits);
}

/// Whether an integer or an enum can hold those bits, whose sign is extended.
inline bool holds_bits(const Type& type, std::uint64_t bits) {
    if (extended(bits, type.bits, type.is_signed) != bits) return false;
    if (type.calls == nullptr) return true;
    std::uint64_t value = 0;
    set_bits(type, &value, bits);
    return type.calls->fits(&value);
}

/// A handle of any width.
struct HandleParts {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
};

inline HandleParts handle_at(const Type& type, const void* value) noexcept {
    const std::uint64_t bits = bits_of(type, value);
    const std::uint64_t index = bits >> type.count;
    return {static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(bits - (index << type.count))};
}

constexpr bool holds_handle(const Type& type, std::uint64_t index, std::uint64_t generation) noexcept {
    return index >> type.bits == 0 && generation >> type.count == 0;
}

inline void set_handle(const Type& type, void* value, std::uint64_t index, std::uint64_t generation) noexcept {
    set_bits(type, value, index << type.count | generation);
}

/// The enumerator with that number, or null.
inline const Enumerator* enumerator_of(const Type& type, std::uint64_t bits) noexcept {
    for (std::size_t i = 0; i < type.count; ++i)
        if (static_cast<std::uint64_t>(type.parts.enumerators[i].number) == bits) return &type.parts.enumerators[i];
    return nullptr;
}

struct Part {
    const Type& type;
    std::size_t offset;
};

/// An element or a member of an array or a structure that has no calls.
inline Part part_of(const Type& whole, std::size_t index) noexcept {
    if (whole.form == Form::array) return {*whole.parts.element, index * whole.parts.element->size};
    return {*whole.parts.members[index].type, whole.parts.members[index].offset & ~const_member};
}

/// The number of elements in an array, a string, a sequence or an optional.
inline std::size_t length_of(const Type& type, const void* value) {
    return type.form == Form::array ? type.count : type.calls->length(value);
}

/// Whether the elements of an array, a string or a sequence lie side by side.
inline bool is_contiguous(const Type& type) noexcept {
    return type.calls == nullptr ? type.form == Form::array : type.calls->data != nullptr;
}

inline std::byte* elements_of(const Type& type, const void* value) {
    return byte_at(type.calls == nullptr ? value : type.calls->data(value), 0);
}

inline bool is_text(const Type& type) noexcept {
    return type.form == Form::string || (type.form == Form::array && type.parts.element->form == Form::character);
}

enum class Visit : bool { show, edit };

/// Calls `f(name, type, address)` on the fields, the elements or the alternative of a value that is no scalar, until it
/// returns false. A structure shows the fields of that version.
template <class F>
bool each_part(const Type& type, const void* value, Visit visit, unsigned version, F&& f) {
    const bool contiguous = is_contiguous(type);
    if (!contiguous && type.calls != nullptr)
        return visit == Visit::edit ? type.calls->edit(byte_at(value, 0), version, Visitor::to(f))
                                    : type.calls->show(value, version, Visitor::to(f));
    const std::size_t count = contiguous ? length_of(type, value) : type.count;
    if (contiguous) value = elements_of(type, value);
    for (std::size_t i = 0; i < count; ++i) {
        const Member* const member = contiguous ? nullptr : &type.parts.members[i];
        const Type& inner = contiguous ? *type.parts.element : *member->type;
        if (!f(contiguous ? nullptr : member->name, inner,
               contiguous ? byte_at(value, i * inner.size) : member_at(value, *member)))
            return false;
    }
    return true;
}

template <class F>
bool each_part(const Type& type, const void* value, Visit visit, F&& f) {
    return each_part(type, value, visit, type.version(), f);
}

/// Visits the fields that a structure had at some version, without needing a value. The addresses are meaningless.
SLOOP_NOINLINE inline bool each_field(const Type& type, unsigned version, Visitor visitor) {
    if (type.calls == nullptr) {
        for (std::size_t i = 0; i < type.count; ++i)
            if (!visitor(type.parts.members[i].name, *type.parts.members[i].type, nullptr)) return false;
        return true;
    }
    auto show = [&](void* spare) { return type.calls->show(spare, version, visitor); };
    return type.calls->spare(Fill::to(show));
}

}  // namespace sloop::detail
