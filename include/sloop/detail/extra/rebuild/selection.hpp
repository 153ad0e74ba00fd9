// Applies a mask of kinds by making a shorter table of kinds. Code that reads the table then need not know about masks.
#pragma once

#include "rebuilder.hpp"

namespace sloop::detail {

/// Stands for no mask, and avoids copying the table.
struct AllKinds {};

/// The saved kinds among those of the mask.
template <class State, class Mask>
constexpr typename State::Set selected_ranks([[maybe_unused]] const Mask& mask) noexcept {
    if constexpr (std::is_same_v<Mask, AllKinds>) return saved_kinds<State>;
    else return saved_kinds<State> & mask;
}

/// Checks that the mask has all the states of each OneOf, or none of them.
template <class Mask>
bool check_mask([[maybe_unused]] KindRows kinds, [[maybe_unused]] const Mask& mask, [[maybe_unused]] Failure& failure) {
    if constexpr (!std::is_same_v<Mask, AllKinds>)
        for (const KindRow& kind : kinds)
            if (kind.machine != 0 && mask.has(kind.rank) != mask.has(kind.machine - 1U))
                return failure.fail(Error::mismatch, "a mask must have all the states of this OneOf or none") ||
                       failure.in_field(kind.name);
    return true;
}

/// Narrows a reader to the kinds in the mask. It owns the new table, so it must outlive any use of the reader.
template <class State, class Mask>
class Selected {
public:
    // NOLINTNEXTLINE(*-member-init): a row is written before it is read
    Selected(WorldReader& world, const Mask& mask) noexcept {
        std::size_t count = 0;
        for (const KindRow& kind : world.kinds)
            if (mask.has(kind.rank)) rows_[count++] = kind;
        world.kinds = {rows_, count};
    }
    Selected(const Selected&) = delete;
    Selected& operator=(const Selected&) = delete;

private:
    KindRow rows_[State::Schema::count];
};

template <class State>
class Selected<State, AllKinds> {
public:
    Selected(WorldReader&, AllKinds) noexcept {}
};

/// The same for a writer, which takes over the rows that were selected for a reader.
template <class State, class Mask>
class SelectedBuilders {
public:
    SelectedBuilders(WorldWriter& world, KindRows selected, const Mask& mask) noexcept {
        std::size_t count = 0;
        for (const KindRow& kind : world.kinds)
            if (mask.has(kind.rank)) rows_[count++] = world.builder_of(kind);
        world.kinds = selected;
        world.builders = rows_;
    }
    SelectedBuilders(const SelectedBuilders&) = delete;
    SelectedBuilders& operator=(const SelectedBuilders&) = delete;

private:
    KindBuilder rows_[State::Schema::count];
};

template <class State>
class SelectedBuilders<State, AllKinds> {
public:
    SelectedBuilders(WorldWriter&, KindRows, AllKinds) noexcept {}
};

/// Worlds that can be compared: they may differ in their options, and in whether their capacity is fixed.
template <class A, class B>
concept AreAlike = IsWorld<A> && IsWorld<B> && std::is_same_v<typename A::Mask, typename B::Mask> &&
    std::is_same_v<typename A::Entity, typename B::Entity>;

}  // namespace sloop::detail
