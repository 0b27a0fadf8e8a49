#include "pipeline/spirv/translate/layout.hpp"

#include <algorithm>

namespace tessera::translator {

namespace {
constexpr uint32_t word_bytes = sizeof(uint32_t);
}

uint32_t Layout::stride() const {
    if (stride_ != 0) return stride_;
    if (module_ == nullptr || type_->op == spv::OpTypeVector) return type_->element->words;
    if (type_->op == spv::OpTypeMatrix) return row_major_ ? 1 : matrix_stride_;
    return module_->decorations(type_->id).get(spv::DecorationArrayStride) / word_bytes;
}

Layout Layout::element() const {
    Layout inner = *this;
    inner.type_ = type_->element;
    inner.count_ = inner.type_->count;
    inner.stride_ = type_->op == spv::OpTypeMatrix && row_major_ ? matrix_stride_ : 0;
    return inner;
}

uint32_t Layout::offset_of(uint32_t member) const {
    if (module_ != nullptr) return module_->decorations(type_->id, member).get(spv::DecorationOffset) / word_bytes;
    uint32_t offset = 0;
    for (uint32_t i = 0; i < member; ++i) offset += type_->members[i]->words;
    return offset;
}

Layout Layout::member(uint32_t member) const {
    if (module_ == nullptr) return Layout(*type_->members[member]);
    Layout inner(*type_->members[member], *module_);
    const Decorations& decorations = module_->decorations(type_->id, member);
    inner.matrix_stride_ = decorations.get(spv::DecorationMatrixStride) / word_bytes;
    inner.row_major_ = decorations.has(spv::DecorationRowMajor);
    return inner;
}

uint64_t Layout::extent() const {
    if (type_->element != nullptr) return count_ == 0 ? 0 : uint64_t{count_ - 1} * stride() + element().extent();
    uint64_t end = type_->is_struct() ? 0 : 1;
    for (uint32_t i = 0; i < type_->members.size(); ++i) end = std::max(end, offset_of(i) + member(i).extent());
    return end;
}

std::vector<Leaf> Layout::leaves() const {
    if (type_->words > most_words) {
        refuse("it has a value of more than " + std::to_string(most_words) + " numbers; copy a part at a time");
    }
    std::vector<Leaf> leaves;
    add_leaves(0, leaves);
    return leaves;
}

void Layout::add_leaves(uint32_t offset, std::vector<Leaf>& leaves) const {
    if (type_->words == 0) return;
    if (type_->is_struct()) {
        for (uint32_t i = 0; i < type_->members.size(); ++i) member(i).add_leaves(offset + offset_of(i), leaves);
    } else if (type_->element != nullptr) {
        for (uint32_t i = 0; i < type_->count; ++i) {
            element().add_leaves(offset + std::min(i, count_ - 1) * stride(), leaves);
        }
    } else {
        leaves.push_back({offset, type_->scalar});
    }
}

}  // namespace tessera::translator
