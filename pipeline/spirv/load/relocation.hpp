// What linking depends on the CPU for: the relocations of position-independent code in the small code model, as the
// ELF supplements for x86-64 and AArch64 define them.
#pragma once

#include <elf.h>

#include <array>
#include <cstdint>
#include <string>

namespace tessera::spirv {

/// Stands near the code for something that may be too far from it. It can be called, or its address can be read.
struct Import {
    /// `machine` is the object file's e_machine. Throws Error.
    Import(uint16_t machine, const void* its_address);

    std::array<uint32_t, 2> jump{};
    const void* address;
};

struct Target {
    uintptr_t address = 0;
    uintptr_t pointer = 0;  ///< Where its address can be read: only for an import.
};

/// Patches the four bytes at `place`. Throws Error.
void relocate(uint8_t* place, uint32_t type, const Target& target, int64_t addend);

[[noreturn]] void fail_to_link(const std::string& why);

}  // namespace tessera::spirv
