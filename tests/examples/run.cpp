#include "run.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "viewer/diff/read_png.hpp"

namespace tessera::test {

namespace fs = std::filesystem;

Run run_example(const std::string& name, const std::string& arguments, const std::string& environment) {
    const fs::path folder = TESSERA_SCRATCH "/folder";
    fs::remove_all(folder);
    fs::create_directories(folder);
    const std::string command = "cd '" + folder.string() + "' && env " + environment +
                                " '" TESSERA_PROGRAMS "/example_" + name + "' " + arguments + " >../text 2>&1";
    const int status = std::system(command.c_str());
    Run run{WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(folder / "../text")};
    for (const auto& file : fs::directory_iterator(folder)) run.files.push_back(file.path().filename());
    if (!run.files.empty()) run.picture = diff::read_png(folder / run.files[0]);
    return run;
}

Run draw_example(const std::string& name, const std::string& arguments, const std::string& environment) {
    Run run = run_example(name, arguments, environment);
    INFO(environment, " ", name, " ", arguments, ": ", run.text);
    REQUIRE(run.status == 0);
    REQUIRE(run.files.size() == 1);
    return run;
}

std::vector<std::string> example_names() {
    std::vector<std::string> names;
    for (const auto& file : fs::directory_iterator(TESSERA_SOURCES "/examples")) {
        if (file.path().extension() == ".cpp") names.push_back(file.path().stem());
    }
    if (!TESSERA_HAS_COMPILER) std::erase(names, "13_webgl");
    std::ranges::sort(names);
    REQUIRE(!names.empty());
    return names;
}

std::string read_text(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

}  // namespace tessera::test
