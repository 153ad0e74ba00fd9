// The inspector's list of entities, and its filter.
// Needs: imgui
#pragma once

#include "editor.hpp"

namespace sloop::detail::inspector {

class EntityList {
public:
    void draw(Editor& editor) {
        wishes_.resize(editor.world.kind_count());
        draw_filter(editor.world);
        if (sloop::Entity made; ImGui::Button("spawn") && editor.note(editor.world.spawn(made))) editor.selected = made;
        gather(editor.world);
        ImGui::SameLine();
        ImGui::Text("%zu of %zu entities", matches_.size(), editor.world.size());
        draw_rows(matches_.size(), [&](std::size_t row) {
            const IdScope id(matches_[row].index());
            draw_row(editor, matches_[row]);
        });
    }

private:
    enum Wish : unsigned char { either, included, excluded };

    void draw_filter(AnyWorld world) {
        if (!ImGui::CollapsingHeader("Filter: click a kind to include it, again to exclude it",
                                     ImGuiTreeNodeFlags_DefaultOpen))
            return;
        const ImVec4 colours[] = {
            ImGui::GetStyleColorVec4(ImGuiCol_FrameBg), {0.1F, 0.5F, 0.2F, 1}, {0.6F, 0.15F, 0.1F, 1}};
        for (std::size_t kind = 0; kind < wishes_.size(); ++kind) {
            if (world.info(kind)->sort == Sort::singleton) continue;
            const IdScope id(kind);
            Wish& wish = wishes_[kind];
            const std::string label = " +-"[wish] + std::string(world.info(kind)->name);
            if (ImGui::CalcTextSize(label.c_str()).x + ImGui::GetFontSize() > ImGui::GetContentRegionAvail().x)
                ImGui::NewLine();
            ImGui::PushStyleColor(ImGuiCol_Button, colours[wish]);
            if (ImGui::SmallButton(label.c_str())) wish = static_cast<Wish>((wish + 1) % 3);
            ImGui::PopStyleColor();
            ImGui::SameLine();
        }
        ImGui::NewLine();
    }

    /// Scans the slots, because a query would leave out hidden entities and those spawned in a running pass.
    void gather(AnyWorld world) {
        matches_.clear();
        for (std::size_t slot = 0, end = world.capacity(); slot < end; ++slot)
            if (const sloop::Entity entity = world.entity_at(slot)) matches_.push_back(entity);
        for (std::size_t kind = 0; kind < wishes_.size(); ++kind)
            if (wishes_[kind] != either)
                std::erase_if(matches_, [&](sloop::Entity entity) {
                    return (world.instances(entity, kind) != 0) != (wishes_[kind] == included);
                });
    }

    std::vector<Wish> wishes_;
    std::vector<sloop::Entity> matches_;
};

}  // namespace sloop::detail::inspector
