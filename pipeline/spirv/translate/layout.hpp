// Where the parts of a value lie in memory. Everything is counted in words.
#pragma once

#include "pipeline/spirv/translate/module.hpp"

namespace tessera::translator {

/// One scalar of a value.
struct Leaf {
    uint32_t offset;
    Scalar scalar;
};

class Layout {
public:
    Layout() = default;
    /// Scalars side by side.
    explicit Layout(const Type& type) : type_(&type), count_(type.count) {}
    /// As the module's decorations say, for a block in a buffer.
    Layout(const Type& type, const Module& module) : type_(&type), module_(&module), count_(type.count) {}
    /// An array with an element for each vertex, of which only `count` exist.
    Layout(const Type& type, uint32_t count, uint32_t stride)
        : type_(&type), count_(std::min(count, type.count)), stride_(stride) {}

    [[nodiscard]] const Type& type() const { return *type_; }

    // Of an array, a matrix or a vector. The count is 0 if it depends on the buffer's size.
    [[nodiscard]] uint32_t count() const { return count_; }
    [[nodiscard]] uint32_t stride() const;
    [[nodiscard]] Layout element() const;

    // Of a struct.
    [[nodiscard]] uint32_t offset_of(uint32_t member) const;
    [[nodiscard]] Layout member(uint32_t member) const;

    /// To the end of its last scalar, or to the start of an array of no fixed length.
    [[nodiscard]] uint64_t extent() const;
    /// In the order of the value's words.
    [[nodiscard]] std::vector<Leaf> leaves() const;

private:
    void add_leaves(uint32_t offset, std::vector<Leaf>& leaves) const;

    const Type* type_ = nullptr;
    const Module* module_ = nullptr;
    uint32_t count_ = 0;
    uint32_t stride_ = 0;  ///< If not the type's own.
    uint32_t matrix_stride_ = 0;
    bool row_major_ = false;
};

}  // namespace tessera::translator
