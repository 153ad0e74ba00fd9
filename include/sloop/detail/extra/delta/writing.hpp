// The changes from one world to another, as bytes: the singletons, then block by block, then the links.
// docs/formats.md specifies them.
#pragma once

#include "../snapshot/encoding.hpp"
#include "edits.hpp"

namespace sloop::detail {

// Flags for what happens to one kind in one block. They are the low bits of its heading, below the number of kinds that
// were skipped.

/// Some slots lose the kind.
inline constexpr unsigned change_lost = 1;
/// Some get a whole value, in place of any that they have.
inline constexpr unsigned change_given = 2;
/// The same, for the slots that were last given a kind in this block.
inline constexpr unsigned change_given_again = 4;
/// Some have numbers changed.
inline constexpr unsigned change_edited = 8;
inline constexpr unsigned change_bits = 4;

/// The number that opens a block or a kind. It is written only once something in there turns out to have changed.
class Heading {
public:
    explicit Heading(Writer& out) noexcept : out_(out) {}

    void propose(std::uint64_t number) noexcept { waiting_ = number; }

    void confirm() {
        if (waiting_ != 0) out_.varint(std::exchange(waiting_, 0));
    }

    /// Writes the closing 0 if the heading was written, and returns whether it was.
    bool close() {
        if (std::exchange(waiting_, 0) != 0) return false;
        out_.byte(0);
        return true;
    }

private:
    Writer& out_;
    std::uint64_t waiting_ = 0;
};

/// Writes the changes to the Parent and Link kinds.
class LinkWriter {
public:
    LinkWriter(Writer& out, const Side& base, const Side& now) noexcept
        : out_(out), base_(base), now_(now), heading_(out) {}

    void put_all() {
        std::size_t next = 0;
        for (std::size_t position = 0; position < now_.kinds.count; ++position) {
            kind_ = &now_.kinds.first[position];
            if (kind_->holding != Holding::link) continue;
            heading_.propose(position + 1 - next);
            put_kind();
            if (heading_.close()) next = position + 1;
        }
        out_.byte(0);
    }

private:
    void put_kind() {
        const bool is_graph = kind_->call.tree->is_graph;
        for (std::size_t block = 0; (block = base_.next_block(block)) != none; ++block) {
            const BlockMask lost = base_.owners(*kind_, block) & ~now_.owners(*kind_, block);
            each_member(lost, [&](std::size_t i) { return put_link(block * block_size + i, none), true; });
        }
        now_.each_link(*kind_, [&, done = none](Slot child, Slot parent) mutable {
            if (is_graph) {
                if (!was_linked(base_.node(*kind_, child), now_.generation(child), parent) || !survives(parent))
                    put_link(child, parent);
            } else if (std::exchange(done, parent) != parent && now_.node(*kind_, parent).first_child == child) {
                put_children(parent, child);
            }
        });
    }

    /// Walks the old and the new children together. A child that keeps its order among the old siblings needs no link.
    void put_children(Slot parent, Slot child) {
        Slot old = survives(parent) ? base_.node(*kind_, parent).first_child : none;
        for (Slot previous = none; child != none;) {
            const LinkNode after = now_.node(*kind_, child);
            const LinkNode before = base_.node(*kind_, child);
            const bool may_stay = was_linked(before, after.generation, parent);
            while (may_stay && old != none && old != child) old = base_.node(*kind_, old).next_sibling;
            if (may_stay && old == child) {
                old = before.next_sibling;
            } else {
                put_link(child, parent);
                put_slot(previous);
            }
            previous = std::exchange(child, after.next_sibling);
        }
    }

    static bool was_linked(const LinkNode& before, std::uint32_t generation, Slot parent) noexcept {
        return before.generation == generation && before.parent == parent;
    }

    /// For a slot that is alive now.
    [[nodiscard]] bool survives(Slot slot) const {
        return base_.generation(slot) == now_.generation(slot) &&
               (base_.block(slot / block_size).alive >> slot % block_size & 1) != 0;
    }

    void put_link(Slot child, Slot parent) {
        heading_.confirm();
        put_slot(child);
        put_slot(parent);
    }

    void put_slot(Slot slot) { out_.varint(slot + 1); }

    Writer& out_;
    const Side& base_;
    const Side& now_;
    Heading heading_;
    const KindRow* kind_ = nullptr;
};

/// Both sides have the same kinds and the same capacity.
template <Needs needs>
class ChangeWriter {
public:
    ChangeWriter(Writer& out, const Side& base, const Side& now, Failure& failure) noexcept
        : out_(out), base_(base), now_(now), failure_(failure), heading_(out) {}

