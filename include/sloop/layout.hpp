// The list of a world's component kinds, and how each is stored.
#pragma once

namespace sloop {

/// Entries come in any order. Their kinds are distinct enumerators of one enum, 256 at most. A Layout among them
/// stands for its own entries.
template <class... Entries>
struct Layout {};

}  // namespace sloop
