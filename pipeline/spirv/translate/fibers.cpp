#include "pipeline/spirv/translate/fibers.hpp"

#include "pipeline/spirv/translate/spilling.hpp"

namespace tessera::translator {

namespace {

/// As many as the samplers take through their steps together.
constexpr uint32_t packets_in_group = 8;
constexpr size_t result_bytes = 4 * sizeof(Register);
constexpr size_t most_stack_bytes = 64 << 10;

size_t whole_registers(size_t bytes) { return (bytes + sizeof(Register) - 1) / sizeof(Register); }

uint32_t invocations_of(const Shader& shader) {
    return shader.workgroup_size[0] * shader.workgroup_size[1] * shader.workgroup_size[2];
}

bool has_waits(const EntryPoint& entry) {
    return entry.uses(spv::OpImageSampleImplicitLod, spv::OpImageDrefGather) || entry.uses(spv::OpImageQueryLod) ||
           entry.uses(spv::OpImageRead) || entry.uses(spv::OpControlBarrier);
}

}  // namespace

Fibers::Fibers(Code& code, const Interface& interface)
    : code_(code),
      interface_(interface),
      shader_(interface.shader),
      runtime_(code.external(runtime_symbol)),
      waits_(has_waits(interface.entry)),
      bindings_(from_batch(offsetof(ShaderBatch, bindings))),
      packets_(code.cast(LLVMPtrToInt, from_batch(offsetof(ShaderBatch, packets)), code.int32)),
      memory_(code.promise(code.pointer)),
      frame_bytes_(code.promise(code.int32)),
      exchange_(code.reserve(sizeof(Exchange))),
      end_(code.label()),
      next_(code.label()),
      exit_(code.label()) {
    if (shader_.stage == ShaderStage::Compute) {
        fibers_in_packet_ = (invocations_of(shader_) + lane_count - 1) / lane_count;
    }
    if (shader_.stage == ShaderStage::TessControl) fibers_in_packet_ = shader_.output_vertices;
    results_ = code.address(memory_, shared_bytes());
    frames_ = code.address(results_, frame_count() * result_bytes);
    start_group();
    start_fiber();
}

Word Fibers::from_batch(size_t member) const {
    return code_.load_constant(code_.pointer, code_.address(LLVMGetParam(code_.function(), 0), member));
}

size_t Fibers::shared_bytes() const {
    return whole_registers(interface_.shared_words * sizeof(uint32_t)) * sizeof(Register);
}

uint32_t Fibers::frame_count() const {
    if (!waits_) return 1;
    return fibers_in_packet_ != 0 ? fibers_in_packet_ : packets_in_group;
}

void Fibers::start_group() {
    Label before = code_.here(), group = code_.label();
    groups_ = code_.go_on();
    first_packet_ = code_.phi(code_.integer(0), before);
    const UInt left = as<UInt>(packets_) - as<UInt>(first_packet_);
    code_.branch(word_of(left != 0), group, exit_);
    code_.start(group);
    count_ = word_of(fibers_in_packet_ != 0 ? fibers_in_packet_ : waits_ ? min(left, packets_in_group) : left);
    // What a shader reads before writing it must not depend on what ran before.
    code_.clear(memory_, shared_bytes());
    if (shader_.stage == ShaderStage::TessControl) {
        const size_t bytes = shader_.output_registers * sizeof(Register);
        code_.clear(code_.address(from_batch(offsetof(ShaderBatch, outputs)), first_packet_, bytes), bytes);
    }
}

void Fibers::start_fiber() {
    Label before = code_.here();
    head_ = code_.go_on();
    index_ = code_.phi(code_.integer(0), before);
    first_round_ = code_.phi(code_.truth(true), before);
    Word packet = word_of(as<UInt>(first_packet_) + (fibers_in_packet_ != 0 ? 0 : index()));
    inputs_ =
        code_.address(from_batch(offsetof(ShaderBatch, inputs)), packet, shader_.input_registers * sizeof(Register));
    outputs_ =
        code_.address(from_batch(offsetof(ShaderBatch, outputs)), packet, shader_.output_registers * sizeof(Register));
    live_ = code_.address(from_batch(offsetof(ShaderBatch, live)), packet, sizeof(LaneBits));
    frame_ = waits_ ? code_.address(frames_, word_of(index() * as<UInt>(frame_bytes_)), 1) : frames_;

    body_ = code_.label();
    if (waits_) {
        Label later = code_.label();
        code_.branch(first_round_, body_, later);
        code_.start(later);
        resume_ = code_.choose(code_.load(code_.int32, frame_), next_);
    } else {
        code_.jump(body_);
    }
    code_.start(body_);
    if (shader_.traits.may_discard) {
        code_.store(word_of(wanted_at_first()), code_.address(frame_, offsetof(Fiber, wanted)));
    }
}

void Fibers::finish() {
    code_.jump(end_);
    code_.start(end_);
    if (waits_) code_.store(code_.integer(Fiber::finished), frame_);
    code_.jump(next_);

    code_.start(next_);
    Label round_end = code_.label(), group_end = code_.label();
    const UInt next = index() + 1;
    Code::add_incoming(index_, word_of(next), next_);
    Code::add_incoming(first_round_, first_round_, next_);
    code_.branch(word_of(next < as<UInt>(count_)), head_, round_end);

    code_.start(round_end);
    if (waits_) {
        const UInt unfinished =
            as<UInt>(call(offsetof(Runtime, serve), {frames_, frame_bytes_, count_, results_}, code_.int32));
        Code::add_incoming(index_, code_.integer(0), round_end);
        Code::add_incoming(first_round_, code_.truth(false), round_end);
        code_.branch(word_of(unfinished != 0), head_, group_end);
    } else {
        code_.jump(group_end);
    }

    code_.start(group_end);
    Code::add_incoming(first_packet_,
                       word_of(as<UInt>(first_packet_) + (fibers_in_packet_ != 0 ? 1 : as<UInt>(count_))), group_end);
    code_.jump(groups_);
    code_.start(exit_);
    code_.finish();

    remove_dead_code(code_, {memory_, frame_bytes_, frame_});
    const size_t fixed_bytes = sizeof(Fiber) + interface_.private_words * sizeof(Register);
    settle_memory(spill_across(code_, body_, resumptions_, frame_, fixed_bytes));
}

void Fibers::settle_memory(size_t frame_bytes) {
    // An odd number of cache lines keeps the frames out of each other's sets.
    frame_bytes = (whole_registers(frame_bytes) | 1) * sizeof(Register);
    if (frame_bytes > 4 * size_t{limits::private_bytes} * lane_count) {
        refuse("it keeps too many values at once; use a buffer");
    }
    const size_t bytes = shared_bytes() + frame_count() * (result_bytes + frame_bytes);
    Code::settle(frame_bytes_, code_.integer(frame_bytes));
    Code::settle(memory_, bytes <= most_stack_bytes ? code_.reserve(bytes)
                                                    : code_.call_first(code_.pointer, code_.external(scratch_symbol),
                                                                       {code_.integer(whole_registers(bytes))}));
}

Word Fibers::memory_of(Space space) const {
    if (space == Space::Inputs) return inputs_;
    if (space == Space::Outputs) return outputs_;
    return space == Space::Shared ? memory_ : code_.address(frame_, sizeof(Fiber));
}

UInt Fibers::draw_constant(size_t member) const {
    return as<UInt>(
        code_.load_constant(code_.int32, code_.address(from_batch(offsetof(ShaderBatch, constants)), member)));
}

UInt Fibers::live() const {
    if (shader_.stage != ShaderStage::Compute) return as<UInt>(code_.load(code_.int32, live_));
    if (invocations_of(shader_) % lane_count == 0) return all_lanes;
    return (UInt(1) << min(invocations_of(shader_) - index() * lane_count, lane_count)) - 1;
}

UInt Fibers::wanted_at_first() const {
    return shader_.traits.uses_derivatives ? bits_of(anywhere_in_quad(lanes_of(live()))) : live();
}

Bool Fibers::wanted() const {
    if (!shader_.traits.may_discard) return lanes_of(wanted_at_first());
    return lanes_of(as<UInt>(code_.load(code_.int32, code_.address(frame_, offsetof(Fiber, wanted)))));
}

void Fibers::discard(const Bool& lanes, bool ended) {
    ++discards_;
    const UInt kept = ~bits_of(lanes), left = live() & kept;
    code_.store(word_of(left), live_);
    if (ended) {
        Word wanted_bits = code_.address(frame_, offsetof(Fiber, wanted));
        code_.store(word_of(as<UInt>(code_.load(code_.int32, wanted_bits)) & kept), wanted_bits);
    }
    Label some_left = code_.label();
    code_.branch(word_of(left == 0), end_, some_left);
    code_.start(some_left);
}

void Fibers::wait(bool for_lookup) {
    resumptions_.push_back(code_.label());
    const auto place = uint32_t(resumptions_.size());
    code_.store(code_.integer(for_lookup ? place : 0 - place), frame_);
    code_.jump(next_);
    LLVMAddCase(resume_, code_.integer(place), resumptions_.back());
    code_.start(resumptions_.back());
}

Word Fibers::wait_for_lookup() {
    wait(true);
    return code_.address(results_, index_, result_bytes);
}

void Fibers::wait_at_barrier() { wait(false); }

Word Fibers::call(size_t member, Words arguments, LLVMTypeRef result) const {
    Word function = code_.load_constant(code_.pointer, code_.address(runtime_, member));
    return code_.call(result != nullptr ? result : code_.nothing, function, std::move(arguments));
}

}  // namespace tessera::translator
