// The result of a save or a load. A bad file is not a programming error, so it never causes a panic.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/common/short_text.hpp"

namespace sloop {

/// The numbers are stable.
enum class Error : unsigned char {
    none,
    short_buffer,   ///< the span is too short to save into
    transfer,       ///< the sink or the source returned false
    truncated,      ///< the data ends early
    foreign,        ///< it is not a snapshot, a delta, or an image of this world
    newer_format,   ///< a later sloop, or a later version of a type, wrote it
    corrupt,        ///< its checksum is wrong, or it contradicts itself
    syntax,         ///< the text is not JSON, or has a key twice
    unknown_kind,   ///< it has a kind that the layout lacks
    mismatch,       ///< a field, a type or a value does not fit the program's
    no_room,        ///< the world or a storage is too small for it
    past_limit,     ///< it is nested too deeply, or too large
    desynchronised  ///< `difference` or `sync_test` found that two worlds differ
};

namespace detail {

struct Failure;

}  // namespace detail

/// Tests true on success.
class Result {
public:
    /// The bytes written or read. After `Error::short_buffer`, the bytes needed.
    std::size_t size = 0;
    Error error = Error::none;

    explicit operator bool() const noexcept { return error == Error::none; }

    /// One line that names the cause, and the kind and field if there are any. It lives as long as the result.
    [[nodiscard]] const char* message() const noexcept { return error == Error::none ? "ok" : message_.c_str(); }

private:
    friend struct detail::Failure;

    detail::ShortText<256> message_;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
