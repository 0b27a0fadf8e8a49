// While a frame is drawn, the one before is encoded and the next model is read.
#include "batch/draw_models.hpp"

#include <algorithm>

#include "batch/outbox.hpp"
#include "batch/sequence.hpp"
#include "output/array_file.hpp"
#include "output/camera_file.hpp"
#include "report.hpp"
#include "scene/import/files.hpp"
#include "scene/render/renderer.hpp"
#include "subject.hpp"

namespace tessera::viewer {
namespace {

/// By Output; empty for those that are not wanted.
using Encoders = std::array<std::function<std::vector<uint8_t>()>, all_outputs.size()>;

News failure_of(size_t model, const std::exception& error) {
    return {.kind = News::Kind::Failed, .model = model, .error = message_of(error)};
}

News encode_frame(size_t model, const Encoders& encoders) {
    News news{.kind = News::Kind::Frame, .model = model};
    try {
        for (size_t output = 0; output < encoders.size(); ++output) {
            if (encoders[output]) news.files[output] = encoders[output]();
        }
    } catch (const std::exception& error) {
        return failure_of(model, error);
    }
    return news;
}

class Drawing {
public:
    Drawing(const Options& options, const OutputPlan& plan, const Assignment& assignment, const SendNews& send)
        : options_(options),
          plan_(plan),
          assignment_(assignment),
          next_(start_loading(assignment.models.front())),
          device_({.threads = options.threads}),
          environment_(load_environment(device_, options)),
          outbox_(send, device_.threads()) {}

    void run() {
        outbox_.post(News{.kind = News::Kind::Ready});
        const std::span<const size_t> models = assignment_.models;
        for (size_t i = 0; i < models.size(); ++i) {
            Loading loading = std::move(next_);
            loading.wait();
            if (i + 1 < models.size()) next_ = start_loading(models[i + 1]);
            try {
                render(models[i], loading.get(), i == 0 ? assignment_.first_frame : 0);
            } catch (const std::exception& error) {
                outbox_.post(failure_of(models[i], error));
            }
        }
        outbox_.finish();
    }

private:
    /// Nothing if all of the model's files are there.
    using Loading = std::future<std::optional<scene::Imported>>;

    /// The constructor calls it, so it uses only the members before `next_`.
    [[nodiscard]] Loading start_loading(size_t model) const {
        const bool ahead = assignment_.read_ahead && options_.threads != 1;
        return std::async(ahead ? std::launch::async : std::launch::deferred,
                          [this, model]() -> std::optional<scene::Imported> {
                              const std::optional<size_t> frames = plan_.frame_count();
                              if (frames && is_complete(model, *frames)) return std::nullopt;
                              return load_model(plan_.model_path(model), options_);
                          });
    }

    [[nodiscard]] bool is_complete(size_t model, size_t frames) const {
        for (size_t frame = 0; frame < frames; ++frame) {
            const auto is_kept = [&](Output output) { return plan_.keeps(model, frame, output); };
            if (!std::ranges::all_of(plan_.outputs(), is_kept)) return false;
        }
        return true;
    }

    void skip(size_t model, size_t frames) {
        outbox_.post(News{.kind = News::Kind::Skipped, .model = model, .frames = frames});
    }

    void render(size_t model, std::optional<scene::Imported> imported, size_t first_frame) {
        if (!imported) return skip(model, *plan_.frame_count());
        scene::Figure figure(device_, std::move(imported->model));
        Sequence sequence(figure, options_);
        if (!plan_.frame_count() && is_complete(model, sequence.size())) return skip(model, sequence.size());
        scene::Renderer renderer(std::move(figure), environment_);

        News opened{.kind = News::Kind::Opened, .model = model, .frames = sequence.size()};
        opened.inputs.assign(imported->files.begin(), imported->files.end());
        for (const auto& warnings : {imported->warnings, renderer.warnings(), sequence.warnings()}) {
            opened.warnings.insert(opened.warnings.end(), warnings.begin(), warnings.end());
        }
        outbox_.post(std::move(opened));

        for (size_t frame = first_frame; frame < sequence.size(); ++frame) {
            const Shot shot{plan_.model_path(model), frame, sequence.clip(), sequence.seconds(frame),
                            sequence.show(renderer.figure(), frame)};
            outbox_.post([model, encoders = draw(renderer, model, shot)] { return encode_frame(model, encoders); });
        }
    }

    Encoders draw(scene::Renderer& renderer, size_t model, const Shot& shot) const {
        Encoders encoders;
        const auto wanted = [&](Output output) {
            return !options_.output(output).empty() && !plan_.keeps(model, shot.frame, output);
        };
        const auto add_array = [&](Output output, Image image) {
            if (!wanted(output)) return;
            encoders[size_t(output)] = [image = std::move(image),
                                        extension = scene::lower_case_extension(options_.output(output))] {
                return encode_array(image, extension);
            };
        };

        const Extent size{options_.width, options_.height};
        if (wanted(Output::Picture)) {
            encoders[size_t(Output::Picture)] = [image = renderer.render(size, shot.camera, options_.look)] {
                return encode_png(image);
            };
        }
        if (wanted(Output::Depth) || wanted(Output::Normals) || wanted(Output::Ids)) {
            scene::Surfaces surfaces = renderer.render_surfaces(size, shot.camera, options_.look);
            add_array(Output::Depth, std::move(surfaces.depth));
            add_array(Output::Normals, std::move(surfaces.normals));
            add_array(Output::Ids, std::move(surfaces.ids));
        }
        if (wanted(Output::Camera)) {
            encoders[size_t(Output::Camera)] = [text = camera_file(shot, renderer.figure(), options_)] {
                return std::vector<uint8_t>(text.begin(), text.end());
            };
        }
        return encoders;
    }

    const Options& options_;
    const OutputPlan& plan_;
    const Assignment& assignment_;
    Loading next_;  ///< Before the environment, which is made meanwhile.
    Device device_;
    scene::Environment environment_;
    Outbox outbox_;
};

}  // namespace

void draw_models(const Options& options, const OutputPlan& plan, const Assignment& assignment, const SendNews& send) {
    Drawing(options, plan, assignment, send).run();
}

}  // namespace tessera::viewer
