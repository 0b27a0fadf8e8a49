#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>
#include <tessera/shader_file.hpp>

#include "pipeline/spirv/refusal.hpp"

namespace tessera {

namespace {

/// Stops an endless file, such as /dev/zero.
constexpr size_t most_file_bytes = 64 << 20;

[[noreturn]] void refuse_to_read(const std::filesystem::path& path, std::string_view reason) {
    spirv::refuse_shader("cannot read {}: {}", detail::quote(path.native()), reason);
}

std::string read_bytes(const std::filesystem::path& path) {
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
    if (!file) refuse_to_read(path, std::generic_category().message(errno));
    std::string bytes;
    std::array<char, 16384> piece{};
    while (const size_t count = std::fread(piece.data(), 1, piece.size(), file.get())) {
        bytes.append(piece.data(), count);
        if (bytes.size() > most_file_bytes) refuse_to_read(path, "it has more than the 64 MiB that a shader may have");
    }
    if (std::ferror(file.get())) refuse_to_read(path, std::generic_category().message(errno));
    return bytes;
}

}  // namespace

ShaderSource read_shader(const std::filesystem::path& path) {
    std::string bytes = read_bytes(path);
    if (bytes.empty()) refuse_to_read(path, "it is empty");
    if (!bytes.starts_with("\x03\x02\x23\x07") && !bytes.starts_with("\x07\x23\x02\x03")) {
        if (path.extension() == ".spv") refuse_to_read(path, "it does not start with SPIR-V's magic number");
        return {.glsl = std::move(bytes), .name = path.string()};
    }
    if (bytes.size() % 4 != 0) refuse_to_read(path, "it is SPIR-V that ends in the middle of a word");
    std::vector<uint32_t> words(bytes.size() / 4);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    if (words[0] != 0x07230203) {
        for (uint32_t& word : words) word = __builtin_bswap32(word);
    }
    return {.spirv = std::move(words), .name = path.string()};
}

}  // namespace tessera
