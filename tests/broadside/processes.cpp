// The real program, as several processes on loopback. $BROADSIDE names it.
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cinttypes>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <list>
#include <map>
#include <random>
#include <vector>

#include <doctest/doctest.h>

#include "level.hpp"
#include "spectator.hpp"

using namespace broadside;

namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

sockaddr_in loopback(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(port);
    return address;
}

/// A UDP relay between one client and the host. Each way it loses 10% of the datagrams, and delays the rest by 80 to
/// 120 ms, which reorders them. Now and then it also adds a damaged copy.
class BadLink {
public:
    BadLink(std::uint16_t host_port, unsigned seed) : host_(loopback(host_port)), random_(seed) {
        socklen_t size = sizeof own_;
        REQUIRE(bind(socket_, reinterpret_cast<sockaddr*>(&own_), size) == 0);
        REQUIRE(getsockname(socket_, reinterpret_cast<sockaddr*>(&own_), &size) == 0);
    }
    BadLink(const BadLink&) = delete;
    ~BadLink() { close(socket_); }

    std::string address() const { return "127.0.0.1:" + std::to_string(ntohs(own_.sin_port)); }

    void pump() {
        char buffer[2048];
        sockaddr_in from{};
        socklen_t size = sizeof from;
        for (ssize_t length = 0;
             (length = recvfrom(socket_, buffer, sizeof buffer, 0, reinterpret_cast<sockaddr*>(&from), &size)) > 0;) {
            const bool to_host = from.sin_port != host_.sin_port;
            if (to_host) client_ = from;
            Datagram datagram{to_host, ++received, {buffer, buffer + length}};
            if (random_() % 10 == 0) {
                ++lost;
                continue;
            }
            const Clock::time_point due = Clock::now() + 80ms + std::chrono::milliseconds(random_() % 41);
            waiting_.emplace(due, datagram);
            if (random_() % 50 != 0) continue;
            datagram.bytes[random_() % datagram.bytes.size()] ^= 0x55;
            if (random_() % 4 == 0) datagram.bytes.resize(5000);  // more than ENet has room for
            waiting_.emplace(due, datagram);
        }
        for (; !waiting_.empty() && waiting_.begin()->first <= Clock::now(); waiting_.erase(waiting_.begin())) {
            const auto& [to_host, number, bytes] = waiting_.begin()->second;
            if (number < std::exchange(last_sent_[to_host ? 1 : 0], number)) ++reordered;
            sendto(socket_, bytes.data(), bytes.size(), 0, reinterpret_cast<sockaddr*>(to_host ? &host_ : &client_),
                   size);
        }
    }

    unsigned received = 0, lost = 0, reordered = 0;

private:
    struct Datagram {
        bool to_host;
        unsigned number;
        std::string bytes;
    };

    int socket_ = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    sockaddr_in own_ = loopback(0), host_, client_{};
    std::mt19937 random_;
    std::multimap<Clock::time_point, Datagram> waiting_;
    unsigned last_sent_[2] = {};
};

/// One run of the game. `stdout` and `stderr` both go to `log`.
class Process {
public:
    Process(std::string log, std::vector<std::string> words) : log_(std::move(log)) {
        char* const program = std::getenv("BROADSIDE");
        REQUIRE(program != nullptr);
        std::vector<char*> arguments{program};
        for (std::string& word : words) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log_.c_str(), O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
        REQUIRE(posix_spawn(&id_, program, &actions, nullptr, arguments.data(), environ) == 0);
        posix_spawn_file_actions_destroy(&actions);
    }
    Process(const Process&) = delete;
    ~Process() {
        if (signal(SIGKILL)) waitpid(id_, nullptr, 0);
    }

    bool signal(int number) { return id_ > 0 && !has_exited() && kill(id_, number) == 0; }

    bool has_exited() {
        int how = 0;
        if (!status && id_ > 0 && waitpid(id_, &how, WNOHANG) == id_) status = WIFEXITED(how) ? WEXITSTATUS(how) : -1;
        return status.has_value();
    }

    std::string output() const {
        std::ifstream file(log_);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    std::optional<int> status;

private:
    std::string log_;
    pid_t id_ = 0;
};

/// A folder, and the processes and links of one test.
struct Desk {
    std::string folder = (std::filesystem::temp_directory_path() / "broadside-XXXXXX").string();
    std::list<Process> processes;
    std::list<BadLink> links;

    Desk() { REQUIRE(mkdtemp(folder.data()) != nullptr); }
    ~Desk() { std::filesystem::remove_all(folder); }

    std::string file(const char* name, const std::string& bytes) const {
        std::ofstream(folder + name, std::ios::binary) << bytes;
        return folder + name;
    }

    Process& run(std::vector<std::string> words) {
        return processes.emplace_back(folder + "/log" + std::to_string(processes.size()), std::move(words));
    }

    /// The limit only keeps a broken game from hanging the test.
    bool until(auto is_so) {
        for (const auto limit = Clock::now() + 240s; !is_so(); poll(nullptr, 0, 2)) {
            if (Clock::now() > limit) return false;
            for (BadLink& link : links) link.pump();
        }
        return true;
    }

