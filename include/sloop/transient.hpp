// Kinds that are not worth saving: a cached path, a renderer's Changed tag. See also local.hpp.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/layout/storage_concept.hpp"

namespace sloop {

/// Copies keep the kind. Checksums, snapshots and JSON leave it out, and it never changes which handles are issued.
template <detail::IsEntry Wrapped>
struct Transient : Wrapped {
    using Checked = std::conditional_t<std::is_same_v<typename Wrapped::Checked, Wrapped>, Transient, void>;
    static constexpr bool transient = true;
    static constexpr bool places = false;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
