// The header and checksum around a delta's changes, which ensure that only the right world accepts them. A Rewind's
// deltas stay in the program, and have neither.
//
//     | magic | format | size | layout | checksum of the base | the changes | seal |
#pragma once

#include "../rebuild/selection.hpp"
#include "reading.hpp"

namespace sloop::detail {

inline constexpr char delta_magic[4] = {'\x89', 's', 'l', 'd'};
inline constexpr std::uint8_t delta_format = 1;
inline constexpr std::size_t delta_header_size = 4 + 1 + 4 + 4 + 8;
inline constexpr std::size_t largest_delta = 0xffffffff;

/// A hash of all that the two ends must agree on.
template <Needs needs>
SLOOP_COLD std::uint32_t layout_hash(const Side& world) {
    std::byte buffer[128];
    Writer out(buffer, no_drain);
    out.varint(world.capacity);
    out.varint(world.more->handle->bits);
    out.varint(world.more->handle->count);
    for (const KindRow& kind : world.kinds) {
        const bool is_link = kind.holding == Holding::link;
        out.name(kind.name);
        out.byte(static_cast<std::uint8_t>(kind.holding));
        out.byte((is_link ? kind.call.tree->is_graph : world.is_editable(kind)) ? 1 : 0);
        if (kind.type != nullptr && !is_link) put_type<needs>(out, *kind.type);
    }
    return static_cast<std::uint32_t>(out.checksum());
}

template <Needs needs, Needs hashing>
class DeltaSaver {
public:
    /// It writes nothing if `failure` has already failed.
    DeltaSaver(const Side& base, const Side& now, Failure& failure) : base_(base), now_(now), failure_(failure) {
        if (base.capacity != now.capacity)
            failure.fail(Error::mismatch, "the base has a capacity of ", std::uint64_t{base.capacity},
                         ", and the other world of ", std::uint64_t{now.capacity});
        base_checksum_ = checksum_of<hashing>(base, &failure);
    }

    /// The changes are found only once, and the header is written after them.
    Result save(std::span<std::byte> bytes) {
        if (bytes.size() <= delta_header_size + trailer_size) measure();
        else put_changes(bytes.subspan(delta_header_size));
        if (size_ > bytes.size() && !failure_.failed()) {
            failure_.fail(Error::short_buffer, "the delta takes ", std::uint64_t{size_}, " bytes, and the buffer has ",
                          std::uint64_t{bytes.size()});
            return failure_.conclude(size_);
        }
        if (failure_.failed()) return failure_.conclude(0);
        Writer header(bytes, no_drain);
        put_header(header);
        Hash hash;
        hash.add(bytes.data(), size_ - trailer_size);
        write_little_endian(&bytes[size_ - trailer_size], hash.value());
        return failure_.conclude(size_);
    }

    Result save(std::span<std::byte> buffer, Drain drain) {
        measure();
        if (failure_.failed()) return failure_.conclude(0);
        Writer out(buffer, drain);
        put_header(out);
        ChangeWriter<needs>(out, base_, now_, failure_).put_all();
        out.fixed(out.checksum(), trailer_size);
        if (!out.finish()) failure_.fail(Error::transfer, "the sink refused a part of the delta");
        return failure_.conclude(failure_.failed() ? 0 : size_);
    }

private:
    void measure() {
        std::byte buffer[128];
        put_changes(buffer);
    }

    /// Also sets `size_`. A buffer that is too short is reused from its start, so that the size is still found.
    void put_changes(std::span<std::byte> buffer) {
        if (failure_.failed()) return;
        std::uint64_t size = delta_header_size + trailer_size;
        auto count = [&size](std::span<const std::byte> part) { size += part.size(); };
        Writer out(buffer, Drain::to(count), Unsealed{});
        ChangeWriter<needs>(out, base_, now_, failure_).put_all();
        out.finish();
        if (size > largest_delta) failure_.fail(Error::past_limit, "the delta would take 4 GiB or more");
        size_ = static_cast<std::size_t>(size);
    }

    void put_header(Writer& out) const {
        out.bytes(delta_magic, sizeof delta_magic);
        out.byte(delta_format);
        out.fixed(size_, 4);
        out.fixed(layout_hash<needs>(now_), 4);
        out.fixed(base_checksum_, 8);
    }

    const Side& base_;
    const Side& now_;
    Failure& failure_;
    std::uint64_t base_checksum_ = 0;
    std::size_t size_ = 0;
};

/// A delta in memory, or from a source. A source may return different bytes each time, so every reading of one verifies
/// the seal.
class DeltaInput {
public:
    explicit DeltaInput(Failure& failure) noexcept : failure_(failure) {}

    bool open(std::span<const std::byte> bytes) {
        if (!read_header(bytes)) return false;
        if (size > bytes.size())
            return failure_.fail(Error::truncated, "the delta is truncated: it has ", std::uint64_t{bytes.size()},
                                 " of its ", std::uint64_t{size}, " bytes");
        bytes_ = bytes.first(size - trailer_size);
        std::memcpy(seal_, &bytes[size - trailer_size], trailer_size);
        Reader in = reader();
        return match_seal(in);
    }

