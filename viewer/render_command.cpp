// `tessera render`. While a frame is drawn, the one before is encoded and the next model is read.
#include <fmt/core.h>

#include "array_file.hpp"
#include "camera_file.hpp"
#include "commands.hpp"
#include "file_writer.hpp"
#include "output_plan.hpp"
#include "progress_bar.hpp"
#include "report.hpp"
#include "scene/import/files.hpp"
#include "scene/render/renderer.hpp"
#include "sequence.hpp"
#include "subject.hpp"

namespace tessera::viewer {
namespace {

/// One model's picture could replace a later one's texture. Only reading that model tells, so it is read ahead if an
/// output replaces any file within its reach.
void protect_textures(OutputPlan& plan, const Options& options) {
    const auto at_risk = [&](const std::filesystem::path& folder) { return plan.replaces_within(folder); };
    const bool all_at_risk = std::ranges::any_of(options.allowed_folders, at_risk);
    for (const std::filesystem::path& model : options.files) {
        if (!all_at_risk && !at_risk(absolute(model).parent_path())) continue;
        std::vector<std::filesystem::path> files;
        try {
            files = load_model(model, options).files;
        } catch (const std::exception&) {
            continue;  // It is reported in its turn.
        }
        for (const std::filesystem::path& file : files) plan.protect(file);
    }
}

class Batch {
public:
    Batch(const Options& options, OutputPlan& plan)
        : options_(options),
          plan_(plan),
          count_(std::max<size_t>(options.files.size(), 1)),
          next_(start_loading(0)),
          device_({.threads = options.threads}),
          environment_(load_environment(device_, options)),
          writer_(device_.threads()) {}

    bool run() {
        for (size_t model = 0; model < count_; ++model) {
            if (std::optional<scene::Imported> imported = take(model)) render(model, std::move(*imported));
        }
        writer_.finish();
        progress_.clear();
        if (count_ > 1 && !failed_.empty()) print_error(fmt::format("{} of {} models failed", failed_.size(), count_));
        return failed_.empty();
    }

private:
    [[nodiscard]] std::optional<std::filesystem::path> path_of(size_t model) const {
        return options_.files.empty() ? std::nullopt : std::optional(options_.files[model]);
    }

    [[nodiscard]] std::future<scene::Imported> start_loading(size_t model) const {
        const auto launch = options_.threads == 1 ? std::launch::deferred : std::launch::async;
        return std::async(launch, load_model, path_of(model), std::cref(options_));
    }

    /// Nothing if it cannot be read.
    std::optional<scene::Imported> take(size_t model) {
        std::optional<scene::Imported> imported;
        show_progress(model, 0, 1);
        try {
            imported = next_.get();
        } catch (const Error& error) {
            fail(model, error.what());  // It names the file.
        } catch (const std::exception& error) {
            fail(model, about(model, message_of(error)));
        }
        if (model + 1 < count_) next_ = start_loading(model + 1);
        return imported;
    }

    void render(size_t model, scene::Imported imported) {
        try {
            render_frames(model, std::move(imported));
        } catch (const UsageError& error) {
            if (count_ == 1) throw;
            fail(model, about(model, error.what()));
        } catch (const std::exception& error) {
            fail(model, about(model, message_of(error)));
        }
    }

    void render_frames(size_t model, scene::Imported imported) {
        for (const std::filesystem::path& file : imported.files) plan_.protect(file);
        scene::Figure figure(device_, std::move(imported.model));
        Sequence sequence(figure, options_);
        plan_.claim(model, sequence.size());
        scene::Renderer renderer(std::move(figure), environment_);
        warn(model, imported.warnings);
        warn(model, renderer.warnings());
        warn(model, sequence.warnings());

        for (size_t frame = 0; frame < sequence.size() && !failed_.contains(model); ++frame) {
            show_progress(model, frame, sequence.size());
            const Shot shot{path_of(model), frame, sequence.clip(), sequence.seconds(frame),
                            sequence.show(renderer.figure(), frame)};
            writer_.add(draw(renderer, model, shot),
                        [this, model](const std::exception& error) { fail(model, about(model, message_of(error))); });
        }
    }

    std::vector<OutputFile> draw(scene::Renderer& renderer, size_t model, const Shot& shot) const {
        std::vector<OutputFile> files;
        const auto wanted = [&](Output output) { return !options_.output(output).empty(); };
        const auto add = [&](Output output, decltype(OutputFile::encode) encode) {
            files.push_back({plan_.path(model, shot.frame, output), std::move(encode)});
        };
        const auto add_array = [&](Output output, Image image) {
            if (!wanted(output)) return;
            add(output, [image = std::move(image), extension = scene::lower_case_extension(options_.output(output))] {
                return encode_array(image, extension);
            });
        };

        const Extent size{options_.width, options_.height};
        if (wanted(Output::Picture)) {
            add(Output::Picture,
                [image = renderer.render(size, shot.camera, options_.look)] { return encode_png(image); });
        }
        if (wanted(Output::Depth) || wanted(Output::Normals) || wanted(Output::Ids)) {
            scene::Surfaces surfaces = renderer.render_surfaces(size, shot.camera, options_.look);
            add_array(Output::Depth, std::move(surfaces.depth));
            add_array(Output::Normals, std::move(surfaces.normals));
            add_array(Output::Ids, std::move(surfaces.ids));
        }
        if (wanted(Output::Camera)) {
            add(Output::Camera, [text = camera_file(shot, renderer.figure(), options_)] {
                return std::vector<uint8_t>(text.begin(), text.end());
            });
        }
        return files;
    }

    /// With several models, a message says which one it is about.
    [[nodiscard]] std::string about(size_t model, const std::string& message) const {
        return count_ > 1 ? options_.files[model].string() + ": " + message : message;
    }

    void warn(size_t model, const std::vector<std::string>& warnings) {
        if (!warnings.empty()) progress_.clear();
        for (const std::string& warning : warnings) print_warning(about(model, warning));
    }

    /// Frames that were under way may fail too, for the same reason.
    void fail(size_t model, const std::string& message) {
        if (!failed_.insert(model).second) return;
        progress_.clear();
        print_error(message);
    }

    void show_progress(size_t model, size_t frame, size_t frames) {
        if (count_ == 1 && frames == 1) return;
        std::string label = count_ > 1 ? fmt::format("model {} of {}  ", model + 1, count_) : "";
        if (frames > 1) label += fmt::format("frame {} of {}  ", frame + 1, frames);
        label += path_of(model).value_or("").filename().string();
        progress_.show((double(model) + double(frame) / double(frames)) / double(count_), label);
    }

    const Options& options_;
    OutputPlan& plan_;
    size_t count_;
    std::future<scene::Imported> next_;  ///< Before the environment, which is made meanwhile.
    Device device_;
    scene::Environment environment_;
    std::set<size_t> failed_;
    ProgressBar progress_;
    FileWriter writer_;
};

}  // namespace

bool run_render(const Options& options) {
    OutputPlan plan(options);
    if (options.files.size() > 1) protect_textures(plan, options);
    return Batch(options, plan).run();
}

}  // namespace tessera::viewer
