// What `sloop::budget` gives: rows of bytes, and their text.
#pragma once

#include "../../base/panic.hpp"

namespace sloop::detail {

struct BudgetRow {
    const char* name = "";
    /// "Column", "Pool" and so on. It is empty in a row that is not a kind's.
    const char* storage = "";
    /// The row's whole size: its cells, and any index to them.
    std::size_t bytes = 0;
    std::size_t cells = 0;
    std::size_t bytes_per_cell = 0;
    /// For a Column: a Pool with any limit up to this one would be smaller. Otherwise 0.
    std::size_t pool_limit = 0;
};

/// Writes the cells of a table through `sink(const char*)`.
template <class Sink>
struct TableWriter {
    Sink& sink;

    static constexpr std::size_t length(const char* text) noexcept {
        std::size_t size = 0;
        while (text[size] != '\0') ++size;
        return size;
    }

    constexpr void pad(const char* text, std::size_t width) const {
        for (std::size_t size = length(text); size < width; ++size) sink(" ");
    }

    constexpr void left(const char* text, std::size_t width) const {
        sink(text);
        pad(text, width);
    }

    constexpr void right(const char* text, std::size_t width) const {
        sink(" ");
        pad(text, width);
        sink(text);
    }

    constexpr void right(std::size_t number, std::size_t width) const {
        char digits[21]{};
        char* first = digits + 20;
        do {
            *--first = static_cast<char>('0' + number % 10);
        } while ((number /= 10) != 0);
        right(first, width);
    }
};

/// A row for each kind in the enum's order, then the bookkeeping rows, which are the same for every world.
template <class Schema, std::size_t other_rows>
struct Budget {
    static constexpr std::size_t kinds = Schema::count;

    BudgetRow rows[kinds + other_rows];

    /// Panics if the kind is not in the Layout.
    [[nodiscard]] constexpr BudgetRow of(typename Schema::KindType kind) const {
        const std::size_t rank = Schema::rank_of(kind);
        require(rank != none, Fault::unknown_kind);
        return rows[rank];
    }

    [[nodiscard]] constexpr std::size_t total() const noexcept {
        std::size_t bytes = 0;
        for (const BudgetRow& row : rows) bytes += row.bytes;
        return bytes;
    }

    /// Calls `sink(const char*)` with the pieces of a table, in order. Bookkeeping that takes nothing is left out.
    template <class Sink>
    constexpr void print([[maybe_unused]] Sink&& sink) const {
        constexpr bool fits = std::is_invocable_v<Sink&, const char*>;
        static_assert(fits, "sloop: a budget is printed through a function that takes a const char*");
        if constexpr (fits) write(TableWriter<Sink>{sink});
    }

private:
    template <class Writer>
    constexpr void write(const Writer& out) const {
        constexpr std::size_t wide = 9;
        std::size_t name_width = 0;
        for (const BudgetRow& row : rows)
            if (out.length(row.name) >= name_width) name_width = out.length(row.name) + 1;
        const auto begin_line = [&](const char* name, const char* storage, auto bytes) {
            out.left(name, name_width);
            out.left(storage, wide);
            out.right(bytes, wide);
        };

        begin_line("name", "storage", "bytes");
        out.sink("     cells  per cell  a Pool is smaller\n");
        for (const BudgetRow& row : rows) {
            if (*row.storage == '\0' && row.bytes == 0) continue;
            begin_line(row.name, row.storage, row.bytes);
            if (row.cells != 0) {
                out.right(row.cells, wide);
                out.right(row.bytes_per_cell, wide);
            }
            if (row.pool_limit != 0) {
                out.sink("  up to");
                out.right(row.pool_limit, 0);
            }
            out.sink("\n");
        }
        begin_line("total", "", total());
        out.sink("\n");
    }
};

}  // namespace sloop::detail
