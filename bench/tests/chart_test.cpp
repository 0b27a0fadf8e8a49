#include "bench/chart.hpp"

#include <doctest/doctest.h>

namespace tessera::bench {

namespace {

Result with_ratio(const std::string& name, double ratio) {
    return {.workload = name, .timing = Timing{1}, .peers = {{.name = "peer", .timing = Timing{ratio}}}};
}

/// An attribute of each element of one class, in the file's order.
std::vector<double> numbers_of(const std::string& svg, const std::string& kind, const std::string& attribute) {
    const std::string element = "class='" + kind + "'", start = " " + attribute + "='";
    std::vector<double> numbers;
    for (size_t at = svg.find(element); at != std::string::npos; at = svg.find(element, at + 1)) {
        numbers.push_back(std::stod(svg.substr(svg.find(start, at) + start.size())));
    }
    return numbers;
}

TEST_CASE("the chart's bars are sorted and labelled, and share a scale with the lines at 1 and at the mean") {
    const std::vector results{with_ratio("slow", 0.5), with_ratio("fast", 8), Result{"alone", Timing{1}},
                              with_ratio("middling", 2)};
    const std::string svg = chart_svg({}, results);
    const double zero = numbers_of(svg, "bar", "x").at(0);
    const double unit = numbers_of(svg, "parity", "x1").at(0) - zero;
    const auto about = [](double ratio) { return doctest::Approx(ratio).epsilon(0.002); };
    CHECK((numbers_of(svg, "mean", "x1").at(0) - zero) / unit == about(2));

    const std::vector<double> lengths = numbers_of(svg, "bar", "width");
    REQUIRE(lengths.size() == 3);
    CHECK(lengths[0] / unit == about(8));
    CHECK(lengths[1] / unit == about(2));
    CHECK(lengths[2] / unit == about(0.5));

    size_t at = 0;
    for (const std::string label : {"fast", "8.00×", "middling", "2.00×", "slow", "0.50×", "mean 2.00×"}) {
        CAPTURE(label);
        at = svg.find(">" + label + "<", at);
        REQUIRE(at != std::string::npos);
    }
}

TEST_CASE("the chart's caption gives the settings and the peers that were there, and names are escaped") {
    const Options options{.recipe = {{640, 360}, 7},
                          .threads = 3,
                          .peers = {{.name = "a"}, {.name = "gone", .absence = "not installed"}, {.name = "b"}}};
    const std::string svg = chart_svg(options, std::vector{with_ratio("<R&D>.glb", 2)});
    CHECK(svg.find(">3 threads, 640x360, seed 7.") != std::string::npos);
    CHECK(svg.find(">Peers: a, b<") != std::string::npos);
    CHECK(svg.find(">&#60;R&#38;D&#62;.glb<") != std::string::npos);
}

TEST_CASE("a run with no ratio, or with a wrong picture, gets no chart") {
    CHECK_THROWS_AS(chart_svg({}, std::vector{Result{"alone", Timing{1}}}), std::runtime_error);
    CHECK_THROWS_AS(chart_svg({}, std::vector{with_ratio("right", 2), Result{"blank", Timing{1}, true}}),
                    std::runtime_error);
}

}  // namespace

}  // namespace tessera::bench
