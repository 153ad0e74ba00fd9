// The inspector's page on how full the world and each kind are, and the bytes they take.
// Needs: imgui
#pragma once

#include "../budget/table.hpp"
#include "editor.hpp"

namespace sloop::detail::inspector {

inline void draw_fullness(std::size_t used, std::size_t limit) {
    const float part = limit == 0 ? 0 : static_cast<float>(used) / static_cast<float>(limit);
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram,
                          part < 0.9F ? ImVec4{0.15F, 0.55F, 0.3F, 1} : ImVec4{0.7F, 0.2F, 0.15F, 1});
    ImGui::ProgressBar(part, {-1, ImGui::GetTextLineHeight()},
                       (std::to_string(used) + " / " + std::to_string(limit)).c_str());
    ImGui::PopStyleColor();
}

/// `rows` is the world's budget, which begins with the kinds by rank.
inline void draw_memory(AnyWorld world, std::span<const BudgetRow> rows) {
    std::size_t total = 0;
    for (const BudgetRow& row : rows) total += row.bytes;
    ImGui::Text("%zu bytes, %zu entities, %zu retired slots", total, world.size(), world.retired());
    draw_fullness(world.size() + world.retired(), world.capacity());
    if (!ImGui::BeginTable("budget", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit)) return;
    for (const char* const name : {"name", "storage", "bytes"}) ImGui::TableSetupColumn(name);
    ImGui::TableSetupColumn("in use", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableHeadersRow();
    for (std::size_t rank = 0; rank < rows.size(); ++rank) {
        const bool is_kind = rank < world.kind_count();
        if (!is_kind && rows[rank].bytes == 0) continue;
        ImGui::TableNextRow();
        for (const char* const text : {rows[rank].name, rows[rank].storage}) {
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(text);
        }
        ImGui::TableNextColumn();
        ImGui::Text("%10zu", rows[rank].bytes);
        ImGui::TableNextColumn();
        // Counting is a scan, so it is left out for a row that is out of sight.
        if (!is_kind || !ImGui::IsRectVisible({1, ImGui::GetTextLineHeight()})) continue;
        if (world.info(rank)->sort == Sort::singleton) continue;
        const KindUse use = world.use(rank);
        draw_fullness(use.values, use.limit);
    }
    ImGui::EndTable();
}

}  // namespace sloop::detail::inspector
