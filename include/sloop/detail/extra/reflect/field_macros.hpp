// What SLOOP_FIELDS expands to for each member.
#pragma once

#include <type_traits>

// A bit-field has no address, and a member of a packed struct no aligned one, so each goes through a copy.
#define SLOOP_DETAIL_FIELD(member)                                                                                \
    if constexpr (std::is_array_v<decltype(sloop_value.member)> || requires {                                     \
                      requires alignof(decltype(sloop_value.member)) <= alignof(SloopSelf);                       \
                      __builtin_addressof(sloop_value.member);                                                    \
                  }) {                                                                                            \
        sloop_field(#member, sloop_value.member);                                                                 \
    } else {                                                                                                      \
        using SloopCopy = std::remove_cv_t<decltype(sloop_value.member)>;                                         \
        SloopCopy sloop_copy = sloop_value.member;                                                                \
        const auto sloop_set = [](auto& sloop_whole, auto sloop_wanted) {                                         \
            sloop_whole.member = sloop_wanted;                                                                    \
            if constexpr (std::is_class_v<SloopCopy> || std::is_floating_point_v<SloopCopy>) return true;         \
            else return static_cast<SloopCopy>(sloop_whole.member) == sloop_wanted;                               \
        };                                                                                                        \
        sloop_field.template bit_field<std::remove_const_t<SloopSelf>, decltype(sloop_set)>(#member, sloop_copy); \
        if constexpr (!std::is_const_v<SloopSelf>) sloop_set(sloop_value, sloop_copy);                            \
    }

// A macro cannot call itself, so each step leaves the next for a later scan.
#define SLOOP_DETAIL_EACH_FIELD(member, ...) \
    SLOOP_DETAIL_FIELD(member) __VA_OPT__(SLOOP_DETAIL_AGAIN SLOOP_DETAIL_PARENTHESES(__VA_ARGS__))
#define SLOOP_DETAIL_AGAIN() SLOOP_DETAIL_EACH_FIELD
#define SLOOP_DETAIL_PARENTHESES ()
#define SLOOP_DETAIL_SCAN_64(...) \
    SLOOP_DETAIL_SCAN_16(SLOOP_DETAIL_SCAN_16(SLOOP_DETAIL_SCAN_16(SLOOP_DETAIL_SCAN_16(__VA_ARGS__))))
#define SLOOP_DETAIL_SCAN_16(...) \
    SLOOP_DETAIL_SCAN_4(SLOOP_DETAIL_SCAN_4(SLOOP_DETAIL_SCAN_4(SLOOP_DETAIL_SCAN_4(__VA_ARGS__))))
#define SLOOP_DETAIL_SCAN_4(...) SLOOP_DETAIL_SCAN(SLOOP_DETAIL_SCAN(SLOOP_DETAIL_SCAN(__VA_ARGS__)))
#define SLOOP_DETAIL_SCAN(...) __VA_ARGS__

// A value that is too wide for its bit-field is refused before it is assigned.
#if defined(__GNUC__) || defined(__clang__)
#define SLOOP_DETAIL_NARROWING_BEGIN _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wconversion\"")
#define SLOOP_DETAIL_NARROWING_END _Pragma("GCC diagnostic pop")
#else
#define SLOOP_DETAIL_NARROWING_BEGIN
#define SLOOP_DETAIL_NARROWING_END
#endif
