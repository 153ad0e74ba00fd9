// Points sorted into cells, and the searches among them. It knows handles, but no world.
//
// Most searches cover a small box of cells that is clear of the edges. Each of its cells has a bucket of its own, so
// only distances need testing, which a `Sieve` does. All others go to a `WideSearch`, which finds the same entries.
#pragma once

#include "buckets.hpp"
#include "float_axis.hpp"
#include "integer_axis.hpp"
#include "wide_search.hpp"

namespace sloop::detail {

template <class Entity, class T, std::size_t dimensions, std::size_t fixed_capacity>
class CellList {
    using Axis = std::conditional_t<std::is_floating_point_v<T>, FloatAxis<T>, IntegerAxis<T>>;
    using Cell = std::array<typename Axis::Cell, dimensions>;
    using Distance = typename Axis::Distance;

public:
    using Point = std::array<T, dimensions>;

    struct Entry {
        Point at;
        Entity entity;
    };

    using Table = Buckets<Entry, dimensions, fixed_capacity>;

    constexpr CellList(T cell_size, const Point& low, const Point& high) : cell_size_(cell_size) {
        for (std::size_t i = 0; i < dimensions; ++i) {
            axes_[i] = Axis(cell_size, low[i], high[i]);
            wraps_ = wraps_ || axes_[i].wraps();
        }
    }

    constexpr void bind(Arena& arena, std::size_t capacity) noexcept { table_.bind(arena, capacity); }

    /// `each_point(f)` calls `f(entity, point)` for at most `expected` points, and for far fewer only if it `selects`.
    /// They are counted and then placed. Between the two they wait in the upper half of the entries or, if they are
    /// too many, `each_point` runs again.
    template <class EachPoint>
    void build(std::size_t expected, bool selects, EachPoint each_point) {
        table_.reset(expected);
        const std::span<Entry> half = table_.upper_half();
        const std::span<Entry> waiting = half.first(selects || expected <= half.size() ? half.size() : 0);
        std::size_t total = 0;
        std::uint64_t balance = 0;  // back at zero if the same buckets were counted and filled
        each_point([&](Entity entity, Point at) SLOOP_INLINE_LAMBDA {
            if (!admit(at)) return;
            const std::uint32_t bucket = table_.bucket_of(cell_of(at));
            table_.count(bucket);
            balance += weight(bucket);
            if (total < waiting.size()) waiting[total] = {at, entity};
            ++total;
        });
        require(total <= table_.capacity(), Fault::short_buffer);
        table_.make_room();
        const auto place = [&](Entity entity, Point at) SLOOP_INLINE_LAMBDA {
            if (!admit(at)) return;
            const std::uint32_t bucket = table_.bucket_of(cell_of(at));
            require(table_.place(bucket, {at, entity}, total), Fault::unsteady_point);
            balance -= weight(bucket);
        };
        if (total > waiting.size()) each_point(place);
        else
            for (const Entry& entry : waiting.first(total)) place(entry.entity, entry.at);
        require(balance == 0, Fault::unsteady_point);
        table_.finish(total);
    }

    /// Calls `f(entry)` for each entry within `radius` of `centre`.
    template <class F>
    SLOOP_INLINE void each_within(Point centre, T radius, F&& f) const {
        if (!can_find(radius) || !admit(centre)) return;
        if (radius == 0) search_spot(centre, f);
        else search(centre, radius, f);
    }

    /// Calls `f(entry, entry)`. Of two entries, the one in the earlier cell finds the other.
    template <class F>
    void each_pair(T radius, F&& f) const {
        if (!can_find(radius)) return;
        const Entry* const entries = table_.begin();
        const auto pair = [&](std::uint32_t a, std::uint32_t b) SLOOP_INLINE_LAMBDA { f(entries[a], entries[b]); };
        using PairSieve = Sieve<Axis, Entry, true, decltype(pair)>;
        typename PairSieve::Lists lists;
        PairSieve sieve(entries, radius, pair, lists);
        for (std::uint32_t self = 0; self < table_.size(); ++self) {
            const Point at = entries[self].at;
            if (Box box; small_box(at, radius, box)) [[likely]] {
                each_run(box, cell_of(at), self + 1, [&](std::uint32_t first, std::uint32_t last) SLOOP_INLINE_LAMBDA {
                    sieve.test(at, self, first, last);
                });
            } else {
                sieve.flush();
                search_anywhere(at, radius, [this, &f, &entry = entries[self], home = cell_of(at)](const Entry& other) {
                    const Cell there = cell_of(other.at);
                    if (there == home ? &entry < &other : is_before(home, there)) f(entry, other);
                });
            }
        }
        sieve.flush();
    }

