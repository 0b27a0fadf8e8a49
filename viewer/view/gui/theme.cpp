#include "view/gui/theme.hpp"

#include <initializer_list>

namespace tessera::viewer::theme {
namespace {

void set_colors(ImGuiStyle& style) {
    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set(popup, {ImGuiCol_PopupBg});
    set(line, {ImGuiCol_Border, ImGuiCol_Separator});
    set(control, {ImGuiCol_FrameBg, ImGuiCol_Button});
    set(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                  ImGuiCol_ScrollbarGrab});
    set(accent, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered,
                 ImGuiCol_ScrollbarGrabActive});
    set(text, {ImGuiCol_Text, ImGuiCol_CheckMark});
    set(dim_text, {ImGuiCol_TextDisabled});
    set(grab, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    set(0, {ImGuiCol_ScrollbarBg});
}

}  // namespace

ImGuiStyle style(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {14, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.FrameRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 3;
    style.GrabRounding = 2;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.ScaleAllSizes(scale);
    set_colors(style);
    return style;
}

}  // namespace tessera::viewer::theme
