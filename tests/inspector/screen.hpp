// Dear ImGui with no window. A test reads the letters out of the triangles it draws, and answers through its input.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <imgui.h>

namespace testing {

class Screen {
public:
    /// Letters that stand together on a line.
    struct Phrase {
        std::string text;
        ImVec2 at;
    };

    explicit Screen(std::function<void()> draw) : draw_(std::move(draw)) {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1200, 900};
        prepare_font(io);
        settle();
    }
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen() { ImGui::DestroyContext(); }

    void frame() {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        draw_();
        ImGui::Render();
    }

    [[nodiscard]] bool shows(const std::string& text) const { return find(text, 0) != nullptr; }

    /// The middle of the first letter of the `nth` phrase that is exactly `text`.
    [[nodiscard]] ImVec2 place_of(const std::string& text, int nth = 0) const {
        const Phrase* const phrase = find(text, nth);
        if (phrase == nullptr) FAIL_CHECK("\"", text, "\" is not among: ", all());
        return phrase != nullptr ? ImVec2{phrase->at.x + 3, phrase->at.y + 6} : ImVec2{-1, -1};
    }

    void click(const std::string& text, int nth = 0) { drag(place_of(text, nth), 0); }

    void drag(ImVec2 from, float across) {
        ImGuiIO& io = ImGui::GetIO();
        io.DeltaTime = 1;  // too slow for a double click
        io.MousePos = from;
        for (const bool down : {false, true}) io.MouseDown[0] = down, frame();
        io.MousePos.x += across;
        for (const bool down : {true, false}) io.MouseDown[0] = down, frame();
        settle();
    }

    void type(const std::string& text) {
        ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
        settle();
    }

    void press_enter() {
        for (const bool down : {true, false}) hold_enter(down), frame();
        settle();
    }

    /// Types over the value that is shown.
    void retype(const std::string& shown, const std::string& text) {
        click(shown);
        type(text);
        press_enter();
    }

    void scroll_to_end(const std::string& over) {
        ImGui::GetIO().MousePos = place_of(over);
        frame();
        ImGui::GetIO().MouseWheel = -1e6F;
        settle();
    }

    /// Dear ImGui lays some things out a frame late.
    void settle() {
        frame();
        frame();
        glyphs_.clear();
        for (const ImFontGlyph& glyph : font_glyphs())
            if (glyph.Visible != 0) glyphs_[{glyph.U0, glyph.V0}] = &glyph;
        phrases_.clear();
        const ImDrawData& data = *ImGui::GetDrawData();
        for (int list = 0; list < data.CmdListsCount; ++list) read(*data.CmdLists[list]);
    }

private:
    static constexpr float advance = 7;  // of every letter in the built-in font

    static void prepare_font(ImGuiIO& io) {
#if defined(IMGUI_HAS_TEXTURES)
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
        io.Fonts->Build();
#endif
    }

    static void hold_enter(bool down) {
        ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
        io.AddKeyEvent(ImGuiKey_Enter, down);
#else
        constexpr int enter = 13;
        io.KeyMap[ImGuiKey_Enter] = enter;
        io.KeysDown[enter] = down;
#endif
    }

    /// From release 1.92 a letter is added when it is first drawn, which can move the others.
    static const ImVector<ImFontGlyph>& font_glyphs() {
        ImFont& font = *ImGui::GetIO().Fonts->Fonts[0];
#if defined(IMGUI_HAS_TEXTURES)
        return font.GetFontBaked(font.LegacySize)->Glyphs;
#else
        return font.Glyphs;
#endif
    }

    void read(const ImDrawList& list) {
        ImVec2 next{-1, -1};
        for (int i = 0; i < list.VtxBuffer.Size; ++i) {
            const ImDrawVert& corner = list.VtxBuffer[i];
            const auto found = glyphs_.find({corner.uv.x, corner.uv.y});
            if (found == glyphs_.end()) continue;
            const ImVec2 at{corner.pos.x - found->second->X0, corner.pos.y - found->second->Y0};
            if (at.y == next.y && at.x == next.x + advance) phrases_.back().text += ' ';
            else if (at.y != next.y || at.x != next.x) phrases_.push_back({"", at});
            phrases_.back().text += static_cast<char>(found->second->Codepoint);
            next = {at.x + advance, at.y};
            i += 3;
        }
    }

    [[nodiscard]] const Phrase* find(const std::string& text, int nth) const {
        for (const Phrase& phrase : phrases_)
            if (phrase.text == text && nth-- == 0) return &phrase;
        return nullptr;
    }

    [[nodiscard]] std::string all() const {
        std::string text;
        for (const Phrase& phrase : phrases_) text += phrase.text + " | ";
        return text;
    }

    std::function<void()> draw_;
    std::map<std::pair<float, float>, const ImFontGlyph*> glyphs_;
    std::vector<Phrase> phrases_;
};

}  // namespace testing