    /// Searches ever wider rings, so that a generous radius costs nothing when something is close.
    template <class Accept>
    Entity nearest(Point centre, T radius, Accept& accept) const {
        Entity best;
        if (!can_find(radius) || !admit(centre)) return best;
        Distance least{}, searched{};
        T ring = cell_size_ < radius ? cell_size_ : radius;
        for (std::uint64_t cells = 1;; cells <<= dimensions) {
            search(centre, ring, [&](const Entry& entry) {
                const Distance gap = distance(centre, entry.at);
                if (cells > 1 && !(searched < gap)) return;  // an earlier ring has offered it
                const bool better = !best || gap < least || (!(least < gap) && entry.entity < best);
                if (!better || !accept(Entity{entry.entity})) return;
                best = entry.entity;
                least = gap;
            });
            if (best || !(ring < radius)) return best;
            searched = distance_of(ring);
            ring = ring > radius / 2 || cells > table_.bucket_count() / 16 ? radius : static_cast<T>(ring * 2);
        }
    }

private:
    friend class WideSearch<CellList>;

    struct Box {
        Cell first, last;
    };

    /// Calls `f(axis)` for each axis. At -O2, GCC would not unroll a loop.
    template <class F>
    SLOOP_INLINE static void each_axis(F f) {
        f(0U);
        f(1U);
        if constexpr (dimensions == 3) f(2U);
    }

    /// A hash of a bucket, for the checksum by which `build` notices that a point moved between its two passes.
    SLOOP_INLINE static std::uint64_t weight(std::uint64_t bucket) noexcept {
        const std::uint64_t spread = (bucket + 1) * 0x9e3779b97f4a7c15;
        return spread * (spread >> 32);
    }

    [[nodiscard]] SLOOP_INLINE bool can_find(T radius) const noexcept { return table_.size() != 0 && radius >= T{0}; }

    /// Wraps a point into the grid's edges. Returns false if a coordinate is infinite or NaN.
    SLOOP_INLINE bool admit(Point& at) const noexcept {
        bool finite = true;
        each_axis([&](unsigned i) SLOOP_INLINE_LAMBDA { finite = finite && Axis::is_finite(at[i]); });
        if (wraps_ && finite) each_axis([&](unsigned i) SLOOP_INLINE_LAMBDA { at[i] = axes_[i].folded(at[i]); });
        return finite;
    }

    [[nodiscard]] SLOOP_INLINE Cell cell_of(const Point& at) const noexcept {
        Cell cell;
        if constexpr (has_vectors<T>) {
            const auto cells = Vectors<T>::cells(
                axes_[0], typename Vectors<T>::Floats{at[0], at[1], dimensions == 3 ? at[dimensions - 1] : 0});
            each_axis([&](unsigned i) SLOOP_INLINE_LAMBDA { cell[i] = cells[i]; });
        } else {
            each_axis([&](unsigned i) SLOOP_INLINE_LAMBDA { cell[i] = axes_[i].cell(at[i]); });
        }
        return cell;
    }

    /// By z, then y, then x.
    static bool is_before(const Cell& a, const Cell& b) noexcept {
        std::size_t i = dimensions - 1;
        while (i > 0 && a[i] == b[i]) --i;
        return a[i] < b[i];
    }

    [[nodiscard]] Distance distance(const Point& a, const Point& b) const noexcept {
        return Axis::distance(axes_, a.data(), b.data());
    }

    static Distance distance_of(T radius) noexcept {
        const Axis line[1]{};
        const T zero = 0;
        return Axis::distance(line, &radius, &zero);
    }

    /// The cells within `radius`, as if there were no edges.
    [[nodiscard]] SLOOP_INLINE Box box_around(const Point& centre, T radius) const noexcept {
        if constexpr (has_vectors<T> && dimensions == 2) {
            using Floats = typename Vectors<T>::Floats;
            const T reach = Axis::padded(radius);
            const auto cells = Vectors<T>::cells(
                axes_[0], Floats{centre[0], centre[1], centre[0], centre[1]} + Floats{-reach, -reach, reach, reach});
            return {{cells[0], cells[1]}, {cells[2], cells[3]}};
        } else {
            Box box;
            each_axis([&](unsigned i) SLOOP_INLINE_LAMBDA {
                const auto cells = axes_[i].cells_around(centre[i], radius);
                box.first[i] = cells.first;
                box.last[i] = cells.last;
            });
            return box;
        }
    }

