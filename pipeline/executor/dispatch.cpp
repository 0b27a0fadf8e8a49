#include "pipeline/executor/dispatch.hpp"

#include <algorithm>
#include <cstring>
#include <tessera/core/limits.hpp>

namespace tessera::executor {

namespace {

/// Workgroups can differ widely in cost, so each worker's share comes in many pieces.
constexpr uint64_t tasks_per_worker = 32;
constexpr size_t workgroups_per_call = 32;

/// Workgroups are numbered with x running fastest.
Workgroup workgroup_at(uint64_t number, const std::array<uint32_t, 3>& count) {
    const uint64_t row = number / count[0];
    return {{uint32_t(number % count[0]), uint32_t(row % count[1]), uint32_t(row / count[1])}, count};
}

void advance(Workgroup& group) {
    for (size_t axis = 0; axis < 3 && ++group.id[axis] == group.count[axis]; ++axis) group.id[axis] = 0;
}

void run_workgroups(const Dispatch& dispatch, Workgroup next, uint64_t left) {
    std::array<Register, workgroups_per_call> inputs;
    while (left > 0) {
        const size_t packets = std::min<uint64_t>(left, inputs.size());
        for (size_t p = 0; p < packets; ++p, advance(next)) {
            Workgroup group = next;
            for (size_t axis = 0; axis < 3; ++axis) group.id[axis] += dispatch.base[axis];
            inputs[p] = {};
            std::memcpy(inputs[p].lane, &group, sizeof group);
        }
        dispatch.function({dispatch.bindings, inputs.data(), nullptr, nullptr, packets});
        left -= packets;
    }
}

}  // namespace

void run_dispatch(Workers& workers, const Dispatch& dispatch) {
    std::array<uint32_t, 3> count = dispatch.count;
    if (dispatch.indirect != nullptr) std::memcpy(count.data(), dispatch.indirect, sizeof count);
    if (std::ranges::max(count) > limits::workgroups) return;
    const uint64_t total = uint64_t{count[0]} * count[1] * count[2];
    const uint64_t tasks = std::min(total, workers.count() * tasks_per_worker);
    workers.for_each(tasks, [&](size_t task, unsigned /*worker*/) {
        const uint64_t first = total * task / tasks, end = total * (task + 1) / tasks;
        run_workgroups(dispatch, workgroup_at(first, count), end - first);
    });
}

}  // namespace tessera::executor
