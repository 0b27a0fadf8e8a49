#include "batch/texture_survey.hpp"

#include <algorithm>

#include "batch/supervisor.hpp"
#include "subject.hpp"

namespace tessera::viewer {
namespace {

/// A model that cannot be read is passed over, and is reported in its turn.
class TextureSurvey final : public Job {
public:
    TextureSurvey(OutputPlan& plan, const Options& options) : plan_(plan), options_(options) {}

    void work(std::span<const size_t> models, bool /*alone*/, const SendNews& send) const override {
        send({.kind = News::Kind::Ready});
        for (const size_t model : models) {
            News news{.kind = News::Kind::Opened, .model = model};
            try {
                const std::vector<std::filesystem::path> files = load_model(plan_.model_path(model), options_).files;
                news.inputs.assign(files.begin(), files.end());
            } catch (const std::exception&) {
                news.kind = News::Kind::Failed;
            }
            send(news);
        }
    }

    Step take(const News& news) override {
        for (const std::string& input : news.inputs) plan_.protect(input);
        return Step::Next;
    }

    void blame(size_t /*model*/, const WorkerLost& /*loss*/) override {}

private:
    OutputPlan& plan_;
    const Options& options_;
};

}  // namespace

void protect_textures(OutputPlan& plan, const Options& options) {
    if (plan.model_count() == 1 || !plan.replaces_any()) return;
    const auto at_risk = [&](const std::filesystem::path& folder) { return plan.replaces_within(folder); };
    const bool all_at_risk = std::ranges::any_of(options.allowed_folders, at_risk);
    std::vector<size_t> models;
    for (size_t model = 0; model < plan.model_count(); ++model) {
        if (all_at_risk || at_risk(plan.model_path(model)->parent_path())) models.push_back(model);
    }
    if (models.empty()) return;
    TextureSurvey survey(plan, options);
    supervise(survey, models, options.timeout);
    plan.spare_inputs();
}

}  // namespace tessera::viewer
