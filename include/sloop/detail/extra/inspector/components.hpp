// The inspector's view of one entity, or of the singletons: kinds and their fields.
// Needs: imgui
#pragma once

#include "values.hpp"

namespace sloop::detail::inspector {

/// Draws a text box. It returns true only on Enter, so that the world never sees a half-typed number.
inline bool type_into(std::string& text) {
    text.resize(text.size() + 4096);
    const bool entered = ImGui::InputText("##value", text.data(), text.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    text.resize(text.find('\0'));
    return entered;
}

/// Draws one field, and returns true if the user gave it a new `value`. A string value then points into `text`.
inline bool draw_field(Editor& editor, const Field& field, FieldValue& value, std::string& text) {
    value = field.value;
    text = format(value);
    const char* const name = *field.path != '\0' ? field.path : "value";
    const float x = ImGui::GetCursorPosX();
    const float width = std::fmax(ImGui::GetContentRegionAvail().x * 0.45F, ImGui::CalcTextSize(name).x + 8);
    ImGui::InvisibleButton("##name", {width - 4, ImGui::GetFrameHeight()});
    const bool dragged = field.writable && ImGui::IsItemActive() && ImGui::IsMouseDragging(0) &&
                         nudge(value, static_cast<int>(ImGui::GetIO().MouseDelta.x));
    ImGui::SameLine();
    ImGui::SetCursorPosX(x);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(name);
    ImGui::SameLine(x + width);

    if (const auto* const other = std::get_if<sloop::Entity>(&value); other && editor.world.contains(*other)) {
        if (ImGui::Button("go")) editor.selected = *other;
        ImGui::SameLine();
    }
    if (!field.writable || text.find('\0') != std::string::npos) {
        ImGui::TextDisabled("%s", text.c_str());
        return false;
    }
    if (bool* const flag = std::get_if<bool>(&value)) return ImGui::Checkbox("##value", flag);
    ImGui::SetNextItemWidth(-1);
    if (!type_into(text)) return dragged;
    return parse(editor.world, text, value) || editor.note(Outcome::wrong_type);
}

inline void draw_fields(Editor& editor, sloop::Entity entity, std::size_t kind, std::size_t instance) {
    std::optional<std::string> edited;
    FieldValue value;
    std::string text;
    std::size_t row = 0;
    editor.world.each_field(entity, kind, instance, [&](const Field& field) {
        const IdScope id(row++);
        const ImVec2 size{1, ImGui::GetFrameHeight()};
        FieldValue spare_value;
        std::string spare_text;
        if (!ImGui::IsRectVisible(size)) ImGui::Dummy(size);
        else if (edited) draw_field(editor, field, spare_value, spare_text);
        else if (draw_field(editor, field, value, text)) edited = field.path;
    });
    if (edited) editor.note(editor.world.set_field(entity, kind, instance, *edited, value));
}

inline void draw_kind(Editor& editor, sloop::Entity entity, std::size_t kind) {
    const IdScope id(kind);
    const AnyWorld world = editor.world;
    const Sort sort = world.info(kind)->sort;
    const auto button = [](const char* label) { return ImGui::SameLine(), ImGui::SmallButton(label); };
    ImGui::Separator();
    ImGui::TextColored(amber, "%s", world.info(kind)->name);
    if (sort != Sort::singleton && sort != Sort::computed && button("remove")) editor.note(world.remove(entity, kind));
    if (sort == Sort::multi && button("append")) editor.note(world.append(entity, kind));
    for (std::size_t instance = 0; instance < world.instances(entity, kind); ++instance) {
        const IdScope inner(instance);
        if (sort == Sort::multi) {
            ImGui::Text("[%zu]", instance);
            if (button("erase")) editor.note(world.erase(entity, kind, instance));
        }
        draw_fields(editor, entity, kind, instance);
    }
}

/// Draws a menu of the kinds that the entity lacks. A Parent has no default value, so it asks for a handle.
inline void draw_add_menu(Editor& editor, sloop::Entity entity) {
    const AnyWorld world = editor.world;
    for (std::size_t kind = 0; kind < world.kind_count(); ++kind) {
        const KindInfo& info = *world.info(kind);
        if (info.sort == Sort::computed || world.instances(entity, kind) != 0) continue;
        const IdScope id(kind);
        if (info.sort != Sort::parent) {
            if (ImGui::Selectable(info.name)) editor.note(world.add(entity, kind));
            continue;
        }
        ImGui::TextUnformatted(info.name);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 6);
        std::string text = "null";
        if (!type_into(text)) continue;
        sloop::Entity parent;
        const bool parsed = parse_entity(world, text, parent);
        editor.note(parsed ? world.add(entity, kind, std::as_bytes(std::span(&parent, 1))) : Outcome::bad_parent);
        ImGui::CloseCurrentPopup();
    }
}

inline void draw_entity(Editor& editor, sloop::Entity entity) {
    const AnyWorld world = editor.world;
    const IdScope slot(entity.index());
    const IdScope occupant(entity.generation());
    ImGui::Text("entity %s", text_of(entity).c_str());
    if (ImGui::Button("add")) ImGui::OpenPopup("kinds");
    ImGui::SameLine();
    if (sloop::Entity made; ImGui::Button("clone") && editor.note(world.clone(entity, made))) editor.selected = made;
    ImGui::SameLine();
    if (ImGui::Button("destroy")) editor.note(world.destroy(entity));
    if (ImGui::BeginPopup("kinds")) {
        draw_add_menu(editor, entity);
        ImGui::EndPopup();
    }
    for (std::size_t kind = 0; kind < world.kind_count(); ++kind)
        if (world.info(kind)->sort != Sort::singleton && world.instances(entity, kind) != 0)
            draw_kind(editor, entity, kind);
}

/// The right pane of a page.
inline void draw_selected(Editor& editor) {
    if (ImGui::BeginChild("selected", {0, 0}, true)) {
        if (editor.world.contains(editor.selected)) draw_entity(editor, editor.selected);
        else if (editor.selected) ImGui::TextDisabled("%s is gone", text_of(editor.selected).c_str());
        else ImGui::TextDisabled("Select an entity.");
    }
    ImGui::EndChild();
}

inline void draw_singletons(Editor& editor) {
    for (std::size_t kind = 0; kind < editor.world.kind_count(); ++kind)
        if (editor.world.info(kind)->sort == Sort::singleton) draw_kind(editor, {}, kind);
}

}  // namespace sloop::detail::inspector
