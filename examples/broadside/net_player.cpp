#include "net_player.hpp"

#include <sloop/difference.hpp>

namespace broadside {
namespace {

std::string desync_at(Frame frame) {
    return "desync at frame " + std::to_string(frame) + ": ";
}

}  // namespace

NetPlayer::NetPlayer(World& world, const Fingerprint& fingerprint, bool is_host)
    : Peer(world, fingerprint),
      session_(world, step_for_two, is_host),
      is_host_(is_host),
      partner_(is_host ? nobody : 0) {}

const char* NetPlayer::waiting_for() const {
    if (!playing_) return is_host_ ? "a second player" : "the host";
    return is_quiet(partner_) ? "the other player" : "";
}

bool NetPlayer::on_packet(Id from, const Packet& packet) {
    if (from != partner_) {
        if (const Ack* const ack = std::get_if<Ack>(&packet))  // the first ones may overtake the `Hello`
            return audience_.acknowledge(from, ack->frame) || ack->frame == no_frame;
        const Hello* const hello = std::get_if<Hello>(&packet);
        return hello != nullptr && greet(from, *hello);
    }
    if (const Snapshot* const snapshot = std::get_if<Snapshot>(&packet)) return explain_desync(*snapshot);
    const Inputs* const inputs = std::get_if<Inputs>(&packet);
    if (inputs == nullptr || !session_.receive(*inputs)) return false;
    playing_ = true;
    return true;
}

bool NetPlayer::greet(Id id, const Hello& hello) {
    if (audience_.contains(id)) return false;
    const Fingerprint& theirs = hello.fingerprint;
    if (theirs.version != fingerprint().version || theirs.layout != fingerprint().layout) {
        close(id, Goodbye::other_build);
    } else if (!hello.wants_to_play) {
        if (!audience_.add(id)) close(id, Goodbye::full);
    } else if (playing_) {
        close(id, Goodbye::has_two_players);
    } else if (theirs.level != fingerprint().level) {
        close(id, Goodbye::other_level);
    } else if (theirs.rules != fingerprint().rules) {
        close(id, Goodbye::other_rules);
    } else {
        partner_ = id;
        playing_ = true;
    }
    return true;
}

bool NetPlayer::on_tick(std::optional<Keys> keys) {
    bool played = false;
    if (playing_ && !has_ended()) {
        const bool yields = ++ticks_ % 8 == 0 && session_.is_ahead();
        played = keys && !yields && session_.advance(*keys);
        correct();
        send(partner_, session_.message());
    }
    if (now() - shown_at_ >= 30) show_audience();
    return played;
}

// After a desync, the other side needs our checksums to find the same frame, and then our world of that frame.
void NetPlayer::correct() {
    session_.correct();
    if (!session_.desynced() || std::exchange(sent_snapshot_, true)) return;
    const Frame first = session_.verified() + 1;
    const sloop::Result saved = sloop::save(session_.world_at(first), payload());  // it always fits
    send(partner_, session_.message(), true);
    send(partner_, Snapshot{first, payload().first(saved.size)}, true);
}

bool NetPlayer::explain_desync(const Snapshot& theirs) {
    correct();
    if (!session_.desynced() || theirs.frame != session_.verified() + 1) return false;
    if (const sloop::Result loaded = sloop::load(theirs_, theirs.bytes); !loaded) {
        end(desync_at(theirs.frame) + "the other player's world cannot be read: " + loaded.message(), true);
        return true;
    }
    // The host's world goes first, so that both players print the same line.
    const World& ours = session_.world_at(theirs.frame);
    const auto found = is_host_ ? sloop::difference(ours, theirs_) : sloop::difference(theirs_, ours);
    end(desync_at(theirs.frame) + (found ? "the checksums differ, but the worlds do not" : found.message()), true);
    return true;
}

void NetPlayer::on_closed(Id id, Goodbye why) {
    if (id != partner_) return audience_.remove(id);
    session_.correct();
    if (session_.desynced()) end(desync_at(session_.verified() + 1) + "the other player's world never came", true);
    else end_by(why, "the other player", playing_);
}

// The game ends on its last confirmed frame, and the others are sent what they need to reach that. A spectator gets
// deltas until it has that frame, and then hangs up.
void NetPlayer::on_end() {
    correct();
    show(session_.world_at(session_.confirmed()));
    if (playing_) send(partner_, session_.message(), true);
    for (Id id = 0; id < Transport::most_connections; ++id)
        if (!audience_.contains(id)) close(id, Goodbye::left);
}

// Spectators see only confirmed frames, so they never roll back.
void NetPlayer::show_audience() {
    shown_at_ = now();
    audience_.show(session_.confirmed(), session_.world_at(session_.confirmed()), payload(), [&](Id to, Delta delta) {
        delta.is_last = has_ended();
        send(to, delta);
    });
}

}  // namespace broadside
