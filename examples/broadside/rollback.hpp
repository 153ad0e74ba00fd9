// Rollback for two players, written to be copied into another game. It knows no socket, clock or window.
//
// Each tick: `receive` every message that came, `correct`, `advance` with the local input, and send `message()`.
// Messages may be lost, repeated or reordered, since each has all that the other side has not yet acknowledged.
//
//     0 ............ verified ............ confirmed ............ frame
//       the checksums agreed    both inputs known     the other input is a guess
#pragma once

#include <algorithm>
#include <cstdint>
#include <sloop/bounded.hpp>
#include <sloop/history.hpp>
#include <sloop/snapshot.hpp>

namespace broadside {

/// Frame n is the world after n steps. `Input` needs `==`. The game waits once it is `window` frames past the last
/// verified one, so `window` must cover a round trip. It holds that many worlds, so it is not for the stack.
template <class World, class Input, std::uint32_t window>
class Rollback {
public:
    using Frame = std::uint32_t;
    using Step = void (*)(World&, Input first_player, Input second_player);

    struct Message {
        Frame verified = 0;     ///< the sender needs nothing from before this
        Frame first = 0;        ///< the step that both lists start at
        std::int32_t lead = 0;  ///< how many frames the sender is past the inputs that it has received
        sloop::Bounded<Input, 2 * window> inputs;
        sloop::Bounded<std::uint64_t, window> checksums;  ///< of the world after each confirmed step
    };

    /// Both sides start from equal worlds, and one of them is the first player.
    Rollback(World& world, Step step, bool is_first) : world_(world), step_(step), is_first_(is_first) {
        history_.record(0, world_);
    }

    /// Plays one frame at once. False if it must wait for the other side, or after a desync.
    bool advance(Input input) {
        correct();
        if (desynced_ || frame_ - verified_ == window) return false;
        at(frame_).ours = input;
        play(frame_++);
        correct();
        return true;
    }

    [[nodiscard]] Message message() const {
        Message out{verified_, their_verified_, lead(), {}, {}};
        for (Frame f = out.first; f < frame_; ++f) out.inputs.push_back(at(f).ours);
        for (Frame f = out.first; f < confirmed_; ++f) out.checksums.push_back(at(f).our_checksum);
        return out;
    }

    /// False, and nothing changes, for a message that the other side's `Rollback` cannot have made.
    bool receive(const Message& in) {
        if (in.first > verified_ || in.verified > confirmed_ || in.checksums.size() > in.inputs.size()) return false;
        const Frame inputs_end = in.first + static_cast<Frame>(in.inputs.size());
        const Frame checksums_end = in.first + static_cast<Frame>(in.checksums.size());
        if (inputs_end > in.verified + window || checksums_end > frame_ || checksums_end < in.verified) return false;

        if (inputs_end >= received_) their_lead_ = in.lead;
        their_verified_ = std::max(their_verified_, in.verified);
        for (; received_ < inputs_end; ++received_) {
            guess_ = in.inputs[received_ - in.first];
            if (received_ < frame_ && !(at(received_).theirs == guess_)) wrong_ = std::min(wrong_, received_);
            at(received_).theirs = guess_;
        }
        for (; their_confirmed_ < checksums_end; ++their_confirmed_)
            at(their_confirmed_).their_checksum = in.checksums[their_confirmed_ - in.first];
        return true;
    }

    /// Goes back to the first wrong guess, plays forward again, and compares the checksums that both sides have.
    void correct() {
        if (wrong_ != none) {
            history_.restore(wrong_, world_);
            for (Frame f = wrong_; f < frame_; ++f) play(f);
            rolled_back_ += frame_ - wrong_;
            wrong_ = none;
        }
        for (; confirmed_ < std::min(frame_, received_); ++confirmed_)
            at(confirmed_).our_checksum = sloop::checksum(world_at(confirmed_ + 1));
        while (!desynced_ && verified_ < std::min(confirmed_, their_confirmed_)) {
            if (at(verified_).our_checksum == at(verified_).their_checksum) ++verified_;
            else desynced_ = true;
        }
    }

    [[nodiscard]] Frame frame() const { return frame_; }
    [[nodiscard]] Frame confirmed() const { return confirmed_; }
    [[nodiscard]] Frame verified() const { return verified_; }

    /// The worlds first differ at frame `verified() + 1`. Both sides find the same frame.
    [[nodiscard]] bool desynced() const { return desynced_; }

    /// Any frame from `verified()` to `frame()`.
    [[nodiscard]] const World& world_at(Frame f) const { return *history_.find(f); }

    /// The side whose clock is ahead does most of the rolling back. While this is true, skip a tick now and then.
    [[nodiscard]] bool is_ahead() const { return lead() - 2 > their_lead_; }

    /// How many frames have been played again, in all.
    [[nodiscard]] std::uint64_t rolled_back() const { return rolled_back_; }

private:
    static constexpr Frame none = ~Frame{0};

    struct Record {
        Input ours{}, theirs{};
        std::uint64_t our_checksum = 0, their_checksum = 0;
    };

    Record& at(Frame f) { return records_[f % (2 * window)]; }
    const Record& at(Frame f) const { return records_[f % (2 * window)]; }
    std::int32_t lead() const { return static_cast<std::int32_t>(frame_ - received_); }

    void play(Frame f) {
        Record& record = at(f);
        if (f >= received_) record.theirs = guess_;
        if (is_first_) step_(world_, record.ours, record.theirs);
        else step_(world_, record.theirs, record.ours);
        history_.record(f + 1, world_);
    }

    World& world_;
    Step step_;
    bool is_first_;
    bool desynced_ = false;
    Frame frame_ = 0, confirmed_ = 0, verified_ = 0;
    Frame received_ = 0, their_confirmed_ = 0, their_verified_ = 0;
    Frame wrong_ = none;  // the first step that was played with a wrong guess
    Input guess_{};       // the other player goes on as last seen
    std::int32_t their_lead_ = 0;
    std::uint64_t rolled_back_ = 0;
    Record records_[2 * window];  // either side may be a window ahead of the other
    sloop::History<World, window + 1> history_;
};

}  // namespace broadside
