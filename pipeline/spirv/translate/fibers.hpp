// The loop over a batch, around a shader's code.
//
// A fiber is one run of that code on 16 lanes. Fibers go in groups: some packets of a batch, the packets of a
// workgroup, or the invocations of a control shader on one packet of patches. At a lookup or a barrier a fiber waits,
// with what it still needs in its frame, and the next one runs. When all wait, their lookups are made together, which
// is much faster than one by one, or the barrier opens.
#pragma once

#include "pipeline/spirv/translate/interface.hpp"
#include "pipeline/spirv/translate/runtime.hpp"
#include "pipeline/spirv/translate/traced.hpp"

namespace tessera::translator {

class Fibers {
public:
    /// Leaves the code at the start of a fiber.
    Fibers(Code& code, const Interface& interface);
    /// Ends the fiber here, and the function.
    void finish();

    [[nodiscard]] UInt index() const { return as<UInt>(index_); }  ///< In its group.
    [[nodiscard]] Word bindings() const { return bindings_; }
    [[nodiscard]] Word frame() const { return frame_; }
    [[nodiscard]] Word exchange() const { return exchange_; }
    /// The bits of the member of DrawConstants at this offset. A compute shader has none.
    [[nodiscard]] UInt draw_constant(size_t member) const;
    [[nodiscard]] uint32_t in_packet() const { return fibers_in_packet_; }
    /// Where a space's first word lies, for those that do not come from bindings or constants.
    [[nodiscard]] Word memory_of(Space space) const;

    /// The bits of the lanes whose effects count.
    [[nodiscard]] UInt live() const;
    /// The lanes whose values matter: the live ones, and the helpers beside them.
    [[nodiscard]] Bool wanted() const;
    /// Makes helpers of these lanes. If they have `ended`, loops no longer wait for them.
    void discard(const Bool& lanes, bool ended);

    [[nodiscard]] uint64_t discards() const { return discards_; }  ///< How often that has been called.

    /// For the lookup in the frame. Returns the address of its four registers.
    Word wait_for_lookup();
    void wait_at_barrier();

    /// `member` is the function's offset in Runtime.
    Word call(size_t member, Words arguments, LLVMTypeRef result = nullptr) const;

private:
    /// One of the pointers of the ShaderBatch.
    [[nodiscard]] Word from_batch(size_t member) const;
    [[nodiscard]] size_t shared_bytes() const;
    [[nodiscard]] uint32_t frame_count() const;
    void start_group();
    void start_fiber();
    void wait(bool for_lookup);
    [[nodiscard]] UInt wanted_at_first() const;
    void settle_memory(size_t frame_bytes);

    Code& code_;
    const Interface& interface_;
    const Shader& shader_;
    Word runtime_;
    bool waits_;
    /// If not 0, each group is one of the batch's packets and has this many fibers.
    uint32_t fibers_in_packet_ = 0;

    Word bindings_, packets_, memory_, frame_bytes_, exchange_, results_{}, frames_{};
    Word first_packet_{}, count_{}, index_{}, first_round_{}, resume_{};
    Word frame_{}, inputs_{}, outputs_{}, live_{};
    Label groups_{}, head_{}, body_{}, end_, next_, exit_;
    std::vector<Label> resumptions_;
    uint64_t discards_ = 0;
};

}  // namespace tessera::translator
