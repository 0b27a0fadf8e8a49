// One worker serves many models, and has several in hand at once. Any of them may have crashed it, and so may an
// earlier one that damaged its memory. So a model is blamed for a crash only if it also crashes a new worker, alone.
// A hang needs no second try: news comes in order, so the first model that is not done is the one being waited for.
#include "batch/supervisor.hpp"

#include <fmt/core.h>

#include <utility>

#include "report.hpp"

namespace tessera::viewer {
namespace {

class Supervisor {
public:
    Supervisor(Job& job, std::span<const size_t> models, std::chrono::duration<double> patience)
        : job_(job), rest_(models), patience_(patience) {}

    void run() {
        while (!rest_.empty()) {
            try {
                use_worker(false);
            } catch (const WorkerLost& loss) {
                loss.hung ? blame(loss) : try_alone(loss);
            }
        }
        if (!unexplained_.empty()) {
            print_warning(fmt::format("a worker process {}, but not when its work was done again", unexplained_));
        }
    }

private:
    void use_worker(bool alone) {
        const std::span<const size_t> models = alone ? rest_.first(1) : rest_;
        const size_t left_after = rest_.size() - models.size();
        Worker worker([&](const SendNews& send) { job_.work(models, alone, send); });
        ready_ = false;
        while (rest_.size() > left_after) {
            const News news = worker.receive(patience_);
            if (news.kind == News::Kind::Fatal) throw Error(news.error);
            // The first is Ready. Others may be the last of a model that the job was done with early.
            if (!std::exchange(ready_, true) || news.model != rest_.front()) continue;
            const Job::Step step = job_.take(news);
            if (step != Job::Step::Continue) rest_ = rest_.subspan(1);
            if (step == Job::Step::Abandon) return;
        }
    }

    void try_alone(const WorkerLost& first_loss) {
        try {
            use_worker(true);
            unexplained_ = first_loss.what();
        } catch (const WorkerLost& loss) {
            blame(loss);
            unexplained_.clear();
        }
    }

    void blame(const WorkerLost& loss) {
        if (!ready_) throw Error(fmt::format("preparing the light {}", loss.what()));
        job_.blame(rest_.front(), loss);
        rest_ = rest_.subspan(1);
    }

    Job& job_;
    std::span<const size_t> rest_;
    std::chrono::duration<double> patience_;
    bool ready_ = false;
    std::string unexplained_;  ///< How a worker was lost, if no model has been blamed since.
};

}  // namespace

void supervise(Job& job, std::span<const size_t> models, std::chrono::duration<double> patience) {
    Supervisor(job, models, patience).run();
}

}  // namespace tessera::viewer
