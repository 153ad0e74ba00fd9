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
bool check_locked(State& state, Contents& contents) {
    const Locked locked{state.lock, Lock::teardown};
    return contents.check();
}

/// Gives a slot to each entity that has none, and lists those slots.
template <class State>
Buffer<Reservation> reserve_slots(const State& state, Builder<State>& builder, Contents& contents) {
    Buffer<Reservation> reserved;
    reserved.reserve(contents.items.size());
    for (std::size_t index = 0; index < contents.items.size(); ++index) {
        if (contents.ids.handles[index].generation != 0) continue;
        typename State::Set kinds;
        for (const Contents::Part& part : contents.parts_of(contents.items[index])) kinds.insert(part.kind->rank);
        const auto entity = state.table.handle(reserved.push_back(builder.reserve(kinds)).slot);
        contents.ids.handles[index] = {entity.index(), entity.generation()};
    }
    return reserved;
}

/// Receives each new entity's id and handle. Its `call` is null if the user passed no callback.
using SpawnVisitor = Callback<std::string_view, HandleParts>;

template <class Entity, class F>
struct TellSpawned {
    void operator()(std::string_view id, HandleParts handle) const {
        f(id, make_handle<Entity>(handle.index, handle.generation));
    }

    F& f;
};

template <class World>
bool spawn_document(World& world, const Document& document, const Outline& outline, const Migrations& migrations,
                    SpawnVisitor spawned) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    const std::size_t room = may_spawn<OnRefusal::give_up>(state) ? state.table.room() : 0;
    if (!check_room(outline.entities->size, room, document.failure)) return false;
    const Target target = target_of(state);
    Contents contents(document, outline, outline.is_save ? Reading::save_as_level : Reading::level, target, migrations);
    if (!check_locked(state, contents) || !contents.fits(false)) return false;
    {
        Builder<State> builder(state);
        const Buffer<Reservation> reserved = reserve_slots(state, builder, contents);
        OnFailure undo{[&] {
            for (const Reservation each : reserved) builder.abandon(each);
        }};
        if (!contents.build()) return false;
        undo.dismiss();
        for (const Reservation each : reserved) builder.complete(each.slot);
    }
    report_built(world);
    for (std::size_t index = 0; spawned.call != nullptr && index < contents.items.size(); ++index) {
        const Node* const id = contents.items[index].id;
        spawned(id != nullptr ? document.text(*id) : "", contents.ids.handles[index]);
    }
    return true;
}

/// In a save, an id such as "3:1" is a handle. This gives each such entity its handle, and sets its bit in `alive`,
/// which has a word for each block.
inline bool claim_handles(const Document& document, const Outline& outline, Contents& contents,
                          Buffer<BlockMask>& alive) {
    for (std::size_t index = 0; index < contents.items.size(); ++index) {
        const Node* const id = contents.items[index].id;
        HandleParts handle;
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

/// Whether there are enough free slots for the entities that have no handle yet. Retired slots are not free.
template <class State>
bool check_free_slots(const State& state, const Outline& outline, const Buffer<BlockMask>& alive, std::size_t entities,
                      Failure& failure) {
    std::size_t room = state.table.capacity();
    for (Slot slot = 0; slot < outline.generations.size(); ++slot) {
        const bool is_alive = (alive[slot / block_size] >> slot % block_size & 1) != 0;
        if (is_alive) --entities;
        if (is_alive || state.table.is_spent(outline.generations[slot])) --room;
    }
    return check_room(entities, room, failure);
}

template <class State>
bool replace_with_document(State& state, const Document& document, const Outline& outline,
                           const Migrations& migrations) {
    Failure& failure = document.failure;
    const Target target = target_of(state);
    if (!outline.fits(target.capacity, *target.handle, failure) ||
        !check_room(outline.entities->size, target.capacity, failure))
        return false;
    Contents contents(document, outline, outline.is_save ? Reading::save : Reading::level, target, migrations);
    Buffer<BlockMask> alive(groups_of(block_size, outline.generations.size()));
    if (!check_locked(state, contents) || !claim_handles(document, outline, contents, alive) ||
        !check_free_slots(state, outline, alive, contents.items.size(), failure) || !contents.fits(true))
        return false;

    Rebuilder<State> builder(state);
    builder.reset_singletons();
    SavedLanes lanes;
    for (const BundleKey key : outline.lanes) lanes.add(key);
    for (std::size_t block = 0; block < alive.size(); ++block) {
        SavedBlock saved = outline.block(block);
        saved.alive = alive[block];
        target.restore_block(block, saved, lanes, block < outline.blocks.size() ? outline.blocks[block] : 0);
    }
    const Buffer<Reservation> reserved = reserve_slots(state, builder, contents);
    if (!contents.build()) return false;
    builder.finish();
    for (const Reservation each : reserved) notify_all_added(state, each.slot);
    return true;
}

/// Parses the text and calls `use(document, outline)`.
template <class F>
Result with_document(std::string_view text, F use) {
    Failure failure;
    Document document(text, failure);
    Outline outline;
    const bool used = document.parse() && outline.read(document) && use(document, outline);
    return failure.conclude(used ? text.size() : 0);
}

template <class World>
Result replace_with_text(World& world, std::string_view text, Migrations migrations) {
    auto& state = state_of(world);
    Replacement<StateOf<World>>::require_idle(state);
    return with_document(text, [&](const Document& document, const Outline& outline) {
        return reporting_replacement(world,
                                     [&] { return replace_with_document(state, document, outline, migrations); });
    });
}

template <class World>
Result spawn_text(World& world, std::string_view text, Migrations migrations, SpawnVisitor spawned) {
    state_of(world).require_unlocked();
    return with_document(text, [&](const Document& document, const Outline& outline) {
        return spawn_document(world, document, outline, migrations, spawned);
    });
}

}  // namespace sloop::detail::json
