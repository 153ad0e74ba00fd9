// Broadside, a pirate game on sloop: the command line. docs/broadside.md has the rest.
#include <cinttypes>
#include <memory>
#include <string_view>

#include "level.hpp"
#include "play.hpp"

namespace broadside {
namespace {

constexpr char usage[] = "usage: broadside [--level FILE] [--save FILE] [--record FILE | --replay FILE | --check FILE]";

struct Options {
    const char* level = BROADSIDE_LEVEL;
    const char* save = "broadside.save";
    const char* record = nullptr;
    const char* replay = nullptr;
    const char* check = nullptr;
};

bool parse(std::span<char*> words, Options& options) {
    int modes = 0;
    for (; words.size() >= 2; words = words.subspan(2)) {
        const std::string_view name = words[0];
        if (name == "--level") options.level = words[1];
        else if (name == "--save") options.save = words[1];
        else if (name == "--record") options.record = words[1], ++modes;
        else if (name == "--replay") options.replay = words[1], ++modes;
        else if (name == "--check") options.check = words[1], ++modes;
        else return false;
    }
    return words.empty() && modes <= 1;
}

Problem run(const Options& options, Game& game) {
    if (options.replay != nullptr || options.check != nullptr) {
        Replay replay;
        if (const Problem problem = replay.open(options.check != nullptr ? options.check : options.replay))
            return problem;
        if (replay.is_older())
            std::fputs("broadside: an older version made this recording, so its checksum cannot be compared\n", stderr);
        if (options.replay != nullptr) return play(game, options.save, &replay);
        while (replay.advance(game)) {
        }
        return replay.problem();
    }
    if (const Problem problem = load_level(options.level, game.world)) return problem;
    if (options.record != nullptr)
        if (const Problem problem = game.start_recording(options.record)) return problem;
    if (const Problem problem = play(game, options.save, nullptr)) return problem;
    return game.finish_recording();
}

}  // namespace
}  // namespace broadside

int main(int count, char** words) {
    using namespace broadside;
    Options options;
    if (!parse({words + 1, words + count}, options)) {
        std::fprintf(stderr, "%s\n", usage);
        return 2;
    }
    const auto game = std::make_unique<Game>();
    if (const Problem problem = run(options, *game)) {
        std::fprintf(stderr, "broadside: %s\n", problem.line());
        return 1;
    }
    const Voyage& log = game->world.fetch<Kind::voyage>();
    std::printf("score %u, %u sunk, checksum %016" PRIx64 "\n", log.score, log.sunk, game->checksum());
}
