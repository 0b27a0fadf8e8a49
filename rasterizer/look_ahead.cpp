#include <algorithm>
#include <cstring>
#include <tessera/core/look_ahead.hpp>

namespace tessera {

namespace {

/// The packet's inputs that hold the same bits as these, or null.
template <uint32_t Count>
const Register* find_among_inputs(const Register* wanted, const PacketsAhead& now) {
    for (uint32_t i = 0; i + Count <= now.input_registers; ++i) {
        const Register* const input = now.inputs + i;
        if (input->lane[0] == wanted->lane[0] && std::memcmp(input, wanted, Count * sizeof(Register)) == 0) {
            return input;
        }
    }
    return nullptr;
}

/// How many packets seem to have the first one's coordinates, as those of a fill from an atlas do.
uint32_t count_alike(const Register* coords, const PacketsAhead& now) {
    uint32_t count = 1;
    for (const Register* next = coords + now.input_registers; count < now.count; next += now.input_registers, ++count) {
        if (next[0].lane[0] != coords[0].lane[0] || next[1].lane[0] != coords[1].lane[0]) break;
    }
    return count;
}

}  // namespace

/// Returns how many packets are to be sampled.
uint32_t LookAhead::make_guess(const Register* place, bool layered, const PacketsAhead& now) {
    first_count_ = now.count;
    first_.coords = find_among_inputs<2>(place, now);
    first_.layer = layered ? find_among_inputs<1>(place + 2, now) : first_.coords;
    if (first_.coords == nullptr || first_.layer == nullptr) {
        // The shader worked the place out. All that can be guessed is that it stays the same.
        std::copy_n(place, layered ? 3 : 2, kept_place_);
        first_ = {kept_place_, kept_place_ + 2};
        index_mask_ = uncovered_ = 0;
        return 1;
    }
    if (const uint32_t alike = count_alike(first_.coords, now); alike > 2) {
        index_mask_ = 0, uncovered_ = now.count - alike;
        return 1;
    }
    // Stretches of even length leave no lone packet at the end.
    const uint32_t stretches = (now.count + reach - 1) / reach, count = (now.count + stretches - 1) / stretches;
    index_mask_ = ~0U, uncovered_ = now.count - count;
    return count;
}

const Register* LookAhead::sample(const SampledImage& image, Manner manner, const Register* place, bool layered,
                                  const PacketsAhead& now) {
    const SampleOp op = manner.level == implicit ? SampleOp::Implicit : SampleOp::Level;
    SampleRequest request{.op = op, .coords = place, .layer = layered ? place + 2 : nullptr};
    Register level;
    if (op == SampleOp::Level && manner.level != 0) {
        std::ranges::fill(level.lane, manner.level);
        request.lod = &level;
    }
    Register* result = unforeseen_result_;
    if (now.count <= uncovered_) {
        manner_ = manner;
        request.packets = make_guess(place, layered, now);
        request.coords = first_.coords, request.layer = layered ? first_.layer : nullptr;
        request.stride = now.input_registers;
        result = results_[0];
    }
    image.sample(image, *manner.sampler, request, result);
    return result;
}

}  // namespace tessera
