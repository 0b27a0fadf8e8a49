// What linking depends on the CPU for: the relocations of position-independent code in the small code model, as the
// ELF supplements for x86-64 and AArch64 define them.
#pragma once

#include <elf.h>

#include <array>
#include <cstdint>
#include <string>

namespace tessera::spirv {

#if defined(__x86_64__)
inline constexpr uint16_t native_machine = EM_X86_64;
inline constexpr std::array<uint32_t, 2> jump_to_next_word{0x000225FF, 0xCCCC0000};  // jmp *2(%rip); int3; int3
#elif defined(__aarch64__)
inline constexpr uint16_t native_machine = EM_AARCH64;
inline constexpr std::array<uint32_t, 2> jump_to_next_word{0x58000050, 0xD61F0200};  // ldr x16, .+8; br x16
#else
#error "The shader compiler needs x86-64 or AArch64; set TESSERA_BUILD_COMPILER=OFF"
#endif

/// Stands near the code for something that may be too far from it. It can be called, or its address can be read.
struct Import {
    std::array<uint32_t, 2> jump = jump_to_next_word;
    const void* address = nullptr;
};

struct Target {
    uintptr_t address = 0;
    uintptr_t pointer = 0;  ///< Where its address can be read: only for an import.
};

/// Patches the four bytes at `place`. Throws Error.
void relocate(uint8_t* place, uint32_t type, const Target& target, int64_t addend);

[[noreturn]] void fail_to_link(const std::string& why);

}  // namespace tessera::spirv
