// Clears of images, and of rectangles in the middle of a pass.
#pragma once

#include <array>

#include "pipeline/executor/executor.hpp"
#include "pipeline/executor/transfer/image_memory.hpp"

namespace tessera::executor {

/// The bits of four floats or integers; or a depth's bits, and then a stencil value.
using ClearValue = std::array<uint32_t, 4>;

/// The range is cut to fit the image, and takes all of a volume's depth. A compressed image is left as it is.
void clear_image(Executor& executor, const ImageMemory& image, const Subresources& range, const ClearValue& value);

/// Which attachment of a subpass is cleared.
struct ClearTarget {
    Format format = Format::Undefined;
    uint32_t location = 0;        ///< For a colour format.
    Aspect aspect = Aspect::All;  ///< For a depth format.
    uint32_t subpass = 0;
    uint32_t samples = 1;
};

/// Its draws point into it.
class RectangleClear {
public:
    RectangleClear(const ClearTarget& target, const Rect& rect, const ClearValue& value);
    RectangleClear(const RectangleClear&) = delete;
    RectangleClear& operator=(const RectangleClear&) = delete;
    ~RectangleClear() = default;

    [[nodiscard]] Draw draw(uint32_t first_layer, uint32_t layers) const;

private:
    DrawState state_;
    ClearValue value_;
    Binding binding_{&value_, sizeof value_};
};

}  // namespace tessera::executor
