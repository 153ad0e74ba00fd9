// Comparing and hashing the values of an Indexed kind. Both go member by member, so padding does not count and the
// type needs no operators.
#pragma once

#include "../../../entity.hpp"
#include "../reflect/members.hpp"

namespace sloop::detail {

template <class T>
concept ScalarKey = std::is_integral_v<T> || std::is_enum_v<T> || is_handle<T>;

/// A C array or a `std::array`.
template <class T>
concept ArrayKey = std::is_array_v<T> ||(std::is_aggregate_v<T>&& requires(const T& key) {
    std::tuple_size<T>::value;
    key[0];
});

template <class T>
constexpr bool is_key() noexcept {
    if constexpr (ScalarKey<T>) return sizeof(T) <= sizeof(std::uint64_t);
    else if constexpr (ArrayKey<T>) return is_key<std::remove_cvref_t<decltype(std::declval<T&>()[0])>>();
    else if constexpr (PlainAggregate<T> && std::is_trivially_copyable_v<T>)
        return []<class... Members>(List<Members...>) {
            return (is_key<std::remove_cv_t<Members>>() && ...);
        }(MemberTypes<const T>{});
    else return false;
}

template <class T>
SLOOP_INLINE bool same_key(const T& a, const T& b) noexcept {
    if constexpr (ScalarKey<T>) {
        return a == b;
    } else if constexpr (ArrayKey<T>) {
        std::size_t index = 0;
        for (const auto& element : a)
            if (!detail::same_key(element, b[index++])) return false;
        return true;
    } else {
        return with_members(a, [&b](const auto&... ours) {
            return with_members(b, [&](const auto&... theirs) { return (detail::same_key(ours, theirs) && ...); });
        });
    }
}

/// Use the high bits of the result. Multiplying by the golden ratio spreads consecutive ids evenly over them.
template <class T>
SLOOP_INLINE std::uint64_t hash_key(const T& key, std::uint64_t hash = 0) noexcept {
    if constexpr (is_handle<T>) {
        return detail::hash_key(std::uint64_t{key.generation()} << 32 | key.index(), hash);
    } else if constexpr (ScalarKey<T>) {
        return (std::rotl(hash, 29) + static_cast<std::uint64_t>(key)) * 0x9e3779b97f4a7c15U;
    } else if constexpr (ArrayKey<T>) {
        for (const auto& element : key) hash = detail::hash_key(element, hash);
        return hash;
    } else {
        with_members(key, [&](const auto&... members) { ((hash = detail::hash_key(members, hash)), ...); });
        return hash;
    }
}

}  // namespace sloop::detail
