// Applies the changes that writing.hpp wrote. The same code reads them three times:
//
//     check     changes nothing, and refuses whatever would leave the world invalid
//     remove    ends the entities and the values that go or are replaced, and puts the slots in their new state
//     add       builds and edits the values, for which there is now room, and makes the links
#pragma once

#include "../snapshot/loading.hpp"
#include "editor.hpp"
#include "writing.hpp"

namespace sloop::detail {

enum class Stage : std::uint8_t { check, remove, add };

/// What the check stage counts for each kind.
struct Tally {
    /// How many more cells the kind will take.
    std::ptrdiff_t growth = 0;
    /// For the first state of a OneOf: the slots of the present block that will have some state.
    BlockMask in_state = 0;
};

/// The memory that the check works in.
struct CheckRoom {
    Tally* tallies;
    /// Only a layout with links has these.
    LentSet first{};
    LentSet second{};
};

/// Reads the changes to the Parent and Link kinds.
class LinkReader {
public:
    LinkReader(Reader& in, const Side& world) noexcept : in_(in), world_(world) {}

    /// `room.first` has the slots that become alive or dead.
    bool check(const CheckRoom& room) {
        const auto will_live = [&](Slot slot) {
            return ((world_.block(slot / block_size).alive >> slot % block_size & 1) != 0) != room.first.has(slot);
        };
        const std::size_t start = in_.position();
        const bool alive = each_kind([&] {
            return each_link([&](Slot child, Slot parent, Slot) {
                return parent == none || (will_live(child) && will_live(parent)) ||
                       in_.corrupt("a link names a dead entity");
            });
        });
        if (!alive) return false;
        in_.go_to(start);
        return each_kind([&] { return check_tree(room.first, room.second); });
    }

    /// All the old links go first, since the new ones could close a cycle with them.
    bool apply(const WorldEditor& editor) {
        return each_kind([&] {
            const std::size_t start = in_.position();
            if (!each_link([&](Slot child, Slot, Slot) { editor.take(*kind_, child); })) return false;
            in_.go_to(start);
            return each_link([&](Slot child, Slot parent, Slot previous) {
                return parent == none || editor.editing->link(editor.editor, kind_->rank, child, parent, previous) ||
                       in_.corrupt("the links do not form a tree");
            });
        });
    }

private:
    /// Parents come first, as in a snapshot. Each new link marks its parent, and the ancestors reached through
    /// unchanged links, in `named`. A child that is already marked would have two parents or close a cycle.
    bool check_tree(const LentSet& cut, const LentSet& named) {
        cut.clear(cut.set);
        named.clear(named.set);
        const std::size_t start = in_.position();
        if (!each_link([&](Slot child, Slot, Slot) { cut.insert(child); })) return false;
        if (kind_->call.tree->is_graph) return true;
        in_.go_to(start);
        return each_link([&](Slot child, Slot above, Slot) {
            if (above == none) return true;
            for (; above != none && !named.has(above);
                 above = cut.has(above) ? none : world_.node(*kind_, above).parent)
                named.insert(above);
            if (named.has(child)) return in_.corrupt("the links do not form a tree");
            named.insert(child);
            return true;
        });
    }

    template <class F>
    bool each_kind(F f) {
        std::size_t next = 0;
        for (std::uint64_t step = 0; in_.varint(step);) {
            if (step == 0) return true;
            if (step > world_.kinds.count - next) return in_.corrupt("it changes a kind that is not there");
            next += static_cast<std::size_t>(step);
            kind_ = &world_.kinds.first[next - 1];
            if (kind_->holding != Holding::link) return in_.corrupt("it links by a kind that is no link");
            if (!f()) return in_.failure.in_field(kind_->name);
        }
        return false;
    }

    template <class F>
    bool each_link(F f) {
        return visit_links(Callback<Slot, Slot, Slot>::to(f));
    }

