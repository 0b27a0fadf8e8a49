// `tessera render`. Workers read and draw the models. This process never touches one: it writes the files and reports.
#include <fmt/core.h>

#include <csignal>
#include <utility>

#include "batch/draw_models.hpp"
#include "batch/model_log.hpp"
#include "batch/progress_bar.hpp"
#include "batch/supervisor.hpp"
#include "batch/texture_survey.hpp"
#include "commands.hpp"
#include "options/name_template.hpp"
#include "output/file_writer.hpp"
#include "output/output_names.hpp"
#include "report.hpp"

namespace tessera::viewer {
namespace {

class Batch final : public Job {
public:
    Batch(const Options& options, OutputPlan& plan, const OutputNames& names)
        : options_(options), plan_(plan), names_(names), count_(plan.share().size()) {
        if (options.log) log_.emplace(*options.log);
    }

    bool run() {
        show_progress();
        supervise(*this, plan_.share(), options_.timeout);
        if (is_one_of_many() && failed_ > 0) print_error(fmt::format("{} of {} models failed", failed_, count_));
        return failed_ == 0;
    }

    void work(std::span<const size_t> models, bool alone, const SendNews& send) const override {
        draw_models(options_, plan_, {.models = models, .first_frame = frames_done_, .read_ahead = !alone}, send);
    }

    Step take(const News& news) override {
        try {
            advance(news);
        } catch (const UsageError& error) {
            if (is_one_of_many()) return fail(news.model, error.what());
            log_last_failure(news.model, error);
            throw;
        } catch (const BrokenStream& error) {
            log_last_failure(news.model, error);
            throw;
        } catch (const std::exception& error) {
            return fail(news.model, message_of(error));
        }
        const bool done = frames_done_ >= outcome_.frames;
        if (done) finish(news.model);
        show_progress();
        return done ? Step::Next : Step::Continue;
    }

    void blame(size_t model, const WorkerLost& loss) override {
        const std::string task = outcome_.frames ? fmt::format("drawing frame {}", frames_done_) : "reading it";
        note_failure(loss.hung ? Outcome::Status::TimedOut : Outcome::Status::Crashed, task + ' ' + loss.what());
        print_error(plan_.model_name(model) + ": " + *outcome_.error);
        finish(model);
    }

private:
    using Clock = std::chrono::steady_clock;

    /// Throws whatever fails the model.
    void advance(const News& news) {
        switch (news.kind) {
            case News::Kind::Opened: return open(news);
            case News::Kind::Frame: return write_frame(news);
            case News::Kind::Skipped:
                if (outcome_.files_written == 0) outcome_.status = Outcome::Status::Skipped;
                outcome_.frames = frames_done_ = news.frames;
                return;
            default: throw Error(news.error);
        }
    }

    void open(const News& news) {
        const bool is_again = std::exchange(outcome_.frames, news.frames).has_value();
        for (const std::string& input : news.inputs) plan_.protect(input);
        if (!is_again) plan_.spare_inputs(news.model, news.frames);
        for (const std::string& input : news.inputs) names_.refuse_as_input(input, news.model, news.frames);
        if (is_again) return;
        outcome_.warnings = news.warnings;
        if (!news.warnings.empty()) progress_.clear();
        for (const std::string& warning : news.warnings) print_warning(about(news.model, warning));
    }

    void write_frame(const News& news) {
        for (const Output output : plan_.outputs()) {
            const std::vector<uint8_t>& bytes = news.files[size_t(output)];
            if (bytes.empty()) continue;
            write_output(plan_.path(news.model, frames_done_, output), bytes);
            ++outcome_.files_written;
        }
        ++frames_done_;
    }

    Step fail(size_t model, const std::string& message) {
        const bool frames_remain = frames_done_ + 1 < outcome_.frames;
        // The importers name the file.
        const std::string name = plan_.model_name(model) + ": ";
        const bool is_named = message.starts_with(name);
        note_failure(Outcome::Status::Failed, message.substr(is_named ? name.size() : 0));
        print_error(is_named ? message : about(model, message));
        finish(model);
        return frames_remain ? Step::Abandon : Step::Next;
    }

    /// For an error that ends the run, and is printed then.
    void log_last_failure(size_t model, const std::exception& error) {
        note_failure(Outcome::Status::Failed, error.what());
        finish(model);
    }

    void note_failure(Outcome::Status status, const std::string& error) {
        outcome_.status = status;
        outcome_.error = error;
        ++failed_;
        progress_.clear();
    }

    void finish(size_t model) {
        const Clock::time_point start = std::exchange(start_, Clock::now());
        outcome_.seconds = std::chrono::duration<double>(start_ - start).count();
        if (++done_ == count_ || options_.log == standard_output) progress_.clear();
        if (log_) log_->add(plan_, model, outcome_);
        outcome_ = {};
        frames_done_ = 0;
    }

    [[nodiscard]] bool is_one_of_many() const { return plan_.model_count() > 1; }

    /// With several models, a message says which one it is about.
    [[nodiscard]] std::string about(size_t model, const std::string& message) const {
        return is_one_of_many() ? plan_.model_name(model) + ": " + message : message;
    }

    void show_progress() {
        const size_t frames = outcome_.frames.value_or(1);
        if (done_ == count_ || (count_ == 1 && frames == 1)) return;
        std::string label = count_ > 1 ? fmt::format("model {} of {}  ", done_ + 1, count_) : "";
        if (frames > 1) label += fmt::format("frame {} of {}  ", frames_done_ + 1, frames);
        label += plan_.model_path(plan_.share()[done_]).value_or("").filename().string();
        progress_.show((double(done_) + double(frames_done_) / double(frames)) / double(count_), label);
    }

    const Options& options_;
    OutputPlan& plan_;
    const OutputNames& names_;
    std::optional<ModelLog> log_;
    ProgressBar progress_;
    size_t count_;
    size_t done_ = 0;
    size_t failed_ = 0;
    // Of the first model that is not done.
    Outcome outcome_;
    size_t frames_done_ = 0;
    Clock::time_point start_ = Clock::now();
};

}  // namespace

bool run_render(const Options& options) {
    std::signal(SIGXFSZ, SIG_IGN);  // A file over `ulimit -f` then fails its model, instead of ending the run.
    OutputPlan plan(options);
    const OutputNames names(plan, options);
    protect_textures(plan, options);
    return Batch(options, plan, names).run();
}

}  // namespace tessera::viewer
