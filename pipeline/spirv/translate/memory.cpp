// Pointers, and what is done through them. An index beyond an array of fixed length is clamped. Beyond the end of a
// buffer, reads give zeros and writes do nothing.
#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::translator {

namespace {

constexpr size_t word_size = sizeof(uint32_t);

/// Slots are indexed by selecting among all the elements that the index may name.
constexpr size_t most_choices = 4;

bool has_registers(Space space) { return space == Space::Private || space == Space::Inputs || space == Space::Outputs; }

UInt offset_of(const Value& pointer) { return as<UInt>(pointer.words[Value::Offset]); }
Bool in_range(const Value& pointer) { return as<Bool>(pointer.words[Value::InRange]); }

/// SPIR-V demands that all lanes choose the same binding, so the first that is active speaks for them.
Word binding_at(Translator& t, Word binding) {
    if (Code::varies(binding)) {
        const UInt lanes = bits_of(t.path.mask.active() & t.fibers.wanted()) | 1 << (lane_count - 1);
        binding = t.code.lane_of(binding, word_of(trailing_zeros(lanes)));
    }
    return t.code.address(t.fibers.bindings(), binding, sizeof(Binding));
}

UInt words_in_buffer(Translator& t, const Value& pointer) {
    Word bytes = t.code.load_constant(
        t.code.int64, t.code.address(binding_at(t, pointer.words[Value::Binding]), offsetof(Binding, size)));
    return as<UInt>(t.code.cast(LLVMTrunc, bytes, t.code.int32)) >> 2;
}

/// For a pointer to an array of no fixed length.
UInt elements_in_buffer(Translator& t, const Value& pointer) {
    const UInt start = offset_of(pointer);
    return divide(max(words_in_buffer(t, pointer), start) - start, UInt(pointer.origin.layout.stride()));
}

bool is_checked(Translator& t, const Variable& variable) {
    return t.interface.variant.checks_every_access && variable.space == Space::Buffer &&
           t.resources_of(variable)[0].kind != ResourceKind::PushConstants;
}

/// Where nothing vouches for a buffer's size, a pointer is in range only if all that it points to is.
Value bounded(Translator& t, Value pointer) {
    if (!is_checked(t, *pointer.origin.variable)) return pointer;
    const UInt end = offset_of(pointer) + uint32_t(pointer.origin.layout.extent());
    pointer.words[Value::InRange] = word_of(in_range(pointer) & (end <= words_in_buffer(t, pointer)));
    return pointer;
}

void advance(Value& pointer, const UInt& index, uint32_t stride) {
    pointer.words[Value::Offset] = word_of(offset_of(pointer) + index * stride);
    if (const Space space = pointer.origin.variable->space; space != Space::Slots && space != Space::Inputs) return;
    const std::optional<uint32_t> known = Code::current().known(word_of(index));
    std::vector<uint32_t> offsets;
    for (const uint32_t offset : pointer.origin.offsets) {
        for (uint32_t i = known.value_or(0); i < (known ? *known + 1 : pointer.origin.layout.count()); ++i) {
            offsets.push_back(offset + i * stride);
        }
    }
    pointer.origin.offsets = std::move(offsets);
}

void enter_member(Value& pointer, uint32_t member) {
    advance(pointer, 1, pointer.origin.layout.offset_of(member));
    pointer.origin.layout = pointer.origin.layout.member(member);
}

uint32_t bindings_in(const Type& type) { return type.is_array() ? type.count * bindings_in(*type.element) : 1; }

void enter_element(Translator& t, Value& pointer, const UInt& index) {
    const Layout& layout = pointer.origin.layout;
    if (pointer.origin.among_bindings) {
        const UInt skipped = min(index, layout.count() - 1) * bindings_in(*layout.type().element);
        for (const size_t word : {Value::Binding, Value::SamplerBinding}) {
            pointer.words[word] = word_of(as<UInt>(pointer.words[word]) + skipped);
        }
        pointer.origin.among_bindings = layout.type().element->is_array();
    } else if (layout.count() == 0) {
        if (layout.stride() < layout.element().extent()) refuse("the elements of an array in a buffer overlap");
        // If each access is checked, it may reach into an element that the buffer's end cuts short.
        const UInt whole = elements_in_buffer(t, pointer);
        pointer.words[Value::InRange] =
            word_of(is_checked(t, *pointer.origin.variable) ? index <= whole : index < whole);
        advance(pointer, index, layout.stride());
    } else {
        advance(pointer, min(index, layout.count() - 1), layout.stride());
    }
    pointer.origin.layout = layout.element();
}

Words load_slots(Translator& t, const Value& pointer) {
    const Origin& origin = pointer.origin;
    const uint32_t count = origin.layout.type().words;
    Words words = t.path.get(origin.variable->first + origin.offsets[0], count);
    for (const uint32_t offset : std::span(origin.offsets).subspan(1)) {
        Word chosen = word_of(offset_of(pointer) == offset);
        for (uint32_t i = 0; i < count; ++i) {
            words[i] = t.code.select(chosen, t.path.get(origin.variable->first + offset + i), words[i]);
        }
    }
    return words;
}

void store_slots(Translator& t, const Value& pointer, const Words& words) {
    const Origin& origin = pointer.origin;
    for (const uint32_t offset : origin.offsets) {
        Word chosen = word_of(origin.offsets.size() == 1 ? Bool(true) : offset_of(pointer) == offset);
        for (size_t i = 0, slot = origin.variable->first + offset; i < words.size(); ++i, ++slot) {
            t.path.set(slot, t.code.select(chosen, words[i], t.path.get(slot)));
        }
    }
}

Word base_of(Translator& t, const Value& pointer) {
    const Variable& variable = *pointer.origin.variable;
    if (variable.space == Space::Buffer) return bound_data(t, pointer.words[Value::Binding]);
    if (variable.space == Space::Table) {
        Word& table = t.tables[variable.first];
        return table = table != nullptr ? table : t.code.table(*t.module.constant(variable.first));
    }
    return t.code.address(t.fibers.memory_of(variable.space),
                          variable.first * (has_registers(variable.space) ? sizeof(Register) : word_size));
}

bool is_constant(Translator& t, const Variable& variable) {
    if (variable.space != Space::Buffer) return variable.space == Space::Table;
    const ResourceKind kind = t.resources_of(variable)[0].kind;
    return kind == ResourceKind::UniformBuffer || kind == ResourceKind::PushConstants;
}

UInt load_at_one_offset(Translator& t, const Value& pointer, Word base, uint32_t leaf) {
    const Variable& variable = *pointer.origin.variable;
    Word offset = word_of(offset_of(pointer) + leaf);
    if (has_registers(variable.space)) {
        return as<UInt>(t.code.load(t.code.widened(t.code.int32), t.code.address(base, offset, sizeof(Register))));
    }
    if (const auto known = t.code.known(offset); known && variable.space == Space::Table) {
        return t.module.constant(variable.first)->at(*known);
    }
    // Words that lie close together share their choice between the buffer and the zeros.
    const uint32_t rest = leaf % Translator::zero_count;
    Word start = t.code.address(base, word_of(offset_of(pointer) + (leaf - rest)), word_size);
    Word from = t.code.address(t.code.select(word_of(in_range(pointer)), start, t.zero_words), rest * word_size);
    return as<UInt>(is_constant(t, variable) ? t.code.load_constant(t.code.int32, from)
                                             : t.code.load(t.code.int32, from));
}

/// Hands the runtime each lane's offset, and calls visit(address, first, count) for each run of leaves that it can
/// move at once.
void for_each_run(Translator& t, const Value& pointer, std::span<const Leaf> leaves, auto visit) {
    const bool registers = has_registers(pointer.origin.variable->space);
    Word base = base_of(t, pointer);
    put_registers(t, t.fibers.exchange(), {pointer.words[Value::Offset]});
    for (size_t first = 0, count = 1; first < leaves.size(); first += std::exchange(count, 1)) {
        while (count < Exchange::most_words && first + count < leaves.size() &&
               leaves[first + count].offset == leaves[first].offset + count) {
            ++count;
        }
        visit(t.code.address(base, leaves[first].offset * (registers ? sizeof(Register) : word_size)), first, count);
    }
}

Words load_memory(Translator& t, const Value& pointer) {
    const bool registers = has_registers(pointer.origin.variable->space);
    const std::vector<Leaf> leaves = pointer.origin.layout.leaves();
    Words words;
    if (Code::varies(pointer.words[Value::Offset]) || Code::varies(pointer.words[Value::InRange])) {
        for_each_run(t, pointer, leaves, [&](Word from, size_t /*first*/, size_t count) {
            t.fibers.call(registers ? offsetof(Runtime, read_registers) : offsetof(Runtime, read),
                          {from, word_of(bits_of(in_range(pointer))), t.code.integer(count), t.fibers.exchange()});
            words = joined(std::move(words), get_registers(t, exchanged_values(t), Scalar::Uint, count));
        });
    } else {
        Word base = base_of(t, pointer);
        for (const Leaf& leaf : leaves) words.push_back(word_of(load_at_one_offset(t, pointer, base, leaf.offset)));
    }
    for (size_t i = 0; i < words.size(); ++i) {
        words[i] = from_bits(leaves[i].scalar, as<UInt>(words[i]));
        if (!registers) t.verbatim.insert(words[i]);
    }
    return words;
}

void note_write(Translator& t, const Variable& variable) {
    if (variable.space != Space::Buffer) return;
    if (is_constant(t, variable)) refuse("it writes to uniforms");
    for (ShaderResource& resource : t.resources_of(variable)) resource.kind = ResourceKind::WritableStorageBuffer;
    t.shader.traits.has_side_effects = true;
}

void store_memory(Translator& t, const Value& pointer, Words words) {
    const bool registers = has_registers(pointer.origin.variable->space);
    const std::vector<Leaf> leaves = pointer.origin.layout.leaves();
    for (size_t i = 0; i < words.size(); ++i) {
        words[i] =
            word_of(registers ? to_raw_bits(leaves[i].scalar, words[i]) : to_bits(t, leaves[i].scalar, words[i]));
    }
    note_write(t, *pointer.origin.variable);

    if (registers && !Code::varies(pointer.words[Value::Offset])) {
        Word base = base_of(t, pointer), active = word_of(t.path.mask.active() & in_range(pointer));
        for (size_t i = 0; i < words.size(); ++i) {
            Word to = t.code.address(base, word_of(offset_of(pointer) + leaves[i].offset), sizeof(Register));
            put_registers(t, to, {t.code.select(active, words[i], get_registers(t, to, Scalar::Uint, 1)[0])});
        }
        return;
    }
    const UInt lanes = (registers ? bits_of(t.path.mask.active()) : t.writers()) & bits_of(in_range(pointer));
    for_each_run(t, pointer, leaves, [&](Word to, size_t first, size_t count) {
        put_registers(t, exchanged_values(t), part_of(words, first, count));
        t.fibers.call(registers ? offsetof(Runtime, write_registers) : offsetof(Runtime, write),
                      {to, word_of(lanes), t.code.integer(count), t.fibers.exchange()});
    });
}

/// The operation, with its value and its comparand.
std::pair<Atomic, Words> atomic_operands(Translator& t, const Instruction& instruction) {
    const auto operand = [&](size_t i) {
        return word_of(to_bits(t, t.module.type_of(instruction[i]).scalar, t.words(instruction[i])[0]));
    };
    switch (instruction.op) {
        case spv::OpAtomicLoad: return {Atomic::Or, {t.code.integer(0)}};
        case spv::OpAtomicIIncrement: return {Atomic::Add, {t.code.integer(1)}};
        case spv::OpAtomicIDecrement: return {Atomic::Add, {t.code.integer(~0U)}};
        case spv::OpAtomicIAdd: return {Atomic::Add, {operand(3)}};
        case spv::OpAtomicISub: return {Atomic::Add, {word_of(-as<UInt>(operand(3)))}};
        case spv::OpAtomicSMin: return {Atomic::MinSigned, {operand(3)}};
        case spv::OpAtomicUMin: return {Atomic::MinUnsigned, {operand(3)}};
        case spv::OpAtomicSMax: return {Atomic::MaxSigned, {operand(3)}};
        case spv::OpAtomicUMax: return {Atomic::MaxUnsigned, {operand(3)}};
        case spv::OpAtomicAnd: return {Atomic::And, {operand(3)}};
        case spv::OpAtomicOr: return {Atomic::Or, {operand(3)}};
        case spv::OpAtomicXor: return {Atomic::Xor, {operand(3)}};
        case spv::OpAtomicCompareExchange: return {Atomic::CompareExchange, {operand(4), operand(5)}};
        default: return {Atomic::Exchange, {operand(3)}};
    }
}

}  // namespace

