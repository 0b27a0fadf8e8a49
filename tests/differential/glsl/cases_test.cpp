// Some of the seeded cases again, with Tessera compiling the GLSL that llvmpipe gets.
#include <doctest/doctest.h>

#include "bench/frames/compiled_backend.hpp"
#include "tests/differential/trial.hpp"
#include "tests/support/seeds.hpp"

namespace tessera::test {

namespace {

void check_compiled_cases(const std::string& name, Generator generator, uint32_t usual_count) {
    const auto [first, count] = chosen_seeds(usual_count);
    for (uint32_t done = 0; done < count; done += seeds_per_trial) {
        const Trial trial(generator, first + done, std::min(seeds_per_trial, count - done));
        const auto backend = bench::make_compiled_backend(Device({.threads = 2}));
        for (const Verdict& verdict : trial.judge(*backend, name + "-glsl")) {
            CHECK_MESSAGE(verdict.fault.empty(), name, " seed ", verdict.seed, ":", describe(verdict.choices),
                          verdict.fault);
        }
    }
}

TEST_CASE("with GLSL, raster cases agree with llvmpipe") { check_compiled_cases("raster", raster_case, 288); }
TEST_CASE("with GLSL, texture cases agree with llvmpipe") { check_compiled_cases("texture", texture_case, 288); }
TEST_CASE("with GLSL, tessellation cases agree with llvmpipe") {
    check_compiled_cases("tessellation", tessellation_case, 96);
}
TEST_CASE("with GLSL, geometry cases agree with llvmpipe") { check_compiled_cases("geometry", geometry_case, 96); }

}  // namespace

}  // namespace tessera::test
