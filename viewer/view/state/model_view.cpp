#include "view/state/model_view.hpp"

#include <algorithm>
#include <chrono>

#include "report.hpp"
#include "scene/import/files.hpp"
#include "scene/import/images.hpp"
#include "subject.hpp"

namespace tessera::viewer {
namespace {

std::optional<std::filesystem::path> model_of(const Options& options) {
    return options.files.empty() ? std::nullopt : std::optional(options.files[0]);
}

/// The options, less those that were meant for one model alone.
Options for_another_model(const Options& options, const std::filesystem::path& path) {
    Options next{.files = {path},
                 .allowed_folders = options.allowed_folders,
                 .threads = options.threads,
                 .width = options.width,
                 .height = options.height,
                 .look = options.look};
    next.look.stage = next.camera.stage;
    return next;
}

}  // namespace

/// All that another model replaces.
struct ModelView::Loaded {
    Loaded(const Device& device, scene::Imported imported, const scene::Environment& light, const Options& options)
        : renderer(scene::Figure(device, std::move(imported.model)), light),
          poser(renderer.figure().model(), options),
          rig(posed_figure(), options) {
        for (const std::string& warning : renderer.warnings()) imported.warn(warning);
        warnings = std::move(imported.warnings);
        for (const std::string& warning : warnings) print_warning(warning);
        device.queue().wait_idle();  // Or the first frame's time would include making the mip levels.
    }

    const scene::Figure& posed_figure() {
        poser.update();
        renderer.figure().set_pose(poser.pose());
        return renderer.figure();
    }

    /// Gives whether the pose has changed.
    bool update_pose() {
        if (!poser.update()) return false;
        renderer.figure().set_pose(poser.pose());
        rig.follow_pose();
        return true;
    }

    scene::Renderer renderer;
    Poser poser;
    CameraRig rig;
    std::vector<std::string> warnings;
};

ModelView::ModelView(Device device, const Options& options)
    : device_(std::move(device)), options_(options), lightings_{{"Studio", scene::make_studio(device_)}} {
    if (options.hdri_file) add_lighting(*options.hdri_file);
    loaded_ = std::make_unique<Loaded>(device_, load_model(model_of(options), options),
                                       lightings_[lighting_].environment, options);
}

ModelView::~ModelView() = default;

const scene::Figure& ModelView::figure() const { return loaded_->renderer.figure(); }
const std::vector<std::string>& ModelView::warnings() const { return loaded_->warnings; }
const Poser& ModelView::poser() const { return loaded_->poser; }
const CameraRig& ModelView::rig() const { return loaded_->rig; }

scene::Look& ModelView::edit_look() {
    change();
    return options_.look;
}

Poser& ModelView::edit_poser() {
    change();
    return loaded_->poser;
}

CameraRig& ModelView::edit_rig() {
    change();
    return loaded_->rig;
}

void ModelView::set_lighting(size_t index) {
    lighting_ = index;
    loaded_->renderer.set_environment(lightings_[index].environment);
    change();
}

std::filesystem::path ModelView::name() const { return model_of(options_).value_or("built-in").filename(); }

void ModelView::resize(Extent size) {
    options_.width = size.width;
    options_.height = size.height;
    loaded_->rig.resize(size);
}

void ModelView::drag(Button button, const glm::dvec2& shift) {
    move_camera([&](Navigator& navigator) {
        return navigator.drag(button, glm::dvec2(shift.x, -shift.y) / double(options_.height));
    });
}

void ModelView::scroll(double steps, const glm::dvec2& /*pointer*/) {
    move_camera([&](Navigator& navigator) { return navigator.scroll(steps); });
}

void ModelView::perform(Action action) {
    switch (action) {
        case Action::ResetCamera: edit_rig().reset(); break;
        case Action::ToggleFlying: loaded_->rig.set_flying(!rig().navigator().flying()); break;
        case Action::NextCamera: edit_rig().use_next_camera(); break;
        case Action::TogglePlaying:
            if (poser().clip()) edit_poser().playback().toggle();
            break;
        case Action::StepBack: step(-time_step); break;
        case Action::StepForward: step(time_step); break;
        default: break;
    }
}

void ModelView::open(const std::filesystem::path& path) {
    if (scene::lower_case_extension(path) == ".hdr") {
        add_lighting(path);
        set_lighting(lighting_);
        return;
    }
    Options next = for_another_model(options_, path);
    loaded_ = std::make_unique<Loaded>(device_, load_model(path, next), lightings_[lighting_].environment, next);
    options_ = std::move(next);
    change();
}

bool ModelView::moving() const {
    return poser().playback().playing() || (rig().navigator().flying() && velocity_ != glm::dvec3(0));
}

void ModelView::advance(double seconds) {
    if (poser().playback().playing()) edit_poser().playback().advance(seconds);
    move_camera([&](Navigator& navigator) { return navigator.fly(velocity_, seconds); });
}

FrameTimes ModelView::draw(const Texture& target, Quality quality, const FrameTimes& /*recent*/) {
    using Clock = std::chrono::steady_clock;
    FrameTimes times;
    const Clock::time_point start = Clock::now();
    if (loaded_->update_pose()) {
        times.add("pose", std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }

    scene::Look look = options_.look;
    if (quality == Quality::Draft) {
        look.samples = 1;
        look.anisotropic = false;
    }
    for (const PassStatistics& pass : loaded_->renderer.draw(target, rig().camera(), look).statistics()) {
        times.add(pass.label, pass.milliseconds);
    }
    return times;
}

Image ModelView::screenshot() {
    loaded_->update_pose();
    return loaded_->renderer.render({options_.width, options_.height}, rig().camera(), options_.look);
}

std::string ModelView::camera_options() const { return rig().render_options(); }

void ModelView::add_lighting(const std::filesystem::path& panorama) {
    Lighting lighting{panorama.filename().string(), scene::make_environment(device_, scene::read_panorama(panorama))};
    // A file that is opened again may have been edited meanwhile.
    const auto earlier = std::ranges::find(lightings_.begin() + 1, lightings_.end(), lighting.name, &Lighting::name);
    if (earlier != lightings_.end()) lightings_.erase(earlier);
    lighting_ = lightings_.size();
    lightings_.push_back(std::move(lighting));
}

void ModelView::move_camera(const std::function<bool(Navigator&)>& make) {
    if (loaded_->rig.move(make)) change();
}

void ModelView::step(double seconds) {
    if (poser().clip()) edit_poser().playback().scrub(poser().playback().time().value_or(0) + seconds);
}

}  // namespace tessera::viewer
