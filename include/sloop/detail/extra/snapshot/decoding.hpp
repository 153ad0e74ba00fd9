// One value from bytes. The same code checks a value, which builds and allocates nothing, and reads it.
#pragma once

#include "encoding.hpp"
#include "types.hpp"

namespace sloop::detail {

/// In place of a value to read into: the bytes are only checked.
template <class T>
struct Nowhere {};

template <class Target>
struct Destination {
    using Type = Target;
    static constexpr bool real = true;
};

template <class T>
struct Destination<Nowhere<T>> {
    using Type = T;
    static constexpr bool real = false;
};

inline bool get_flag(Reader& in, bool& flag) {
    std::uint8_t value = 0;
    if (!in.byte(value)) return false;
    flag = value != 0;
    return value <= 1 || in.corrupt("a bool is neither 0 nor 1");
}

template <class T>
SLOOP_INLINE bool get_integer(Reader& in, T& value) {
    using Wide = std::conditional_t<form_of<T> == Form::unsigned_integer, std::uint64_t, std::int64_t>;
    std::uint64_t raw = 0;
    if (!in.varint(raw)) return false;
    const auto wide = static_cast<Wide>(std::is_signed_v<Wide> ? static_cast<std::uint64_t>(unzigzag(raw)) : raw);
    const auto narrow = static_cast<IntegerOf<T>>(wide);
    if (static_cast<Wide>(narrow) != wide)
        return in.failure.fail(Error::mismatch, "the number is out of this type's range");
    std::memcpy(&value, &narrow, sizeof value);
    return true;
}

template <class T>
bool get_scalar(Reader& in, T& value) {
    if constexpr (form_of<T> == Form::boolean) {
        return get_flag(in, value);
    } else if constexpr (std::is_floating_point_v<T>) {
        FloatBits<T> bits = 0;
        const bool read = in.fixed(bits);
        std::memcpy(&value, &bits, sizeof bits);
        return read;
    } else if constexpr (form_of<T> == Form::handle) {
        std::uint64_t index = 0;
        std::uint64_t generation = 0;
        return in.varint(index) && in.varint(generation) && fit_handle(index, generation, value, in.failure);
    } else {
        return get_integer(in, value);
    }
}

template <class Target>
bool get_value(Reader& in, const Versions& versions, Target& target, unsigned depth = 0);

/// Reads one element of a sequence or an optional, and gives it to `keep`.
template <class Element, bool real, class Keep>
bool get_element(Reader& in, const Versions& versions, unsigned depth, [[maybe_unused]] Keep keep) {
    if (depth == most_depth) return refuse_depth(in.failure);
    if constexpr (real) {
        auto element = blank<Element>();
        if (!get_value(in, versions, element, depth + 1)) return false;
        keep(std::move(element));
        return true;
    } else {
        Nowhere<Element> nowhere;
        return get_value(in, versions, nowhere, depth + 1);
    }
}

template <class T, bool real, class Target>
bool get_sequence(Reader& in, const Versions& versions, Target& target, unsigned depth) {
    std::size_t size = 0;
    if (!in.length(size)) return false;
    if (size > T().max_size()) return in.failure.fail(Error::no_room, "there are more elements than this type holds");
    if constexpr (real) target.clear();
    if constexpr (form_of<T> == Form::string) {
        if constexpr (real) target.resize(size);
        if constexpr (real) return in.bytes(target.data(), size);
        else return in.bytes(nullptr, size);
    } else {
        const auto keep = [&](auto&& element) {
            if constexpr (real) target.push_back(static_cast<decltype(element)>(element));
        };
        for (std::size_t index = 0; index < size; ++index)
            if (!get_element<ElementOf<T>, real>(in, versions, depth, keep)) return in.failure.in_element(index);
        return true;
    }
}

template <class T, bool real, class Target>
bool get_structure(Reader& in, const Versions& versions, Target& target, unsigned depth) {
    bool any = false;
    const auto get_field = [&](const char* name, auto& member) {
        any = true;
        return get_value(in, versions, as_mutable(member), depth) || in.failure.in_field(name);
    };
    const auto check_field = [&]<class Member>(const char* name, std::type_identity<Member>) {
        Nowhere<Member> nowhere;
        return get_field(name, nowhere);
    };
    bool read = false;
    if constexpr (real) read = each_field(target, get_field, versions.of<T>());
    else read = each_field_type<T>(check_field, versions.of<T>());
    std::uint8_t filler = 0;
    return read && (any || (in.byte(filler) && (filler == 0 || in.corrupt("an empty structure is not 0"))));
}

template <class Target>
bool get_value(Reader& in, [[maybe_unused]] const Versions& versions, Target& target, [[maybe_unused]] unsigned depth) {
    using T = typename Destination<Target>::Type;
    constexpr bool real = Destination<Target>::real;
    constexpr Form form = saved_form<T>();
    if constexpr (form == Form::opaque) {
        return false;
    } else if constexpr (verbatim<T>) {
        return in.bytes(real ? __builtin_addressof(target) : nullptr, sizeof(T));
    } else if constexpr (form == Form::array) {
        for (std::size_t index = 0; index < ArrayOf<T>::size; ++index) {
            bool read = false;
            if constexpr (real) read = get_value(in, versions, as_mutable(target[index]), depth);
            else if (Nowhere<ElementOf<T>> nowhere; get_value(in, versions, nowhere, depth)) read = true;
            if (!read) return in.failure.in_element(index);
        }
        return true;
    } else if constexpr (form == Form::string || form == Form::sequence) {
        return get_sequence<T, real>(in, versions, target, depth);
    } else if constexpr (form == Form::optional) {
        bool present = false;
        if constexpr (real) target.reset();
        const auto keep = [&](auto&& element) {
            if constexpr (real) target.emplace(static_cast<decltype(element)>(element));
        };
        return get_flag(in, present) && (!present || get_element<ElementOf<T>, real>(in, versions, depth, keep));
    } else if constexpr (form == Form::structure) {
        return get_structure<T, real>(in, versions, target, depth);
    } else if constexpr (real) {
        return get_scalar(in, target);
    } else {
        T unused{};
        return get_scalar(in, unused);
    }
}

}  // namespace sloop::detail
