#include "spectator.hpp"

#include <sloop/delta.hpp>

namespace broadside {

bool Audience::add(Peer::Id id) {
    return members_.try_push_back({id, no_frame}) != nullptr;
}

void Audience::remove(Peer::Id id) {
    erase_if(members_, [id](const Member& member) { return member.id == id; });
}

bool Audience::contains(Peer::Id id) const {
    return std::any_of(members_.begin(), members_.end(), [id](const Member& member) { return member.id == id; });
}

bool Audience::acknowledge(Peer::Id id, Frame frame) {
    if (frame != no_frame && frame > latest_) return false;
    for (Member& member : members_)
        if (member.id == id) member.acknowledged = frame;
    return contains(id);
}

// A spectator who is new, or whose base is no longer kept, starts again from the empty world.
std::optional<Delta> Audience::delta_from(Frame base, std::span<std::byte> buffer) const {
    const World* const known = sent_.find(base);
    const sloop::Result result =
        sloop::save_delta(known != nullptr ? *known : empty_, *sent_.find(latest_), buffer, drawn_kinds);
    if (!result) return {};
    return Delta{known != nullptr ? base : no_frame, latest_, false, buffer.first(result.size)};
}

const char* Spectator::waiting_for() const {
    return frame_ == no_frame || is_quiet(0) ? "the host" : frame_ == 0 ? "a second player" : "";
}

std::uint64_t Spectator::checksum() const {
    return sloop::checksum(world(), drawn_kinds);
}

bool Spectator::on_packet(Id, const Packet& packet) {
    const Delta* const delta = std::get_if<Delta>(&packet);
    if (delta == nullptr || delta->frame == no_frame) return false;
    // The host may end the game on a frame that it has sent already.
    const Frame known = newest_ ? newest_->frame : frame_;
    if (known != no_frame && (delta->frame < known || (delta->frame == known && !delta->is_last))) return true;
    std::copy(delta->bytes.begin(), delta->bytes.end(), payload().begin());
    newest_ = {delta->base, delta->frame, delta->is_last, payload().first(delta->bytes.size())};
    return true;
}

void Spectator::apply_newest() {
    if (!newest_) return;
    const Delta delta = *std::exchange(newest_, {});
    const World* const base = delta.base == no_frame ? &empty_ : received_.find(delta.base);
    if (base != nullptr) next_.copy_from(*base);
    if (base == nullptr || !sloop::load_delta(next_, delta.bytes, drawn_kinds)) {
        count_dropped();
        return;
    }
    received_.record(frame_ = delta.frame, next_);
    has_last_frame_ = delta.is_last;
    show(next_);
}

void Spectator::on_closed(Id, Goodbye why) {
    end_by(why, "the host", frame_ != no_frame);
}

bool Spectator::on_tick(std::optional<Keys>) {
    if (has_ended()) return false;
    apply_newest();
    if (has_last_frame_) end("the game has ended", false);
    send(0, Ack{frame_});
    return false;
}

}  // namespace broadside