    /// Gives the cells to search, and whether a sieve can search them.
    SLOOP_INLINE bool small_box(const Point& centre, T radius, Box& box) const noexcept {
        box = box_around(centre, radius);
        typename Axis::Cell widest = 0;
        each_axis([&](unsigned i) SLOOP_INLINE_LAMBDA {
            widest = box.last[i] - box.first[i] > widest ? box.last[i] - box.first[i] : widest;
        });
        bool quick = widest < table_.distinct_width() && Axis::is_ordinary(radius);
        if (wraps_)
            each_axis([&](unsigned i)
                          SLOOP_INLINE_LAMBDA { quick = quick && !axes_[i].reaches_edge(centre[i], radius); });
        return quick;
    }

    /// A radius of zero asks who is on a tile, which takes one bucket and no distances.
    template <class F>
    SLOOP_INLINE void search_spot(const Point& spot, F& f) const {
        const std::uint32_t bucket = table_.bucket_of(cell_of(spot));
        for (std::uint32_t i = table_.start_of(bucket), last = table_.start_of(bucket + 1); i < last; ++i) {
            const Entry& entry = table_.begin()[i];
            unsigned differing = 0;
            each_axis([&](unsigned axis) SLOOP_INLINE_LAMBDA { differing |= entry.at[axis] != spot[axis] ? 1U : 0U; });
            if (differing == 0) f(entry);
        }
    }

    template <class F>
    SLOOP_INLINE void search(const Point& centre, T radius, F&& f) const {
        Box box;
        if (!small_box(centre, radius, box)) [[unlikely]]
            return search_anywhere(centre, radius, f);
        const auto found = [&](std::uint32_t index) SLOOP_INLINE_LAMBDA { f(table_.begin()[index]); };
        using PointSieve = Sieve<Axis, Entry, false, decltype(found)>;
        typename PointSieve::Lists lists;
        PointSieve sieve(table_.begin(), radius, found, lists);
        const std::uint32_t start = table_.start_of(table_.bucket_of(box.first));
        if constexpr (has_vectors<T>) {
            // Every run is looked up and fetched before any is tested, so that their cache misses overlap.
            constexpr std::size_t most_rows = dimensions == 2 ? Table::widest : Table::widest * Table::widest;
            std::uint32_t runs[most_rows + 1][2];  // only one row can pass the end of the table
            auto* next = runs;
            each_run(box, box.first, start, [&](std::uint32_t first, std::uint32_t last) SLOOP_INLINE_LAMBDA {
                Vectors<T>::prefetch(table_.begin() + first);
                Vectors<T>::prefetch(table_.begin() + first + sieve_width / 2);
                Vectors<T>::prefetch(table_.begin() + first + sieve_width - 1);
                (*next)[0] = first;
                (*next++)[1] = last;
            });
            for (const auto* run = runs; run != next; ++run) sieve.test(centre, 0, (*run)[0], (*run)[1]);
        } else {
            each_run(box, box.first, start, [&](std::uint32_t first, std::uint32_t last) SLOOP_INLINE_LAMBDA {
                sieve.test(centre, 0, first, last);
            });
        }
        sieve.flush();
    }

    /// Calls `f(first, last)` on runs of entries, from `start`, which is in the bucket of `cell`, to the end of the
    /// box.
    template <class F>
    SLOOP_INLINE void each_run(const Box& box, Cell cell, std::uint32_t start, F f) const {
        for (std::uint32_t bucket = table_.bucket_of(cell);;) {
            table_.each_run(start, bucket, static_cast<std::uint32_t>(box.last[0] - cell[0]) + 1, f);
            if (!next_row(box, cell)) return;
            bucket = table_.bucket_of(cell);
            start = table_.start_of(bucket);
        }
    }

    SLOOP_INLINE static bool next_row(const Box& box, Cell& cell) noexcept {
        cell[0] = box.first[0];
        if (cell[1]++ != box.last[1]) return true;
        cell[1] = box.first[1];
        if constexpr (dimensions == 3) return cell[2]++ != box.last[2];
        else return false;
    }

    template <class F>
    SLOOP_INLINE void search_anywhere(const Point& centre, T radius, F&& f) const {
        WideSearch<CellList> wide(*this, centre, radius);
        while (const Entry* const entry = wide.next()) f(*entry);
    }

    Axis axes_[dimensions];
    T cell_size_;
    bool wraps_ = false;
    Table table_;
};

}  // namespace sloop::detail
