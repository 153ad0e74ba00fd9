// The command line.
#pragma once

#include <charconv>
#include <span>
#include <string_view>
#include <vector>

#include "files.hpp"
#include "parameters.hpp"

namespace epidemic {

/// Only `parameters` affects the simulation's result, and `memory`, which sets the capacity.
struct Options {
    Parameters parameters;
    std::uint64_t memory = 0;
    std::uint64_t steps = 500;
    std::uint64_t threads = 1;
    std::uint64_t checkpoint_every = 0;
    std::string csv = "epidemic.csv", plot = "epidemic.svg", checkpoint, resume;
};

/// The shortest text that reads back as the same number.
template <class Number>
std::string text_of(Number number) {
    char text[32];
    if constexpr (std::is_integral_v<Number>) return {text, std::to_chars(text, std::end(text), number).ptr};
    else return {text, std::to_chars(text, std::end(text), number, std::chars_format::general).ptr};
}

template <class Number>
bool parse(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
}

template <class Number>
void set_number(const std::string& flag, const std::string& text, Number& number, std::type_identity_t<Number> least,
                std::type_identity_t<Number> most) {
    if (!parse(text, number) || !(least <= number && number <= most))
        fail(flag + " takes a " + (std::is_integral_v<Number> ? "whole " : "") + "number from " + text_of(least) +
             " to " + text_of(most) + ", not '" + text + "'");
}

inline std::uint64_t bytes_in(const std::string& text) {
    const std::size_t letter = text.empty() ? std::string::npos : std::string_view("KkMmGgTt").find(text.back());
    const bool has_unit = letter != std::string::npos;
    double count = 0;
    const bool parsed = parse(text.substr(0, text.size() - has_unit), count);
    const double bytes = count * static_cast<double>(has_unit ? std::uint64_t{1024} << letter / 2 * 10 : 1);
    if (!parsed || !(1 <= bytes && bytes < 0x1p63))
        fail("--memory takes a size such as 800K, 256M or 1.5G, not '" + text + "'");
    return static_cast<std::uint64_t>(bytes);
}

[[noreturn]] inline void show_help() {
    std::puts(R"(usage: epidemic [--FLAG VALUE]...

Simulates agents who move over a grid, infect those in their cell, recover, die and are born.
Births in a full world are refused and counted. The last line printed is a checksum of the final
state, which is the same for any number of threads and however often the run was resumed.

The run:
  --steps N             stop at step N, counted from the start also on a resume (500)
  --threads N           how many threads to use (1)
  --memory SIZE         in place of --agents, as many as fit in SIZE, such as 256M or 2G
  --csv FILE            the curves, a row for each step (epidemic.csv)
  --plot FILE           the curves as an SVG picture (epidemic.svg)
  --checkpoint FILE     save there as the run goes, at its end, and on SIGINT or SIGTERM
  --checkpoint-every N  steps between saves (100, or 1% of the steps so far if that is more)
  --resume FILE         go on from a checkpoint, with its model and by default its --steps
  --help                show this

The model:)");
    const Parameters defaults;
    each_parameter(defaults, [](const char* flag, auto value, auto, auto, const char* help) {
        const std::string usage = std::string(flag) + (std::is_integral_v<decltype(value)> ? " N" : " X");
        std::printf("  %-21s %s (%s)\n", usage.c_str(), help, text_of(value).c_str());
    });
    std::exit(0);
}

/// Applies flags of the form `--flag value` or `--flag=value` to `options`. If a flag is repeated, the last one wins.
inline Options with_flags(Options options, std::span<const std::string> words) {
    bool has_agents = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::size_t equals = words[i].find('=');
        const std::string flag = words[i].substr(0, equals);
        const auto value = [&] {
            std::string text;
            if (equals != std::string::npos) text = words[i].substr(equals + 1);
            else if (i + 1 < words.size() && !words[i + 1].starts_with("--")) text = words[++i];
            if (text.empty()) fail(flag + " needs a value");
            return text;
        };
        bool is_parameter = false;
        each_parameter(options.parameters,
                       [&]<class Number>(const char* name, Number& number, auto least, auto most, const char*) {
                           if (flag != name) return;
                           set_number(flag, value(), number, static_cast<Number>(least), static_cast<Number>(most));
                           is_parameter = true;
                       });
        if (is_parameter) has_agents |= flag == "--agents";
        else if (flag == "--help" || flag == "-h") show_help();
        else if (flag == "--memory") options.memory = bytes_in(value());
        else if (flag == "--steps") set_number(flag, value(), options.steps, 0, 1'000'000'000'000);
        else if (flag == "--threads") set_number(flag, value(), options.threads, 1, 256);
        else if (flag == "--checkpoint-every") set_number(flag, value(), options.checkpoint_every, 1, 1'000'000'000);
        else if (flag == "--csv") options.csv = value();
        else if (flag == "--plot") options.plot = value();
        else if (flag == "--checkpoint") options.checkpoint = value();
        else if (flag == "--resume") options.resume = value();
        else fail("unknown flag '" + flag + "'; see --help");
    }
    if (has_agents && options.memory != 0) fail("give --agents or --memory, not both");
    if (options.checkpoint_every != 0 && options.checkpoint.empty()) fail("--checkpoint-every needs --checkpoint");
    return options;
}

/// One `--flag=value` for each parameter.
inline std::vector<std::string> flags_of(const Parameters& parameters) {
    std::vector<std::string> flags;
    each_parameter(parameters,
                   [&](const char* flag, auto value, auto...) { flags.push_back(flag + ("=" + text_of(value))); });
    return flags;
}

}  // namespace epidemic
