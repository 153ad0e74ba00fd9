// AnyWorld's calls on one kind, as a table of function pointers. They rely on AnyWorld to have checked the handle, the
// instance and the size.
#pragma once

#include "../../../kind_info.hpp"
#include "../../../multi.hpp"
#include "../../base/callback.hpp"
#include "../../base/zero.hpp"
#include "../../state/lock.hpp"
#include "../rebuild/kinds.hpp"
#include "leaves.hpp"

namespace sloop::detail {

/// The Outcome to return where the world would panic with that fault.
constexpr Outcome outcome_of(Fault fault) noexcept {
    if (fault == no_fault) return Outcome::ok;
    if (fault == Fault::world_full || fault == Fault::storage_full) return Outcome::no_room;
    if (fault == Fault::dead_parent || fault == Fault::cycle) return Outcome::bad_parent;
    if (fault == Fault::out_of_range) return Outcome::out_of_range;
    return fault == Fault::not_copyable ? Outcome::not_copyable : Outcome::busy;
}

/// One value of one entity.
struct Instance {
    void* world;
    sloop::Entity entity;
    std::size_t position;
};

struct KindCalls {
    KindInfo info;
    KindUse (*use)(const void* world) noexcept;
    std::size_t (*instances)(Instance) noexcept;
    /// If `bytes` is null, it adds the default value.
    Outcome (*add)(Instance, const void* bytes, bool append);
    /// If the position is `none`, it removes all the values.
    Outcome (*remove)(Instance);
    void (*get)(Instance, void* bytes);
    Outcome (*set)(Instance, const void* bytes);
    void (*each_field)(Instance, Callback<const Field&>);
    Outcome (*set_field)(Instance, std::string_view path, const FieldValue&);
};

template <class World, class Entry>
class ErasedKind {
    using State = StateOf<World>;
    using Handle = typename State::Entity;
    using Storage = typename State::template Storage<Entry>;
    using Value = ValueOf<State, Entry::kind>;
    using Sort = KindInfo::Sort;

    static constexpr auto kind = Entry::kind;
    static constexpr Holding holding = holding_of<State, Entry>();
    static constexpr Sort sort = Entry::derived               ? Sort::computed
                                 : holding == Holding::tag    ? Sort::tag
                                 : holding == Holding::list   ? Sort::multi
                                 : holding == Holding::shared ? Sort::singleton
                                 : holding == Holding::link   ? Sort::parent
                                                              : Sort::value;
    static constexpr bool plain = std::is_trivially_copyable_v<Value>;
    static constexpr bool holds_own = sort == Sort::value || sort == Sort::multi;

    /// The type that `look` passes on. A link is widened to `sloop::Entity`.
    using Shown = std::conditional_t<sort == Sort::parent, sloop::Entity, Value>;
    static const Type& type() noexcept { return About<Shown, Use::inspect>::type; }

    static World& world_of(Instance at) noexcept { return *static_cast<World*>(at.world); }
    static State& state(Instance at) noexcept { return state_of(world_of(at)); }
    static Handle handle(Instance at) noexcept { return narrow<Handle>(at.entity); }

    static KindUse use(const void* erased) noexcept {
        const auto& world = *static_cast<const World*>(erased);
        if constexpr (Entry::shared) {
            return {0, 1, 1};
        } else if constexpr (check_counted<Storage>()) {
            const std::size_t limit = Storage::cells_at(world.capacity());
            return {world.template count<kind>(), limit - state_of(world).template storage<Entry>().room(), limit};
        } else {
            const std::size_t owners = world.template count<kind>();
            return {owners, owners, world.capacity()};
        }
    }

    static std::size_t instances([[maybe_unused]] Instance at) noexcept {
        if constexpr (Entry::shared) return 1;
        else if (!state(at).template has<Entry>(at.entity.index())) return 0;
        else if constexpr (sort == Sort::multi) return state(at).template storage<Entry>().length(at.entity.index());
        else return 1;
    }

