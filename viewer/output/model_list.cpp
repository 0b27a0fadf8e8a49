#include "output/model_list.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "options/name_template.hpp"
#include "options/options.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/import.hpp"

namespace tessera::viewer {
namespace {

/// It may be a pipe.
std::string contents_of(const std::filesystem::path& file) {
    std::FILE* const stream = file == standard_output ? stdin : std::fopen(file.c_str(), "rb");
    if (stream == nullptr) throw std::system_error(errno, std::generic_category());
    std::string bytes;
    std::array<char, 1 << 16> block;
    while (const size_t size = std::fread(block.data(), 1, block.size(), stream)) bytes.append(block.data(), size);
    const int error = std::ferror(stream) != 0 ? errno : 0;
    if (stream != stdin) std::fclose(stream);
    if (error != 0) throw std::system_error(error, std::generic_category());
    return bytes;
}

std::vector<std::string> names_in(std::string_view text) {
    using namespace std::string_view_literals;
    const bool in_lines = text.find('\0') == std::string_view::npos;
    const std::string_view ends = in_lines ? "\r\n"sv : "\0"sv;
    std::vector<std::string> names;
    while (!text.empty()) {
        // On any line, since lists get joined with cat.
        if (text.starts_with(scene::utf8_mark)) text.remove_prefix(scene::utf8_mark.size());
        const std::string_view line = text.substr(0, text.find_first_of(ends));
        const size_t last = line.find_last_not_of(" \t\r\n");
        if (last != std::string_view::npos) names.emplace_back(in_lines ? line.substr(0, last + 1) : line);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return names;
}

}  // namespace

std::vector<std::string> read_model_list(const std::filesystem::path& file) {
    if (scene::has_model_extension(file)) {
        throw UsageError(
            fmt::format("--list takes a file of names, but \"{}\" is a model: give it without --list", file.string()));
    }
    std::vector<std::string> names;
    try {
        std::string converted;
        names = names_in(scene::without_mark(contents_of(file), converted));
    } catch (const std::runtime_error& error) {
        throw UsageError(fmt::format("cannot read the list \"{}\": {}", file.string(), error.what()));
    }
    if (names.empty()) throw UsageError(fmt::format("the list \"{}\" names no model", file.string()));
    return names;
}

}  // namespace tessera::viewer
