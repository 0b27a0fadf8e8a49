// The font atlas, which grows to hold whatever a model's author has named things with.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tessera/image.hpp>

#include "view/gui/system_fonts.hpp"

struct ImFont;

namespace tessera::viewer {

class Fonts {
public:
    Fonts();
    ~Fonts();

    /// Notes the characters of some UTF-8 that is being shown.
    void need(std::string_view text);
    /// Call it between Dear ImGui's frames. If the scale is new or characters are, it builds the atlas again, and
    /// gives its coverage as R8Unorm.
    std::optional<Image> update(float scale);

    /// The regular one is Dear ImGui's default.
    [[nodiscard]] ImFont* bold() const { return bold_; }

private:
    struct Sources;

    ImFont* add(std::vector<FontFile>& files);

    std::set<std::string> seen_;
    std::set<char32_t> beyond_latin_;
    bool complete_ = false;
    float scale_ = 0;
    std::unique_ptr<Sources> sources_;  ///< The atlas points into them.
    ImFont* bold_ = nullptr;
};

}  // namespace tessera::viewer
