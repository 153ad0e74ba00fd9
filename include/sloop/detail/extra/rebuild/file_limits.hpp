// Whether what a file holds fits the program. Both formats ask the same, and are told the same.
#pragma once

#include <initializer_list>

#include "../../../entity.hpp"
#include "../common/failure.hpp"

namespace sloop::detail {

/// The kinds that a load is told to skip.
using Dropped = std::initializer_list<const char*>;

inline bool check_version(std::uint64_t found, unsigned present, Failure& failure) noexcept {
    if (found > present)
        return failure.fail(Error::newer_format, "this is version ", found, " of the type, and the program's is ",
                            std::uint64_t{present});
    return found > 0 || failure.fail(Error::mismatch, "versions start at 1");
}

/// Makes a handle, unless its type has too few bits for it.
template <class Entity>
bool fit_handle(std::uint64_t index, std::uint64_t generation, Entity& entity, Failure& failure) noexcept {
    if (index >> Entity::index_bits != 0 || generation >> Entity::generation_bits != 0)
        return failure.fail(Error::mismatch, "the handle ", index, ":", generation,
                            " needs more bits than this type has");
    entity = make_handle<Entity>(static_cast<Slot>(index), static_cast<std::uint32_t>(generation));
    return true;
}

inline bool check_capacity(std::uint64_t saved, std::uint64_t present, Failure& failure) noexcept {
    return saved <= present ||
           failure.fail(Error::no_room, "the saved world has a capacity of ", saved, ", and this one of ", present);
}

inline bool refuse_depth(Failure& failure) noexcept {
    return failure.fail(Error::past_limit, "values lie more than 32 deep");
}

}  // namespace sloop::detail