Value pointer_to(const Variable& variable) {
    const Code& code = Code::current();
    const bool bound = variable.space == Space::Buffer || variable.space == Space::Handle;
    return {{code.integer(variable.first), code.integer(variable.first + variable.bindings), code.integer(0),
             code.truth(true)},
            {.variable = &variable,
             .layout = variable.layout,
             .among_bindings = bound && variable.layout.type().is_array(),
             .sampler = &variable}};
}

Value access(Translator& t, Value pointer, std::span<const Id> indices) {
    for (const Id index : indices) {
        if (pointer.origin.layout.type().is_struct()) {
            enter_member(pointer, t.module.constant(index)->at(0));
        } else {
            enter_element(t, pointer, as<UInt>(t.words(index)[0]));
        }
    }
    if (pointer.origin.variable->space == Space::Slots && pointer.origin.offsets.size() > most_choices) {
        t.misplaced.insert(pointer.origin.variable);
        t.spoilt = true;
    }
    return pointer;
}

Value load(Translator& t, const Value& pointer) {
    if (pointer.origin.among_bindings) refuse("it copies an array of resources; pass one element at a time");
    switch (pointer.origin.variable->space) {
        case Space::Handle: return pointer;
        case Space::Slots: return {load_slots(t, pointer)};
        default: return {load_memory(t, bounded(t, pointer))};
    }
}

