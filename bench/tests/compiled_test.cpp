#include <doctest/doctest.h>

#include <cstdlib>

#include "bench/frames/compiled_backend.hpp"
#include "bench/pictures.hpp"
#include "bench/subjects.hpp"

namespace tessera::bench {

namespace {

TEST_CASE("each workload's GLSL draws its C++ picture, with the same bytes on all threads and instruction sets") {
    setenv("TESSERA_SHADER_CACHE", TESSERA_SCRATCH "/shader_cache", 1);
    const Device device({.threads = 3});
    for (const std::string& name : workload_names()) {
        INFO(name);
        const Frame frame = build_workload(name, {.size = {320, 180}, .scale = 0.03});
        const Image picture = load(*make_compiled_backend(device), frame).picture();
        CHECK(!is_blank(picture));
        CHECK(mean_difference(picture, load(*make_tessera_backend(device), frame).picture()) < 0.02);
        for (const Isa isa : supported_isas()) {
            INFO(isa_name(isa));
            CHECK(load(*make_compiled_backend(Device({.threads = 1, .isa = isa})), frame).picture() == picture);
        }
    }
}

}  // namespace

}  // namespace tessera::bench
