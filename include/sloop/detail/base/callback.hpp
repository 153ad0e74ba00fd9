// A type-erased reference to a callable, so that the code which calls it is compiled only once.
#pragma once

#include "basics.hpp"

namespace sloop::detail {

/// A call returns true to continue, and false to stop.
template <class... Arguments>
struct Callback {
    bool (*call)(void* context, Arguments...);
    void* context;

    /// `f` must outlast the result. If it returns void, the call gives true.
    template <class F>
    static Callback to(F& f) noexcept {
        const auto call_it = [](void* it, Arguments... arguments) -> bool {
            F& g = *reinterpret_cast<F*>(it);
            if constexpr (std::is_void_v<decltype(g(arguments...))>) return g(arguments...), true;
            else return g(arguments...);
        };
        // Not static_cast, since `f` may be a function.
        return {call_it, const_cast<void*>(reinterpret_cast<const void*>(__builtin_addressof(f)))};
    }

    bool operator()(Arguments... arguments) const { return call(context, arguments...); }
};

}  // namespace sloop::detail
