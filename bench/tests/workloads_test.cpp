#include "bench/workloads/workloads.hpp"

#include <doctest/doctest.h>

namespace tessera::bench {

namespace {

double vertices_drawn(const Frame& frame) {
    double total = 0;
    for (const Pass& pass : frame.passes) {
        for (const SubpassDraws& subpass : pass.subpasses) {
            for (const Draw& draw : subpass.draws) total += double(draw.geometry.count) * draw.geometry.instances;
        }
    }
    return total;
}

TEST_CASE("the scale multiplies what a workload draws") {
    for (const std::string& name : workload_names()) {
        if (name == "triangle") continue;
        INFO(name);
        const double few = vertices_drawn(build_workload(name, {.scale = 0.0625}));
        const double many = vertices_drawn(build_workload(name, {.scale = 0.25}));
        // Counts are whole numbers, some sizes are random, and a floor or a background stays as it is.
        CHECK(many / few == doctest::Approx(4).epsilon(0.2));
    }
}

}  // namespace

}  // namespace tessera::bench
