// Slots in an order of their own: a parent's children, a target's sources, the entities that share a value. Each
// group is a ring through its members' nodes, so a member joins or leaves in constant time.
//
//     nodes   | 0: next 3, previous 5 | 1 | 2 | 3: next 5, previous 0 | 4 | 5: next 0, previous 3 |      0 -> 3 -> 5
#pragma once

#include "../../base/basics.hpp"

namespace sloop::detail {

template <class Node>
void connect(Node* nodes, Slot before, Slot after) noexcept {
    nodes[before].next = static_cast<decltype(Node::next)>(after);
    nodes[after].previous = static_cast<decltype(Node::previous)>(before);
}

/// Puts a slot just before `member`. With `none` for that, it starts a ring.
template <class Node>
void enter_ring(Node* nodes, Slot slot, Slot member) noexcept {
    if (member == none) return connect(nodes, slot, slot);
    connect(nodes, nodes[member].previous, slot);
    connect(nodes, slot, member);
}

/// Leaves the slot as a ring of one.
template <class Node>
void exit_ring(Node* nodes, Slot slot) noexcept {
    connect(nodes, nodes[slot].previous, nodes[slot].next);
    connect(nodes, slot, slot);
}

}  // namespace sloop::detail
