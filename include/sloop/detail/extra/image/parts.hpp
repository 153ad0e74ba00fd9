// Which bytes of a world are in its image: the slot table, the signatures, and the `LastingParts` of each saved kind's
// storage. Locks, passes, unfinished calls and observers belong to the running program, and are left out.
#pragma once

#include "../rebuild/kinds.hpp"
#include "../reflect/type_names.hpp"
#include "padding.hpp"
#include "stream.hpp"

namespace sloop::detail {

template <class T>
concept ListsParts = requires {
    typename T::LastingParts;
};

template <class T>
inline constexpr bool is_vacancies = false;

template <std::size_t size, unsigned levels>
inline constexpr bool is_vacancies<Vacancies<size, levels>> = true;

template <class T, std::size_t count>
inline constexpr CellShape cell_shape{sizeof(T), count, padding_of<std::remove_cv_t<T>>()};

template <class Owner, class Member>
Member member_type(Member Owner::*);

template <class T, std::size_t count>
constexpr std::size_t size_in_image(std::type_identity<Cells<T, count>>) noexcept {
    return sizeof(T) * count;
}

template <class Part>
constexpr std::size_t size_in_image(std::type_identity<Part>) noexcept {
    if constexpr (ListsParts<Part>) {
        const auto sum = []<auto... members>(PartList<members...>) {
            return (size_in_image(std::type_identity<decltype(member_type(members))>{}) + ... + 0);
        };
        return sum(typename Part::LastingParts{});
    } else {
        return std::is_empty_v<Part> ? 0 : sizeof(Part);
    }
}

template <class T, std::size_t count>
struct WithTail : T {
    char tail[count];
};

/// The padding at the end of T that the compiler may give to other objects when T is a base class.
template <class T, std::size_t... index>
constexpr std::size_t reusable_tail(std::index_sequence<index...>) noexcept {
    return (std::size_t{sizeof(WithTail<T, index + 1>) == sizeof(T)} + ...);
}

/// Passes a world's parts to a stream. Plain parts that are adjacent in memory are merged into one call. The optimiser
/// does the merging at compile time, and leaves only the calls.
class PartWalk {
public:
    SLOOP_ALWAYS_INLINE explicit PartWalk(ImageStream& stream) noexcept : stream_(stream) {}

    /// `owners` is the kind's row of the signatures.
    template <class Storage>
    SLOOP_ALWAYS_INLINE void storage(Storage& whole, const void* owners) {
        bits_ = owners;
        pooled_ = nullptr;
        part(whole);
    }

    /// A user's storage. Its tail padding may hold the next storage, so that is skipped.
    template <class Storage>
    SLOOP_ALWAYS_INLINE void custom(Storage& whole) {
        constexpr std::size_t tail = reusable_tail<Storage>(std::make_index_sequence<alignof(Storage)>{});
#if SLOOP_POISONS
        __asan_unpoison_memory_region(__builtin_addressof(whole), sizeof(Storage) - tail);
#endif
        plain(whole, sizeof(Storage) - tail);
        if constexpr (tail != 0) {
            flush();
            stream_.pass_value(nullptr, tail, nullptr);
        }
    }

    template <class T>
    SLOOP_ALWAYS_INLINE void value(const T& shared) {
        flush();
        stream_.pass_value(const_cast<T*>(__builtin_addressof(shared)), sizeof(T), cell_shape<T, 1>.padding);
    }

    template <class T, std::size_t count>
    SLOOP_ALWAYS_INLINE void part(Cells<T, count>& cells) {
        flush();
        void* const first = const_cast<std::remove_cv_t<T>*>(__builtin_addressof(cells[0]));
        if (pooled_ != nullptr) stream_.pool(first, cell_shape<T, count>, bits_, *pooled_);
        else stream_.column(first, cell_shape<T, count>, bits_);
    }

    template <class Part>
    SLOOP_ALWAYS_INLINE void part(Part& whole) {
        if constexpr (ListsParts<Part>) {
            members(whole, typename Part::LastingParts{});
        } else if constexpr (!std::is_empty_v<Part>) {
            plain(whole);
            if constexpr (is_vacancies<Part>) {
                bits_ = whole.returned().words();
                pooled_ = &whole.untouched();
            }
        }
    }

    template <class Part>
    SLOOP_ALWAYS_INLINE void plain(Part& whole, std::size_t size = sizeof(Part)) {
        auto* const bytes = reinterpret_cast<std::byte*>(__builtin_addressof(whole));
        if (size_ != 0 && bytes != first_ + size_) flush();
        if (size_ == 0) first_ = bytes;
        size_ += size;
    }

    SLOOP_ALWAYS_INLINE void flush() {
        if (size_ != 0) stream_.plain(first_, size_);
        size_ = 0;
    }

private:
    template <class Part, auto... member>
    SLOOP_ALWAYS_INLINE void members(Part& whole, PartList<member...>) {
        (part(whole.*member), ...);
    }

