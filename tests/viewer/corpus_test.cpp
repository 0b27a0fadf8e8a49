// Other people's models, from the folder that TESSERA_MODELS names.
#include <algorithm>
#include <cstdlib>
#include <tessera/error.hpp>

#include "scene/framing.hpp"
#include "scene/import/files.hpp"
#include "support.hpp"

namespace tessera::viewer_test {
namespace {

namespace fs = std::filesystem;

const char* const corpus = std::getenv("TESSERA_MODELS");

int lit_pixels(const Image& image) {
    int count = 0;
    for (uint32_t i = 0; i < image.width * image.height; ++i) {
        count += pixel_at(image, i % image.width, i / image.width) != black;
    }
    return count;
}

std::vector<fs::path> gltf_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
        const std::string extension = scene::lower_case_extension(path);
        if (extension == ".gltf" || extension == ".glb") files.push_back(path);
    }
    std::ranges::sort(files);
    return files;
}

TEST_SUITE("corpus" * doctest::skip(corpus == nullptr || *corpus == '\0')) {
    TEST_CASE("every glTF file gives a picture, or names an extension that it requires") {
        const std::vector<fs::path> files = gltf_files_in(corpus);
        REQUIRE(!files.empty());
        for (const fs::path& path : files) {
            INFO(path.string());
            try {
                const scene::Imported imported = scene::import_model(path);
                CHECK(lit_pixels(picture_of(imported.model, scene::frame({Device(), imported.model}, {}, 1))) > 8);
                for (const std::string& warning : imported.warnings) CHECK_FALSE(warning.starts_with("image"));
            } catch (const Error& error) {
                CHECK_CONTAINS(error.what(), "which Tessera does not support");
            }
        }
    }
}

}  // namespace
}  // namespace tessera::viewer_test
