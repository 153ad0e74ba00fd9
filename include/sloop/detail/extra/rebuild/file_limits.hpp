// Checks that what a file holds fits the program. Snapshots and JSON share these, and so give the same errors.
#pragma once

#include "../common/failure.hpp"
#include "../reflect/type.hpp"

namespace sloop::detail {

inline bool check_version(std::uint64_t found, unsigned present, Failure& failure) noexcept {
    if (found > present)
        return failure.fail(Error::newer_format, "this is version ", found, " of the type, and the program's is ",
                            std::uint64_t{present});
    return found > 0 || failure.fail(Error::mismatch, "versions start at 1");
}

inline bool check_handle(const Type& type, std::uint64_t index, std::uint64_t generation, Failure& failure) noexcept {
    return holds_handle(type, index, generation) ||
           failure.fail(Error::mismatch, "the handle ", index, ":", generation, " needs more bits than this type has");
}

inline bool check_capacity(std::uint64_t saved, std::uint64_t present, Failure& failure) noexcept {
    return saved <= present ||
           failure.fail(Error::no_room, "the saved world has a capacity of ", saved, ", and this one of ", present);
}

inline bool check_length(const Type& type, std::size_t length, Failure& failure) {
    return length <= type.calls->most() || failure.fail(Error::no_room, "there are more elements than this type holds");
}

/// Whether a container has all the elements that it was given.
inline bool check_kept(const Type& type, const void* container, std::size_t given, Failure& failure) {
    if (!type.may_drop || type.calls->length(container) == given) return true;
    if (type.keyed) return failure.fail(Error::mismatch, "two elements have the same key");
    return failure.fail(Error::no_room, "the container does not keep all its elements; give it room where it is built");
}

inline bool refuse_depth(Failure& failure) noexcept {
    return failure.fail(Error::past_limit, "values lie more than 32 deep");
}

}  // namespace sloop::detail