    SLOOP_NOINLINE void put_all() {
        put_kinds(true);
        heading_.close();
        const std::size_t used = base_.used > now_.used ? base_.used : now_.used;
        for (std::size_t next = 0; block_ * block_size < used; ++block_) {
            put_slots(block_ + 1 - next);
            if (alive_ != 0) put_kinds(false);
            if (heading_.close()) next = block_ + 1;
        }
        out_.byte(0);
        if constexpr (needs.links) LinkWriter(out_, base_, now_).put_all();
        else out_.byte(0);
    }

private:
    SLOOP_NOINLINE void put_slots(std::size_t step) {
        const BlockState before = base_.block(block_);
        const BlockState after = now_.block(block_);
        const Slot first = block_ * block_size;
        const auto growth = [&](std::size_t i) {
            return std::int64_t{now_.generation(first + i)} - base_.generation(first + i);
        };
        const BlockMask all = slots_in(block_, now_.capacity);
        const bool moves = needs.lanes && after.alive != 0 && (before.lane != after.lane || before.key != after.key);
        const BlockMask changed = (before.alive ^ after.alive) | renewed(all);
        alive_ = after.alive;
        survivors_ = alive_ & ~changed;

        heading_.propose(step << 2 | (moves ? 2 : 0) | (changed != 0 ? 1 : 0));
        if (moves) {
            heading_.confirm();
            out_.byte(static_cast<std::uint8_t>(after.lane));
            out_.fixed(after.key, sizeof after.key);
        }
        if (changed == 0) return;
        heading_.confirm();
        put_subset(out_, changed, all);
        each_member(changed,
                    [&](std::size_t i) { return out_.varint(zigzag(growth(i)) << 1 | (alive_ >> i & 1)), true; });
    }

    /// The slots of the block whose generations differ. With `small_code` it compares them one by one, to save stack.
    [[nodiscard]] BlockMask renewed(BlockMask all) const {
        const Slot first = block_ * block_size;
        if constexpr (small_code) {
            return members_where(
                all, [&](std::size_t i) { return now_.generation(first + i) != base_.generation(first + i); });
        } else {
            SavedBlock before;
            SavedBlock after;
            base_.calls->read_block(base_.state, block_, before);
            now_.calls->read_block(now_.state, block_, after);
            if (std::memcmp(before.generations, after.generations, sizeof after.generations) == 0) return 0;
            return members_where(all, [&](std::size_t i) { return before.generations[i] != after.generations[i]; });
        }
    }

    /// Writes the changed kinds of the present block, or else the singletons, which count as the kinds of a lone entity
    /// in slot 0.
    void put_kinds(bool singletons) {
        BlockMask last_given = 0;
        std::size_t next = 0;
        for (std::size_t position = 0; position < now_.kinds.count; ++position) {
            const KindRow& kind = now_.kinds.first[position];
            if ((kind.holding == Holding::shared) != singletons || kind.holding == Holding::link) continue;
            const BlockMask held = singletons ? 1 : base_.owners(kind, block_) & survivors_;
            const BlockMask owners = singletons ? 1 : now_.owners(kind, block_);
            if ((held | owners) != 0 && put_kind(position, position - next, held, owners, last_given))
                next = position + 1;
        }
    }

    /// Returns false, and writes nothing, if the kind has not changed.
    bool put_kind(std::size_t position, std::size_t passed, BlockMask held, BlockMask owners, BlockMask& last_given) {
        const KindRow& before = base_.kinds.first[position];
        const KindRow& kind = now_.kinds.first[position];
        const BlockMask both = held & owners;
        const auto pairs = [&] { return ValuePairs{{base_, before, block_, both}, {now_, kind, block_, both}}; };
        BlockMask given = owners & ~held;
        BlockMask edited = 0;
        if (both != 0 && needs.lists && kind.reach == Reach::visit) {
            given |= members_where(both, [&](std::size_t i) {
                return !same_visited<needs>(base_, before, now_, kind, block_ * block_size + i);
            });
        } else if (both != 0 && kind.type != nullptr) {
            const ValuePairs values = pairs();
            if (needs.calls && !kind.type->plain) given |= differing<needs>(values, *kind.type, 0, both, Among::others);
            const BlockMask changed = differing<needs>(values, *kind.type, 0, both & ~given, Among::numbers);
            (now_.is_editable(kind) ? edited : given) |= changed;
        }
        const BlockMask lost = held & ~owners;
        if ((lost | given | edited) == 0) return false;

        heading_.confirm();
        const unsigned giving = given == 0 ? 0 : given == last_given ? change_given_again : change_given;
        out_.varint(passed << change_bits | (lost != 0 ? change_lost : 0) | giving | (edited != 0 ? change_edited : 0));
        if (lost != 0) put_subset(out_, lost, alive_);
        if (giving == change_given) put_subset(out_, last_given = given, alive_);
        if (edited != 0) {
            put_subset(out_, edited, both & ~given);
            put_edits<needs>(out_, pairs(), *kind.type, 0, edited);
        }
        if (given != 0 && kind.type != nullptr) put_values(kind, given);
        return true;
    }

    void put_values(const KindRow& kind, BlockMask members) {
        Encoder<needs> encoder(out_, failure_);
        const bool failed_before = failure_.failed();
        each_member(members, [&](std::size_t i) {
            const Slot slot = block_ * block_size + i;
            if (!needs.lists) return encoder.put(*kind.type, kind.call.reach(now_.state, slot));
            if (kind.holding == Holding::list) out_.varint(kind.call.each(now_.state, slot, nullptr));
            now_.each_value(kind, slot, [&](void* value) { return encoder.put(*kind.type, value); });
            return true;
        });
        if (needs.calls && failure_.failed() && !failed_before) failure_.in_field(kind.name);
    }

    Writer& out_;
    const Side& base_;
    const Side& now_;
    Failure& failure_;
    Heading heading_;
    std::size_t block_ = 0;
    BlockMask alive_ = 1;
    /// The slots of the block that hold the same entity in both worlds.
    BlockMask survivors_ = 1;
};

}  // namespace sloop::detail