void store(Translator& t, const Value& pointer, const Words& words) {
    if (words.size() != pointer.origin.layout.type().words) {
        refuse("it keeps a texture or a sampler in a variable, which Vulkan does not allow");
    }
    switch (pointer.origin.variable->space) {
        case Space::Table: break;
        case Space::Slots: store_slots(t, pointer, words); break;
        default: store_memory(t, bounded(t, pointer), words);
    }
}

void copy(Translator& t, const Value& to, const Value& from) {
    const auto is_plain = [](const Value& pointer) {
        return pointer.origin.variable->space == Space::Private && !Code::varies(pointer.words[Value::Offset]);
    };
    const uint32_t count = to.origin.layout.type().words;
    if (count <= Exchange::most_words || !is_plain(to) || !is_plain(from)) return store(t, to, load(t, from).words);
    const auto address = [&](const Value& pointer) {
        return t.code.address(base_of(t, pointer), pointer.words[Value::Offset], sizeof(Register));
    };
    t.fibers.call(offsetof(Runtime, copy_registers),
                  {address(to), word_of(bits_of(t.path.mask.active())), t.code.integer(count), address(from)});
}

void initialise(Translator& t, Id variable) {
    if (!t.interface.variables.contains(variable)) return;
    const Value& pointer = t.value(variable);
    const Type& type = pointer.origin.layout.type();
    const Space space = pointer.origin.variable->space;
    if (space == Space::Slots) store(t, pointer, zeros(type));
    if (space == Space::Private) t.code.clear(base_of(t, pointer), type.words * sizeof(Register));
    const std::vector<Id>& initialiser = t.module.definition(variable).ids;
    // Shared memory, which can only start as zeros, and a control shader's outputs are cleared for all their fibers.
    if (initialiser.empty() || space == Space::Shared || space == Space::Table) return;
    const Mask mask = t.path.mask;
    if (space == Space::Outputs) t.path.mask = mask.where(t.fibers.index() == 0);
    store(t, pointer, t.words(initialiser[0]));
    t.path.mask = mask;
}

