#include "scene/import/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "scene/import/failure.hpp"

namespace tessera::scene {

namespace fs = std::filesystem;

namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

}  // namespace

std::vector<uint8_t> read_file(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) fail("{}", error.message());
    if (fs::is_directory(status)) fail("it is a folder, not a file");
    if (!fs::is_regular_file(status)) fail("it is not a regular file");

    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
    if (!file) fail("{}", std::generic_category().message(errno));
    std::vector<uint8_t> bytes(fs::file_size(path));
    if (!bytes.empty() && std::fread(bytes.data(), bytes.size(), 1, file.get()) != 1) {
        fail("it could not be read to its end");
    }
    return bytes;
}

std::string lower_case_extension(const fs::path& path) {
    std::string extension = path.extension().string();
    for (char& c : extension) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return extension;
}

ModelFolder::ModelFolder(const fs::path& model) : root_(fs::canonical(fs::absolute(model).parent_path())) {}

std::vector<uint8_t> ModelFolder::read(const std::string& reference) const {
    if (reference.find('\0') != std::string::npos) fail("it is not a file name");
    const auto confine = [&](const fs::path& path) {
        if (std::ranges::mismatch(root_, path).in1 != root_.end()) {
            fail("it is outside the model's folder, and a model may read no file there");
        }
    };
    // The first check keeps a message from telling which files exist outside; the second follows every link.
    const fs::path written = (root_ / reference).lexically_normal();
    confine(written);
    std::error_code error;
    const fs::path real = fs::canonical(written, error);
    if (error) fail("{}", error.message());
    confine(real);
    return read_file(real);
}

}  // namespace tessera::scene
