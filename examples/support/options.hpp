// The examples' command line.
#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <tessera/error.hpp>
#include <tessera/resources.hpp>

namespace example {

/// What an example says about itself.
struct Settings {
    const char* name;  ///< Of its window, and of its PNG.
    tessera::Extent size{480, 360};
    float time = 0;              ///< The moment that the PNG shows, and at which the window starts.
    const char* keys = nullptr;  ///< What they do, in a line.
    glm::vec3* color = nullptr;  ///< If given, the example has a --color, which sets this.
};

struct Options : Settings {
    std::string output{};
    bool window = false;
    unsigned threads = 0;
};

class UsageError : public tessera::Error {
public:
    using Error::Error;
};

/// Throws UsageError. For --help, prints it and ends the process.
Options parse_options(int argc, char** argv, const Settings& settings);

}  // namespace example
