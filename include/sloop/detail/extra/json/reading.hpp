// The two things to do with a document: add it to a world, or replace the world with it.
// Needs: nlohmann_json
#pragma once

#include "contents.hpp"

namespace sloop::detail::json {

inline bool check_room(std::uint64_t wanted, std::uint64_t room, Failure& failure) noexcept {
    return wanted <= room ||
           failure.fail(Error::no_room, "the text has ", wanted, " entities to spawn, and there is room for ", room);
}

template <class State>
bool check_locked(State& state, Contents<State>& contents) {
    const Locked locked{state.lock, Lock::teardown};
    return contents.check();
}

/// Gives a slot to each entity that has none, and lists those slots.
template <class State>
std::vector<Reservation> reserve_slots(const State& state, Builder<State>& builder, Contents<State>& contents) {
    std::vector<Reservation> reserved;
    reserved.reserve(contents.items.size());
    for (std::size_t index = 0; index < contents.items.size(); ++index) {
        if (contents.ids.handles[index].generation != 0) continue;
        const auto entity =
            state.table.handle(reserved.emplace_back(builder.reserve(contents.items[index].kinds)).slot);
        contents.ids.handles[index] = {entity.index(), entity.generation()};
    }
    return reserved;
}

template <class World>
bool spawn_document(World& world, const Document& document, const Outline& outline, Dropped dropped) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    const std::size_t room = may_spawn<OnRefusal::give_up>(state) ? state.table.room() : 0;
    if (!check_room(outline.entities->size, room, document.failure)) return false;
    Contents<State> contents(document, outline, outline.is_save ? Reading::save_as_level : Reading::level, dropped);
    if (!check_locked(state, contents) || !contents.fits(state, false)) return false;
    {
        Builder<State> builder(state);
        const std::vector<Reservation> reserved = reserve_slots(state, builder, contents);
        OnFailure undo{[&] {
            for (const Reservation each : reserved) builder.abandon(each);
        }};
        if (!contents.build(state, builder)) return false;
        undo.dismiss();
        for (const Reservation each : reserved) builder.complete(each.slot);
    }
    report_built(world);
    return true;
}

/// Gives the entities whose ids are handles those handles, and marks them in `alive`, a word for each block.
template <class State>
bool claim_handles(const Document& document, const Outline& outline, Contents<State>& contents,
                   std::vector<BlockMask>& alive) {
    for (std::size_t index = 0; index < contents.items.size(); ++index) {
        const Node* const id = contents.items[index].id;
        Numbers handle;
        if (!outline.is_save || id == nullptr || !parse_handle(document.text(*id), handle)) continue;
        if (handle.generation == 0 || handle.index >= outline.generations.size() ||
            outline.generations[handle.index] != handle.generation)
            return document.fail(*id, Error::corrupt, "the handle ", quoted(document.text(*id)).c_str(),
                                 " is not in \"generations\"; give a new entity a name, or no id");
        contents.ids.handles[index] = handle;
        alive[handle.index / block_size] |= BlockMask{1} << handle.index % block_size;
    }
    return true;
}

/// Whether the entities without a handle fit beside the slots that are alive or retired.
template <class State>
bool check_free_slots(const State& state, const Outline& outline, const std::vector<BlockMask>& alive,
                      std::size_t entities, Failure& failure) {
    std::size_t room = state.table.capacity();
    for (Slot slot = 0; slot < outline.generations.size(); ++slot) {
        const bool is_alive = (alive[slot / block_size] >> slot % block_size & 1) != 0;
        if (is_alive) --entities;
        if (is_alive || state.table.is_spent(outline.generations[slot])) --room;
    }
    return check_room(entities, room, failure);
}

template <class State>
bool replace_with_document(State& state, const Document& document, const Outline& outline, Dropped dropped) {
    Failure& failure = document.failure;
    if (!outline.fits<typename State::Entity>(state.table.capacity(), failure) ||
        !check_room(outline.entities->size, state.table.capacity(), failure))
        return false;
    Contents<State> contents(document, outline, outline.is_save ? Reading::save : Reading::level, dropped);
    std::vector<BlockMask> alive(groups_of(block_size, outline.generations.size()));
    if (!check_locked(state, contents) || !claim_handles(document, outline, contents, alive) ||
        !check_free_slots(state, outline, alive, contents.items.size(), failure) || !contents.fits(state, true))
        return false;

    Rebuilder<State> builder(state);
    SavedLanes lanes;
    for (const BundleKey key : outline.lanes) lanes.add(key);
    for (std::size_t block = 0; block < alive.size(); ++block) {
        SavedBlock saved = outline.block(block);
        saved.alive = alive[block];
        builder.restore_block(block, saved, lanes, block < outline.blocks.size() ? outline.blocks[block] : 0);
    }
    const std::vector<Reservation> reserved = reserve_slots(state, builder, contents);
    if (!contents.build(state, builder)) return false;
    builder.finish();
    for (const Reservation each : reserved) notify_all_added(state, each.slot);
    return true;
}

/// Parses the text and calls `use(document, outline)`.
template <class Use>
Result with_document(std::string_view text, Use use) {
    Failure failure;
    Document document(text, failure);
    Outline outline;
    const bool used = document.parse() && outline.read(document) && use(document, outline);
    return failure.conclude(used ? text.size() : 0);
}

}  // namespace sloop::detail::json
