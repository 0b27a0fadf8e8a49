// Several small pictures side by side in one frame, each with a caption.
#pragma once

#include <string_view>

#include "frame.hpp"

namespace example {

/// Panels are numbered along the rows, and are squares of one size.
class Panels {
public:
    Panels(const Frame& frame, uint32_t columns, uint32_t rows);

    [[nodiscard]] tessera::Viewport viewport(size_t panel) const;
    /// A new texture of a panel's size.
    [[nodiscard]] tessera::Texture create_texture(const std::string& label) const;

    // These go to the queue at once, so they paint over what has been submitted.
    void clear() const;
    void paste(size_t panel, const tessera::Texture& picture) const;
    /// Letters and spaces, under the panel.
    void caption(size_t panel, std::string_view text) const;
    /// The same, across its middle.
    void stamp(size_t panel, std::string_view text) const;

private:
    [[nodiscard]] tessera::Origin corner(size_t panel) const;
    void write_bar(tessera::Origin at, std::string_view text, uint32_t color) const;

    const Frame& frame_;
    uint32_t columns_;
    tessera::Extent cell_;
    uint32_t text_scale_;
    uint32_t bar_height_;
    uint32_t side_;
};

}  // namespace example
