#include "view/gui/sidebar.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "view/gui/theme.hpp"

// Version 1.87 replaced the fields for input with a queue of events.
#define TESSERA_IMGUI_HAS_EVENTS (IMGUI_VERSION_NUM >= 18700)

namespace tessera::viewer {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                   ImGuiWindowFlags_NoFocusOnAppearing;

}  // namespace

Sidebar::Sidebar(const Device& device)
    : context_(ImGui::CreateContext(), ImGui::DestroyContext), io_(ImGui::GetIO()), painter_(device) {
    io_.IniFilename = nullptr;
    io_.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if TESSERA_IMGUI_HAS_EVENTS
    io_.ConfigInputTrickleEventQueue = false;
#endif
}

void Sidebar::point(const std::optional<glm::dvec2>& position) {
    const glm::vec2 at = position ? glm::vec2(*position) : glm::vec2(-FLT_MAX);
#if TESSERA_IMGUI_HAS_EVENTS
    io_.AddMousePosEvent(at.x, at.y);
#else
    io_.MousePos = {at.x, at.y};
#endif
}

void Sidebar::press(Button button, bool down) {
#if TESSERA_IMGUI_HAS_EVENTS
    io_.AddMouseButtonEvent(int(button), down);
#else
    io_.MouseDown[int(button)] = down;
#endif
}

void Sidebar::scroll(double steps) {
#if TESSERA_IMGUI_HAS_EVENTS
    io_.AddMouseWheelEvent(0, float(steps));
#else
    io_.MouseWheel += float(steps);
#endif
}

void Sidebar::lay_out(const SidebarLayout& layout) {
    constexpr int most_frames = 6;
    run_frame(layout);
    has_pointer_ = io_.WantCaptureMouse;
    // A popup is unseen in its first frame, so even a frame that changed nothing is followed by another.
    for (int frames = 1; frames < most_frames; ++frames) {
        if (!run_frame(layout)) break;
    }
}

void Sidebar::paint(CommandEncoder& encoder, const Texture& target, uint32_t width) {
    // A clear costs far less than the textured, blended background that Dear ImGui would draw.
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(theme::background);
    const TextureView view = target.create_view({.format = GuiPainter::format});
    encoder.render_pass(
        {.colors = {{view, Clear{color.x, color.y, color.z, 1}}}, .area = Rect{0, 0, width, target.size().height}});
    painter_.paint(encoder, view, mesh_);
    changed_ = false;
}

bool Sidebar::run_frame(const SidebarLayout& layout) {
    const std::optional<Image> atlas = fonts_.update(layout.scale);
    if (atlas) {
        painter_.set_atlas(*atlas);
        ImGui::GetStyle() = theme::style(layout.scale);
    }
    io_.DisplaySize = {float(layout.window.width), float(layout.window.height)};
    ImGui::NewFrame();
    if (layout.width > 0) place_windows(layout);
    ImGui::Render();

    GuiMesh mesh = mesh_of(*ImGui::GetDrawData());
    const bool differs = atlas || mesh != mesh_;
    mesh_ = std::move(mesh);
    changed_ = changed_ || differs;
    return differs;
}

void Sidebar::place_windows(const SidebarLayout& layout) {
    const ImVec2 size(float(layout.width), float(layout.window.height));
    const ImVec2 margin = ImGui::GetStyle().WindowPadding;
    const float divide = std::max(1.0F, size.y - footer_height_);
    Widgets widgets(fonts_);

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({size.x, divide});
    ImGui::Begin("body", nullptr, fixed);
    layout.body(widgets);
    ImGui::End();

    ImGui::SetNextWindowPos({0, divide});
    ImGui::SetNextWindowSize({size.x, size.y - divide});
    ImGui::Begin("footer", nullptr, fixed | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    layout.footer(widgets);
    footer_height_ = ImGui::GetItemRectMax().y - divide + margin.y;
    ImGui::GetWindowDrawList()->PushClipRectFullScreen();
    ImGui::GetWindowDrawList()->AddRectFilled({0, divide}, {size.x, divide + std::floor(layout.scale)}, theme::line);
    ImGui::GetWindowDrawList()->PopClipRect();
    ImGui::End();
}

}  // namespace tessera::viewer
