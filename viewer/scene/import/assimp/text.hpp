// Lines, words and numbers of the text formats. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tessera::scene::assimp {

inline bool is_blank(char c) { return uint8_t(c) <= ' '; }

std::string_view trimmed(std::string_view text);

/// Each removes what it returns from the start of `text`. A line ends with LF, CRLF or CR; a word is empty at the end.
std::string_view take_line(std::string_view& text);
inline std::string_view take_word(std::string_view& text) {
    const char* const end = text.data() + text.size();
    const char* first = text.data();
    while (first != end && is_blank(*first)) ++first;
    const char* last = first;
    while (last != end && !is_blank(*last)) ++last;
    text = {last, end};
    return {first, last};
}

/// With a decimal point or a decimal comma. Nothing unless the whole word is a finite number.
std::optional<double> number_in(std::string_view word);

/// Removes up to `most` numbers from the start of `text`.
std::vector<float> take_numbers(std::string_view& text, size_t most);

/// The start of something that the file says, fit for a one-line message.
std::string excerpt(std::string_view text);

}  // namespace tessera::scene::assimp
