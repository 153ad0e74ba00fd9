#include "play_online.hpp"

#include <chrono>
#include <csignal>
#include <thread>

#include "controls.hpp"
#include "draw.hpp"

namespace broadside {
namespace {

using Clock = std::chrono::steady_clock;

Milliseconds now() {
    using namespace std::chrono;
    return static_cast<Milliseconds>(duration_cast<milliseconds>(Clock::now().time_since_epoch()).count());
}

bool has_finished(const Peer& peer, const Script& script) {
    return script && peer.verified() >= script->size();
}

/// One tick, with the script's keys if there is one, else with `keys`. True if it played a frame.
bool tick(Peer& peer, const Script& script, std::optional<Keys> keys) {
    if (script && peer.frame() < script->size()) keys = static_cast<Keys>((*script)[peer.frame()]);
    else if (script) keys.reset();
    const bool had_ended = peer.has_ended();
    const bool played = peer.tick(now(), keys);
    if (has_finished(peer, script)) peer.leave();
    if (!had_ended && peer.has_ended() && (peer.has_failed() || !has_finished(peer, script)))
        std::fprintf(stderr, "broadside: %s: %s\n", peer.address().text().c_str(), peer.ending());
    return played;
}

void say_goodbye(Peer& peer) {
    for (peer.leave(); !peer.is_done(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) peer.tick(now(), {});
}

class OnlineWindow {
public:
    OnlineWindow(Peer& peer, const Script& script) : peer_(peer), script_(script) {
        viewpoint_.seat = peer.seat().value_or(0);
    }

    Problem run() {
        if (const Problem problem = window_.open()) return problem;
        for (Ticker ticker; running_ && !has_finished(peer_, script_);) {
            for (SDL_Event event; window_.poll(event);) handle(event);
            for (Uint64 due = ticker.wait(); due > 0; --due) {
                if (tick(peer_, script_, keyboard_.keys(window_))) keyboard_.forget_taps();
                follow();
            }
            window_.begin(canvas_);
            draw(canvas_, peer_, viewpoint_);
            window_.show(canvas_);
        }
        return {};
    }

private:
    void handle(const SDL_Event& event) {
        if (event.type == SDL_QUIT) running_ = false;
        if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return;
        const SDL_Scancode key = event.key.keysym.scancode;
        keyboard_.tap(key);
        if (key == SDL_SCANCODE_ESCAPE) running_ = false;
        if (key == SDL_SCANCODE_TAB && !peer_.seat()) viewpoint_.seat = 1 - viewpoint_.seat;
    }

    // Each window has a camera of its own, outside the world, so a rollback does not jolt it.
    void follow() {
        const Entity hero = ship_in_seat(peer_.world(), viewpoint_.seat);
        if (!hero) return;
        const Pose& place = peer_.world().fetch<Kind::pose>(hero);
        viewpoint_.focus += (place.at + place.heading * 60 - viewpoint_.focus) * 0.05F;
    }

    Peer& peer_;
    const Script& script_;
    Window window_;
    Canvas canvas_;
    Keyboard keyboard_;
    Viewpoint viewpoint_;
    bool running_ = true;
};

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

Problem play_online(Peer& peer, const Script& script) {
    const Problem problem = std::make_unique<OnlineWindow>(peer, script)->run();
    say_goodbye(peer);
    return problem;
}

void play_headless(Peer& peer, const Script& script) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = 1; });
    const auto period = std::chrono::microseconds(1'000'000 / ticks_per_second / (script ? 4 : 1));
    for (Clock::time_point next = Clock::now(); !peer.has_ended() && interrupted == 0;) {
        tick(peer, script, Keys{0});
        next = std::max(next + period, Clock::now());
        std::this_thread::sleep_until(next);
    }
    say_goodbye(peer);
}

}  // namespace broadside
