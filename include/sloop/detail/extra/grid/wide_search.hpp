// A grid's search for any radius, also across edges. It is slower than the one for small boxes.
//
// It hands out one entry at a time, and takes no callback. So it is compiled once for each type of grid, and a
// callback's variables can stay in registers in the quick search beside it.
#pragma once

#include "interval.hpp"

namespace sloop::detail {

/// `List` is a `CellList`.
template <class List>
class WideSearch {
    using Point = typename List::Point;
    using Entry = typename List::Entry;
    using Cell = typename List::Cell;
    static constexpr std::size_t dimensions = std::tuple_size_v<Point>;

public:
    SLOOP_NOINLINE WideSearch(const List& list, Point centre, typename Point::value_type radius) noexcept
        : list_(list), centre_(centre), limit_(List::distance_of(radius)) {
        const std::uint32_t buckets = list.table_.bucket_count();
        std::uint64_t cells = 1;
        for (std::size_t i = 0; i < dimensions && cells <= buckets; ++i) {
            spans_[i] = list.axes_[i].all_cells_around(centre[i], radius);
            cells *= spans_[i].size(buckets);
            boxes_left_ *= spans_[i].count;
        }
        tests_all_ = cells > buckets;
        if (tests_all_) run_.last = static_cast<std::uint32_t>(list.table_.size());
        else start_box();
    }

    /// Null when there are no more.
    SLOOP_NOINLINE const Entry* next() noexcept {
        do {
            while (run_.first < run_.last) {
                const Entry* const entry = list_.table_.begin() + run_.first++;
                if (!(limit_ < list_.distance(centre_, entry->at)) && (tests_all_ || is_in_row(*entry))) return entry;
            }
        } while (!tests_all_ && next_run());
        return nullptr;
    }

private:
    struct Run {
        std::uint32_t first = 0, last = 0;
    };

    /// Edges cut the cells into up to eight boxes, one for each choice of an interval on every axis.
    void start_box() noexcept {
        for (std::size_t i = 0, rest = --boxes_left_; i < dimensions; rest /= spans_[i++].count) {
            box_.first[i] = spans_[i].parts[rest % spans_[i].count].first;
            box_.last[i] = spans_[i].parts[rest % spans_[i].count].last;
        }
        row_ = box_.first;
        start_row();
    }

    void start_row() noexcept {
        const std::uint32_t bucket = list_.table_.bucket_of(row_);
        const auto width = static_cast<std::uint32_t>(box_.last[0] - box_.first[0]) + 1;
        Run* run = &run_;
        list_.table_.each_run(list_.table_.start_of(bucket), bucket, width,
                              [&](std::uint32_t first, std::uint32_t last) {
                                  *std::exchange(run, &rest_of_row_) = {first, last};
                              });
    }

    bool next_run() noexcept {
        if (rest_of_row_.last != 0) run_ = std::exchange(rest_of_row_, {});
        else if (List::next_row(box_, row_)) start_row();
        else if (boxes_left_ != 0) start_box();
        else return false;
        return true;
    }

    /// Two rows may share a bucket, so an entry counts only in the one that it is really in.
    [[nodiscard]] bool is_in_row(const Entry& entry) const noexcept {
        const Cell cell = list_.cell_of(entry.at);
        return box_.first[0] <= cell[0] && cell[0] <= box_.last[0] && cell[1] == row_[1] &&
               cell[dimensions - 1] == row_[dimensions - 1];
    }

    const List& list_;
    Point centre_;
    typename List::Distance limit_;
    Intervals<typename Cell::value_type> spans_[dimensions]{};
    std::size_t boxes_left_ = 1;
    typename List::Box box_{};
    Cell row_{};
    Run run_, rest_of_row_;
    bool tests_all_ = false;  // there are more cells than buckets
};

}  // namespace sloop::detail