    bool visit_links(Callback<Slot, Slot, Slot> visitor) {
        for (Slot child = 0, parent = 0; read_slot(child);) {
            if (child == none) return true;
            Slot previous = none;
            if (!read_slot(parent) || (parent != none && !kind_->call.tree->is_graph && !read_slot(previous)) ||
                !visitor(child, parent, previous))
                return false;
        }
        return false;
    }

    bool read_slot(Slot& slot) {
        std::uint64_t number = 0;
        if (!in_.varint(number)) return false;
        slot = static_cast<Slot>(number) - 1;
        return number <= world_.capacity || in_.corrupt("a link names a slot that is not there");
    }

    Reader& in_;
    const Side& world_;
    const KindRow* kind_ = nullptr;
};

/// One reading of the changes. With `checks` false it has no code for the check stage, and must read only deltas that
/// this program wrote.
template <Needs needs, bool checks>
class ChangeReader {
public:
    /// `world` and `editor` have the same kinds. Only the check needs `room`.
    ChangeReader(Reader& in, const Side& world, const WorldEditor& editor, Stage stage,
                 const CheckRoom* room = nullptr) noexcept
        : in_(in), world_(world), editor_(editor), room_(room), stage_(stage) {}

    SLOOP_NOINLINE bool read() {
        if (!read_kinds(true)) return false;
        const std::size_t blocks = groups_of(block_size, world_.capacity);
        std::uint64_t heading = 0;
        for (std::size_t next = 0;; next = block_ + 1) {
            if (!in_.varint(heading)) return false;
            if (heading == 0) break;
            if ((heading >> 2) - 1 >= blocks - next) return in_.corrupt("it changes a block that is not there");
            block_ = next + static_cast<std::size_t>(heading >> 2) - 1;
            if (!read_slots((heading & 2) != 0, (heading & 1) != 0) || !read_kinds(false)) return false;
        }
        if (stage_ == Stage::remove) return true;
        return read_links() && (in_.left() == 0 || in_.corrupt("there are bytes after the last change")) &&
               (!checking() || check_room());
    }

private:
    [[nodiscard]] bool checking() const noexcept { return checks && stage_ == Stage::check; }

    bool read_links() {
        if constexpr (needs.links) {
            LinkReader links(in_, world_);
            return checking() ? links.check(*room_) : links.apply(editor_);
        } else {
            std::uint8_t end = 0;
            return in_.byte(end) && (end == 0 || in_.corrupt("it links by a kind that is no link"));
        }
    }

    SLOOP_NOINLINE bool read_slots(bool moves, bool changes) {
        const BlockState before = world_.block(block_);
        SavedBlock block;
        block.alive = before.alive;
        if (stage_ != Stage::add && (moves || changes)) world_.calls->read_block(world_.state, block_, block);
        block.key = before.key;
        if (moves && !read_lane(block)) return false;
        BlockMask changed = 0;
        if (changes && !read_subset(in_, slots_in(block_, world_.capacity), changed)) return false;
        if (!each_member(changed, [&](std::size_t i) { return read_slot(block, i); })) return false;
        if (needs.lanes && world_.lanes != 0 && block.alive != 0 && block.key == 0)
            return in_.corrupt("a block is in no lane");

        alive_ = block.alive;
        survivors_ = checking() ? alive_ & ~changed : alive_;
        if (checking() && needs.links) room_->first.insert(block_, before.alive ^ alive_);
        if (stage_ == Stage::remove && (moves || changes)) {
            each_member(before.alive & changed, [&](std::size_t i) {
                return editor_.editing->strip(editor_.editor, block_ * block_size + i), true;
            });
            editor_.editing->replace_block(editor_.editor, block_, block);
        }
        return true;
    }

    bool read_lane(SavedBlock& block) {
        std::uint8_t lane = 0;
        std::uint64_t key = 0;
        if (needs.lanes && !(in_.byte(lane) && in_.fixed(key, sizeof block.key))) return false;
        block.lane = lane;
        block.key = static_cast<BundleKey>(key);
        return (lane < world_.lanes && key != 0) || in_.corrupt("a block is in no lane");
    }

