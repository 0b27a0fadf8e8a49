// Runs the examples as a user does.
#pragma once

#include <filesystem>
#include <string>
#include <tessera/image.hpp>
#include <vector>

namespace tessera::test {

struct Run {
    int status = 0;
    std::string text{};  ///< Standard output and standard error.
    std::vector<std::string> files{};
    Image picture{};  ///< The first of the files.
};

/// Runs an example, such as "06_cube", in an empty folder. `environment` is like "NAME=value".
Run run_example(const std::string& name, const std::string& arguments = "", const std::string& environment = "");
/// The same for a run that has to succeed and leave one picture.
Run draw_example(const std::string& name, const std::string& arguments = "", const std::string& environment = "");

/// Of the sources in examples/, so that none can be left out of the build or of the tests.
std::vector<std::string> example_names();
std::string read_text(const std::filesystem::path& path);

}  // namespace tessera::test
