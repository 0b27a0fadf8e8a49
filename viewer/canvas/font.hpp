#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "canvas/box.hpp"

namespace tessera::canvas {

class Face;

struct FontStyle {
    bool bold = false;
    bool italic = false;
};

struct TextMetrics {
    Point size{0};        ///< The widest line's advance, and the height of all lines.
    double baseline = 0;  ///< Of the first line, from the top.
};

/// A shared handle to an outline font. Any thread and any canvas may use it.
class Font {
public:
    /// An installed family, or "sans-serif", "serif" or "monospace". Throws Error if the system has no such family.
    static Font system(const std::string& family, FontStyle style = {});
    /// Throws Error if the file cannot be read or has no outlines. `index` chooses among a collection's fonts.
    static Font from_file(const std::filesystem::path& path, int index = 0);

    /// The box that Text of this size is anchored by, in the size's unit.
    [[nodiscard]] TextMetrics measure(std::string_view text, double size) const;

    [[nodiscard]] Face& face() const { return *face_; }

private:
    explicit Font(std::shared_ptr<Face> face) : face_(std::move(face)) {}

    std::shared_ptr<Face> face_;
};

}  // namespace tessera::canvas
