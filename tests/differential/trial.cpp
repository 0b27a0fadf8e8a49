#include "tests/differential/trial.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <glm/vec2.hpp>
#include <sstream>

#include "tests/differential/pictures.hpp"
#include "tests/differential/streams.hpp"
#include "tests/support/texels.hpp"

namespace tessera::test {

using namespace bench;

namespace {

/// Adds the case once more, with each of its draws changed.
Case add_changed(Frame& frame, Generator generator, uint32_t seed, const std::function<void(Draw&)>& change) {
    const size_t first_pass = frame.passes.size();
    Case added = generator(frame, seed);
    for (Pass& pass : std::span(frame.passes).subspan(first_pass)) {
        for (SubpassDraws& subpass : pass.subpasses) std::ranges::for_each(subpass.draws, change);
    }
    return added;
}

/// A case as llvmpipe draws it.
struct Copies {
    Case plain;
    Case undrawn;
    std::vector<Case> nudged{};
};

Copies add_copies(Frame& frame, Generator generator, uint32_t seed) {
    Copies copies{generator(frame, seed),
                  add_changed(frame, generator, seed, [](Draw& draw) { draw.geometry.instances = 0; })};
    // Whichever way an edge runs, one of these moves it at least half a nudge to either side.
    for (const glm::vec2 way : {glm::vec2(0.966F, 0.259F), glm::vec2(-0.707F, 0.707F), glm::vec2(-0.259F, -0.966F)}) {
        copies.nudged.push_back(add_changed(frame, generator, seed, [&](Draw& draw) {
            draw.viewport->x += nudge * way.x;
            draw.viewport->y += nudge * way.y;
        }));
    }
    return copies;
}

Image read_picture(Player& player, const Case& from, size_t index) {
    return player.read(from.pictures[index].slice, from.pictures[index].aspect);
}

/// What is wrong with a picture, or an empty string.
std::string picture_fault(const Image& ours, const Image& peers, const std::vector<bool>& on_edge, Verdict& verdict) {
    const std::vector<uint32_t> differing = differing_pixels(peers, ours);
    verdict.pixels += on_edge.size();
    verdict.edge_pixels += std::ranges::count(on_edge, true);
    verdict.differing_pixels += differing.size();
    const auto inside = [&](uint32_t pixel) { return !on_edge[pixel]; };
    const auto first_inside = std::ranges::find_if(differing, inside);
    if (first_inside == differing.end() && differing.size() <= edge_pixel_cap) return "";
    const uint32_t pixel = first_inside == differing.end() ? differing.front() : *first_inside;
    const glm::ivec2 at(pixel % ours.width, pixel / ours.width);
    std::ostringstream out;
    out << format_info(ours.format).name << " differs in " << differing.size() << " pixels, "
        << std::ranges::count_if(differing, inside) << " off edges; " << at << " is " << texel(ours, at.x, at.y)
        << ", not " << texel(peers, at.x, at.y);
    return out.str();
}

std::string write_pictures(const std::string& stem, const Image& ours, const Image& peers) {
    const std::filesystem::path folder = TESSERA_DIFFERENTIAL_FAILURES;
    create_directories(folder);
    write_png(folder / (stem + "-tessera.png"), viewable(ours));
    write_png(folder / (stem + "-llvmpipe.png"), viewable(peers));
    return (folder / (stem + "-*.png")).string();
}

}  // namespace

Trial::Trial(Generator generator, uint32_t first_seed, uint32_t count) : first_seed_(first_seed) {
    Frame peer_frame;
    std::vector<Copies> all_copies;
    for (uint32_t seed = first_seed; seed < first_seed + count; ++seed) {
        expected_.push_back({generator(frame_, seed)});
        all_copies.push_back(add_copies(peer_frame, generator, seed));
    }
    const auto peer = llvmpipe().load(peer_frame);
    peer->render();
    for (size_t n = 0; n < count; ++n) {
        const Copies& copies = all_copies[n];
        Expected& expected = expected_[n];
        for (size_t i = 0; i < copies.plain.pictures.size(); ++i) {
            const Image image = read_picture(*peer, copies.plain, i);
            std::vector<bool> on_edge(size_t{image.width} * image.height);
            for (const Case& nudged : copies.nudged) {
                for (const uint32_t pixel : differing_pixels(image, read_picture(*peer, nudged, i))) {
                    on_edge[pixel] = true;
                }
            }
            expected.drew |= image != read_picture(*peer, copies.undrawn, i);
            expected.pictures.push_back({image, on_edge});
        }
        for (size_t i = 0; i < copies.plain.buffers.size(); ++i) {
            expected.buffers.push_back(peer->read(copies.plain.buffers[i].buffer));
            expected.drew |= expected.buffers.back() != peer->read(copies.undrawn.buffers[i].buffer);
        }
    }
}

std::vector<Verdict> Trial::judge(const Backend& backend, const std::string& name) const {
    return judge(backend, frame_, name);
}

size_t Trial::failures_after(const std::function<void(Frame&)>& spoil) const {
    Frame spoilt = frame_;
    spoil(spoilt);
    return std::ranges::count_if(judge(tessera_with_cpp(), spoilt, ""),
                                 [](const Verdict& verdict) { return !verdict.fault.empty(); });
}

std::vector<Verdict> Trial::judge(const Backend& backend, const Frame& frame, const std::string& name) const {
    const auto ours = backend.load(frame);
    ours->render();
    std::vector<Verdict> verdicts;
    for (const auto& [description, pictures, buffers, drew] : expected_) {
        Verdict verdict{.seed = first_seed_ + uint32_t(verdicts.size()), .choices = description.choices, .drew = drew};
        for (size_t i = 0; i < pictures.size(); ++i) {
            const Image image = read_picture(*ours, description, i);
            const std::string fault = picture_fault(image, pictures[i].image, pictures[i].on_edge, verdict);
            if (fault.empty()) continue;
            verdict.fault += "\n  picture " + std::to_string(i) + ": " + fault;
            const std::string stem = name + "-" + std::to_string(verdict.seed) + "-" + std::to_string(i);
            if (!name.empty()) verdict.fault += "; see " + write_pictures(stem, image, pictures[i].image);
        }
        for (size_t i = 0; i < buffers.size(); ++i) {
            const auto [buffer, fixed] = description.buffers[i];
            const std::string fault = stream_difference(ours->read(buffer), buffers[i], fixed);
            if (!fault.empty()) verdict.fault += "\n  buffer " + std::to_string(i) + ": " + fault;
        }
        verdicts.push_back(std::move(verdict));
    }
    return verdicts;
}

}  // namespace tessera::test