    bool read_slot(SavedBlock& block, std::size_t i) {
        std::uint64_t change = 0;
        if (!in_.varint(change)) return false;
        if (stage_ == Stage::add) return true;
        if (change == (block.alive >> i & 1)) return in_.corrupt("a slot's change is none");
        const std::uint64_t generation = block.generations[i] + static_cast<std::uint64_t>(unzigzag(change >> 1));
        if (generation >> world_.more->handle->count != 0 || (generation == 0 && (change & 1) != 0))
            return in_.corrupt("a generation is out of range");
        block.generations[i] = static_cast<std::uint32_t>(generation);
        block.alive = (block.alive & ~(BlockMask{1} << i)) | (change & 1) << i;
        return true;
    }

    /// The check stage also tallies the kinds that the delta skips, because destroyed entities free their cells.
    bool read_kinds(bool singletons) {
        last_given_ = 0;
        for (std::size_t next = 0;; ++next) {
            std::uint64_t heading = 0;
            if (!in_.varint(heading)) return false;
            const std::size_t left = world_.kinds.count - next;
            if (heading != 0 && heading >> change_bits >= left)
                return in_.corrupt("it changes a kind that is not there");
            const std::size_t end = next + (heading != 0 ? static_cast<std::size_t>(heading >> change_bits) : left);
            for (; checking() && !singletons && next < end; ++next)
                if (!tally(world_.kinds.first[next], 0, 0)) return in_.failure.in_field(world_.kinds.first[next].name);
            if (heading == 0) return true;

            const KindRow& kind = world_.kinds.first[next = end];
            if ((kind.holding == Holding::shared) != singletons || kind.holding == Holding::link)
                return in_.corrupt("a kind is out of its place");
            if (!read_kind(kind, static_cast<unsigned>(heading))) return checks && in_.failure.in_field(kind.name);
        }
    }

    bool read_kind(const KindRow& kind, unsigned changes) {
        const bool shared = kind.holding == Holding::shared;
        const BlockMask held = shared ? 1 : world_.owners(kind, block_) & survivors_;
        BlockMask lost = 0;
        if ((changes & change_lost) != 0 && !read_subset(in_, shared ? 0 : alive_, lost)) return false;
        if ((changes & change_given) != 0 && !read_subset(in_, alive_, last_given_)) return false;
        const BlockMask given = (changes & (change_given | change_given_again)) != 0 ? last_given_ : 0;

        if (checking() && !shared && !tally(kind, lost, given)) return false;
        if (stage_ == Stage::remove && !shared)
            each_member(held & (lost | given), [&](std::size_t i) { return editor_.take(kind, slot_at(i)), true; });
        if ((changes & change_edited) != 0 && !read_edits(kind, held & ~(lost | given))) return false;
        if (stage_ == Stage::add && !shared && (held & given) != 0) return in_.corrupt("it changed as it was read");
        if (!each_member(given, [&](std::size_t i) { return read_component(kind, slot_at(i)); })) return false;
        if (stage_ == Stage::add && !shared) editor_.tell(kind, block_, given, Event::added);
        return true;
    }

    bool read_edits(const KindRow& kind, BlockMask kept) {
        BlockMask edited = 0;
        if (!read_subset(in_, world_.is_editable(kind) ? kept : 0, edited)) return false;
        const BlockValues values(world_, kind, block_, edited);
        const Edits action = stage_ == Stage::add ? Edits::make : checking() ? Edits::check : Edits::skip;
        if (!EditReader<needs>(in_, values, action).read(*kind.type, 0, edited)) return false;
        if (stage_ == Stage::add && kind.holding != Holding::shared) editor_.tell(kind, block_, edited, Event::written);
        return true;
    }