    /// Whether this kind may be added or removed on this entity right now, without a panic or a refusal.
    static bool is_free(Instance at) noexcept {
        return state(at).lock == Lock::open && why_not_change<Entry>(state(at), at.entity.index()) == no_fault;
    }

    template <class Made>
    static bool put(Instance at, Made&& value, [[maybe_unused]] bool append) {
        if constexpr (sort == Sort::multi)
            if (append) return sloop::try_append<kind>(world_of(at), handle(at), std::forward<Made>(value)) != nullptr;
        return static_cast<bool>(world_of(at).template try_add<kind>(handle(at), std::forward<Made>(value)));
    }

    /// `try_add` does not say why it failed, so a storage that validates is asked first.
    template <class Made>
    static Outcome store(Instance at, Made&& value, bool append) {
        if constexpr (Validates<Storage>)
            if (const Fault fault = why_not_store<Entry>(state(at), at.entity.index(), value); fault != no_fault)
                return outcome_of(fault);
        return put(at, std::forward<Made>(value), append) ? Outcome::ok : Outcome::no_room;
    }

    static Outcome link(Instance at, sloop::Entity parent) {
        if (!is_free(at)) return Outcome::busy;
        if constexpr (sort == Sort::parent)
            if (put(at, narrow<Handle>(parent), false)) return Outcome::ok;
        return Outcome::bad_parent;
    }

    template <class T>
    static T from_bytes(const void* bytes) noexcept {
        RawBytes<sizeof(T)> raw;
        std::memcpy(&raw, bytes, sizeof raw);
        return __builtin_bit_cast(T, raw);
    }

    static Outcome add(Instance at, [[maybe_unused]] const void* bytes, [[maybe_unused]] bool append) {
        if constexpr (sort == Sort::computed) return Outcome::read_only;
        else if constexpr (sort == Sort::singleton) return Outcome::wrong_kind;
        else if constexpr (sort == Sort::parent)
            return link(at, bytes != nullptr ? from_bytes<sloop::Entity>(bytes) : sloop::Entity{});
        else if (!is_free(at)) return Outcome::busy;
        else if constexpr (sort == Sort::tag)
            return world_of(at).template try_add<kind>(handle(at)) ? Outcome::ok : Outcome::busy;
        else return bytes != nullptr ? add_bytes(at, bytes, append) : add_default(at, append);
    }

    static Outcome add_bytes([[maybe_unused]] Instance at, [[maybe_unused]] const void* bytes,
                             [[maybe_unused]] bool append) {
        if constexpr (plain && std::is_move_constructible_v<Value>) return store(at, from_bytes<Value>(bytes), append);
        else return Outcome::not_plain;
    }

    static Outcome add_default([[maybe_unused]] Instance at, [[maybe_unused]] bool append) {
        if constexpr (!BuildsEmpty<Value> && !HasMaker<Value>) return Outcome::wrong_kind;
        else if constexpr (std::is_move_constructible_v<Value>) return store(at, blank<Value>(), append);
        else if constexpr (!std::is_default_constructible_v<Value>) return Outcome::wrong_kind;
        else if (instances(at) != 0) return Outcome::wrong_kind;
        else return world_of(at).template try_emplace<kind>(handle(at)) ? Outcome::ok : Outcome::no_room;
    }

    static Outcome remove([[maybe_unused]] Instance at) {
        if constexpr (sort == Sort::computed) {
            return Outcome::read_only;
        } else if constexpr (sort == Sort::singleton) {
            return Outcome::wrong_kind;
        } else {
            if (!is_free(at)) return Outcome::busy;
            if constexpr (sort == Sort::multi)
                if (at.position != none)
                    return world_of(at).template edit<kind>(handle(at)).erase(at.position), Outcome::ok;
            world_of(at).template remove<kind>(handle(at));
            return Outcome::ok;
        }
    }

