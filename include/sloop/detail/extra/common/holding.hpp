// How a kind holds its values. Saves, clones and tools all tell kinds apart by this.
#pragma once

#include "../../layout/traits.hpp"

namespace sloop::detail {

/// The numbers are those of the snapshot format.
enum class Holding : std::uint8_t { tag = 0, value = 1, list = 2, shared = 3, link = 4 };

/// The storage of a Link. Like a Parent it is `Holding::link`, but it may have cycles, and does not keep the order in
/// which links were made.
template <class Storage>
concept IsGraph = Storage::is_graph;

template <class State, class Entry>
constexpr Holding holding_of() noexcept {
    using Storage = typename State::template Storage<Entry>;
    if constexpr (Entry::is_tag) return Holding::tag;
    else if constexpr (Entry::shared) return Holding::shared;
    else if constexpr (requires(const Storage& storage) { storage.length(Slot{}); }) return Holding::list;
    else if constexpr (IsGraph<Storage> || requires { requires Storage::is_tree; }) return Holding::link;
    else return Holding::value;
}

/// Whether the storage can run out of cells. If so it must be able to count them, for the calls that fill many at once.
template <class Storage>
constexpr bool check_counted() noexcept {
    static_assert(Counted<Storage> || !Limited<Storage>,
                  "sloop: loads, clone_tree and AnyWorld need room() and cells_at(capacity) of a Limited storage");
    return Counted<Storage>;
}

}  // namespace sloop::detail
