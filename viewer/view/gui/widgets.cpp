#include "view/gui/widgets.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "view/gui/theme.hpp"

namespace tessera::viewer {
namespace {

constexpr float label_share = 0.38F;

float width_of(const std::string& text) { return ImGui::CalcTextSize(text.c_str()).x; }
float row_left() { return ImGui::GetCursorScreenPos().x; }
float row_right() { return row_left() + ImGui::GetContentRegionAvail().x; }

/// Points down if `open`, or else to the right.
void draw_chevron(const ImVec2& center, bool open) {
    const float half = ImGui::GetFontSize() / 4;
    const auto point = [&](float across, float along) {
        return open ? ImVec2(center.x + across, center.y + along) : ImVec2(center.x + along, center.y + across);
    };
    const std::array points{point(-half, -half / 2), point(0, half / 2), point(half, -half / 2)};
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), int(points.size()), theme::dim_text, 0, half / 2.5F);
}

/// The middle of the square at the right end of the next row.
ImVec2 row_end() {
    const float half = ImGui::GetFrameHeight() / 2;
    return {row_right() - half, ImGui::GetCursorScreenPos().y + half};
}

void draw_bar(float share, ImU32 color) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 high(row_right(), low.y + ImGui::GetFrameHeight());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(low, {std::lerp(low.x, high.x, share), high.y}, true);
    list.AddRectFilled(low, high, color, ImGui::GetStyle().FrameRounding);
    list.PopClipRect();
}

}  // namespace

/// While it lasts, the next control stands beside a label and has its identity.
class Widgets::Row {
public:
    Row(Widgets& widgets, const std::string& label) {
        const ImVec2 start = ImGui::GetCursorScreenPos();
        const float divide = std::round(std::lerp(start.x, row_right(), label_share));
        const float end = divide - ImGui::GetStyle().ItemSpacing.x;
        widgets.inscribe(label, start.x, end, theme::dim_text);
        ImGui::Dummy({divide - start.x, ImGui::GetFrameHeight()});
        if (start.x + width_of(label) > end && ImGui::IsItemHovered()) ImGui::SetTooltip("%s", label.c_str());
        ImGui::SameLine(0, 0);
        ImGui::PushID(label.c_str());
        ImGui::SetNextItemWidth(row_right() - row_left());
    }
    Row(const Row&) = delete;
    Row& operator=(const Row&) = delete;
    ~Row() { ImGui::PopID(); }
};

void Widgets::inscribe(const std::string& text, float left, float right, uint32_t color) {
    fonts_.need(text);
    const float top = ImGui::GetCursorScreenPos().y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect({left, top}, {right, top + ImGui::GetFrameHeight()}, true);
    list.AddText({left, top + ImGui::GetStyle().FramePadding.y}, color, text.c_str());
    list.PopClipRect();
}

void Widgets::title(const std::string& text) {
    ImGui::PushFont(fonts_.bold());
    paragraph(text);
    ImGui::PopFont();
}

void Widgets::section(const std::string& heading, const std::string& summary, bool starts_open,
                      const std::function<void()>& rows) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::PushID(heading.c_str());
    const ImGuiID state = ImGui::GetID("open");
    const bool open = ImGui::GetStateStorage()->GetBool(state, starts_open);

    const float text_end = row_right() - ImGui::GetFrameHeight();
    inscribe(summary, text_end - width_of(summary), text_end, theme::text);
    ImGui::PushFont(fonts_.bold());
    inscribe(heading, row_left(), text_end, theme::text);
    ImGui::PopFont();
    draw_chevron(row_end(), open);
    if (ImGui::InvisibleButton("fold", {std::max(1.0F, row_right() - row_left()), ImGui::GetFrameHeight()})) {
        ImGui::GetStateStorage()->SetBool(state, !open);
    }
    if (open) rows();
    ImGui::PopID();
}

