// From a file's bytes to its text. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tessera::scene {

inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

inline std::string_view as_text(std::span<const uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A text file's content without its byte-order mark. If the mark is UTF-16's, which Windows PowerShell writes, the
/// content is converted to UTF-8 in `storage`. Throws Error if it cannot be.
std::string_view without_mark(std::string_view bytes, std::string& storage);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

}  // namespace tessera::scene
