// The curves as an SVG picture, whose size does not grow with the number of steps.
#pragma once

#include <algorithm>
#include <cinttypes>
#include <initializer_list>

#include "curves.hpp"
#include "parameters.hpp"

namespace epidemic {

class Plot {
public:
    Plot(Curves& curves, std::uint64_t last_step) : last_step_(last_step) {
        const auto pixel = [&](const Census& row) { return std::min(row.step, last_step) * width / (last_step + 1); };
        curves.each_row([&](const Census& row) {
            if (count_ == 0 || pixel(row) > pixel(strips_[count_ - 1].high)) strips_[count_++] = {row, row};
            Strip& strip = strips_[count_ - 1];
            for (const auto [name, count] : census_columns) {
                strip.low.*count = std::min(strip.low.*count, row.*count);
                strip.high.*count = std::max(strip.high.*count, row.*count);
            }
        });
    }

    void write(const std::string& path, const Parameters& p) const {
        const File file = create(path);
        std::FILE* const out = file.get();
        std::fputs(
            "<svg xmlns='http://www.w3.org/2000/svg' width='920' height='680' viewBox='0 0 920 680' "
            "font-family='sans-serif' font-size='13' fill='#333'>\n"
            "<rect width='920' height='680' fill='white'/>\n",
            out);
        std::fprintf(
            out, "<text x='%d' y='32' font-size='18'>An epidemic with room for %s agents, seed %" PRIu64 "</text>\n",
            left, grouped(p.agents).c_str(), p.seed);
        panel(out, "Agents", 84, 300,
              {{"alive", &Census::alive, "#666666"},
               {"susceptible", &Census::susceptible, "#0072b2"},
               {"infected", &Census::infected, "#d55e00"},
               {"recovered", &Census::recovered, "#009e73"}});
        panel(out, "Totals since the start", 456, 170,
              {{"births", &Census::births, "#56b4e9"},
               {"refused births", &Census::refused_births, "#e69f00"},
               {"disease deaths", &Census::disease_deaths, "#000000"},
               {"other deaths", &Census::other_deaths, "#cc79a7"}});
        std::fprintf(out, "<text x='%d' y='668' text-anchor='middle'>step</text>\n</svg>\n", left + width / 2);
        if (!flush(out)) cannot("write", path);
    }

private:
    static constexpr int left = 104, width = 660;

    /// The extremes of the steps that share a pixel, so that a short peak shows in a long run.
    struct Strip {
        Census low, high;
    };

    struct Curve {
        const char* label;
        Count count;
        const char* colour;
    };

    void panel(std::FILE* out, const char* title, int top, int height, std::initializer_list<Curve> curves) const {
        std::uint64_t most = 1;
        for (const Curve& curve : curves)
            for (std::size_t i = 0; i < count_; ++i) most = std::max(most, strips_[i].high.*curve.count);
        const std::uint64_t interval = tick_interval(most);
        most = (most + interval - 1) / interval * interval;
        const int bottom = top + height;
        const auto x = [&](std::uint64_t step) { return left + width * ratio(step, last_step_); };
        const auto y = [&](std::uint64_t value) { return bottom - height * ratio(value, most); };

        std::fprintf(out, "<text x='%d' y='%d' font-weight='bold'>%s</text>\n", left, top - 14, title);
        for (std::uint64_t value = 0; value <= most; value += interval)
            std::fprintf(out, "<path d='M%d %.1fh%d' stroke='%s'/><text x='%d' y='%.1f' text-anchor='end'>%s</text>\n",
                         left, y(value), width, value == 0 ? "#888" : "#e4e4e4", left - 8, y(value) + 4,
                         grouped(value).c_str());
        for (std::uint64_t step = 0; step <= last_step_; step += tick_interval(last_step_))
            std::fprintf(out,
                         "<path d='M%.1f %dv5' stroke='#888'/><text x='%.1f' y='%d' text-anchor='middle'>%s</text>\n",
                         x(step), bottom, x(step), bottom + 20, grouped(step).c_str());

        int legend = top + 8;
        for (const auto [label, count, colour] : curves) {
            // The polygon runs right along the maxima and back along the minima. With one step per strip, it is a line.
            std::fprintf(out, "<polygon fill='%s' stroke='%s' stroke-width='2' stroke-linejoin='round' points='",
                         colour, colour);
            for (std::size_t i = 0; i < 2 * count_; ++i) {
                const Strip& strip = strips_[i < count_ ? i : 2 * count_ - 1 - i];
                std::fprintf(out, "%.1f,%.1f ", x(strip.low.step), y((i < count_ ? strip.high : strip.low).*count));
            }
            std::fprintf(out, "'/>\n<path d='M%d %dh18' stroke='%s' stroke-width='3'/><text x='%d' y='%d'>%s</text>\n",
                         left + width + 16, legend, colour, left + width + 40, legend + 4, label);
            legend += 22;
        }
    }

    /// 1, 2 or 5 times a power of ten, for six intervals at most.
    static std::uint64_t tick_interval(std::uint64_t range) {
        for (std::uint64_t power = 1;; power *= 10)
            for (const std::uint64_t interval : {power, 2 * power, 5 * power})
                if (range <= 6 * interval) return interval;
    }

    static double ratio(std::uint64_t part, std::uint64_t whole) {
        return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    }

    static std::string grouped(std::uint64_t number) {
        std::string text = std::to_string(number);
        for (std::size_t end = text.size(); end > 3;) text.insert(end -= 3, 1, ',');
        return text;
    }

    std::uint64_t last_step_;
    Strip strips_[width]{};
    std::size_t count_ = 0;
};

}  // namespace epidemic