    bool read_component(const KindRow& kind, Slot slot) {
        if (kind.type == nullptr) {
            if (stage_ == Stage::add) editor_.add_tag(kind, slot);
            return true;
        }
        std::size_t count = 1;
        if (needs.lists && kind.holding == Holding::list &&
            !(in_.length(count) && (count > 0 || in_.corrupt("a list is empty"))))
            return false;
        if (checking()) room_->tallies[kind.rank].growth += static_cast<std::ptrdiff_t>(count);
        for (; count > 0; --count)
            if (!read_value(kind, slot)) return false;
        return true;
    }

    bool read_value(const KindRow& kind, Slot slot) {
        const KindBuilder& builder = editor_.builder_of(kind);
        Decoder<needs> decoder(in_);
        auto fill = [&](void* to) { return decoder.read(*kind.type, to); };
        if (stage_ == Stage::add) {
            if (builder.room != nullptr && builder.room(world_.state, false) == 0) return refuse_room(kind);
            if (builder.build == Build::shared) builder.call.reset(editor_.state);
            return editor_.add_value(kind, slot, in_.failure, Fill::to(fill));
        }
        const std::size_t start = in_.position();
        if (!fill(nullptr)) return false;
        // The only way to learn whether such a container keeps all its elements is to fill a temporary one.
        if (!needs.calls || !checking() || !decoder.met_may_drop || builder.lend == nullptr) return true;
        in_.go_to(start);
        return builder.lend(Fill::to(fill));
    }

    /// Counts the cells that the present block frees, and checks that no entity gets two states of a OneOf.
    bool tally(const KindRow& kind, BlockMask lost, BlockMask given) {
        const bool limited = editor_.builder_of(kind).room != nullptr;
        if (!limited && kind.machine == 0) return true;
        const BlockMask before = world_.owners(kind, block_);
        const BlockMask kept = before & survivors_ & ~(lost | given);
        if (limited)
            return each_member(before & ~kept, [&](std::size_t i) {
                const bool is_list = kind.holding == Holding::list;
                const std::size_t cells = is_list ? kind.call.each(world_.state, slot_at(i), nullptr) : 1;
                room_->tallies[kind.rank].growth -= static_cast<std::ptrdiff_t>(cells);
                return true;
            });
        BlockMask& in_state = room_->tallies[kind.machine - 1].in_state;
        if (kind.machine == kind.rank + 1) in_state = 0;
        if ((in_state & (kept | given)) != 0)
            return in_.failure.fail(Error::mismatch, "an entity has this state and another of its OneOf");
        in_state |= kept | given;
        return true;
    }

    bool check_room() {
        for (const KindRow& kind : world_.kinds) {
            const auto room = editor_.builder_of(kind).room;
            const std::ptrdiff_t growth = room_->tallies[kind.rank].growth;
            if (room != nullptr && growth > 0 && static_cast<std::size_t>(growth) > room(world_.state, false))
                return refuse_room(kind) || in_.failure.in_field(kind.name);
        }
        return true;
    }

    bool refuse_room(const KindRow& kind) {
        return checks && in_.failure.fail(Error::no_room, "the delta brings more than this kind's limit of ",
                                          std::uint64_t{editor_.builder_of(kind).room(world_.state, true)});
    }

    [[nodiscard]] Slot slot_at(std::size_t position) const noexcept { return block_ * block_size + position; }

    Reader& in_;
    const Side& world_;
    const WorldEditor& editor_;
    const CheckRoom* room_;
    Stage stage_;
    // The block that is being read. The singletons count as the kinds of a lone entity in slot 0.
    std::size_t block_ = 0;
    BlockMask alive_ = 1;
    /// The slots whose components stay unless the delta says otherwise.
    BlockMask survivors_ = 1;
    BlockMask last_given_ = 0;
};

/// Runs `read(stage)` for the two stages that change the world. If one fails or throws, the world is left empty.
template <class State, class Read>
bool change_in_stages(State& state, Read read) {
    OnFailure empty{[&state] { const Rebuilder<State> emptied(state); }};
    const Locked locked{state.lock, Lock::teardown};
    state.passes.note_change();
    if (!read(Stage::remove) || !read(Stage::add)) return false;
    empty.dismiss();
    return true;
}

}  // namespace sloop::detail
