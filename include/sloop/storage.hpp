// All that is needed to write a storage of your own. docs/custom-storage.md explains it with examples.
#pragma once

#include "detail/base/enter.hpp"

#include <optional>

#include "detail/base/bitmap.hpp"
#include "detail/base/cells.hpp"
#include "detail/base/panic.hpp"
#include "detail/layout/storage_concept.hpp"
#include "limit.hpp"

/// The names are common words, so they stay out of `sloop` itself.
namespace sloop::storage {

// The bases of an entry and of its storage, and what their hooks take and give.
using detail::BlockMask, detail::Entry, detail::Event, detail::Holds, detail::KindList, detail::Slot;
using detail::no_fault, detail::none;

// Memory. Each container lies inside a fixed world, and in the caller's memory when its size is `dynamic`.
using detail::Arena, detail::Array, detail::Cells, detail::cells_for, detail::SlotSet;

// The groups of optional hooks: of a storage, and then of an entry.
using detail::Cascades, detail::Contiguous, detail::CopiesRanges, detail::CopiesValues, detail::Counted;
using detail::Destroys, detail::Limited, detail::ListsOwners, detail::ResetsShared, detail::Shortlists;
using detail::Refers, detail::Validates;

using detail::Caches, detail::SparesSome, detail::Watches;

}  // namespace sloop::storage

#include "detail/base/leave.hpp"
