// Kinds that belong to this machine and not to the game: a sprite, a sound's voice, a window.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/names.hpp"
#include "transient.hpp"

namespace sloop {
namespace detail {

template <class Wrapped>
constexpr bool check_local() noexcept;

}  // namespace detail

/// Wraps a Column, a Pool, a Tag or a Singleton. Saves, copies, clones, checksums and deltas all leave the kind out, so
/// its type need not be copyable. Through `copy_from`, a restore or a delta, it stays on each entity whose handle is
/// alive both before and after, and is destroyed on the others. A load takes it from every entity.
template <detail::IsEntry Wrapped>
struct Local : Transient<Wrapped> {
    static_assert(detail::check_local<Wrapped>() || true);

    using Checked = std::conditional_t<std::is_same_v<typename Wrapped::Checked, Wrapped>, Local, void>;
    static constexpr bool copied = false;
};

/// Any other entry hides entities, links them or follows other kinds, so the shared game state would depend on it.
template <class Wrapped>
constexpr bool detail::check_local() noexcept {
    constexpr auto is = [](const char* name) {
        const char* own = Wrapped::storage_name;
        for (; *own != '\0' && *own == *name; ++own) ++name;
        return *own == *name;
    };
    constexpr bool fits = is("Column") || is("Pool") || is("Tag") || is("Singleton");
    static_assert(holds_for<TheKind<Wrapped::kind>, fits>, "sloop: Local wraps a Column, a Pool, a Tag or a Singleton");
    return fits;
}

}  // namespace sloop

#include "detail/base/leave.hpp"
