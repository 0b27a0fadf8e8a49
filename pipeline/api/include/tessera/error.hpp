#pragma once

#include <stdexcept>

namespace tessera {

/// What the library throws. The message is one line that names the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A call broke one of the API's rules, and had no effect. The message gives the object's label, the offending value,
/// the limit and a hint.
class ValidationError : public Error {
public:
    using Error::Error;
};

}  // namespace tessera
