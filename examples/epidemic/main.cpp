// An epidemic among millions of agents, in memory that is set at start-up. model.hpp has the model; this file runs it.
#include <atomic>
#include <chrono>
#include <csignal>
#include <optional>

#include "checkpoint.hpp"
#include "plot.hpp"

namespace epidemic {
namespace {

/// The signal that asked the run to stop, or 0. It is atomic because any thread may run the handler.
std::atomic<int> stop_signal;

void catch_signals() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int caught) { stop_signal = caught; });
    std::signal(SIGXFSZ, SIG_IGN);  // the write then fails, and is reported
}

/// One line that rewrites itself, on a terminal only.
class Progress {
public:
    void show(const Census& now, std::uint64_t steps) {
        if (!on_terminal_ || Clock::now() < next_) return;
        next_ = Clock::now() + std::chrono::milliseconds(200);
        std::fprintf(stderr,
                     "\rstep %" PRIu64 " of %" PRIu64 " (%" PRIu64 "%%): %" PRIu64 " alive, %" PRIu64 " infected\033[K",
                     now.step, steps, 100 * now.step / steps, now.alive, now.infected);
    }

    ~Progress() {
        if (on_terminal_) std::fputs("\r\033[K", stderr);
    }

private:
    using Clock = std::chrono::steady_clock;
    bool on_terminal_ = isatty(STDERR_FILENO) != 0;
    Clock::time_point next_;
};

std::uint64_t agents_that_fit(Parameters p, std::uint64_t memory) {
    std::uint64_t fit = 0;
    for (std::uint64_t too_many = most_agents + 1; too_many - fit > 1;) {
        p.agents = (fit + too_many) / 2;
        (Simulation::bytes_for(p) <= memory ? fit : too_many) = p.agents;
    }
    if (fit == 0) fail("--memory is too small: one agent takes " + text_of(Simulation::bytes_for(p)) + " bytes");
    return fit;
}

void require_same_model(const Options& options, const Parameters& saved) {
    const auto wanted = flags_of(options.parameters), found = flags_of(saved);
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (wanted[i] == found[i]) continue;
        const bool by_memory = options.memory != 0 && wanted[i].starts_with("--agents=");
        fail(wanted[i] + (by_memory ? ", from --memory," : "") + " contradicts " + options.resume + ", which has " +
             found[i]);
    }
}

void require_usable_files(const Options& options) {
    require_writable(options.csv);
    require_writable(options.plot);
    if (same_file(options.csv, options.plot)) fail("--csv and --plot both name " + options.csv);
    // Opening that file again would truncate it, and the summary would then overwrite the first rows.
    for (const std::string& output : {options.csv, options.plot})
        if (same_file(output, "/dev/stdout")) fail(output + " is also the file that standard output goes to");
    std::vector<std::string> checkpoints;
    if (!options.resume.empty()) checkpoints.push_back(options.resume);
    if (!options.checkpoint.empty()) {
        require_replaceable(options.checkpoint);
        checkpoints.insert(checkpoints.end(), {options.checkpoint, partial_name(options.checkpoint)});
    }
    for (const std::string& checkpoint : checkpoints)
        if (same_file(checkpoint, options.csv) || same_file(checkpoint, options.plot))
            fail(checkpoint + " cannot be both a checkpoint and the CSV or the plot");
}

/// Zeroes every page, so that a machine that is short of memory fails at the start and not hours later.
std::unique_ptr<std::byte[]> allocate(std::size_t bytes) {
    const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    std::unique_ptr<std::byte[]> memory(bytes <= installed ? new (std::nothrow) std::byte[bytes]() : nullptr);
    if (!memory) fail("cannot get the " + text_of(bytes >> 20) + " MiB of memory that this run needs");
    return memory;
}

/// Runs to the last step, or to the end of the step in which a signal arrives.
void advance(Simulation& simulation, Curves& curves, const Options& options) {
    const sloop::OpenMpExecutor executor(static_cast<int>(options.threads));
    const Census& now = simulation.census();
    Progress progress;
    for (std::uint64_t saved = now.step;;) {
        const bool over = now.step == options.steps || stop_signal != 0;
        const std::uint64_t every =
            options.checkpoint_every != 0 ? options.checkpoint_every : std::max<std::uint64_t>(100, now.step / 100);
        if (!options.checkpoint.empty() && (over || now.step - saved >= every)) {
            save_checkpoint(options, curves, simulation.world());
            saved = now.step;
        }
        if (over) return;
        progress.show(now, options.steps);
        simulation.step(executor);
        curves.add(now);
    }
}

void report(Simulation& simulation, std::size_t bytes) {
    std::printf("capacity %zu\nbytes %zu\n", simulation.world().capacity(), bytes);
    for (const CensusColumn& column : census_columns)
        std::printf("%s %" PRIu64 "\n", column.name, simulation.census().*column.count);
    std::printf("checksum %016" PRIx64 "\n", sloop::checksum(simulation.world()));
    if (!flush(stdout)) cannot("write", "standard output");
}

void run(const std::vector<std::string>& words) {
    Options options = with_flags({}, words);
    require_usable_files(options);
    Curves curves;
    std::optional<CheckpointReader> checkpoint;
    if (!options.resume.empty()) options = with_flags(checkpoint.emplace(options.resume, curves).options(), words);
    if (options.memory != 0) options.parameters.agents = agents_that_fit(options.parameters, options.memory);
    if (checkpoint) require_same_model(options, checkpoint->options().parameters);

    const std::size_t bytes = Simulation::bytes_for(options.parameters);
    const auto memory = allocate(bytes);
    Simulation simulation(options.parameters, {memory.get(), bytes});
    const Census& now = simulation.census();
    if (checkpoint) {
        checkpoint->load(simulation.world());
        checkpoint.reset();
        if (now.step > options.steps)
            fail("--steps=" + text_of(options.steps) + " counts from the start, and " + options.resume +
                 " is already at step " + text_of(now.step));
    } else {
        simulation.populate();
        curves.add(now);
    }

    // All checks have passed. No output file is touched before this point.
    if (!options.checkpoint.empty() && !same_file(options.checkpoint, options.resume)) set_aside(options.checkpoint);
    catch_signals();
    curves.follow_in(options.csv);
    advance(simulation, curves, options);
    Plot(curves, now.step).write(options.plot, options.parameters);
    report(simulation, bytes);
    if (now.step == options.steps) return;

    std::fprintf(stderr, "epidemic: stopped at step %" PRIu64 "; %s%s\n", now.step,
                 options.checkpoint.empty() ? "not saved, for lack of --checkpoint" : "go on with --resume ",
                 options.checkpoint.c_str());
    std::signal(stop_signal, SIG_DFL);  // a shell breaks its loop only if the child dies by the signal
    std::raise(stop_signal);
}

}  // namespace
}  // namespace epidemic

int main(int count, char** words) {
    epidemic::run({words + 1, words + count});
}
