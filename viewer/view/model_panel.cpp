#include "view/model_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/color_space.hpp>

namespace tessera::viewer {
namespace {

/// Such as "1 clip" or "12,345 triangles".
std::string counted(size_t count, std::string_view thing) {
    std::string digits = std::to_string(count);
    for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return fmt::format("{} {}{}", digits, thing, count == 1 ? "" : "s");
}

std::string name_or_number(const std::string& name, std::string_view kind, size_t index) {
    return name.empty() ? fmt::format("{} {}", kind, index) : name;
}

std::string size_of(const scene::Figure& figure) {
    size_t triangles = 0;
    size_t vertices = 0;
    for (const scene::Part& part : figure.parts()) {
        if (part.primitive->topology == Topology::TriangleList) triangles += part.primitive->indices.size() / 3;
        vertices += part.primitive->positions.size();
    }
    return fmt::format("{} in {}", triangles > 0 ? counted(triangles, "triangle") : counted(vertices, "point"),
                       counted(figure.instances().size(), "object"));
}

void file_camera_row(Widgets& widgets, ModelView& view) {
    const CameraRig& rig = view.rig();
    if (rig.file_cameras().empty()) return;
    Names names{"Free"};
    for (const uint32_t index : rig.file_cameras()) {
        names.push_back(name_or_number(view.figure().model().cameras[index].name, "Camera", index));
    }
    if (const auto chosen = widgets.menu("View", rig.file_camera() ? *rig.file_camera() + 1 : 0, names)) {
        view.edit_rig().use_file_camera(*chosen > 0 ? std::optional(*chosen - 1) : std::nullopt);
    }
}

void camera_rows(Widgets& widgets, ModelView& view) {
    file_camera_row(widgets, view);
    const Navigator& navigator = view.rig().navigator();
    if (widgets.segments("Control", navigator.flying() ? 1 : 0, {"Orbit", "Fly"})) view.perform(Action::ToggleFlying);
    if (navigator.flying()) {
        widgets.paragraph(
            fmt::format("W, A, S, D, Q and E fly at {:.3g} m/s. The wheel changes that.", navigator.speed()),
            Tone::Dim);
    }

    const auto set_lens = [&](double view_angle, bool orthographic) {
        view.edit_rig().move([&](Navigator& moved) { return moved.set_lens(view_angle, orthographic); });
    };
    const scene::Camera& camera = navigator.camera();
    if (const auto on = widgets.toggle("Perspective", !camera.orthographic)) set_lens(camera.view_angle, !*on);
    if (const auto angle =
            widgets.slider("View angle", float(camera.view_angle), 5, 120, fmt::format("{:.0f}°", camera.view_angle))) {
        set_lens(std::round(*angle), camera.orthographic);
    }
}

void animation_rows(Widgets& widgets, ModelView& view) {
    Names names;
    for (const scene::Clip& clip : view.figure().model().clips) {
        names.push_back(name_or_number(clip.name, "Clip", names.size()));
    }
    if (const auto clip = widgets.menu("Clip", *view.poser().clip(), names)) view.edit_poser().set_clip(*clip);

    const Playback& playback = view.poser().playback();
    const std::string time =
        playback.time() ? fmt::format("{:.2f} / {:.2f} s", *playback.time(), playback.duration()) : "Rest pose";
    if (const auto seconds =
            widgets.slider("Time", float(playback.time().value_or(0)), 0, float(playback.duration()), time)) {
        view.edit_poser().playback().scrub(*seconds);
    }
    const std::optional<size_t> pressed = widgets.buttons({playback.playing() ? "Pause" : "Play", "Stop"});
    if (pressed == 0) view.perform(Action::TogglePlaying);
    if (pressed == 1) view.edit_poser().playback().stop();
}

void morph_rows(Widgets& widgets, ModelView& view) {
    for (const Morph& morph : view.poser().morphs()) {
        if (const auto weight = widgets.slider(morph.name, morph.weight, 0, 1, fmt::format("{:.2f}", morph.weight))) {
            view.edit_poser().set_morph(morph.name, *weight);
        }
    }
    if (view.poser().holds_morphs() && widgets.buttons({"Use the file's weights"})) view.edit_poser().release_morphs();
}

void background_rows(Widgets& widgets, ModelView& view) {
    const glm::vec3 linear = view.look().background.value_or(view.figure().model().staging.background);
    if (const auto color = widgets.color("Background", glm::convertLinearToSRGB(linear))) {
        view.edit_look().background = glm::convertSRGBToLinear(*color);
    }
    if (view.look().background && widgets.buttons({"Use the default background"})) view.edit_look().background.reset();
}

void look_rows(Widgets& widgets, ModelView& view) {
    const scene::Look& look = view.look();
    if (const auto mode = widgets.menu("Shading", size_t(look.shading), {"PBR", "Unlit", "Normals", "Wireframe"})) {
        view.edit_look().shading = scene::Shading(*mode);
    }
    if (const auto mode =
            widgets.menu("Culling", size_t(look.culling), {"By material", "None", "Back faces", "Front faces"})) {
        view.edit_look().culling = scene::Culling(*mode);
    }
    Names lights;
    for (const ModelView::Lighting& lighting : view.lightings()) lights.push_back(lighting.name);
    if (const auto light = widgets.menu("Light", view.lighting(), lights)) view.set_lighting(*light);
    if (const auto on = widgets.toggle("Shadows", look.shadows)) view.edit_look().shadows = *on;
    if (const auto mode = widgets.segments("Tone mapping", size_t(look.tone_mapping), {"Neutral", "None"})) {
        view.edit_look().tone_mapping = scene::ToneMapping(*mode);
    }
    background_rows(widgets, view);
}

void time_rows(Widgets& widgets, const FrameTimes& times) {
    double rest = times.milliseconds;
    for (const FrameTimes::Step& step : times.steps) {
        widgets.reading(step.name, fmt::format("{:.1f} ms", step.milliseconds));
        rest -= step.milliseconds;
    }
    widgets.reading("other", fmt::format("{:.1f} ms", std::max(rest, 0.0)));
}

void key_rows(Widgets& widgets) {
    constexpr std::pair<const char*, const char*> keys[] = {
        {"Orbit, or look around", "Left drag"},
        {"Pan", "Right or middle drag"},
        {"Zoom", "Wheel"},
        {"Orbit or fly", "F"},
        {"Reset the camera", "Home"},
        {"The file's next camera", "V"},
        {"Play or pause", "Space"},
        {"Step", "Left, Right"},
        {"Screenshot", "P"},
        {"Copy the camera", "C"},
        {"Hide this panel", "Tab"},
        {"Close", "Esc"},
    };
    for (const auto& [effect, key] : keys) widgets.reading(effect, key);
    widgets.paragraph("Drop a model or an .hdr file on the window to open it.", Tone::Dim);
}

}  // namespace

void lay_out_model_panel(Widgets& widgets, ModelView& view, const FrameTimes& times) {
    widgets.title(view.name().string());
    widgets.paragraph(size_of(view.figure()), Tone::Dim);

    if (const std::vector<std::string>& warnings = view.warnings(); !warnings.empty()) {
        widgets.section("Warnings", std::to_string(warnings.size()), warnings.size() <= 3, [&] {
            for (const std::string& warning : warnings) widgets.paragraph(warning, Tone::Warning);
        });
    }
    widgets.section("Camera", "", true, [&] { camera_rows(widgets, view); });
    if (view.poser().clip()) widgets.section("Animation", "", true, [&] { animation_rows(widgets, view); });
    if (const size_t count = view.poser().morphs().size(); count > 0) {
        widgets.section("Morph weights", std::to_string(count), count <= 8, [&] { morph_rows(widgets, view); });
    }
    widgets.section("Look", "", true, [&] { look_rows(widgets, view); });
    widgets.section("Frame", fmt::format("{}{:.1f} ms", times.draft ? "draft, " : "", times.milliseconds), true,
                    [&] { time_rows(widgets, times); });
    widgets.section("Keys", "", false, [&] { key_rows(widgets); });
}

}  // namespace tessera::viewer
