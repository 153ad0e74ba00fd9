// One value for the whole world: the clock, the score, the state of a random generator.
#pragma once

#include "detail/base/enter.hpp"

#include <new>

#include "detail/base/zero.hpp"
#include "detail/layout/storage_concept.hpp"

namespace sloop {

/// It is value-initialised, read with `world.fetch<kind>()` or as a view's term, and outlasts `clear()`.
template <auto kind, class T>
struct Singleton : detail::Entry<kind> {
    using Checked = Singleton;
    static constexpr const char* storage_name = "Singleton";
    static constexpr bool shared = true;
    static constexpr bool reported = false;
    static constexpr bool places = false;
    static constexpr bool zero_initialised = detail::starts_as_zero<T>();

    template <class Shape>
    class Storage : public detail::Holds<T> {
    public:
        [[nodiscard]] SLOOP_INLINE T& reach(detail::Slot) noexcept { return value_; }
        [[nodiscard]] SLOOP_INLINE const T& reach(detail::Slot) const noexcept { return value_; }

        template <class From>
        void copy(const From& from) {
            if constexpr (std::is_copy_assignable_v<T>) value_ = from.reach(0);
            else rebuild(std::remove_cv_t<T>(from.reach(0)));
        }

        void reset() {
            // Rebuild in place if that cannot throw, or if a temporary might not fit on the stack.
            if constexpr (std::is_nothrow_default_constructible_v<T>) rebuild();
            else if constexpr (sizeof(T) > 65536 && requires { T(); }) rebuild();
            else if constexpr (std::is_move_assignable_v<T>) value_ = T{};
            else if constexpr (requires { T(); }) rebuild();
            else rebuild(T{});
        }

    private:
        /// Destroys the value and constructs it again. A world must always have its value, so an exception here ends
        /// the program.
        template <class... Arguments>
        void rebuild(Arguments&&... arguments) noexcept {
            value_.~T();
            ::new (const_cast<std::remove_cv_t<T>*>(__builtin_addressof(value_))) T(std::move(arguments)...);
        }

        T value_{};
    };
};

}  // namespace sloop

#include "detail/base/leave.hpp"
