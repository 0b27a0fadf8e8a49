// Seeded cases must come out the same on Tessera and on llvmpipe. docs/testing.md gives the method.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "tests/differential/trial.hpp"

namespace tessera::test {

using namespace bench;

namespace {

/// Every option of every choice must be taken by some case that draws.
void check_options(const std::vector<Verdict>& verdicts) {
    std::map<std::string_view, std::vector<bool>> taken;
    for (const Verdict& verdict : verdicts) {
        for (const Choice& choice : verdict.choices) {
            std::vector<bool>& options = taken[choice.name];
            options.resize(choice.options);
            if (verdict.drew) options[choice.index] = true;
        }
    }
    for (const auto& entry : taken) {
        INFO("choice: ", std::string(entry.first));
        CHECK(std::ranges::count(entry.second, false) == 0);
    }
}

/// The cases must draw, and neither edges nor the differences on them may be common.
void check_totals(const std::string& name, const std::vector<Verdict>& verdicts) {
    const auto total = [&](auto member) {
        double sum = 0;
        for (const Verdict& verdict : verdicts) sum += double(verdict.*member);
        return sum;
    };
    const double pixels = total(&Verdict::pixels);
    MESSAGE(name, ": ", verdicts.size(), " cases, of which ", total(&Verdict::drew), " draw; of ", pixels, " pixels, ",
            total(&Verdict::edge_pixels), " are on edges and ", total(&Verdict::differing_pixels), " differ");
    CHECK(total(&Verdict::drew) >= 0.85 * double(verdicts.size()));
    CHECK(total(&Verdict::edge_pixels) <= pixels / 20);
    CHECK(total(&Verdict::differing_pixels) <= pixels / 10'000);
}

/// TESSERA_SEED=N runs that seed alone.
void check_cases(const std::string& name, Generator generator, uint32_t trials) {
    std::vector<Verdict> verdicts;
    const auto check_seeds = [&](uint32_t first, uint32_t count) {
        for (Verdict& verdict : Trial(generator, first, count).judge(tessera_with_cpp(), name)) {
            if (!verdict.fault.empty()) {
                FAIL_CHECK(name, " seed ", verdict.seed, ":", describe(verdict.choices), verdict.fault);
            }
            verdicts.push_back(std::move(verdict));
        }
    };
    if (const char* only = std::getenv("TESSERA_SEED")) {
        check_seeds(std::stoul(only), 1);
        return;
    }
    for (uint32_t i = 0; i < trials; ++i) check_seeds(i * seeds_per_trial, seeds_per_trial);
    check_options(verdicts);
    check_totals(name, verdicts);
}

TEST_CASE("raster cases agree with llvmpipe") { check_cases("raster", raster_case, 30); }
TEST_CASE("texture cases agree with llvmpipe") { check_cases("texture", texture_case, 25); }
TEST_CASE("tessellation cases agree with llvmpipe") { check_cases("tessellation", tessellation_case, 6); }
TEST_CASE("geometry cases agree with llvmpipe") { check_cases("geometry", geometry_case, 8); }

}  // namespace

}  // namespace tessera::test
