#include <algorithm>
#include <tessera/shader_file.hpp>

#include "pipeline/spirv/glsl/glsl.hpp"
#include "screen.hpp"

namespace tessera::compiler_test {

TEST_CASE("a file holds GLSL, or SPIR-V of either byte order") {
    const TemporaryFolder folder;
    CHECK(compile_shader(device(), read_shader(write_file(folder.path / "a.vert", covering().glsl))).stage ==
          ShaderStage::Vertex);

    const std::vector<uint32_t> words = glsl::compile(covering().glsl, ShaderStage::Vertex, "").words;
    std::string bytes(reinterpret_cast<const char*>(words.data()), 4 * words.size());
    CHECK(read_shader(write_file(folder.path / "a.spv", bytes)).spirv == words);
    for (auto word = bytes.begin(); word != bytes.end(); word += 4) std::reverse(word, word + 4);
    const ShaderSource swapped = read_shader(write_file(folder.path / "b.frag", bytes));
    CHECK(swapped.spirv == words);
    CHECK(compile_shader(device(), swapped).stage == ShaderStage::Vertex);
}

TEST_CASE("a file that cannot be a shader is refused with the cause") {
    const TemporaryFolder folder;
    const auto refused = [](const std::filesystem::path& path) { return refusal([&] { read_shader(path); }); };
    check_has(refused(folder.path / "missing.frag"), "missing.frag\": No such file");
    check_has(refused(folder.path), "Is a directory");
    check_has(refused(write_file(folder.path / "a.frag", "")), "it is empty");
    check_has(refused(write_file(folder.path / "a.spv", "text")), "magic number");
    check_has(refused(write_file(folder.path / "a.spv", "\x03\x02\x23\x07!")), "middle of a word");
}

}  // namespace tessera::compiler_test
