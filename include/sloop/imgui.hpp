// A Dear ImGui window that shows a running world and edits it. It keeps its lists on the heap.
// Needs: imgui
#pragma once

#include "detail/base/enter.hpp"

#include "budget.hpp"
#include "detail/extra/inspector/components.hpp"
#include "detail/extra/inspector/entities.hpp"
#include "detail/extra/inspector/memory.hpp"
#include "detail/extra/inspector/tree.hpp"

namespace sloop {

/// It remembers the selection, the filter and which tree nodes are open. It keeps no reference to a world.
class Inspector {
public:
    /// Call it between `ImGui::NewFrame` and `ImGui::Render`. `title` and `open` are those of `ImGui::Begin`. Returns
    /// whether it changed the world. What the world refuses is shown in the window, and is never a panic.
    template <detail::IsWritableWorld World>
    bool draw(World& world, const char* title = "Inspector", bool* open = nullptr) {
        const AnyWorld erased(world, detail::WithoutSnapshots{});
        if constexpr (detail::StateOf<World>::fixed_capacity == dynamic)
            return draw_window(erased, budget<World>(world.capacity()).rows, title, open);
        else return draw_window(erased, budget<World>().rows, title, open);
    }

    /// Shows an entity, such as one that was clicked in the scene.
    template <unsigned index_bits, unsigned generation_bits>
    void select(BasicEntity<index_bits, generation_bits> entity) noexcept {
        selected_ = detail::widen(entity);
    }

private:
    bool draw_window(AnyWorld world, std::span<const detail::BudgetRow> rows, const char* title, bool* open) {
        detail::inspector::Editor editor{world, selected_, refusal_};
        const float em = ImGui::GetFontSize();
        ImGui::SetNextWindowSize({44 * em, 42 * em}, ImGuiCond_FirstUseEver);
        if (ImGui::Begin(title, open) && ImGui::BeginTabBar("pages")) {
            const auto page = [&](const char* name, auto fill) {
                if (!ImGui::BeginTabItem(name)) return;
                ImGui::BeginChild("page", {0, -ImGui::GetTextLineHeightWithSpacing()});
                fill();
                ImGui::EndChild();
                if (refusal_ != nullptr) ImGui::TextColored(detail::inspector::red, "Refused: %s", refusal_);
                ImGui::EndTabItem();
            };
            page("Entities", [&] { list_.draw(editor), detail::inspector::draw_selected(editor); });
            page("Hierarchy", [&] { tree_.draw(editor), detail::inspector::draw_selected(editor); });
            page("Singletons", [&] { detail::inspector::draw_singletons(editor); });
            page("Memory", [&] { detail::inspector::draw_memory(world, rows); });
            ImGui::EndTabBar();
        }
        ImGui::End();
        return editor.changed;
    }

    Entity selected_;
    const char* refusal_ = nullptr;
    detail::inspector::EntityList list_;
    detail::inspector::EntityTree tree_;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
