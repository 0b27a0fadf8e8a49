#include "tests/pipeline/configurations.hpp"

#include <bit>

namespace tessera::test {

const std::vector<Configuration>& configurations() {
    static const auto all = [] {
        std::vector<Configuration> made;
        for (const Isa isa : supported_isas()) {
            const auto add = [&](const char* name, unsigned threads, const Tuning& tuning) {
                made.push_back({std::string(isa_name(isa)) + ", " + name, Device({threads, isa, tuning})});
            };
            add("1 thread", 1, {});
            add("2 threads", 2, {});
            add("7 threads", 7, {});
            add("no deferred shading", 1, {.deferred_shading = false});
            add("no hierarchical depth", 1, {.hierarchical_depth = false});
            add("tiny bins", 1, {.bin_memory = 1});
            add("tiny bins and 7 threads", 7, {.bin_memory = 1});
        }
        return made;
    }();
    return all;
}

Snapshot snapshot(const Device& device, const Frame& frame) {
    const Targets targets(device, frame);
    const std::vector<PassStatistics> passes = targets.draw(frame).statistics();
    Snapshot result;
    for (const DrawCounters& counters : passes.at(0).draws) {
        const auto counts = std::bit_cast<std::array<uint64_t, sizeof counters / sizeof(uint64_t)>>(counters);
        result.counts.insert(result.counts.end(), counts.begin(), counts.end());
    }
    for (size_t i = 0; i < frame.formats.size(); ++i) {
        result.images.push_back(targets.color(i));
        if (frame.samples > 1) result.images.push_back(targets.color_samples(i));
    }
    if (frame.depth_format != Format::Undefined) result.images.push_back(targets.depth());
    if (format_info(frame.depth_format).stencil) result.images.push_back(targets.stencil());
    return result;
}

std::string differing_configurations(const Scene& scene) {
    const Snapshot expected = snapshot(shared_device(), scene(shared_device()));
    std::string names;
    for (const auto& [name, device] : configurations()) {
        const Snapshot actual = snapshot(device, scene(device));
        if (actual != expected) names += name + (actual.images == expected.images ? " (counts only); " : "; ");
    }
    return names;
}

}  // namespace tessera::test
