#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "pipeline/spirv/cache/digest.hpp"
#include "pipeline/spirv/cache/disk_cache.hpp"
#include "pipeline/spirv/cache/entry.hpp"
#include "pipeline/spirv/cache/memory_cache.hpp"
#include "screen.hpp"

namespace tessera::compiler_test {

namespace {

namespace fs = std::filesystem;
using spirv::DiskCache;
using spirv::MemoryCache;

/// Sets a variable, or with null removes it, until the end of the scope.
class Setting {
public:
    Setting(const char* name, const char* value) : name_(name) {
        if (const char* old = std::getenv(name)) old_ = old;
        apply(value);
    }
    ~Setting() { apply(old_ ? old_->c_str() : nullptr); }
    Setting(const Setting&) = delete;
    Setting& operator=(const Setting&) = delete;

private:
    void apply(const char* value) const { value != nullptr ? setenv(name_, value, 1) : unsetenv(name_); }

    const char* name_;
    std::optional<std::string> old_;
};

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_directory()) files.push_back(entry.path());
    }
    return files;
}

ShaderSource scaled_by(int factor) {
    ShaderSource source =
        fragment("#version 450\nuniform float k; in float b, a; out vec4 c; void main() { c = vec4(k * " +
                 std::to_string(factor) + ", a, b, 0); }");
    source.stage = ShaderStage::Fragment;
    return source;
}

Color draw_scaled(const ShaderSource& source) {
    const Program program = compile_program(device(), {covering("out float a, b;", "a = 1; b = 2;"), source});
    return draw(program, {[](Uniforms& uniforms) { uniforms.set("k", 2.0F); }})[0];
}

bool has_loaded_llvm() {
    std::ostringstream maps;
    maps << std::ifstream("/proc/self/maps").rdbuf();
    return maps.str().find("/libLLVM") != std::string::npos;
}

}  // namespace

TEST_CASE("the environment chooses the cache's folder") {
    const Setting home("HOME", "/h");
    const Setting relative("XDG_CACHE_HOME", "relative");
    CHECK(DiskCache::default_folder().empty());  // As for every test.
    const Setting unset("TESSERA_SHADER_CACHE", nullptr);
    CHECK(DiskCache::default_folder() == "/h/.cache/tessera/shaders");
    const Setting absolute("XDG_CACHE_HOME", "/x");
    CHECK(DiskCache::default_folder() == "/x/tessera/shaders");
    const Setting chosen("TESSERA_SHADER_CACHE", "/c");
    CHECK(DiskCache::default_folder() == "/c");
}

TEST_CASE("the key follows everything but the name") {
    std::vector<ShaderSource> sources(9, scaled_by(1));
    sources[1].glsl += " ";
    sources[2].spirv = {1};
    sources[3].stage = ShaderStage::Vertex;
    sources[4].entry_point = "other";
    sources[5].constants[0] = 1;
    sources[6].constants[0] = 1U;
    sources[7].constants[1] = 1;
    sources[8].patch_points = 4;
    std::set<std::string> keys{spirv::cache_key(sources[0], {}, Isa::Avx2)};
    for (const ShaderSource& source : sources) keys.insert(spirv::cache_key(source, {}, Isa::Portable));
    keys.insert(spirv::cache_key(sources[0], {.checks_every_access = true}, Isa::Portable));
    CHECK(keys.size() == 11);
    sources[0].name = "another";
    CHECK(keys.contains(spirv::cache_key(sources[0], {}, Isa::Portable)));
}

TEST_CASE("a hit gives the same shader, and does not read the source") {
    const TemporaryFolder folder;
    const Setting setting("TESSERA_SHADER_CACHE", (folder.path / "new/cache").c_str());
    ShaderSource source = scaled_by(3);
    CHECK(draw_scaled(source) == Color{6, 1, 2, 0});
    CHECK(fs::status(folder.path / "new").permissions() == fs::perms::owner_all);
    source.glsl = "\xEF\xBB\xBF#version 450\r" + source.glsl.substr(source.glsl.find('\n'));
    CHECK(draw_scaled(source) == Color{6, 1, 2, 0});
    CHECK(files_in(folder.path).size() == 2);

    DiskCache cache(DiskCache::default_folder());
    source.glsl = "not GLSL";
    const std::string key = spirv::cache_key(source, {}, device().isa());
    cache.write(key, cache.read(spirv::cache_key(scaled_by(3), {}, device().isa())).value());
    CHECK(draw_scaled(source) == Color{6, 1, 2, 0});
}

TEST_CASE("in a new process" * doctest::skip()) {
    const Setting setting("TESSERA_SHADER_CACHE", std::getenv("FILLED_CACHE"));
    CHECK(draw_scaled(scaled_by(7)) == Color{14, 1, 2, 0});
    CHECK(!has_loaded_llvm());
}

