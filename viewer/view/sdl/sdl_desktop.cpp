#include "view/sdl/sdl_desktop.hpp"

#include <SDL_clipboard.h>

#include <chrono>

#include "report.hpp"

namespace tessera::viewer {

void SdlDesktop::copy(const std::string& text) {
    if (SDL_SetClipboardText(text.c_str()) != 0) throw Error(std::string("cannot copy: ") + SDL_GetError());
}

void SdlDesktop::print(const std::string& line) { print_result(printable(line) + '\n'); }

void SdlDesktop::complain(const std::string& line) { print_error(line); }

double SdlDesktop::now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace tessera::viewer
