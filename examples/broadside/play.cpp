#include "play.hpp"

#include <memory>
#include <sloop/imgui.hpp>

#include "controls.hpp"
#include "draw.hpp"

namespace broadside {
namespace {

class Player {
public:
    Player(Game& game, const char* save_path, Replay* replay) : game_(game), save_path_(save_path), replay_(replay) {
        start_.copy_from(game.world);
    }

    Problem run() {
        if (const Problem problem = window_.open()) return problem;
        for (Ticker ticker; running_;) {
            for (SDL_Event event; window_.poll(event);) handle(event);
            for (Uint64 due = ticker.wait(); due > 0 && running_; --due) tick();
            if (game_.recording_problem() && !std::exchange(told_of_recording_, true))
                tell(game_.recording_problem(), "", "RECORDING ENDED: SEE THE TERMINAL");
            show();
        }
        return replay_ != nullptr ? replay_->problem() : Problem{};
    }

private:
    void handle(const SDL_Event& event) {
        if (event.type == SDL_QUIT) running_ = false;
        if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return;
        const SDL_Scancode key = event.key.keysym.scancode;
        if (!paused_) keyboard_.tap(key);
        if (key == SDL_SCANCODE_ESCAPE) running_ = false;
        if (key == SDL_SCANCODE_P) paused_ = !paused_;
        if (replay_ != nullptr) return;
        if (key == SDL_SCANCODE_F1) inspecting_ = !inspecting_;
        if (key == SDL_SCANCODE_F5) tell(game_.save(save_path_), "SAVED", "NOT SAVED: SEE THE TERMINAL");
        if (key == SDL_SCANCODE_F9) tell(game_.load(save_path_), "LOADED", "NOT LOADED: SEE THE TERMINAL");
        if (key == SDL_SCANCODE_RETURN && !inspecting_) {
            game_.world.copy_from(start_);
            game_.changed();
        }
    }

    void tell(const Problem& problem, const char* success, const char* failure) {
        if (problem) std::fprintf(stderr, "broadside: %s\n", problem.line());
        notice_ = problem ? failure : success;
        notice_ticks_ = 2 * ticks_per_second;
    }

    void pick(Vec2 on_canvas) {
        using enum Kind;
        const Vec2 at = game_.world.fetch<voyage>().focus + on_canvas - Vec2{canvas_.width, Canvas::height} * 0.5F;
        float nearest = 100;
        for (auto [entity, place] : game_.world.view<pose, sloop::without(puff)>()) {
            if (!(length(place.at - at) < nearest)) continue;
            nearest = length(place.at - at);
            inspector_.select(entity);
        }
    }

    void tick() {
        if (notice_ticks_ > 0) --notice_ticks_;
        const Keys keys = keyboard_.keys(window_);
        keyboard_.forget_taps();
        if (replay_ != nullptr) running_ = paused_ || replay_->advance(game_);
        else if (!paused_ || (keys & key_rewind) != 0) game_.advance(keys);
        else game_.rest();
    }

    void show() {
        window_.begin(canvas_);
        if (inspecting_) {
            const ImGuiIO& io = ImGui::GetIO();
            if (ImGui::IsMouseClicked(0) && !io.WantCaptureMouse)
                pick(Vec2{io.MousePos.x, io.MousePos.y} * (Canvas::height / io.DisplaySize.y));
            ImGui::SetNextWindowPos({io.DisplaySize.x - 12, 110}, ImGuiCond_FirstUseEver, {1, 0});
            if (inspector_.draw(game_.world, "Inspector", &inspecting_)) game_.changed();
        }
        draw(canvas_, game_, notice_ticks_ > 0 ? notice_ : paused_ ? "PAUSED" : replay_ != nullptr ? "REPLAY" : "");
        window_.show(canvas_);
    }

    Game& game_;
    const char* save_path_;
    Replay* replay_;
    World start_;
    Window window_;
    Canvas canvas_;
    sloop::Inspector inspector_;
    Keyboard keyboard_;
    const char* notice_ = "";
    unsigned notice_ticks_ = 0;
    bool running_ = true;
    bool paused_ = false;
    bool inspecting_ = false;
    bool told_of_recording_ = false;
};

}  // namespace

Problem play(Game& game, const char* save_path, Replay* replay) {
    return std::make_unique<Player>(game, save_path, replay)->run();
}

}  // namespace broadside
