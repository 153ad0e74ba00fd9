// What the inspector's pages share. Users' values reach Dear ImGui only as plain text, never as a label or a format
// string, in which `##` and `%` are special.
// Needs: imgui
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include <imgui.h>

#include "../../../erased.hpp"

namespace sloop::detail::inspector {

using Sort = KindInfo::Sort;

inline const ImVec4 red{1, 0.45F, 0.4F, 1};
inline const ImVec4 amber{1, 0.8F, 0.35F, 1};

/// What the pages need during one frame: the world, the selection, and the outcome of the last edit.
struct Editor {
    AnyWorld world;
    sloop::Entity& selected;
    const char*& refusal;
    bool changed = false;

    bool note(Outcome outcome) noexcept {
        refusal = outcome == Outcome::ok ? nullptr : describe(outcome);
        changed = changed || outcome == Outcome::ok;
        return outcome == Outcome::ok;
    }
};

/// Pushes an ImGui ID for a scope, so that widgets with the same label keep separate state.
class IdScope {
public:
    explicit IdScope(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
    IdScope(const IdScope&) = delete;
    IdScope& operator=(const IdScope&) = delete;
    ~IdScope() { ImGui::PopID(); }
};

inline std::string text_of(sloop::Entity entity) {
    return entity ? std::to_string(entity.index()) + ':' + std::to_string(entity.generation()) : "null";
}

/// A line that selects the entity: its handle and its kinds, dimmed if it is hidden.
inline void draw_row(Editor& editor, sloop::Entity entity) {
    std::string line = text_of(entity);
    bool hidden = false;
    for (std::size_t kind = 0; kind < editor.world.kind_count(); ++kind) {
        const KindInfo& info = *editor.world.info(kind);
        if (info.sort == Sort::singleton || editor.world.instances(entity, kind) == 0) continue;
        (line += ' ') += info.name;
        hidden = hidden || info.hidden;
    }
    const float x = ImGui::GetCursorPosX();
    if (ImGui::Selectable("##row", entity == editor.selected)) editor.selected = entity;
    ImGui::SameLine();
    ImGui::SetCursorPosX(x);
    if (hidden) ImGui::TextDisabled("%s", line.c_str());
    else ImGui::TextUnformatted(line.c_str());
}

/// The left pane of a page. It calls `f(row)` only for the rows in sight.
template <class F>
void draw_rows(std::size_t count, F f) {
    if (ImGui::BeginChild("rows", {ImGui::GetContentRegionAvail().x * 0.42F, 0}, true)) {
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(count), ImGui::GetTextLineHeightWithSpacing());
        while (clipper.Step())
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) f(static_cast<std::size_t>(row));
    }
    ImGui::EndChild();
    ImGui::SameLine();
}

}  // namespace sloop::detail::inspector
