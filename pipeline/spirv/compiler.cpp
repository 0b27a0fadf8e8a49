#include <algorithm>
#include <array>
#include <exception>
#include <tessera/compiler.hpp>
#include <tessera/simd/float_environment.hpp>

#include "pipeline/executor/workers.hpp"
#include "pipeline/spirv/cache/disk_cache.hpp"
#include "pipeline/spirv/cache/entry.hpp"
#include "pipeline/spirv/glsl/glsl.hpp"
#include "pipeline/spirv/load/loader.hpp"
#include "pipeline/spirv/refusal.hpp"
#include "pipeline/spirv/translate/translate.hpp"

namespace tessera {

namespace spirv {

namespace {

/// The source with a name, with its stage if it is GLSL, and without what an editor adds to text.
ShaderSource complete(ShaderSource source) {
    source.stage = named_stage(source);
    if (source.name.empty()) source.name = source.stage ? detail::message("{} shader", *source.stage) : "shader";
    if (source.glsl.empty() == source.spirv.empty()) {
        refuse_shader("{}: it has {}; give it one of the two", source.name,
                      source.glsl.empty() ? "neither GLSL nor SPIR-V" : "both GLSL and SPIR-V");
    }
    if (source.stage) detail::check_enum(source.name, "its stage", *source.stage, ShaderStage::Compute);
    if (source.spirv.empty() && !source.stage) {
        refuse_shader(
            "{}: its stage is unknown; set `stage`, or end its name with .vert, .tesc, .tese, .geom, .frag or .comp",
            source.name);
    }
    source.glsl = glsl::plain_text(source.glsl);
    return source;
}

/// Every target reads the registers of the first.
void repeat_color(CompiledShader& shader) {
    const auto first = std::ranges::find(shader.outputs, Semantic::User, &ShaderVariable::semantic);
    if (first == shader.outputs.end()) return;
    for (ShaderVariable color = *first; ++color.location < limits::color_targets;) {
        shader.outputs.push_back(color);
        shader.names.outputs.emplace_back("gl_FragColor");
    }
}

Entry build(const ShaderSource& source, const Variant& variant, Isa isa) {
    // glslang, SPIRV-Tools and LLVM fold constants with the arithmetic of this thread, which may be the caller's.
    const DefaultFloatEnvironment float_modes;
    const bool is_glsl = source.spirv.empty();
    const glsl::Compiled front = is_glsl ? glsl::compile(source.glsl, *source.stage, source.name) : glsl::Compiled{};
    try {
        ObjectCode code = translate({is_glsl ? front.words : source.spirv, source, isa, front.webgl, variant});
        if (front.one_color_for_all) repeat_color(code.shader);
        return {{std::move(code.shader), front.chosen}, std::move(code.object)};
    } catch (const ShaderError& error) {
        refuse_shader("{}: {}", source.name, error.what());
    }
}

}  // namespace

Stage compile_stage(const ShaderSource& given, const Variant& variant, Isa isa, std::span<Cache* const> caches) {
    const ShaderSource source = complete(given);
    const std::string key = cache_key(source, variant, isa);
    std::optional<std::string> cached;
    const auto holder =
        std::ranges::find_if(caches, [&](const Cache* cache) { return cached = cache->read(key), cached.has_value(); });
    Entry entry = cached ? decode_entry(*cached) : build(source, variant, isa);
    if (!cached) cached = encode_entry(entry);
    load_function(entry.stage.shader, isa, entry.object);
    for (Cache* cache : std::span(caches.begin(), holder)) cache->write(key, *cached);
    entry.stage.name = source.name;
    return std::move(entry.stage);
}

void compile_together(unsigned threads, size_t count, const std::function<void(size_t)>& compile) {
    std::vector<std::exception_ptr> errors(count);
    executor::Workers(threads).for_each(count, [&](size_t index, unsigned) {
        try {
            compile(index);
        } catch (...) {
            errors[index] = std::current_exception();
        }
    });
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
}

std::optional<ShaderStage> named_stage(const ShaderSource& source) {
    if (source.stage || !source.spirv.empty()) return source.stage;
    constexpr std::array extensions{".vert", ".tesc", ".tese", ".geom", ".frag", ".comp"};
    std::string_view name = source.name;
    if (name.ends_with(".glsl")) name.remove_suffix(std::string_view(".glsl").size());
    for (size_t index = 0; index < extensions.size(); ++index) {
        if (name.ends_with(extensions[index])) return ShaderStage(index);
    }
    return std::nullopt;
}

std::vector<Stage> compile_stages(const Device& device, std::span<const ShaderSource> sources) {
    DiskCache disk(DiskCache::default_folder());
    const std::array<Cache*, 1> caches{&disk};
    std::vector<Stage> stages(sources.size());
    compile_together(device.threads(), sources.size(),
                     [&](size_t index) { stages[index] = compile_stage(sources[index], {}, device.isa(), caches); });
    return stages;
}

}  // namespace spirv

CompiledShader compile_shader(const Device& device, const ShaderSource& source) {
    return std::move(spirv::compile_stages(device, {&source, 1})[0].shader);
}

std::vector<CompiledShader> compile_shaders(const Device& device, std::span<const ShaderSource> sources) {
    std::vector<CompiledShader> shaders;
    for (spirv::Stage& stage : spirv::compile_stages(device, sources)) shaders.push_back(std::move(stage.shader));
    return shaders;
}

}  // namespace tessera
