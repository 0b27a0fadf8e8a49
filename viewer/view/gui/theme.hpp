// The panel's colours and measures.
#pragma once

#include <imgui.h>

namespace tessera::viewer::theme {

inline constexpr ImU32 background = IM_COL32(27, 29, 34, 255);
inline constexpr ImU32 popup = IM_COL32(37, 40, 47, 255);
inline constexpr ImU32 line = IM_COL32(52, 56, 65, 255);
inline constexpr ImU32 control = IM_COL32(44, 48, 56, 255);
inline constexpr ImU32 hovered = IM_COL32(57, 62, 73, 255);
inline constexpr ImU32 accent = IM_COL32(52, 104, 184, 255);
inline constexpr ImU32 hovered_accent = IM_COL32(66, 122, 206, 255);
inline constexpr ImU32 grab = IM_COL32(150, 190, 255, 130);
inline constexpr ImU32 highlight = IM_COL32(255, 255, 255, 16);  ///< Over a control under the pointer.
inline constexpr ImU32 text = IM_COL32(232, 234, 238, 255);
inline constexpr ImU32 dim_text = IM_COL32(160, 167, 179, 255);
inline constexpr ImU32 warning_text = IM_COL32(238, 194, 104, 255);
inline constexpr ImU32 error_text = IM_COL32(255, 134, 124, 255);

/// `scale` is the number of pixels in a point.
ImGuiStyle style(float scale);

}  // namespace tessera::viewer::theme
