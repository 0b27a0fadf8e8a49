#pragma once

#include <functional>
#include <string>
#include <tessera/error.hpp>

namespace tessera::test {

/// The message of the exception of this type that `call` throws, or "not refused".
template <class Exception = ValidationError>
std::string refusal_of(const std::function<void()>& call) {
    try {
        call();
    } catch (const Exception& error) {
        return error.what();
    }
    return "not refused";
}

}  // namespace tessera::test