void Widgets::paragraph(const std::string& text, Tone tone) {
    constexpr std::array colors{theme::text, theme::dim_text, theme::warning_text, theme::error_text};
    fonts_.need(text);
    ImGui::PushStyleColor(ImGuiCol_Text, colors[size_t(tone)]);
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void Widgets::reading(const std::string& label, const std::string& value) {
    const float value_start = row_right() - width_of(value);
    paragraph(label, Tone::Dim);
    ImGui::SameLine();
    ImGui::SetCursorScreenPos({value_start, ImGui::GetCursorScreenPos().y});
    ImGui::TextUnformatted(value.c_str());
}

std::optional<size_t> Widgets::menu(const std::string& label, size_t chosen, const Names& names) {
    const Row row(*this, label);
    const ImVec2 end = row_end();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    draw_bar(1, theme::control);
    inscribe(names[chosen], row_left() + padding.x, row_right() - ImGui::GetFrameHeight(), theme::text);
    draw_chevron(end, true);

    ImGui::PushStyleColor(ImGuiCol_FrameBg, ImU32{0});
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, theme::highlight);
    const bool open = ImGui::BeginCombo("##menu", nullptr, ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    ImGui::PopStyleColor(2);
    if (!open) return std::nullopt;
    const std::optional<size_t> picked = menu_entries(chosen, names);
    ImGui::EndCombo();
    return picked;
}

std::optional<size_t> Widgets::menu_entries(size_t chosen, const Names& names) {
    std::optional<size_t> picked;
    for (size_t i = 0; i < names.size(); ++i) {
        ImGui::PushID(int(i));
        // A name is not given as the label, in which "##" has a meaning.
        if (ImGui::Selectable("##entry", i == chosen)) picked = i;
        if (i == chosen) ImGui::SetItemDefaultFocus();
        ImGui::SameLine(0, 0);
        fonts_.need(names[i]);
        ImGui::TextUnformatted(names[i].c_str());
        ImGui::PopID();
    }
    return picked;
}

std::optional<size_t> Widgets::segments(const std::string& label, size_t chosen, const Names& names) {
    const Row row(*this, label);
    const std::optional<size_t> pressed = button_strip(names, chosen, std::round(ImGui::GetStyle().ItemSpacing.x / 3));
    return pressed == chosen ? std::nullopt : pressed;
}

std::optional<bool> Widgets::toggle(const std::string& label, bool on) {
    if (segments(label, on ? 1 : 0, {"Off", "On"})) return !on;
    return std::nullopt;
}

std::optional<float> Widgets::slider(const std::string& label, float value, float low, float high,
                                     const std::string& shown) {
    const Row row(*this, label);
    draw_bar(1, theme::control);
    draw_bar(high > low ? std::clamp((value - low) / (high - low), 0.0F, 1.0F) : 0, theme::accent);
    inscribe(shown, std::round((row_left() + row_right() - width_of(shown)) / 2), row_right(), theme::text);

    ImGui::PushStyleColor(ImGuiCol_FrameBg, ImU32{0});
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, theme::highlight);
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, theme::highlight);
    const bool moved = ImGui::SliderFloat("##slider", &value, low, high, "",
                                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor(3);
    return moved ? std::optional(value) : std::nullopt;
}

std::optional<glm::vec3> Widgets::color(const std::string& label, glm::vec3 value) {
    const Row row(*this, label);
    if (ImGui::ColorButton("##swatch", {value.r, value.g, value.b, 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {row_right() - row_left(), ImGui::GetFrameHeight()})) {
        ImGui::OpenPopup("picker");
    }
    if (!ImGui::BeginPopup("picker")) return std::nullopt;
    std::array channels{value.r, value.g, value.b};
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 13);
    const bool picked = ImGui::ColorPicker3("##picker", channels.data(),
                                            ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                                                ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoLabel);
    ImGui::EndPopup();
    return picked ? std::optional(glm::vec3(channels[0], channels[1], channels[2])) : std::nullopt;
}

std::optional<size_t> Widgets::buttons(const Names& names) {
    return button_strip(names, std::nullopt, ImGui::GetStyle().ItemSpacing.x);
}

std::optional<size_t> Widgets::button_strip(const Names& names, std::optional<size_t> lit, float gap) {
    std::optional<size_t> pressed;
    for (size_t i = 0; i < names.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        const float width = std::round((row_right() - row_left() + gap) / float(names.size() - i) - gap);
        ImGui::PushStyleColor(ImGuiCol_Button, i == lit ? theme::accent : theme::control);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, i == lit ? theme::hovered_accent : theme::hovered);
        fonts_.need(names[i]);
        if (ImGui::Button(names[i].c_str(), {width, 0})) pressed = i;
        ImGui::PopStyleColor(2);
    }
    return pressed;
}

}  // namespace tessera::viewer
