// Amplification runs in bounded memory. Each draw here bins far more than the bound.
#include <sys/resource.h>

#include "tests/stages/rig.hpp"

// The sanitizers' own memory would be counted, and they make these draws take minutes.
#ifndef TESSERA_TEST_SANITIZED

namespace tessera::test {

namespace {

/// The most that this process has ever held.
long peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

/// At level 64, each of a patch's cells is a pixel.
DrawCounters draw_patches(Job job) {
    job.tessellation = tessellation({Domain::Quads});
    const DrawCounters counts = run(job, Device({.threads = 2})).statistics;
    CHECK(counts.outside + counts.culled + counts.degenerate + counts.missed == 0);
    CHECK(peak_megabytes() < 320);
    return counts;
}

}  // namespace

TEST_CASE("memory: many patches at level 64") {
    CHECK(draw_patches({.vertices = patch(all_at(64)), .instances = 1500}).samples_written == 1500 * 64 * 64);
}

TEST_CASE("memory: level 64, and then a thousand triangles from each") {
    CHECK(draw_patches({.vertices = patch(all_at(64)), .geometry = shaders::amplify()}).primitives == 8192 * 8 * 126);
}

TEST_CASE("memory: level 64, and then the widest vertices") {
    const Job job{.vertices = patch(all_at(64)),
                  .instances = 4,
                  .geometry = shaders::amplify_wide(),
                  .fragment = shaders::sum_of_wide()};
    CHECK(draw_patches(job).primitives == 4 * 8192 * 30);
}

TEST_CASE("memory: large chunks that fall at a different place in each wave") {
    const Vertices dropped = patch(all_at(0)), full = patch(all_at(64));
    Job job{.vertices = join({dropped, full})};
    // 64 full patches fill the bins. Ever more dropped ones come before them.
    for (uint32_t wave = 0; wave < 30; ++wave) {
        for (uint32_t i = 0; i < 4 * 128 * wave; ++i) job.indices.push_back(i % 4);
        for (uint32_t i = 0; i < 4 * 64; ++i) job.indices.push_back(4 + i % 4);
    }
    CHECK(draw_patches(job).samples_written == 30 * 64 * 64 * 64);
}

}  // namespace tessera::test

#endif
