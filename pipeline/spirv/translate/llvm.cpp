#include "pipeline/spirv/translate/llvm.hpp"

#include <dlfcn.h>
#include <sys/mman.h>

#include <new>
#include <string>
#include <tessera/error.hpp>

#define TESSERA_QUOTE(name) #name
#define TESSERA_QUOTE_VALUE(macro) TESSERA_QUOTE(macro)

namespace tessera::translator {

namespace {

void require_room(size_t bytes) {
    void* const room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) throw std::bad_alloc();
    munmap(room, bytes);
}

[[noreturn]] void fail_to_load() {
    throw Error(std::string("compiling a shader needs LLVM " LLVM_VERSION_STRING ": ") + dlerror() +
                "; install it, or add its folder to LD_LIBRARY_PATH");
}

void* symbol_in(void* library, const char* name) {
    void* const found = dlsym(library, name);
    if (found == nullptr) fail_to_load();
    return found;
}

/// Its symbols stay out of the process's scope, where another driver may have another LLVM.
void* open_llvm() {
    require_room(size_t{256} << 20);  // For it and all that it links. dlopen() would not tell why it failed.
    void* library = dlopen(TESSERA_LLVM_FILE, RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) library = dlopen(TESSERA_LLVM_FOLDER "/" TESSERA_LLVM_FILE, RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) fail_to_load();
    for (const char* initialiser :
         {TESSERA_QUOTE_VALUE(LLVM_NATIVE_TARGETINFO), TESSERA_QUOTE_VALUE(LLVM_NATIVE_TARGET),
          TESSERA_QUOTE_VALUE(LLVM_NATIVE_TARGETMC), TESSERA_QUOTE_VALUE(LLVM_NATIVE_ASMPRINTER)}) {
        reinterpret_cast<void (*)()>(symbol_in(library, initialiser))();
    }
    return library;
}

}  // namespace

void require_room_for_llvm() { require_room(size_t{64} << 20); }

void* find_in_llvm(const char* name) {
    static void* const library = open_llvm();
    return symbol_in(library, name);
}

}  // namespace tessera::translator
