#include "pipeline/spirv/load/loader.hpp"

#include <dlfcn.h>

#include <tessera/simd/dispatch.hpp>

#include "pipeline/spirv/load/object_file.hpp"
#include "pipeline/spirv/translate/runtime.hpp"

TESSERA_DECLARE_FOR_EACH_TARGET(const tessera::translator::Runtime, tessera_shader_runtime);

namespace tessera::spirv {

namespace {

Register* thread_scratch(uint32_t count) noexcept {
    thread_local std::vector<Register> registers;
    if (registers.size() < count) registers.resize(count);
    return registers.data();
}

const void* find_import(const std::string& name, Isa isa) {
    const std::array<const translator::Runtime*, isa_count> runtimes TESSERA_ADDRESS_FOR_EACH_TARGET(
        tessera_shader_runtime);
    if (name == translator::runtime_symbol) return runtimes[size_t(isa)];
    if (name == translator::scratch_symbol) return reinterpret_cast<const void*>(thread_scratch);
    // LLVM calls the C library for memset, and for fmaf and the like where the CPU lacks them.
    return dlsym(RTLD_DEFAULT, name.c_str());
}

}  // namespace

void load_function(Shader& shader, Isa isa, std::span<const uint8_t> object) {
    const std::shared_ptr<void> function =
        map_function(object, [&](const std::string& name) { return find_import(name, isa); });
    shader.functions.fill(reinterpret_cast<ShaderFunction>(function.get()));
    shader.compiled_for.fill(isa);
    shader.code = function;
}

}  // namespace tessera::spirv
