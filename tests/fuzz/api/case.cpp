// Fuzzes the API's descriptors and commands. Whatever is accepted must give the same bytes on two unlike devices.
#include <stdexcept>

#include "tests/fuzz/api/session.hpp"

namespace tessera::fuzz {

namespace {

void read_back(Session& session, const Texture& texture) {
    const bool has_two = format_info(texture.format()).stencil;
    const std::vector aspects = has_two ? std::vector{Aspect::Depth, Aspect::Stencil} : std::vector{Aspect::All};
    for (const Aspect aspect : aspects) {
        session.attempt([&] {
            session.outcome.contents.push_back(session.device.read(texture.create_view({.aspect = aspect})).bytes);
        });
    }
}

Outcome run_on(const Device& device, const Choices& choices) {
    Session session{device, choices};
    CommandEncoder encoder = device.create_command_encoder();
    for (uint32_t left = 1 + session.choices.below(4); left > 0; --left) {
        session.attempt([&] { session.choices.among({record_pass, record_transfer})(session, encoder); });
    }
    session.attempt([&] {
        const std::vector<std::string> reasons = explain(device.queue().submit(encoder.finish()).statistics());
        session.outcome.refusals.insert(session.outcome.refusals.end(), reasons.begin(), reasons.end());
    });
    for (const Texture& texture : session.textures) read_back(session, texture);
    for (const Buffer& buffer : session.buffers) session.outcome.contents.push_back(device.read(buffer));
    return session.outcome;
}

void require_same(const auto& first, const auto& second, const std::string& what) {
    if (first == second) return;
    const auto index = std::ranges::mismatch(first, second).in1 - first.begin();
    throw std::logic_error(what + " " + std::to_string(index) + " depends on the device");
}

}  // namespace

bool run_case(Choices& choices) {
    static const Device usual({.threads = 2});
    static const Device plain({.threads = 1,
                               .isa = Isa::Portable,
                               .tuning = {.deferred_shading = false, .hierarchical_depth = false, .bin_memory = 1}});
    const Outcome first = run_on(usual, choices), second = run_on(plain, choices);
    require_same(first.refusals, second.refusals, "message");
    require_same(first.contents, second.contents, "resource");
    return first.draws > 0;
}

}  // namespace tessera::fuzz
