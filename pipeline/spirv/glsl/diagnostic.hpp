#pragma once

#include <stdexcept>
#include <string>

namespace tessera::glsl {

/// What is wrong with some GLSL. compile() makes a ShaderError of it.
struct Diagnostic : std::runtime_error {
    explicit Diagnostic(const std::string& what, int line_number = 0, std::string file_name = {})
        : std::runtime_error(what), line(line_number), file(std::move(file_name)) {}

    int line;          ///< As #line counts; 0 for the whole shader.
    std::string file;  ///< If #line names one.
};

}  // namespace tessera::glsl
