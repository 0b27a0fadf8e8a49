#include "scene/import/encoding.hpp"

#include <iconv.h>

#include "scene/import/failure.hpp"

namespace tessera::scene {

std::string_view without_mark(std::string_view bytes, std::string& storage) {
    if (bytes.starts_with(utf8_mark)) return bytes.substr(utf8_mark.size());
    if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;

    storage.resize(2 * bytes.size());
    char* from = const_cast<char*>(bytes.data());
    char* to = storage.data();
    size_t unread = bytes.size();
    size_t room = storage.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (intptr_t(converter) == -1) fail("the text is UTF-16, which this system cannot convert");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    if (unread > 1) fail("the text is not valid UTF-16");
    return {storage.data(), to};
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
    return lower;
}

}  // namespace tessera::scene
