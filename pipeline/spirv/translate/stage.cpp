// What comes before and after an entry point's own code, and how a geometry shader gives its vertices.
#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::translator {

namespace {

/// A geometry shader's two slots, under an id that nothing else has: how many vertices it has emitted, and what the
/// next one is to its strip.
uint32_t emitter_slots(Translator& t) { return t.slots_for(0, 2); }

UVec3 from_workgroup(Translator& t, size_t member) {
    const auto axis = [&](size_t i) {
        return as<UInt>(t.code.load(t.code.int32,
                                    t.code.address(t.fibers.memory_of(Space::Inputs), member + i * sizeof(uint32_t))));
    };
    return {axis(0), axis(1), axis(2)};
}

UInt local_index(const Translator& t) { return t.fibers.index() * lane_count + lane_numbers(); }

UVec3 local_id(const Translator& t) {
    const auto [width, height, depth] = t.shader.workgroup_size;
    // Rows of whole packets leave y and z uniform.
    const bool whole = width % lane_count == 0;
    const UInt first = t.fibers.index() * lane_count;
    const UInt row = height * depth == 1 ? 0 : divide(whole ? first : local_index(t), UInt(width));
    const UInt slice = depth == 1 ? 0 : divide(row, UInt(height));
    return {local_index(t) - row * width, row - slice * height, slice};
}

/// In WebGL, its y runs against y in clip space.
Words point_coord(Translator& t) {
    const Float y = as<Float>(input_word(t, t.interface.point_coord + 1, Scalar::Float));
    return {input_word(t, t.interface.point_coord, Scalar::Float), word_of(select(t.rows_run_down(), y, 1.0F - y))};
}

void fill_depth_range(Translator& t) {
    for (const auto& [id, variable] : t.interface.variables) {
        if (t.module.decorations(id).name != "gl_DepthRange") continue;
        const Float near = Float::from_bits(t.fibers.draw_constant(offsetof(DrawConstants, min_depth)));
        const Float far = Float::from_bits(t.fibers.draw_constant(offsetof(DrawConstants, max_depth)));
        store(t, t.value(id), {word_of(near), word_of(far), word_of(far - near)});
    }
}

Words computed_input(Translator& t, spv::BuiltIn built_in) {
    const auto words = [](const UVec3& v) { return Words{word_of(v.x), word_of(v.y), word_of(v.z)}; };
    const auto& size = t.shader.workgroup_size;
    switch (built_in) {
        case spv::BuiltInInvocationId: return {word_of(t.fibers.index())};
        case spv::BuiltInPatchVertices:
            if (t.shader.input_vertices == 0) refuse("it reads gl_PatchVerticesIn; set `patch_points`");
            return {t.code.integer(t.shader.input_vertices)};
        case spv::BuiltInHelperInvocation: return {word_of(!lanes_of(t.fibers.live()))};
        case spv::BuiltInPointCoord: return point_coord(t);
        case spv::BuiltInViewIndex:
            if (t.shader.stage == ShaderStage::Compute) refuse("it reads gl_ViewIndex, which a dispatch lacks");
            return {word_of(t.fibers.draw_constant(offsetof(DrawConstants, view_index)))};
        case spv::BuiltInDeviceIndex: return {t.code.integer(0)};
        case spv::BuiltInNumWorkgroups: return words(from_workgroup(t, offsetof(Workgroup, count)));
        case spv::BuiltInWorkgroupId: return words(from_workgroup(t, offsetof(Workgroup, id)));
        case spv::BuiltInLocalInvocationId: return words(local_id(t));
        case spv::BuiltInLocalInvocationIndex: return {word_of(local_index(t))};
        case spv::BuiltInGlobalInvocationId:
            return words(from_workgroup(t, offsetof(Workgroup, id)) * UVec3(size[0], size[1], size[2]) + local_id(t));
        default: return subgroup_input(t, built_in);
    }
}

void fill_private_inputs(Translator& t) {
    for (const auto& [id, built_in] : t.interface.computed_inputs) {
        const Words words = computed_input(t, built_in);
        if (words.empty()) refuse("it uses built-in " + std::to_string(built_in) + ", which Tessera lacks");
        store(t, t.value(id), words);
    }
    for (const auto& [id, registers] : t.interface.gathered_inputs) {
        Words words;
        for (const uint32_t own : registers) words.push_back(input_word(t, own, t.module.type_of(id).element->scalar));
        store(t, t.value(id), words);
    }
}

/// The bits of each register of a vertex or a fragment.
Words output_registers(Translator& t, uint32_t count) {
    Words registers(count, t.code.integer(0));
    std::map<Id, std::pair<Words, std::vector<Leaf>>> loaded;
    for (const OutputWord& output : t.interface.output_words) {
        const Value& pointer = t.value(output.variable);
        auto& [words, leaves] = loaded[output.variable];
        if (words.empty()) words = load(t, pointer).words, leaves = pointer.origin.layout.leaves();
        registers[output.to] = word_of(to_raw_bits(leaves[output.word].scalar, words[output.word]));
    }
    const auto position = std::ranges::find(t.shader.outputs, Semantic::Position, &ShaderVariable::semantic);
    if (t.interface.webgl && position != t.shader.outputs.end()) {
        const auto component = [&](size_t c) {
            return Float::from_bits(as<UInt>(registers[position->first_register + c]));
        };
        registers[position->first_register + 2] = word_of(((component(2) + component(3)) * 0.5F).raw_bits());
    }
    return registers;
}

}  // namespace

void translate_entry_point(Translator& t) {
    for (const Instruction& constant : t.module.late_constants()) execute(t, constant);
    for (const auto& [id, variable] : t.interface.variables) {
        if (t.module.definition(id)[0] != spv::StorageClassFunction) initialise(t, id);
    }
    fill_private_inputs(t);
    if (t.interface.webgl) fill_depth_range(t);
    t.path.set(emitter_slots(t), {t.code.integer(0), t.code.integer(uint32_t(Emitted::StartsStrip))});
    call(t, t.interface.entry.function(), {});
    if (t.shader.output_vertices == 0) {
        put_registers(t, t.fibers.memory_of(Space::Outputs), output_registers(t, t.shader.output_registers));
    }
}

void emit_vertex(Translator& t) {
    const uint32_t slots = emitter_slots(t), most = t.shader.output_vertices, stride = t.shader.output_registers / most;
    const UInt count = as<UInt>(t.path.get(slots));
    const Type word{.op = spv::OpTypeInt, .scalar = Scalar::Uint, .words = 1};
    const Type vertex{.op = spv::OpTypeArray, .element = &word, .count = stride, .words = stride};
    const Variable outputs{Space::Outputs, Layout(vertex)};
    Value pointer = pointer_to(outputs);
    pointer.words[Value::Offset] = word_of(min(count, most - 1) * stride);
    pointer.words[Value::InRange] = word_of(count < most);
    store(t, pointer, joined(output_registers(t, stride - 1), {t.path.get(slots + 1)}));
    t.path.set(slots, {word_of(min(count + 1, most)), t.code.integer(uint32_t(Emitted::ContinuesStrip))});
}

void end_primitive(Translator& t) { t.path.set(emitter_slots(t) + 1, t.code.integer(uint32_t(Emitted::StartsStrip))); }

}  // namespace tessera::translator
