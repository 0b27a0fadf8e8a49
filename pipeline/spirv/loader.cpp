#include "pipeline/spirv/loader.hpp"

#include <llvm-c/LLJIT.h>

#include <map>
#include <mutex>
#include <tessera/simd/dispatch.hpp>

#include "pipeline/spirv/translate/machine_code.hpp"
#include "pipeline/spirv/translate/runtime.hpp"

TESSERA_DECLARE_FOR_EACH_TARGET(const tessera::translator::Runtime, tessera_shader_runtime);

namespace tessera::spirv {

namespace {

using translator::throw_if_failed;

Register* thread_scratch(uint32_t count) noexcept {
    thread_local std::vector<Register> registers;
    if (registers.size() < count) registers.resize(count);
    return registers.data();
}

/// The process's one JIT.
class Loader {
public:
    static Loader& instance() {
        // It is never destroyed, since shaders in static variables may outlive it.
        static Loader& loader = *new Loader;
        return loader;
    }

    ShaderFunction acquire(const std::string& symbol, std::span<const uint8_t> object) {
        const std::scoped_lock lock(mutex_);
        if (!loaded_.contains(symbol)) loaded_.emplace(symbol, link(symbol, object));
        ++loaded_.at(symbol).users;
        return loaded_.at(symbol).function;
    }

    void release(const std::string& symbol) {
        const std::scoped_lock lock(mutex_);
        if (--loaded_.at(symbol).users == 0) loaded_.erase(symbol);
    }

private:
    static void unload(LLVMOrcResourceTrackerRef tracker) {
        LLVMConsumeError(LLVMOrcResourceTrackerRemove(tracker));
        LLVMOrcReleaseResourceTracker(tracker);
    }

    struct Loaded {
        translator::Owned<LLVMOrcResourceTrackerRef, unload> tracker;
        ShaderFunction function = nullptr;
        size_t users = 0;
    };

    Loader() {
        translator::prepare_llvm();
        throw_if_failed(LLVMOrcCreateLLJIT(&jit_, nullptr));
        define(translator::scratch_symbol, reinterpret_cast<const void*>(thread_scratch));
        const std::array<const translator::Runtime*, isa_count> runtimes TESSERA_ADDRESS_FOR_EACH_TARGET(
            tessera_shader_runtime);
        for (const Isa isa : supported_isas())
            define(translator::runtime_symbol + std::string(isa_name(isa)), runtimes[size_t(isa)]);
    }

    void define(const std::string& name, const void* address) {
        LLVMOrcCSymbolMapPair symbol{LLVMOrcLLJITMangleAndIntern(jit_, name.c_str()),
                                     {reinterpret_cast<uintptr_t>(address), {}}};
        throw_if_failed(LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(jit_), LLVMOrcAbsoluteSymbols(&symbol, 1)));
    }

    Loaded link(const std::string& symbol, std::span<const uint8_t> object) {
        Loaded loaded{
            decltype(Loaded::tracker)(LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(jit_)))};
        LLVMMemoryBufferRef copy = LLVMCreateMemoryBufferWithMemoryRangeCopy(
            reinterpret_cast<const char*>(object.data()), object.size(), "shader");
        throw_if_failed(LLVMOrcLLJITAddObjectFileWithRT(jit_, loaded.tracker.get(), copy));
        LLVMOrcExecutorAddress address = 0;
        throw_if_failed(LLVMOrcLLJITLookup(jit_, &address, symbol.c_str()));
        loaded.function = std::bit_cast<ShaderFunction>(address);
        return loaded;
    }

    std::mutex mutex_;
    LLVMOrcLLJITRef jit_ = nullptr;
    std::map<std::string, Loaded> loaded_;
};

}  // namespace

void load_function(Shader& shader, Isa isa, const std::string& symbol, std::span<const uint8_t> object) {
    shader.functions.fill(Loader::instance().acquire(symbol, object));
    shader.compiled_for.fill(isa);
    shader.code = std::shared_ptr<const void>(&Loader::instance(),
                                              [symbol](const void* /*loader*/) { Loader::instance().release(symbol); });
}

}  // namespace tessera::spirv