    ImageStream& stream_;
    std::byte* first_ = nullptr;
    std::size_t size_ = 0;
    /// These two tell which of the storage's cells hold a value. During a load, what they point at is valid only after
    /// the next `flush`.
    const void* bits_ = nullptr;
    const std::size_t* pooled_ = nullptr;
};

/// Tells each part that has a `note_overwritten` hook, so that it can end the loops that are under way in it.
template <class Part>
void note_overwritten([[maybe_unused]] Part& whole) noexcept {
    if constexpr (requires { whole.note_overwritten(); }) {
        whole.note_overwritten();
    } else if constexpr (ListsParts<Part>) {
        const auto tell = [&]<auto... member>(PartList<member...>) {
            (note_overwritten(whole.*member), ...);
        };
        tell(typename Part::LastingParts{});
    }
}

template <class State, class Entry>
using CheckedStorage = typename Entry::Checked::template Storage<typename State::Shape>;

/// Whether the storage is one of sloop's. A user's is copied whole, because it may derive from one of sloop's and add
/// members that `LastingParts` does not list.
template <class State, class Entry>
concept BuiltIn = std::is_same_v<StorageOf<State, Entry>, CheckedStorage<State, Entry>>;

/// Under AddressSanitizer, `Cells` has a destructor only to unpoison itself. That must not rule out a storage.
template <class Storage>
inline constexpr bool copies_whole = std::is_trivially_copyable_v<Storage> ||
                                     (SLOOP_POISONS != 0 && std::is_trivially_copy_assignable_v<Storage>);

template <class State, class Entry>
constexpr bool check_in_image() noexcept {
    using Storage = typename State::template Storage<Entry>;
    constexpr bool plain = std::is_trivially_copyable_v<typename Storage::Value>;
    static_assert(holds_for<TheKind<Entry::kind>, plain>,
                  "sloop: an image holds only trivially copyable components; use save, or make this kind Transient");
    constexpr bool known = !plain || Entry::shared || BuiltIn<State, Entry> || copies_whole<Storage>;
    static_assert(holds_for<TheKind<Entry::kind>, known>,
                  "sloop: an image holds a storage of your own only if that is trivially copyable");
    return plain && known;
}

template <class State, class Entries = typename State::template EntriesIn<saved_kinds<State> - State::Schema::tags>>
struct Image;

template <class State, class... Entries>
struct Image<State, List<Entries...>> {
    static constexpr bool check() noexcept {
        constexpr bool fixed = State::fixed_capacity != dynamic;
        static_assert(fixed, "sloop: an image is of a fixed world; use save for a dynamic one");
        if constexpr (fixed) return (check_in_image<State, Entries>() && ...);
        else return false;
    }

    static constexpr std::size_t size() noexcept {
        return 2 * sizeof(std::uint32_t) + size_in_image(std::type_identity<decltype(State::table)>{}) +
               size_in_image(std::type_identity<decltype(State::signatures)>{}) + (size_of<Entries>() + ... + 0);
    }

    /// A hash of everything that decides what the bytes mean, as far as the compiler can tell.
    static constexpr std::uint32_t fingerprint() noexcept {
        std::uint32_t hash = 0;
        const auto add_number = [&](std::size_t number) {
            for (std::size_t i = 0; i < sizeof number; ++i, number >>= 8)
                hash = hash_byte(hash, static_cast<std::uint8_t>(number));
        };
        const auto add_text = [&](Spelling spelling) {
            add_number(spelling.size);
            for (std::size_t i = 0; i < spelling.size; ++i)
                hash = hash_byte(hash, static_cast<std::uint8_t>(spelling.text[i]));
        };
        const auto add_kind = [&]<class Entry>(Entry) {
            add_text(spelling_of<Entry::kind>());
            add_text(type_spelling<Entry>());
            if constexpr (!Entry::is_tag) add_number(sizeof(typename State::template Value<Entry>));
        };
        add_number(size());
        add_number(State::fixed_capacity);
        add_number(State::Entity::index_bits);
        add_number(State::Entity::generation_bits);
        add_number(State::Settings::wraps);
        add_number(std::endian::native == std::endian::big);
        [&]<class... All>(List<All...>) {
            (add_kind(All{}), ...);
        }(typename State::template EntriesIn<State::Schema::all>{});
        // With one bit set and one clear, blank memory (all zeros or all ones) is never taken for an image.
        return (hash | 1) & ~2U;
    }

    /// The signatures come before the storages, since they tell which cells are built.
    static void pass_parts(void* erased, ImageStream& stream) {
        State& state = *static_cast<State*>(erased);
        PartWalk walk(stream);
        walk.part(state.table);
        walk.part(state.signatures);
        (pass_storage<Entries>(state, walk), ...);
        walk.flush();
    }

    static void note_overwritten([[maybe_unused]] State& state) noexcept {
        (detail::note_overwritten(state.template storage<Entries>()), ...);
    }

    /// Runs after `Mode::erase`, to reset the storages whose empty state is not all zeros.
    static void reset([[maybe_unused]] State& state) { (reset_storage<Entries>(state), ...); }

private:
    template <class Entry>
    static constexpr std::size_t size_of() noexcept {
        using Storage = typename State::template Storage<Entry>;
        if constexpr (Entry::shared) return sizeof(typename Storage::Value);
        else if constexpr (BuiltIn<State, Entry>) return size_in_image(std::type_identity<Storage>{});
        else return sizeof(Storage);
    }

    template <class Entry>
    SLOOP_ALWAYS_INLINE static void pass_storage(State& state, PartWalk& walk) {
        auto& storage = state.template storage<Entry>();
        if constexpr (Entry::shared) walk.value(storage.reach(0));
        else if constexpr (BuiltIn<State, Entry>)
            walk.storage(storage, state.signatures.row(State::template rank<Entry>));
        else walk.custom(storage);
    }

    template <class Entry>
    static void reset_storage([[maybe_unused]] State& state) {
        if constexpr (Entry::shared && !Entry::zero_initialised) state.template storage<Entry>().reset();
        else if constexpr (!Entry::zero_initialised) state.template storage<Entry>() = {};
    }
};

}  // namespace sloop::detail
