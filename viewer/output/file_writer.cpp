#include "output/file_writer.hpp"

#include <fmt/core.h>

#include <tessera/error.hpp>
#include <tessera/replace_file.hpp>

#include "options/name_template.hpp"
#include "report.hpp"

namespace tessera::viewer {

void make_folder_for(const std::filesystem::path& file) {
    std::error_code error;
    if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), error);
    if (error) throw Error(fmt::format("cannot make the folder for \"{}\": {}", file.string(), error.message()));
}

void write_output(const std::filesystem::path& path, std::span<const uint8_t> bytes) {
    if (path == standard_output) return print_result({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    make_folder_for(path);
    replace_file(path, bytes);
}

}  // namespace tessera::viewer
