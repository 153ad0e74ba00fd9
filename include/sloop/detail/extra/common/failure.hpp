// How a save or a load puts its Result together.
#pragma once

#include "../../../result.hpp"

namespace sloop::detail {

/// The path to a field.
using Place = ShortText<96>;

/// Records the first thing that goes wrong. Each level adds its place as the failure comes back up, so that keeping
/// track of the place costs nothing while all is well.
struct Failure {
    Result result;
    Place place;

    /// A whole result at once, for a caller that has no place to name.
    [[nodiscard]] static Result plain(Error error, const char* message, std::size_t size) noexcept {
        Result whole;
        whole.size = size;
        whole.error = error;
        whole.message_.append(message);
        return whole;
    }

    [[nodiscard]] bool failed() const noexcept { return !result; }

    /// This and the next three always return false, so that a caller can write `return fail(...)`.
    template <class... Pieces>
    SLOOP_COLD SLOOP_NOINLINE bool fail(Error error, Pieces... pieces) noexcept {
        if (failed()) return false;
        result.error = error;
        (result.message_.append(pieces), ...);
        return false;
    }

    SLOOP_COLD SLOOP_NOINLINE bool in_field(const char* name) noexcept {
        place.prepend(name, place.empty() || *place.c_str() == '[' ? "" : ".");
        return false;
    }

    SLOOP_COLD SLOOP_NOINLINE bool in_element(std::uint64_t index) noexcept {
        place.prepend("[", index, place.empty() || *place.c_str() == '[' ? "]" : "].");
        return false;
    }

    SLOOP_COLD bool on_line(std::uint64_t line) noexcept {
        result.message_.prepend("line ", line, ": ");
        return false;
    }

    [[nodiscard]] Result conclude(std::size_t size) noexcept {
        if (!place.empty()) result.message_.prepend(place.c_str(), ": ");
        result.size = size;
        return result;
    }
};

}  // namespace sloop::detail
