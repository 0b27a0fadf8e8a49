// A subgroup is the 16 lanes of a fiber. Those that take part in an operation are the live ones on its path.
#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::translator {

namespace {

/// A ballot has room for 128 lanes.
Words ballot_of(const UInt& bits) {
    Word zero = word_of(UInt(0));
    return {word_of(bits & all_lanes), zero, zero, zero};
}

UInt lanes_below() { return (UInt(1) << lane_numbers()) - 1; }
UInt lanes_up_to_own() { return (UInt(2) << lane_numbers()) - 1; }

UInt first_lane(const Translator& t) { return trailing_zeros(t.writers() | 1 << (lane_count - 1)); }

/// `lane` is the same in all lanes that take part.
Words broadcast(const Translator& t, Id value, Words words, const UInt& lane) {
    const Scalar scalar = t.module.type_of(value).scalar;
    Word from = t.code.lane_of(word_of(lane & (lane_count - 1)), word_of(first_lane(t)));
    for (Word& word : words) {
        word = from_bits(scalar, as<UInt>(t.code.lane_of(word_of(to_raw_bits(scalar, word)), from)));
    }
    return words;
}

UInt voters(const Translator& t, const Bool& condition) { return t.writers() & bits_of(condition); }

Bool all_equal(Translator& t, Id value) {
    const Scalar scalar = t.module.type_of(value).scalar;
    const Words own = t.words(value), first = broadcast(t, value, own, first_lane(t));
    Bool differs = false;
    for (size_t i = 0; i < own.size(); ++i) {
        differs |= scalar == Scalar::Float ? as<Float>(own[i]) != as<Float>(first[i])
                                           : to_raw_bits(scalar, own[i]) != to_raw_bits(scalar, first[i]);
    }
    return voters(t, differs) == 0;
}

UInt count_bits(spv::GroupOperation operation, UInt bits) {
    if (operation == spv::GroupOperationInclusiveScan) bits &= lanes_up_to_own();
    if (operation == spv::GroupOperationExclusiveScan) bits &= lanes_below();
    return count_ones(bits);
}

}  // namespace

Words subgroup_operation(Translator& t, const Instruction& instruction) {
    const auto condition = [&] { return as<Bool>(t.words(instruction[1])[0]); };
    const auto number = [&](size_t i) { return as<UInt>(t.words(instruction[i])[0]); };
    const auto ballot = [&](size_t i) { return number(i) & all_lanes; };
    switch (instruction.op) {
        case spv::OpGroupNonUniformElect: return {word_of(lane_numbers() == first_lane(t))};
        case spv::OpGroupNonUniformAll: return {word_of(voters(t, !condition()) == 0)};
        case spv::OpGroupNonUniformAny: return {word_of(voters(t, condition()) != 0)};
        case spv::OpGroupNonUniformAllEqual: return {word_of(all_equal(t, instruction[1]))};
        case spv::OpGroupNonUniformBroadcast: return broadcast(t, instruction[1], t.words(instruction[1]), number(2));
        case spv::OpGroupNonUniformBroadcastFirst:
            return broadcast(t, instruction[1], t.words(instruction[1]), first_lane(t));
        case spv::OpGroupNonUniformBallot: return ballot_of(voters(t, condition()));
        case spv::OpGroupNonUniformInverseBallot: return {word_of((ballot(1) >> lane_numbers() & 1) != 0)};
        case spv::OpGroupNonUniformBallotBitExtract:
            return {word_of((ballot(1) >> min(number(2), lane_count) & 1) != 0)};
        case spv::OpGroupNonUniformBallotBitCount:
            return {word_of(count_bits(spv::GroupOperation(instruction[1]), ballot(2)))};
        case spv::OpGroupNonUniformBallotFindLSB: return {word_of(trailing_zeros(ballot(1)))};
        default: return {word_of(31 - leading_zeros(ballot(1)))};
    }
}

Words subgroup_input(const Translator& t, spv::BuiltIn built_in) {
    switch (built_in) {
        case spv::BuiltInSubgroupSize: return {t.code.integer(lane_count)};
        case spv::BuiltInSubgroupLocalInvocationId: return {word_of(lane_numbers())};
        case spv::BuiltInNumSubgroups: return {t.code.integer(t.fibers.in_packet())};
        case spv::BuiltInSubgroupId: return {word_of(t.fibers.index())};
        case spv::BuiltInSubgroupEqMask: return ballot_of(UInt(1) << lane_numbers());
        case spv::BuiltInSubgroupGeMask: return ballot_of(~lanes_below());
        case spv::BuiltInSubgroupGtMask: return ballot_of(~lanes_up_to_own());
        case spv::BuiltInSubgroupLeMask: return ballot_of(lanes_up_to_own());
        case spv::BuiltInSubgroupLtMask: return ballot_of(lanes_below());
        default: return {};
    }
}

}  // namespace tessera::translator
