// The arguments of World that follow the capacity.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/layout/settings.hpp"

namespace sloop {

/// Picks the handle type, such as `BasicEntity<16, 16>`.
template <class T>
struct Handle : detail::Option {
    using Entity = typename decltype(detail::read_handle<T>())::type;
};

/// A slot whose generations run out is reused in place of being retired, so a very old handle can come back to life.
struct WrapGenerations : detail::Option {
    static constexpr bool wraps = true;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
