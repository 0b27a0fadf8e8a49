// A pass runs in waves. Each has two parallel phases: chunks of geometry fill bins until these reach their cap, and
// tiles draw what was binned. The tiles of a pass's last wave may run alongside the next pass's first chunks.
#include "pipeline/executor/executor.hpp"

#include <array>
#include <chrono>
#include <exception>
#include <numeric>
#include <tessera/simd/float_environment.hpp>
#include <utility>

#include "pipeline/executor/tile_drawer.hpp"

namespace tessera::executor {

namespace {

std::exception_ptr failure_of(const auto& work) noexcept {
    try {
        work();
        return nullptr;
    } catch (...) {
        return std::current_exception();
    }
}

}  // namespace

class Executor::Renderer {
public:
    Renderer(const Kernels& kernels, Workers& workers, const Tuning& tuning)
        : workers_(workers),
          tuning_(tuning),
          scratch_(workers),
          current_(std::make_unique<BinnedPass>(kernels, workers, scratch_, tuning_)),
          ahead_(std::make_unique<BinnedPass>(kernels, workers, scratch_, tuning_)),
          drawer_(kernels, workers) {}

    void render(const RenderPass& pass, const RenderPass* next) {
        const DefaultFloatEnvironment environment;
        const auto start = std::chrono::steady_clock::now();
        const double shared_before = workers_.shared_milliseconds();
        if (tuning_.profile) start_profile();
        run_waves(pass, next);
        if (pass.counters == nullptr) return;
        PassCounters& counters = *pass.counters;
        current_->prepared().count_traffic(counters);
        counters.milliseconds =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        if (tuning_.profile) {
            counters.profile = finish_profile(counters.milliseconds, workers_.shared_milliseconds() - shared_before);
        }
    }

    [[nodiscard]] Workers& workers() const { return workers_; }

private:
    void run_waves(const RenderPass& pass, const RenderPass* next) {
        if (std::exchange(started_ahead_, false)) {
            if (failure_ahead_) std::rethrow_exception(std::exchange(failure_ahead_, nullptr));
            std::swap(current_, ahead_);
        } else {
            current_->start(pass);
        }
        drawer_.start(*current_);
        for (; !current_->on_last_wave(); current_->next_wave()) drawer_.draw_wave();
        if (next != nullptr && workers_.count() > 1 && drawer_.tile_count() > 1) {
            draw_while_starting(*next);
        } else {
            drawer_.draw_wave();
        }
        current_->finish();
    }

    /// An exception from the next pass's shaders is that pass's, and must not cut this one short.
    void draw_while_starting(const RenderPass& next) {
        std::array<std::exception_ptr, 2> failures;
        workers_.for_each(2, [&](size_t task, unsigned /*worker*/) {
            failures[task] = failure_of([&] { task == 0 ? drawer_.draw_wave() : ahead_->start(next); });
        });
        if (failures[0]) std::rethrow_exception(failures[0]);
        started_ahead_ = true;
        failure_ahead_ = failures[1];
    }

    void start_profile() {
        for (unsigned worker = 0; worker < workers_.count(); ++worker) {
            scratch_[worker].clock.start();
            drawer_.clock(worker).start();
        }
    }

    PassProfile finish_profile(double milliseconds, double shared_milliseconds) {
        PassProfile profile{.serial_milliseconds = milliseconds - shared_milliseconds};
        for (unsigned worker = 0; worker < workers_.count(); ++worker) {
            scratch_[worker].clock.stop(profile);
            drawer_.clock(worker).stop(profile);
        }
        const double busy = std::reduce(profile.milliseconds.begin(), profile.milliseconds.end());
        profile.milliseconds[size_t(Activity::Idle)] = milliseconds * workers_.count() - busy;
        return profile;
    }

    Workers& workers_;
    const Tuning tuning_;
    PerWorker<GeometryScratch> scratch_;
    std::unique_ptr<BinnedPass> current_;
    std::unique_ptr<BinnedPass> ahead_;
    bool started_ahead_ = false;
    std::exception_ptr failure_ahead_;
    TileDrawer drawer_;
};

Executor::Executor(Isa isa, Workers& workers, const Tuning& tuning)
    : renderer_(std::make_unique<Renderer>(kernels_for(isa), workers, tuning)) {}

Executor::~Executor() = default;

void Executor::render(const RenderPass& pass, const RenderPass* next) { renderer_->render(pass, next); }

Workers& Executor::workers() const { return renderer_->workers(); }

}  // namespace tessera::executor