TEST_CASE("a process whose shaders are all in the cache does not load LLVM") {
    const TemporaryFolder folder;
    const Setting setting("TESSERA_SHADER_CACHE", folder.path.c_str()), filled("FILLED_CACHE", folder.path.c_str());
    const Setting program("THIS_PROGRAM", fs::read_symlink("/proc/self/exe").c_str());
    draw_scaled(scaled_by(7));
    CHECK(has_loaded_llvm());
    CHECK(std::system(R"("$THIS_PROGRAM" --no-skip --test-case='in a new process' | grep -q ' 1 passed | 0 failed')") ==
          0);
}

TEST_CASE("a cache that is damaged, foreign or unwritable costs only time") {
    const TemporaryFolder folder;
    const Setting setting("TESSERA_SHADER_CACHE", folder.path.c_str());
    compile_shader(device(), scaled_by(4));
    const fs::path other = files_in(folder.path).at(0);
    const std::string key = spirv::cache_key(scaled_by(5), {}, device().isa());
    const fs::path file = folder.path / key.substr(0, 1) / (key + ".shader");
    compile_shader(device(), scaled_by(5));
    DiskCache cache(folder.path);
    REQUIRE(cache.read(key));

    bool heals = true;
    SUBCASE("truncated") { fs::resize_file(file, fs::file_size(file) - 1); }
    SUBCASE("empty") { fs::resize_file(file, 0); }
    SUBCASE("altered") { std::fstream(file).seekp(500) << "damage"; }
    SUBCASE("another key's") { fs::rename(other, file); }
    SUBCASE("writable by others") { fs::permissions(file, fs::perms::all); }
    SUBCASE("a pipe") { CHECK((fs::remove(file) && mkfifo(file.c_str(), 0600) == 0)); }
    SUBCASE("a file in place of its folder") {
        fs::remove_all(file.parent_path());
        write_file(file.parent_path(), "");
        heals = false;
    }
    CHECK(!cache.read(key));
    CHECK(draw_scaled(scaled_by(5)) == Color{10, 1, 2, 0});
    CHECK(cache.read(key).has_value() == heals);
}

TEST_CASE("the cache drops what was used longest ago, and only its own files") {
    const TemporaryFolder folder;
    DiskCache cache(folder.path, 16 * 2500);
    const auto key = [](char last) { return std::string(spirv::digest_length - 1, '0') + last; };
    const std::string bytes(1000, 'x');
    cache.write(key('a'), bytes);
    cache.write(key('b'), bytes);
    const fs::path foreign = write_file(folder.path / "0/notes.txt", std::string(9000, 'x'));
    for (const fs::path& file : files_in(folder.path)) {
        fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
    }
    CHECK(cache.read(key('a')) == bytes);
    cache.write(key('c'), bytes);
    cache.write(key('d'), std::string(2500, 'x'));
    CHECK(cache.read(key('a')));
    CHECK(!cache.read(key('b')));
    CHECK(cache.read(key('c')));
    CHECK(!cache.read(key('d')));
    CHECK(fs::exists(foreign));
}

TEST_CASE("a cache in memory saves whole entries, and restores those before any damage") {
    const auto key = [](char digit) { return std::string(spirv::digest_length, digit); };
    MemoryCache cache;
    cache.write(key('a'), "first");
    cache.write(key('b'), "second");
    const std::string saved = cache.save();
    const auto restored = [&](std::string_view bytes) {
        MemoryCache other;
        other.restore(bytes);
        return other.read(key('a')).value_or("-") + other.read(key('b')).value_or("-");
    };
    CHECK(restored(saved) == "firstsecond");
    CHECK(restored(cache.save(saved.size() - 1)) == "first-");
    CHECK(cache.save(10).empty());
    for (size_t at = 0; at < saved.size(); ++at) {
        std::string altered = saved;
        altered[at] ^= 1;
        CHECK(restored(saved.substr(0, at)).ends_with('-'));
        // A last length that is too great still covers the right bytes.
        CHECK(std::set<std::string>{"--", "first-", "firstsecond"}.contains(restored(altered)));
    }
}

TEST_CASE("a cache in memory starts afresh when it is full") {
    MemoryCache cache(10);
    cache.write("a", "12345");
    cache.write("b", "12345");
    CHECK(cache.read("a") == "12345");
    cache.write("c", "1");
    CHECK(!cache.read("a"));
    CHECK(cache.read("c") == "1");
}

TEST_CASE("a stage comes from the first cache that has it, and goes to those before") {
    const auto compile = [](int factor, const std::vector<spirv::Cache*>& caches) {
        return spirv::compile_stage(scaled_by(factor), {}, device().isa(), caches);
    };
    const auto key = [](int factor) { return spirv::cache_key(scaled_by(factor), {}, device().isa()); };
    MemoryCache one, two;
    compile(1, {&one, &two});
    compile(2, {&two});
    CHECK(one.read(key(1)).value() == two.read(key(1)));

    MemoryCache before, holder, behind, last;
    holder.write(key(1), two.read(key(2)).value());
    behind.write(key(1), two.read(key(1)).value());
    compile(1, {&before, &holder, &behind, &last});
    CHECK(before.read(key(1)) == two.read(key(2)));
    CHECK(!last.read(key(1)));
}

}  // namespace tessera::compiler_test