    std::uint16_t port_of(Process& host) {
        until([&] { return host.has_exited() || host.output().ends_with('\n'); });
        const std::string line = host.output();
        REQUIRE_MESSAGE(line.starts_with("waiting for a second player on 127.0.0.1:"), line);
        return static_cast<std::uint16_t>(std::atoi(line.c_str() + line.rfind(':') + 1));
    }

    void check_exit(Process& process, int status, const std::string& words) {
        until([&] { return process.has_exited(); });
        const std::string output = process.output();
        INFO("expected \"", words, "\" in: ", output);
        CHECK(process.status.value_or(-1) == status);
        CHECK(output.find(words) != output.npos);
    }
};

/// A player who changes keys about twice a second.
std::string script(std::size_t frames, unsigned seed) {
    std::mt19937 random(seed);
    std::string keys;
    while (keys.size() < frames) {
        const auto held = static_cast<char>(random() % key_rewind);
        keys.append(1 + random() % 60, held);
    }
    return keys.substr(0, frames);
}

std::string score_line(const World& world, std::uint64_t checksum) {
    const Voyage& log = world.fetch<Kind::voyage>();
    char line[96];
    std::snprintf(line, sizeof line, "score %u, %u sunk, checksum %016" PRIx64 "\n", log.score, log.sunk, checksum);
    return line;
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "two players and a late spectator end on the checksums of an offline replay, over a bad link") {
    constexpr std::size_t frames = 2400;
    const std::string keys[] = {script(frames, 1), script(frames, 2)};
    const auto offline = std::make_unique<World>();
    REQUIRE((!load_level(BROADSIDE_LEVEL, *offline) && seat_two_players(*offline)));
    for (std::size_t i = 0; i < frames; ++i)
        step_for_two(*offline, static_cast<Keys>(keys[0][i]), static_cast<Keys>(keys[1][i]));
    CHECK(offline->fetch<Kind::voyage>().sunk > 0);

    Process& host = run({"--host", "0", "--headless", "--script", file("/first", keys[0])});
    const std::uint16_t port = port_of(host);
    const BadLink& link = links.emplace_back(port, 3);
    Process& guest = run({"--join", link.address(), "--headless", "--script", file("/second", keys[1])});
    until([&] { return link.received > 600 || guest.has_exited(); });  // the battle is under way
    Process& spectator = run({"--watch", links.emplace_back(port, 4).address(), "--headless"});

    for (Process* player : {&host, &guest}) {
        check_exit(*player, 0, score_line(*offline, sloop::checksum(*offline)));
        const std::string output = player->output();
        const std::string start = "frame " + std::to_string(frames) + ", ";
        REQUIRE(output.find(start) != output.npos);
        CHECK(std::atoi(output.c_str() + output.find(start) + start.size()) > 100);  // frames rolled back
        CHECK(output.find(", 0 bad packets") != output.npos);  // a damaged datagram never gets past ENet
    }
    check_exit(spectator, 0, score_line(*offline, sloop::checksum(*offline, drawn_kinds)));
    for (const BadLink& used : links) CHECK((used.lost > 20 && used.reordered > 20));
}

TEST_CASE_FIXTURE(Desk, "another level is turned away, a port is taken only once, and a player who quits says so") {
    Process& host = run({"--host", "127.0.0.1:0", "--headless"});
    const std::string address = "127.0.0.1:" + std::to_string(port_of(host));
    const std::string level = file("/level", R"({"entities": [
        {"id": "pearl", "prefab": true, "player": true, "ship": {}, "hull": {}}, {"launch": {"prefab": "pearl"}, "pose": {}}]})");
    check_exit(run({"--join", address, "--headless", "--level", level}), 1, address + ": the host plays another level");
    check_exit(run({"--host", address, "--headless", "--level", level}), 1, "Address already in use");
    check_exit(run({"--join", address, "--headless", "--script", file("/keys", script(20, 1))}), 0, "frame 2");
    check_exit(host, 0, "the other player has left");
}

TEST_CASE_FIXTURE(Desk, "bad values of the network's options give one clear line") {
    const std::pair<std::vector<std::string>, const char*> cases[] = {
        {{"--host"}, "usage"},
        {{"--headless"}, "usage"},
        {{"--host", "0", "--join", "127.0.0.1:1"}, "usage"},
        {{"--host", "0", "--record", "x"}, "usage"},
        {{"--watch", "127.0.0.1:1", "--script", "x"}, "usage"},
        {{"--host", ""}, "the port must be from 0 to 65535"},
        {{"--host", "65536"}, "65536: the port must be"},
        {{"--host", "-1"}, "the port must be"},
        {{"--host", "40%n"}, "40%n: the port must be"},
        {{"--host", ":0"}, "the address before the colon is missing"},
        {{"--join", "4000"}, "give an address and a port"},
        {{"--join", "127.0.0.1:0"}, "the port must be from 1 to 65535"},
        {{"--join", "127.0.0.256:1"}, "not an IPv4 address"},
        {{"--watch", "[::1]:1"}, "IPv6 is not supported"},
    };
    for (const auto& [words, cause] : cases) check_exit(run(words), 2, cause);
    check_exit(run({"--host", "0", "--headless", "--script", folder + "/none"}), 1, "No such file");
    check_exit(run({"--host", "0", "--headless", "--script", file("/empty", "")}), 1, "the script is empty");
}