    /// Calls `f` on the value, read-only.
    template <class F>
    static void look([[maybe_unused]] Instance at, [[maybe_unused]] F f) {
        const World& world = world_of(at);
        if constexpr (sort == Sort::singleton) f(world.template fetch<kind>());
        else if constexpr (sort == Sort::multi) f(world.template fetch<kind>(handle(at))[at.position]);
        else if constexpr (sort == Sort::parent) f(widen(world.template fetch<kind>(handle(at))));
        else if constexpr (sort != Sort::tag) f(world.template fetch<kind>(handle(at)));
    }

    /// Calls `f` on the value, through `edit`.
    template <class F>
    static Outcome change([[maybe_unused]] Instance at, [[maybe_unused]] F f) {
        World& world = world_of(at);
        const Lock lock = state(at).lock;
        if (is_mid_change(lock) || lock == Lock::saving || why_not_write<Entry>(state(at)) != no_fault)
            return Outcome::busy;
        if constexpr (is_index) return replace(at, f);
        else if constexpr (!is_writable) return Outcome::read_only;
        else if constexpr (sort == Sort::singleton) return f(world.template fetch<kind>());
        else if constexpr (sort == Sort::multi) return f(world.template edit<kind>(handle(at))[at.position]);
        else return f(world.template edit<kind>(handle(at)));
    }

    /// The same for an indexed value, which cannot be edited in place: `f` changes a copy, which then replaces it.
    template <class F>
    static Outcome replace(Instance at, F f) {
        if (!is_free(at)) return Outcome::busy;
        Value value = world_of(at).template fetch<kind>(handle(at));
        const Outcome outcome = f(value);
        return outcome != Outcome::ok || put(at, value, false) ? outcome : Outcome::busy;
    }

    static constexpr bool is_index = requires { requires Storage::is_index; };
    static constexpr bool is_writable = (holds_own || sort == Sort::singleton) &&
                                        !std::is_const_v<typename Storage::Value> &&
                                        (sort != Sort::value || std::is_same_v<typename Storage::Reference, Value&>);

    static void get(Instance at, [[maybe_unused]] void* bytes) {
        if constexpr (plain)
            look(at, [&](const auto& value) { std::memmove(bytes, __builtin_addressof(value), sizeof value); });
    }

    static Outcome set(Instance at, const void* bytes) {
        if constexpr (sort == Sort::parent) return add(at, bytes, false);
        else if constexpr (!plain || !std::is_move_assignable_v<Value>) return Outcome::read_only;
        else
            return change(at, [&](auto& value) {
                std::memmove(static_cast<void*>(__builtin_addressof(value)), bytes, sizeof value);
                return Outcome::ok;
            });
    }

    /// The lock keeps the callback from destroying the value while its fields are being visited.
    static void each_field(Instance at, Callback<const Field&> callback) {
        const Locked locked(state(at).lock, lock_for_run(state(at).lock));
        look(at, [&](const auto& value) {
            show_fields(type(), address_of<Shown>(value), is_writable || is_index || sort == Sort::parent, callback);
        });
    }

    /// The write is first checked against the const value, so that a refused one fires no Changed tag.
    static Outcome set_field(Instance at, std::string_view path, const FieldValue& replacement) {
        Outcome outcome = Outcome::unknown_name;
        look(at, [&](const auto& value) {
            outcome = write_field(type(), address_of<Shown>(value), Visit::show, path, replacement);
        });
        if (outcome != Outcome::ok) return outcome;
        if constexpr (sort == Sort::parent) return link(at, *std::get_if<sloop::Entity>(&replacement));
        else
            return change(at, [&](auto& value) {
                return write_field(type(), address_of(value), Visit::edit, path, replacement);
            });
    }

    static constexpr std::size_t size = sort == Sort::tag      ? 0
                                        : sort == Sort::parent ? sizeof(sloop::Entity)
                                                               : sizeof(Value);

public:
    static constexpr KindCalls calls{
        {kind_name<Entry>, static_cast<std::int64_t>(kind), sort, size, plain, Entry::hides},
        use,
        instances,
        add,
        remove,
        get,
        set,
        each_field,
        set_field};
};

}  // namespace sloop::detail
