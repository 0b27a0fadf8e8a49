// Random GLSL programs must give the same results on Tessera and on llvmpipe. docs/testing.md gives the method.
#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <set>
#include <spirv-tools/optimizer.hpp>
#include <sstream>

#include "bench/frames/compiled_backend.hpp"
#include "tests/differential/glsl/expressions.hpp"
#include "tests/differential/glsl/generator.hpp"
#include "tests/differential/trial.hpp"
#include "tests/support/seeds.hpp"

namespace tessera::test {

namespace {

/// For each attachment, four words a pixel.
using Results = std::vector<std::vector<uint32_t>>;

Results results_on(const bench::Backend& backend, const bench::Frame& frame) {
    const auto player = backend.load(frame);
    player->render();
    Results results;
    for (bench::TextureId id = 0; id < frame.textures.size(); ++id) {
        const Image image = player->read({id}, Aspect::All);
        std::memcpy(results.emplace_back(image.bytes.size() / 4).data(), image.bytes.data(), image.bytes.size());
    }
    return results;
}

/// The first difference, or an empty string.
std::string disagreement(const bench::Frame& frame, const Results& ours, const Results& peers) {
    for (size_t output = 0; output < ours.size(); ++output) {
        const bool floats = frame.textures[output].format == Format::Rgba32Float;
        for (size_t i = 0; i < ours[output].size(); ++i) {
            const uint32_t a = ours[output][i], b = peers[output][i];
            const auto x = std::bit_cast<float>(a), y = std::bit_cast<float>(b);
            if (floats ? std::abs(x - y) <= 2 * float_error : a == b) continue;
            std::ostringstream out;
            out << "out" << output << "." << "xyzw"[i % 4] << " of pixel " << i / 4 << " is ";
            floats ? out << x << ", not " << y : out << a << ", not " << b;
            return out.str();
        }
    }
    return "";
}

/// glslang keeps every variable in memory. This makes phis of them, and values that outlive their loops.
void optimize(std::vector<uint32_t>& words) {
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
    std::vector<uint32_t> optimized;
    REQUIRE(optimizer.RegisterPerformancePasses().Run(words.data(), words.size(), &optimized));
    words = std::move(optimized);
}

/// What is wrong, or an empty string.
std::string program_fault(const bench::Frame& frame, const bench::SpirvRewrite& rewrite) try {
    const Results peers = results_on(llvmpipe(), frame);
    Results first;
    for (const Isa isa : supported_isas()) {
        const Results ours =
            results_on(*bench::make_compiled_backend(Device({.threads = 1, .isa = isa}), rewrite), frame);
        std::string fault = disagreement(frame, ours, peers);
        if (first.empty()) first = ours;
        if (fault.empty() && ours != first) fault = "its bytes are not those of the first instruction set";
        if (!fault.empty()) return std::string(isa_name(isa)) + ": " + fault;
    }
    return "";
} catch (const std::runtime_error& error) {
    return error.what();
}

TEST_CASE("random programs agree with llvmpipe, and give the same bytes on each instruction set") {
    const auto [first, count] = chosen_seeds(20);
    for (uint32_t seed = first; seed < first + count; ++seed) {
        const bench::Frame frame = random_program_frame(seed);
        const bool optimized = seed % 2 == 1;
        const std::string fault = program_fault(frame, optimized ? optimize : bench::SpirvRewrite());
        const bench::Program& program = frame.pipelines[0].program;
        INFO(program.vertex_glsl, "\n", program.fragment_glsl);
        CHECK_MESSAGE(fault.empty(), "seed ", seed, std::string(optimized ? ", optimised: " : ": "), fault);
    }
}

TEST_CASE("random programs have results that differ from lane to lane, and depend on their uniforms") {
    size_t noticed = 0;
    constexpr uint32_t count = 4;
    for (uint32_t seed = 0; seed < count; ++seed) {
        bench::Frame frame = random_program_frame(seed);
        const Results results = results_on(llvmpipe(), frame);
        for (const std::vector<uint32_t>& words : results) CHECK(std::set(words.begin(), words.end()).size() > 4);
        frame.buffers[0][sizeof(float[16])] ^= 1;
        noticed += disagreement(frame, results_on(llvmpipe(), frame), results).empty() ? 0 : 1;
    }
    CHECK(noticed == count);
}

}  // namespace

}  // namespace tessera::test
