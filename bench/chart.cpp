#include "bench/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace tessera::bench {

namespace {

// In pixels.
constexpr double page_width = 720;
constexpr double right_margin = 56;
constexpr double bars_top = 64;
constexpr double row_height = 20;
constexpr double letter_width = 7.5;  ///< A generous mean, since the reader's browser chooses the font.

// The chart has a ground of its own, so it is legible even on a page that disagrees with the reader's colour scheme.
constexpr const char* style_sheet = R"(
text { font: 12px system-ui, sans-serif; fill: #1f2328 }
.title { font-size: 15px; font-weight: 600 }
.name { text-anchor: end }
.mark { text-anchor: middle }
.ground { fill: #fff }
.bar { fill: #6cb0f0 }
line { stroke: #59636e }
.mean { stroke-dasharray: 4 3 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 }
  .ground { fill: #0d1117 }
  .bar { fill: #2f6fbd }
  line { stroke: #b7bfc8 }
})";

struct Bar {
    std::string name;
    double ratio;
};

std::vector<Bar> sorted_bars(std::span<const Result> results) {
    std::vector<Bar> bars;
    for (const Result& result : results) {
        if (const std::optional<double> own = ratio(result)) bars.push_back({result.workload, *own});
    }
    std::ranges::sort(bars, std::greater(), &Bar::ratio);
    return bars;
}

/// Models and drivers are named after files, whose names may hold anything.
std::string escaped(std::string_view words) {
    std::string markup;
    for (const char letter : words) {
        const bool special = letter == '&' || letter == '<' || letter == '>';
        markup += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return markup;
}

std::string text(std::string_view kind, double x, double y, std::string_view words) {
    return fmt::format("<text class='{}' x='{:.1f}' y='{:.1f}'>{}</text>\n", kind, x, y, escaped(words));
}

std::string box(std::string_view kind, double x, double y, double across, double down) {
    return fmt::format("<rect class='{}' x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' rx='2'/>\n", kind, x, y,
                       across, down);
}

std::string upright_line(std::string_view kind, double x, double from, double to) {
    return fmt::format("<line class='{0}' x1='{1:.1f}' x2='{1:.1f}' y1='{2:.1f}' y2='{3:.1f}'/>\n", kind, x, from, to);
}

std::string times(double ratio) { return fmt::format("{:.2f}×", ratio); }

std::string peer_names(const Options& options) {
    std::vector<std::string> names;
    for (const Peer& peer : options.peers) {
        if (peer.absence.empty()) names.push_back(peer.name);
    }
    return fmt::format("Peers: {}", fmt::join(names, ", "));
}

}  // namespace

std::string chart_svg(const Options& options, std::span<const Result> results) {
    const std::optional<double> mean = geometric_mean(results);
    if (!mean) throw std::runtime_error("--chart: the run has no geometric mean, so nothing is drawn");
    const std::vector<Bar> bars = sorted_bars(results);

    size_t letters = 0;
    for (const Bar& bar : bars) letters = std::max(letters, bar.name.size());
    const double left = std::min(24 + letter_width * double(letters), page_width / 2);
    const double unit = (page_width - right_margin - left) / std::max(bars.front().ratio, 1.0);
    const double bottom = bars_top + row_height * double(bars.size());
    const double height = bottom + 74;

    std::string shapes = box("ground", 0, 0, page_width, height);
    std::string labels = text("title", 16, 28, "How many times faster Tessera is than the fastest peer");
    for (double y = bars_top; const Bar& bar : bars) {
        const double length = unit * bar.ratio;
        shapes += box("bar", left, y + 3, length, row_height - 6);
        labels += text("name", left - 8, y + 14, bar.name);
        // A patch of ground keeps the lines from striking through the figure.
        labels += box("ground", left + length + 2, y + 3, 44, row_height - 6);
        labels += text("ratio", left + length + 5, y + 14, times(bar.ratio));
        y += row_height;
    }
    // One is labelled above and the other below, so that they cannot collide.
    shapes += upright_line("mean", left + unit * *mean, bars_top - 6, bottom);
    labels += text("mark", left + unit * *mean, bars_top - 11, "mean " + times(*mean));
    shapes += upright_line("parity", left + unit, bars_top, bottom + 6);
    labels += text("mark", left + unit, bottom + 19, "1×");
    labels += text("caption", 16, bottom + 43, describe_run(options) + ". The mean is geometric.");
    labels += text("caption", 16, bottom + 60, peer_names(options));

    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}'>\n"
        "<style>{2}\n</style>\n{3}{4}</svg>\n",
        page_width, height, style_sheet, shapes, labels);
}

}  // namespace tessera::bench
