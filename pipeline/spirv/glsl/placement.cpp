#include "pipeline/spirv/glsl/placement.hpp"

#include <algorithm>

#include "pipeline/spirv/glsl/diagnostic.hpp"

namespace tessera::glsl {

namespace {

/// glslang keeps a binding in 16 bits.
constexpr uint32_t bindings_per_stage = 100'000;
/// Far more than a pipeline takes. It keeps the sums below from overflowing.
constexpr uint64_t most_locations = 4096;

struct Range {
    uint32_t first;
    uint32_t count;
};

uint32_t count_locations(const Module& module, uint32_t type) {
    const auto& [op, operands] = module.definition(type);
    uint64_t count = 1;
    if (op == spv::OpTypeMatrix) {
        count = operands[2];
    } else if (op == spv::OpTypeArray) {
        const Module::Instruction& length = module.definition(operands[2]);
        if (length.op == spv::OpSpecConstantOp) throw Diagnostic("an array of inputs or outputs needs a fixed length");
        count = uint64_t{length.operands[2]} * count_locations(module, operands[1]);
    } else if (op == spv::OpTypeStruct) {
        count = 0;
        for (const uint32_t member : std::span(operands).subspan(1)) count += count_locations(module, member);
    }
    if (count > most_locations) throw Diagnostic("an input or output takes more than 4096 locations");
    return uint32_t(count);
}

/// Without the array over vertices that the stages between the vertex and fragment stages have.
uint32_t type_for_one_vertex(const Module& module, const Module::Variable& variable, ShaderStage stage) {
    using enum ShaderStage;
    const bool arrayed = stage == TessControl ||
                         ((stage == TessEvaluation || stage == Geometry) && variable.storage == spv::StorageClassInput);
    const auto& [op, operands] = module.definition(variable.type);
    const bool per_vertex = arrayed && op == spv::OpTypeArray && !module.decoration(variable.id, spv::DecorationPatch);
    return per_vertex ? operands[1] : variable.type;
}

/// What the source gives the variable or, if it is a block, its members.
std::vector<Range> written_locations(const Module& module, uint32_t variable, uint32_t type) {
    if (const auto location = module.decoration(variable, spv::DecorationLocation)) {
        return {{*location, count_locations(module, type)}};
    }
    std::vector<Range> ranges;
    const auto& [op, operands] = module.definition(type);
    for (uint32_t member = 0; op == spv::OpTypeStruct && member + 1 < operands.size(); ++member) {
        if (const auto location = module.member_decoration(type, member, spv::DecorationLocation)) {
            ranges.push_back({*location, count_locations(module, operands[member + 1])});
        }
    }
    return ranges;
}

std::vector<uint32_t> locate(Module& module, const Module& mapped, ShaderStage stage, spv::StorageClass storage) {
    struct Unlocated {
        uint32_t order, id, count;
    };
    std::vector<Unlocated> unlocated;
    std::vector<Range> taken;
    for (const Module::Variable& variable : module.variables()) {
        if (variable.storage != storage) continue;
        const uint32_t type = type_for_one_vertex(module, variable, stage);
        const std::vector<Range> written = written_locations(module, variable.id, type);
        taken.insert(taken.end(), written.begin(), written.end());
        const auto order = mapped.decoration(variable.id, spv::DecorationLocation);  // Built-ins have none.
        if (written.empty() && order) unlocated.push_back({*order, variable.id, count_locations(module, type)});
    }
    std::ranges::sort(unlocated, {}, &Unlocated::order);
    std::ranges::sort(taken, {}, &Range::first);

    std::vector<uint32_t> chosen;
    uint32_t next = 0;
    for (const Unlocated& variable : unlocated) {
        for (const Range& range : taken) {
            if (range.first < next + variable.count) next = std::max(next, range.first + range.count);
        }
        module.decorate(variable.id, spv::DecorationLocation, next);
        for (uint32_t index = 0; index < variable.count; ++index) chosen.push_back(next++);
    }
    return chosen;
}

}  // namespace

spirv::ChosenLocations choose_locations(Module& module, const Module& mapped, ShaderStage stage) {
    return {locate(module, mapped, stage, spv::StorageClassInput),
            locate(module, mapped, stage, spv::StorageClassOutput)};
}

void choose_bindings(Module& module, const Module& mapped, ShaderStage stage) {
    uint32_t next = bindings_per_stage * (uint32_t(stage) + 1);
    for (const Module::Variable& variable : module.variables()) {
        if (mapped.decoration(variable.id, spv::DecorationBinding) == 0) {
            module.decorate(variable.id, spv::DecorationBinding, next++);
        }
    }
}

}  // namespace tessera::glsl
