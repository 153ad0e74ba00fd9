// A Schema on hand-written archetype storage, with no check of any kind. Each bundle has a table, and a table has a
// packed array for each component and a bitmap for each status:
//
//     positions   | p0 | p1 | p2 | ...        An entity is a row, and the last row fills the gap that one leaves.
//     velocities  | v0 | v1 | v2 | ...        So rows move, and a handle is an index into a list of homes.
//     entities    | e0 | e1 | e2 | ...
//     statuses    | a word of each status for rows 0 to 63 | for rows 64 to 127 | ...
//
// It knows every bundle at compile time, so it has none of the look-ups that an archetype library needs.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "schema.hpp"

namespace bench {

template <class Schema>
class OnTables;

template <class... Kinds, class... Bundles, class... Statuses>
class OnTables<Schema<List<Kinds...>, List<Bundles...>, List<Statuses...>>> {
public:
    using Entity = std::uint32_t;

    /// No more than `population` may live at once.
    explicit OnTables(std::size_t population) : homes_(population) {
        for (std::uint32_t entity = 0; entity < population; ++entity) homes_[entity] = entity + 1;
    }

    template <class... T, class... Tags>
    Entity spawn(Bundle<List<T...>, Tags...> bundle, const T&... values) {
        const Entity entity = std::exchange(first_free_, homes_[first_free_]);
        append(bundle, entity, values...);
        return entity;
    }

    void destroy(Entity entity) {
        static constexpr void (*erasers[])(
            OnTables&, std::size_t){[](OnTables& self, std::size_t row) { self.erase(Bundles{}, row); }...};
        const Home home = homes_[entity];
        erasers[table_of(home)](*this, row_of(home));
        homes_[entity] = std::exchange(first_free_, entity);
    }

    /// Moves an entity to a bundle with the same components and other tags. Its statuses are lost.
    template <class... T, class... Tags>
    void move(Entity entity, Bundle<List<T...>, Tags...> from, auto to) {
        const std::size_t row = row_of(homes_[entity]);
        [&](T... values) {
            erase(from, row);
            append(to, entity, values...);
        }(column<T>(table_for(from))[row]...);
    }

    template <class Status>
    void toggle(Entity entity) {
        const std::size_t row = row_of(homes_[entity]);
        words_of(tables_[table_of(homes_[entity])], row)[index_of<Status, Statuses...>] ^= Bits{1} << row % 64;
    }

    template <class T>
    bool has(Entity entity) {
        const Home home = homes_[entity];
        if (!is_among<T, Statuses...>) return (tables_with<T> >> table_of(home) & 1) != 0;
        return (rows_with<T>(words_of(tables_[table_of(home)], row_of(home)), 0) >> row_of(home) % 64 & 1) != 0;
    }

    template <class T>
    const T& get(Entity entity) {
        return column<T>(tables_[table_of(homes_[entity])])[row_of(homes_[entity])];
    }

    template <class... T, class... Needed, class... Excluded>
    [[gnu::flatten]] void each(List<T...>, With<Needed...>, Without<Excluded...>, auto f) {
        constexpr Bits matching = (tables_with<T> & ...) &
                                  ((is_among<Needed, Statuses...> ? all : tables_with<Needed>)&... & all) &
                                  ~(tables_with<Excluded> | ... | Bits{0});
        constexpr bool tests_status =
            (is_among<Needed, Statuses...> || ...) || (is_among<Excluded, Statuses...> || ...);
        for (Bits left = matching; left != 0; left &= left - 1) {
            const Table& table = tables_[std::countr_zero(left)];
            const std::size_t size = table.size;
            if constexpr (tests_status) {
                for (std::size_t first = 0; first < size; first += 64) {
                    const Bits* words = words_of(table, first);
                    const Bits rows = (size - first < 64 ? (Bits{1} << (size - first)) - 1 : all) &
                                      (rows_with<Needed>(words, all) & ... & all) &
                                      ~(rows_with<Excluded>(words, 0) | ... | Bits{0});
                    some_rows(f, rows, column<T>(table) + first...);
                }
            } else {
                all_rows(f, size, column<T>(table)...);
            }
        }
    }

private:
    using Bits = std::uint64_t;
    static constexpr Bits all = ~Bits{0};
    static constexpr std::size_t status_count = sizeof...(Statuses);

    /// Where an entity is: its table in the low five bits, and its row above them. For a free entity, the next free
    /// one.
    using Home = std::uint32_t;
    static_assert(sizeof...(Bundles) <= 32);
    static std::size_t table_of(Home home) { return home % 32; }
    static std::size_t row_of(Home home) { return home / 32; }

    struct alignas(64) CacheLine {
        std::byte bytes[64];
    };