Word array_length(Translator& t, const Value& pointer, uint32_t member) {
    Value array = pointer;
    enter_member(array, member);
    return word_of(elements_in_buffer(t, array));
}

Word atomic(Translator& t, const Instruction& instruction) {
    const Value pointer = bounded(t, t.value(instruction[0]));
    const auto [op, operands] = atomic_operands(t, instruction);
    put_registers(t, exchanged_values(t), operands);
    Word lanes = word_of(t.writers() & bits_of(in_range(pointer))), which = t.code.integer(uint32_t(op));
    if (pointer.origin.is_texel) {
        name_texel(t, pointer);
        t.fibers.call(offsetof(Runtime, atomic_on_texels), {t.fibers.frame(), lanes, which, t.fibers.exchange()});
    } else {
        if (has_registers(pointer.origin.variable->space)) refuse("it uses an atomic on memory that is not shared");
        note_write(t, *pointer.origin.variable);
        for_each_run(t, pointer, pointer.origin.layout.leaves(), [&](Word base, size_t /*first*/, size_t /*count*/) {
            t.fibers.call(offsetof(Runtime, atomic), {base, lanes, which, t.fibers.exchange()});
        });
    }
    return get_registers(t, exchanged_values(t), pointer.origin.layout.type().scalar, 1)[0];
}

Word bound_data(Translator& t, Word binding) { return t.code.load_constant(t.code.pointer, binding_at(t, binding)); }

void put_registers(Translator& t, Word to, const Words& words) {
    for (size_t i = 0; i < words.size(); ++i) {
        t.code.store(t.code.widen(words[i]), t.code.address(to, i * sizeof(Register)));
    }
}

Words get_registers(Translator& t, Word from, Scalar scalar, size_t count) {
    Words words(count);
    for (size_t i = 0; i < count; ++i) {
        words[i] = from_bits(
            scalar, as<UInt>(t.code.load(t.code.widened(t.code.int32), t.code.address(from, i * sizeof(Register)))));
    }
    return words;
}

Word input_word(Translator& t, uint32_t input_register, Scalar scalar) {
    return get_registers(t, t.code.address(t.fibers.memory_of(Space::Inputs), input_register * sizeof(Register)),
                         scalar, 1)[0];
}

Word exchanged_values(Translator& t) { return t.code.address(t.fibers.exchange(), offsetof(Exchange, values)); }

}  // namespace tessera::translator
