// How importers refuse a file.
#pragma once

#include <fmt/core.h>

#include <tessera/error.hpp>

namespace tessera::scene {

template <class... Values>
[[noreturn]] void fail(fmt::format_string<Values...> message, Values&&... values) {
    throw Error(fmt::format(message, std::forward<Values>(values)...));
}

}  // namespace tessera::scene
