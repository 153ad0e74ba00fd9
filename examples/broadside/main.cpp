// Broadside, a pirate game on sloop: the command line. docs/broadside.md has the rest.
#include <cinttypes>
#include <memory>
#include <string_view>

#include "level.hpp"
#include "net_player.hpp"
#include "play.hpp"
#include "play_online.hpp"

namespace broadside {
namespace {

constexpr char usage[] =
    "usage: broadside [--level FILE] [--save FILE] [--record FILE | --replay FILE | --check FILE]\n"
    "       broadside [--level FILE] (--host [ADDRESS:]PORT | --join ADDRESS:PORT) [--script FILE] [--headless]\n"
    "       broadside --watch ADDRESS:PORT [--headless]";

struct Options {
    const char* level = BROADSIDE_LEVEL;
    const char* save = "broadside.save";
    const char* record = nullptr;
    const char* replay = nullptr;
    const char* check = nullptr;
    const char* host = nullptr;
    const char* join = nullptr;
    const char* watch = nullptr;
    const char* script = nullptr;
    bool headless = false;

    /// Null in a game for one.
    const char* address() const { return host != nullptr ? host : join != nullptr ? join : watch; }
};

bool parse(std::span<char*> words, Options& options) {
    int modes = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view name = words[i];
        if (name == "--headless") options.headless = true;
        else if (++i == words.size()) return false;
        else if (name == "--level") options.level = words[i];
        else if (name == "--save") options.save = words[i];
        else if (name == "--script") options.script = words[i];
        else if (name == "--record") options.record = words[i], ++modes;
        else if (name == "--replay") options.replay = words[i], ++modes;
        else if (name == "--check") options.check = words[i], ++modes;
        else if (name == "--host") options.host = words[i], ++modes;
        else if (name == "--join") options.join = words[i], ++modes;
        else if (name == "--watch") options.watch = words[i], ++modes;
        else return false;
    }
    if (options.script != nullptr && options.host == nullptr && options.join == nullptr) return false;
    return modes <= 1 && (!options.headless || options.address() != nullptr);
}

int fail(const Problem& problem, int status = 1) {
    std::fprintf(stderr, "broadside: %s\n", problem.line());
    return status;
}

void print_score(const World& world, std::uint64_t checksum) {
    const Voyage& log = world.fetch<Kind::voyage>();
    std::printf("score %u, %u sunk, checksum %016" PRIx64 "\n", log.score, log.sunk, checksum);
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

int run_alone(const Options& options) {
    const auto game = std::make_unique<Game>();
    if (const Problem problem = run(options, *game)) return fail(problem);
    print_score(game->world, game->checksum());
    return 0;
}

Problem open_peer(const Options& options, const Address& address, World& world, std::unique_ptr<Peer>& peer) {
    if (options.watch != nullptr) {
        peer = std::make_unique<Spectator>(world, fingerprint_of(world));
        return peer->connect(address);
    }
    if (const Problem problem = load_level(options.level, world)) return problem;
    if (!seat_two_players(world)) return {options.level, "it has no room for a second player's ship"};
    peer = std::make_unique<NetPlayer>(world, fingerprint_of(world), options.host != nullptr);
    if (options.join != nullptr) return peer->connect(address);
    if (const Problem problem = peer->listen(address)) return problem;
    std::printf("waiting for a second player on %s\n", peer->address().text().c_str());
    std::fflush(stdout);
    return {};
}

int run_online(const Options& options) {
    Address address;
    if (const Problem problem = parse_address(options.address(), options.host != nullptr, address))
        return fail(problem, 2);
    Script script;
    if (options.script != nullptr) {
        if (const Problem problem = read_all(options.script, script.emplace())) return fail(problem);
        if (script->empty()) return fail({options.script, "the script is empty"});
    }
    const auto world = std::make_unique<World>();
    std::unique_ptr<Peer> peer;
    if (const Problem problem = open_peer(options, address, *world, peer)) return fail(problem);
    if (options.headless) play_headless(*peer, script);
    else if (const Problem problem = play_online(*peer, script)) return fail(problem);
    if (peer->has_failed()) return 1;
    std::printf("frame %" PRIu32 ", %" PRIu64 " frames rolled back, %u bad packets\n", peer->frame(),
                peer->rolled_back(), peer->dropped());
    print_score(*world, peer->checksum());
    return 0;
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
    return options.address() != nullptr ? run_online(options) : run_alone(options);
}
