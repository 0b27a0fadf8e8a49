// Other people's models, from the folder that TESSERA_MODELS names.
#include "command_shell.hpp"
#include "corpus_folder.hpp"
#include "scene/import/files.hpp"
#include "viewer/diff/compare.hpp"

namespace tessera::viewer_test {
namespace {

std::vector<std::filesystem::path> models_in(const std::filesystem::path& folder) {
    constexpr std::array formats{".gltf", ".glb", ".fbx", ".obj", ".ply", ".stl"};
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(folder)) {
        if (std::ranges::count(formats, scene::lower_case_extension(path)) > 0) files.push_back(absolute(path));
    }
    std::ranges::sort(files);
    return files;
}

/// What a good file may be refused for.
bool is_known_limit(const std::string& error) {
    constexpr std::array causes{"nothing to draw", "FBX 6"};
    return std::ranges::any_of(causes, [&](const char* cause) { return error.find(cause) != std::string::npos; });
}

TEST_SUITE("corpus" * doctest::skip(corpus_folder().empty())) {
    TEST_CASE("one command draws every model, whole and not too small") {
        const std::vector<std::filesystem::path> files = models_in(corpus_folder());
        REQUIRE(!files.empty());
        const Shell shell;
        std::string arguments = "render --resolution 64,64 --no-background -o '{model_index}.png'";
        for (const std::filesystem::path& path : files) arguments += fmt::format(" '{}'", path.string());
        const int status = shell.run(arguments);
        const std::string messages = shell.folder.read("stderr");
        CHECK(status == (messages.find("tessera: error: ") == std::string::npos ? 0 : 1));

        for (size_t i = 0; i < files.size(); ++i) {
            INFO(files[i].string());
            if (const size_t at = messages.find("error: " + files[i].string()); at != std::string::npos) {
                const std::string error = messages.substr(at, messages.find('\n', at) - at);
                CHECK_MESSAGE(is_known_limit(error), error);
                continue;
            }
            const Image picture = shell.picture(fmt::format("{}.png", i));
            REQUIRE_FALSE(diff::is_blank(picture));
            const auto [left, top, right, bottom] = drawn_box(picture);
            CHECK(std::min({left, top, 63 - right, 63 - bottom}) >= 2);
            CHECK(std::max(right - left, bottom - top) >= 32);
        }
    }
}

}  // namespace
}  // namespace tessera::viewer_test
