// Fuzzes the SPIR-V translator with the modules of shaders/, changed a little. Random words would only ever meet the
// validator, so most changes put something of the same kind in an operand's place.
#include <spirv-tools/libspirv.h>
#include <filesystem>
#include <map>

#include <set>
#include <spirv/unified1/spirv.hpp>
#include <tessera/compiler.hpp>
#include <tessera/shader_file.hpp>

#include "pipeline/spirv/glsl/glsl.hpp"
#include "tests/fuzz/choices.hpp"

namespace tessera::fuzz {

namespace {

struct Instruction {
    std::vector<uint32_t> words;
    std::vector<spv_parsed_operand_t> operands;
    uint32_t type = 0;
    uint32_t result = 0;

    [[nodiscard]] spv::Op op() const { return spv::Op(words[0] & spv::OpCodeMask); }
    /// Instructions of one kind can often stand for each other.
    [[nodiscard]] uint32_t kind() const { return type != 0 ? type : ~uint32_t(op()); }
};

struct Module {
    std::vector<uint32_t> header;
    std::vector<Instruction> instructions;
};

Module parse(const std::vector<uint32_t>& words) {
    Module module{{words.begin(), words.begin() + 5}, {}};
    const auto add = [](void* into, const spv_parsed_instruction_t* parsed) {
        if (parsed->opcode == spv::OpName || parsed->opcode == spv::OpMemberName) return SPV_SUCCESS;
        static_cast<Module*>(into)->instructions.push_back({{parsed->words, parsed->words + parsed->num_words},
                                                            {parsed->operands, parsed->operands + parsed->num_operands},
                                                            parsed->type_id,
                                                            parsed->result_id});
        return SPV_SUCCESS;
    };
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spvBinaryParse(context, &module, words.data(), words.size(), nullptr, add, nullptr);
    spvContextDestroy(context);
    return module;
}

std::vector<Module> read_modules() {
    std::set<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(TESSERA_FUZZ_SHADERS)) files.insert(entry.path());
    std::vector<Module> modules;
    for (const std::filesystem::path& file : files) {
        const ShaderSource source = read_shader(file);
        modules.push_back(parse(glsl::compile(source.glsl, *spirv::named_stage(source), source.name).words));
    }
    return modules;
}

/// An earlier result of the kind that `id` is.
uint32_t id_like(Choices& choices, const Module& module, uint32_t id, size_t before) {
    const auto old = std::ranges::find(module.instructions, id, &Instruction::result);
    const bool any_kind = old == module.instructions.end() || choices.one_in(8);
    std::vector<uint32_t> candidates{id};
    for (const Instruction& other : std::span(module.instructions).first(before)) {
        if (other.result != 0 && (any_kind || other.kind() == old->kind())) candidates.push_back(other.result);
    }
    return choices.element(candidates);
}

void change_operand(Choices& choices, Module& module, size_t at) {
    Instruction& instruction = module.instructions[at];
    if (instruction.operands.empty()) return;
    const spv_parsed_operand_t& operand = choices.element(instruction.operands);
    uint32_t& word = instruction.words[operand.offset];
    if (operand.type == SPV_OPERAND_TYPE_ID || operand.type == SPV_OPERAND_TYPE_TYPE_ID) {
        word = id_like(choices, module, word, at);
    } else if (operand.type != SPV_OPERAND_TYPE_RESULT_ID) {
        word = choices.among({choices.below(8), word + choices.below(9) - 4, choices.below(90),
                              (1U << choices.below(32)) - choices.below(2), -choices.below(3)});
    }
}

void change(Choices& choices, Module& module) {
    std::vector<Instruction>& instructions = module.instructions;
    const size_t at = choices.below(instructions.size() - 1);
    switch (choices.below(12)) {
        case 1: instructions.erase(instructions.begin() + ptrdiff_t(at)); break;
        case 2: std::swap(instructions[at], instructions[at + 1]); break;
        // Opcodes that are neighbours tend to take the same operands.
        case 3: instructions[at].words[0] += choices.below(9) - 4; break;
        case 4: instructions.insert(instructions.begin() + ptrdiff_t(at), Instruction(instructions[at])); break;
        default: change_operand(choices, module, at);
    }
}

BindGroupEntry entry_for(const Device& device, const ShaderResource& resource) {
    BindGroupEntry entry{.binding = resource.binding, .element = resource.element};
    if (resource.kind == ResourceKind::Texture || resource.kind == ResourceKind::WritableTexture) {
        const Format format = resource.type == ScalarType::Float ? Format::Rgba8Unorm : Format::R32Uint;
        entry.resource = CombinedTexture{device.create_texture({{5, 3}, format}), device.create_sampler()};
        if (resource.kind == ResourceKind::WritableTexture) entry.resource = device.create_texture({{5, 3}, format});
    } else {
        std::vector<uint32_t> numbers(256);
        std::ranges::generate(numbers, [n = 0U]() mutable { return n = n * 33 + 1; });
        entry.resource = device.create_buffer(numbers, BufferUsage::Uniform | BufferUsage::Storage);
    }
    return entry;
}

/// What compiles must also keep within its resources.
void dispatch(const Device& device, const Shader& shader) {
    BindGroupDescriptor group;
    for (const ShaderResource& resource : shader.resources) {
        const bool has_entry = resource.kind != ResourceKind::PushConstants && resource.kind != ResourceKind::Sampler;
        if (has_entry) group.entries.push_back(entry_for(device, resource));
    }
    CommandEncoder encoder = device.create_command_encoder();
    encoder.compute_pass([&](ComputePass& pass) {
        pass.set_pipeline(device.create_compute_pipeline({shader}));
        pass.set_bind_group(0, device.create_bind_group(group));
        pass.set_push_constants(std::array{3U, ~0U, 70000U, 1U});
        pass.dispatch(2);
    });
    device.queue().submit(encoder.finish()).wait();
}

}  // namespace

bool run_case(Choices& choices) {
    static const Device device({.threads = 1});
    static const std::vector<Module> originals = read_modules();
    Module module = choices.element(originals);
    for (uint32_t left = choices.among({0, 1, 1, 1, 1, 2, 2, 3, 6}); left > 0; --left) change(choices, module);

    ShaderSource source{.spirv = module.header};
    for (const Instruction& instruction : module.instructions) {
        source.spirv.insert(source.spirv.end(), instruction.words.begin(), instruction.words.end());
    }
    if (choices.one_in(4)) source.constants[0] = choices.near(choices.below(9));
    // A changed loop may never end, and is then right not to.
    const bool has_loop = std::ranges::count(module.instructions, spv::OpLoopMerge, &Instruction::op) > 0;
    try {
        const CompiledShader shader = compile_shader(device, source);
        if (shader.stage == ShaderStage::Compute && !has_loop) dispatch(device, shader);
        return true;
    } catch (const ShaderError&) {
        return false;
    } catch (const ValidationError&) {
        return false;
    }
}

}  // namespace tessera::fuzz
