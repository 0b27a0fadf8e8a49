#include <algorithm>
#include <array>
#include <spirv/unified1/spirv.hpp>
#include <tessera/program.hpp>

#include "pipeline/spirv/refusal.hpp"
#include "pipeline/spirv/stage.hpp"

namespace tessera {

namespace {

using spirv::refuse_shader;
using spirv::Stage;

/// By ShaderStage.
using Stages = std::array<Stage, stage_count + 1>;

/// The module has not been validated yet.
bool has_evaluation_entry(std::span<const uint32_t> words, std::string_view entry_point) {
    constexpr size_t header_words = 5, words_before_name = 3;
    for (size_t at = header_words, length = 0; at < words.size(); at += length) {
        length = words[at] >> spv::WordCountShift;
        if (length == 0 || length > words.size() - at) break;
        if ((words[at] & spv::OpCodeMask) != spv::OpEntryPoint || length <= words_before_name) continue;
        const std::string_view text(reinterpret_cast<const char*>(&words[at + words_before_name]),
                                    (length - words_before_name) * sizeof(uint32_t));
        const bool named = entry_point.empty() || text.substr(0, text.find('\0')) == entry_point;
        if (named && words[at + 1] == spv::ExecutionModelTessellationEvaluation) return true;
    }
    return false;
}

bool waits_for_control(const ShaderSource& source) {
    const std::optional<ShaderStage> stage = spirv::named_stage(source);
    return source.patch_points == 0 &&
           (stage ? stage == ShaderStage::TessEvaluation : has_evaluation_entry(source.spirv, source.entry_point));
}

void add_stages(Stages& stages, const Device& device, std::span<const ShaderSource> sources) {
    for (Stage& stage : spirv::compile_stages(device, sources)) {
        Stage& place = stages[size_t(stage.shader.stage)];
        if (place.shader) {
            refuse_shader("{}: the program has {} as its {} shader already; give it one source for each stage",
                          stage.name, place.name, stage.shader.stage);
        }
        place = std::move(stage);
    }
}

bool is_varying(const ShaderVariable& variable) {
    return variable.semantic == Semantic::User || variable.semantic == Semantic::PerPatch;
}

std::vector<std::string> varying_names(const CompiledShader& shader) {
    std::vector<std::string> names;
    for (size_t index = 0; index < shader.outputs.size(); ++index) {
        if (is_varying(shader.outputs[index])) names.push_back(shader.names.outputs[index]);
    }
    return names;
}

/// Moves each input to the location of the output with its name, unless the sources gave both a location. Code does
/// not depend on locations.
void match_by_name(const Stage& earlier, Stage& later) {
    const std::vector<std::string>& written = earlier.shader.names.outputs;
    if (std::ranges::count(varying_names(earlier.shader), "") > 0) return;  // It has been stripped of names.
    for (size_t index = 0; index < later.shader.inputs.size(); ++index) {
        ShaderVariable& input = later.shader.inputs[index];
        if (!is_varying(input)) continue;
        const std::string& name = later.shader.names.inputs[index];
        const bool unlocated = std::ranges::count(later.chosen.inputs, input.location) > 0;
        const auto found = std::ranges::find(written, name);
        if (found == written.end()) {
            if (!unlocated) continue;
            refuse_shader("{}: it takes the varying {}, which {} does not give; that gives {}", later.name,
                          detail::quote(name), earlier.name, spirv::list_names(varying_names(earlier.shader)));
        }
        const ShaderVariable& output = earlier.shader.outputs[found - written.begin()];
        if (!unlocated && std::ranges::count(earlier.chosen.outputs, output.location) == 0) continue;
        if (output.type != input.type || output.components != input.components) {
            refuse_shader("{}: it takes the varying {} as {}, but {} gives {}; declare both alike", later.name,
                          detail::quote(name), spirv::type_name(input.type, input.components), earlier.name,
                          spirv::type_name(output.type, output.components));
        }
        input.location = output.location;
    }
}

}  // namespace

TessellationState spirv::merge_modes(const Stage& control, const Stage& evaluation) {
    const TessellationModes &first = control.shader.tessellation, &second = evaluation.shader.tessellation;
    const auto merge = [&](const auto& one, const auto& other, auto fallback, std::string_view what) {
        if (one && other && one != other) {
            refuse_shader("{}: its {} differs from that of {}; state it in one of them", evaluation.name, what,
                          control.name);
        }
        return one.value_or(other.value_or(fallback));
    };
    if (!first.domain && !second.domain) {
        refuse_shader("{}: no stage says what to tessellate; declare triangles, quads or isolines", evaluation.name);
    }
    const TessellationState defaults;
    return {merge(first.domain, second.domain, defaults.domain, "domain"),
            merge(first.spacing, second.spacing, defaults.spacing, "spacing"),
            merge(first.winding, second.winding, defaults.winding, "winding"), first.point_mode || second.point_mode};
}

uint32_t Program::attribute(std::string_view name) const {
    std::vector<std::string> names;
    for (const NamedLocation& input : vertex.names.declared_inputs) {
        const std::string whole = input.name.substr(0, input.name.find('['));
        if (input.name == name || whole == name) return input.location;
        names.push_back(whole);
    }
    detail::refuse("the program has no attribute {}; it has {}", detail::quote(name), spirv::list_names(names));
}

Program compile_program(const Device& device, const std::vector<ShaderSource>& sources) {
    if (sources.empty()) refuse_shader("the program has no sources; give it one for each stage");
    Stages stages;
    auto& [vertex, control, evaluation, geometry, fragment, compute] = stages;
    std::vector<ShaderSource> first, second;
    for (const ShaderSource& source : sources) (waits_for_control(source) ? second : first).push_back(source);
    add_stages(stages, device, first);
    for (ShaderSource& source : second) source.patch_points = control.shader.output_vertices;
    add_stages(stages, device, second);
    if (compute.shader && sources.size() > 1) {
        refuse_shader("{}: a compute shader is a program by itself; compile the other stages apart", compute.name);
    }

    const Stage* earlier = nullptr;
    for (Stage& stage : stages) {
        if (!stage.shader) continue;
        if (earlier != nullptr) match_by_name(*earlier, stage);
        earlier = &stage;
    }
    const TessellationState state = evaluation.shader ? merge_modes(control, evaluation) : TessellationState{};
    return {std::move(vertex.shader),
            std::move(control.shader),
            std::move(evaluation.shader),
            std::move(geometry.shader),
            std::move(fragment.shader),
            std::move(compute.shader),
            state};
}

}  // namespace tessera