    struct Table {
        std::size_t size = 0;
        std::size_t room = 0;
        Bits* statuses = nullptr;
        Entity* entities = nullptr;
        void* columns[sizeof...(Kinds)]{};
        std::vector<CacheLine> memory;
    };

    template <class Kind, class... T, class... Tags>
    static constexpr bool holds(Bundle<List<T...>, Tags...>) {
        return (std::is_same_v<const Kind, const T> || ...) || (std::is_same_v<Kind, Tags> || ...);
    }

    template <class T>
    static constexpr Bits tables_with = ((Bits{holds<T>(Bundles{})} << index_of<Bundles, Bundles...>) | ...);

    /// A status's word of the bitmap. Any other tag was tested when the tables were chosen, so it gives `settled`.
    template <class Tag>
    static Bits rows_with(const Bits* words, Bits settled) {
        return is_among<Tag, Statuses...> ? words[index_of<Tag, Statuses...>] : settled;
    }

    static Bits* words_of(const Table& table, std::size_t row) { return table.statuses + row / 64 * status_count; }

    template <class T>
    static T* column(const Table& table) {
        return static_cast<T*>(table.columns[index_of<T, Kinds...>]);
    }

    template <class B>
    Table& table_for(B) {
        return tables_[index_of<B, Bundles...>];
    }

    /// Sixteen rows at a time, since GCC at -O2 vectorises only a loop whose count it knows.
    template <class... T>
    static void all_rows(auto& f, std::size_t size, T* __restrict... columns) {
        std::size_t row = 0;
        for (; row + 16 <= size; row += 16)
#pragma GCC unroll 4
            for (std::size_t i = 0; i < 16; ++i) f(columns[row + i]...);
        for (; row < size; ++row) f(columns[row]...);
    }

    template <class... T>
    static void some_rows(auto& f, Bits rows, T* __restrict... columns) {
        for (; rows != 0; rows &= rows - 1) {
            const auto row = static_cast<unsigned>(std::countr_zero(rows));
            f(columns[row]...);
        }
    }

    template <class... T, class... Tags>
    void append(Bundle<List<T...>, Tags...> bundle, Entity entity, const T&... values) {
        Table& table = table_for(bundle);
        if (table.size == table.room) grow(table, {{index_of<T, Kinds...>, sizeof(T)}...});
        const std::size_t row = table.size++;
        ((column<T>(table)[row] = values), ...);
        table.entities[row] = entity;
        homes_[entity] = static_cast<Home>(row * 32 + index_of<decltype(bundle), Bundles...>);
    }

    /// Leaves the bits past the last row clear, so that `append` need not.
    template <class... T, class... Tags>
    void erase(Bundle<List<T...>, Tags...> bundle, std::size_t row) {
        Table& table = table_for(bundle);
        const std::size_t last = --table.size;
        ((column<T>(table)[row] = column<T>(table)[last]), ...);
        const Entity moved = table.entities[row] = table.entities[last];
        homes_[moved] = static_cast<Home>(row * 32 + index_of<decltype(bundle), Bundles...>);
        Bits* const to = words_of(table, row);
        Bits* const from = words_of(table, last);
        for (std::size_t status = 0; status != status_count; ++status) {
            to[status] = (to[status] & ~(Bits{1} << row % 64)) | (from[status] >> last % 64 & 1) << row % 64;
            from[status] &= ~(Bits{1} << last % 64);
        }
    }

    struct Component {
        std::size_t kind, bytes;
    };

    /// The room is never a power of two, so that the arrays do not all start in one set of the cache.
    [[gnu::noinline]] static void grow(Table& table, std::initializer_list<Component> components) {
        const std::size_t room = table.room * 2 + 64;
        std::size_t row_bytes = sizeof(Entity) + status_count;
        for (const Component component : components) row_bytes += component.bytes;
        std::vector<CacheLine> memory(room / 64 * row_bytes);
        CacheLine* next = memory.data();
        const auto rehouse = [&](const void* old, std::size_t bits_a_row) -> void* {
            if (old != nullptr) std::memcpy(next, old, table.room / 8 * bits_a_row);
            return std::exchange(next, next + (room / 8 * bits_a_row + 63) / 64);
        };
        for (const auto [kind, bytes] : components) table.columns[kind] = rehouse(table.columns[kind], 8 * bytes);
        table.entities = static_cast<Entity*>(rehouse(table.entities, 8 * sizeof(Entity)));
        table.statuses = static_cast<Bits*>(rehouse(table.statuses, status_count));
        table.memory = std::move(memory);
        table.room = room;
    }

    Table tables_[sizeof...(Bundles)];
    std::vector<Home> homes_;
    Entity first_free_ = 0;
};

}  // namespace bench