    bool open(BufferedSource input) {
        input_ = input;
        const auto fetch = [&](std::size_t offset, std::span<std::byte> bytes) {
            return input.source(offset, bytes) || source_failed(offset, failure_, "delta");
        };
        const auto header = input.buffer.first(delta_header_size);
        if (!fetch(0, header) || !read_header(header) || !fetch(size - trailer_size, seal_)) return false;
        Reader in = reader();
        return match_seal(in);
    }

    /// Reads the changes once, from their start.
    template <Needs needs>
    bool read(const Side& world, const WorldEditor& editor, Stage stage, const CheckRoom* room = nullptr) {
        Reader in = reader();
        return in.bytes(nullptr, delta_header_size) &&
               ChangeReader<needs, true>(in, world, editor, stage, room).read() &&
               (input_.buffer.empty() || match_seal(in));
    }

    std::size_t size = 0;
    std::uint32_t layout = 0;
    std::uint64_t base_checksum = 0;

private:
    /// `bytes` may be shorter than a header.
    SLOOP_COLD bool read_header(std::span<const std::byte> bytes) {
        for (std::size_t i = 0; i < sizeof delta_magic && i < bytes.size(); ++i)
            if (bytes[i] != static_cast<std::byte>(delta_magic[i]))
                return failure_.fail(Error::foreign, "this is not a sloop delta");
        if (bytes.size() < delta_header_size)
            return failure_.fail(Error::truncated, "the delta is truncated within its header");
        const auto format = static_cast<std::uint64_t>(bytes[4]);
        if (format > delta_format)
            return failure_.fail(Error::newer_format, "the delta has the newer format ", format,
                                 ", and this sloop reads up to ", std::uint64_t{delta_format});
        size = read_little_endian<std::uint32_t>(&bytes[5]);
        layout = read_little_endian<std::uint32_t>(&bytes[9]);
        base_checksum = read_little_endian<std::uint64_t>(&bytes[13]);
        return (format != 0 && size >= delta_header_size + trailer_size) ||
               failure_.fail(Error::corrupt, "the delta is corrupt: its header is impossible");
    }

    [[nodiscard]] Reader reader() const noexcept {
        Reader in = input_.buffer.empty() ? Reader(bytes_, failure_)
                                          : Reader(input_.source, size - trailer_size, input_.buffer, failure_);
        in.subject = "delta";
        return in;
    }

    bool match_seal(Reader& in) const {
        std::uint64_t computed = 0;
        return in.finish(computed) &&
               (computed == read_little_endian<std::uint64_t>(seal_) || in.corrupt("its checksum is wrong"));
    }

    Failure& failure_;
    std::span<const std::byte> bytes_;
    BufferedSource input_{};
    std::byte seal_[trailer_size]{};
};

/// `output` is a span, or a buffer and a drain. `mask` is `AllKinds` or a set.
template <class Base, class Now, class Mask, class... Output>
Result save_delta_of(const Base& base, const Now& now, const Mask& mask, Output... output) {
    Side before = side_of<Use::save>(base);
    Side after = side_of<Use::save>(now);
    Failure failure;
    check_mask(after.kinds, mask, failure);
    const Selected<Base, Mask> base_kinds(before, mask);
    const Selected<Now, Mask> now_kinds(after, mask);
    return DeltaSaver<delta_needs<Now>, needs_of<Base>>(before, after, failure).save(output...);
}

template <class State>
bool check_delta(State& state, DeltaInput& delta, const Side& world, const WorldEditor& editor, Failure& failure) {
    constexpr Needs needs = delta_needs<State>;
    if (delta.layout != layout_hash<needs>(world))
        return failure.fail(Error::mismatch, "the delta was made for another layout, mask or capacity");
    if (delta.base_checksum != checksum_of<needs_of<State>>(world, &failure) || failure.failed())
        return failure.fail(Error::mismatch,
                            "the delta was made from another base than this world, or has been "
                            "applied already");
    const Locked locked{state.lock, Lock::teardown};
    Tally tallies[State::Schema::count];
    CheckRoom room{tallies};
    if constexpr (needs.links) {
        const Scratch first(state.passes);
        const Scratch second(state.calls);
        room.first = LentSet::of(first.get());
        room.second = LentSet::of(second.get());
        return delta.read<needs>(world, editor, Stage::check, &room);
    } else {
        return delta.read<needs>(world, editor, Stage::check, &room);
    }
}

template <class World, class Input, class Mask>
Result load_delta_into(World& world, Input input, const Mask& mask) {
    using State = StateOf<World>;
    State& state = state_of(world);
    Replacement<State>::require_idle(state);
    Editor<State> typed(state, selected_ranks<State>(mask));
    Side side = side_of<Use::load>(state);
    WorldEditor editor = typed.erased();
    Failure failure;
    if (!check_mask(side.kinds, mask, failure)) return failure.conclude(0);
    const Selected<State, Mask> kinds(side, mask);
    const SelectedBuilders<State, Mask> builders(editor, side.kinds, mask);

    DeltaInput delta(failure);
    const auto read = [&](Stage stage) { return delta.read<delta_needs<State>>(side, editor, stage); };
    const bool loaded = delta.open(input) && check_delta(state, delta, side, editor, failure) &&
                        reporting_replacement(world, [&] { return change_in_stages(state, read); });
    return failure.conclude(loaded ? delta.size : 0);
}

}  // namespace sloop::detail
