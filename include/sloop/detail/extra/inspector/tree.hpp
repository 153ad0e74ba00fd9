// The inspector's hierarchy page. Each frame, the open nodes are flattened into a list of rows. So a wide tree makes
// widgets only for the visible rows, and a deep one needs no recursion.
// Needs: imgui
#pragma once

#include "editor.hpp"

namespace sloop::detail::inspector {

class EntityTree {
public:
    void draw(Editor& editor) {
        const bool found = choose_kind(editor.world);
        rows_.clear();
        if (found) gather(editor.world);
        else ImGui::TextUnformatted("The layout has no Parent kind.");
        draw_rows(rows_.size(), [&](std::size_t row) { draw_branch(editor, rows_[row]); });
    }

private:
    struct Row {
        sloop::Entity entity;
        unsigned depth;
    };

    /// Deeper rows are indented no further, and give their depth as a number.
    static constexpr unsigned most_indents = 8;

    bool choose_kind(AnyWorld world) {
        const auto is_tree = [&](std::size_t kind) {
            return kind < world.kind_count() && world.info(kind)->sort == Sort::parent;
        };
        for (std::size_t kind = 0; kind < world.kind_count(); ++kind) {
            if (!is_tree(kind)) continue;
            if (!is_tree(kind_)) kind_ = kind;
            if (ImGui::RadioButton(world.info(kind)->name, kind == kind_)) kind_ = kind;
            ImGui::SameLine();
        }
        if (is_tree(kind_)) ImGui::NewLine();
        return is_tree(kind_);
    }

    [[nodiscard]] bool has_children(AnyWorld world, sloop::Entity entity) const {
        bool any = false;
        world.each_child(entity, kind_, [&](sloop::Entity) { return !(any = true); });
        return any;
    }

    void gather(AnyWorld world) {
        unfolded_.resize(world.capacity());
        for (std::size_t slot = 0; slot < unfolded_.size(); ++slot) {
            const sloop::Entity root = world.entity_at(slot);
            if (!root || world.instances(root, kind_) != 0 || !has_children(world, root)) continue;
            for (waiting_.push_back({root, 0}); !waiting_.empty();) {
                const Row row = rows_.emplace_back(waiting_.back());
                waiting_.pop_back();
                if (unfolded_[row.entity.index()] != row.entity) continue;
                children_.clear();
                world.each_child(row.entity, kind_, [&](sloop::Entity child) { children_.push_back(child); });
                for (std::size_t i = children_.size(); i > 0; --i)
                    waiting_.push_back({children_[i - 1], row.depth + 1});
            }
        }
    }

    void draw_branch(Editor& editor, Row row) {
        const IdScope id(row.entity.index());
        const unsigned indents = row.depth < most_indents ? row.depth : most_indents;
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + static_cast<float>(indents) * ImGui::GetFontSize());
        sloop::Entity& mark = unfolded_[row.entity.index()];
        if (!has_children(editor.world, row.entity)) ImGui::TextUnformatted("  ");
        else if (ImGui::SmallButton(mark == row.entity ? "-" : "+"))
            mark = mark == row.entity ? sloop::Entity{} : row.entity;
        ImGui::SameLine();
        if (row.depth > most_indents) {
            ImGui::TextDisabled("(%u)", row.depth);
            ImGui::SameLine();
        }
        draw_row(editor, row.entity);
    }

    std::size_t kind_ = 0;
    /// For each slot, the entity's handle if its node is open. A flag would leave the slot's next entity open too.
    std::vector<sloop::Entity> unfolded_;
    std::vector<sloop::Entity> children_;
    std::vector<Row> waiting_;
    std::vector<Row> rows_;
};

}  // namespace sloop::detail::inspector
