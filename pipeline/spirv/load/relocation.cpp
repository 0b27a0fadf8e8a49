#include "pipeline/spirv/load/relocation.hpp"

#include <cstring>
#include <tessera/error.hpp>

namespace tessera::spirv {

namespace {

/// The low bits of a value go to these bits of the word.
uint32_t with_field(uint32_t word, int first, int count, uint64_t value) {
    const uint32_t mask = ((1U << count) - 1) << first;
    return (word & ~mask) | (uint32_t(value << first) & mask);
}

/// An AArch64 ADRP instruction.
uint32_t with_page(uint32_t word, uint64_t to, uint64_t from) {
    const uint64_t pages = (to >> 12) - (from >> 12);
    return with_field(with_field(word, 29, 2, pages), 5, 19, pages >> 2);
}

/// An AArch64 instruction that adds the offset in a page, in units of `bytes`.
uint32_t with_page_offset(uint32_t word, uint64_t to, unsigned bytes) {
    return with_field(word, 10, 12, (to & 0xFFF) / bytes);
}

/// The two CPUs' types have different numbers. No distance is out of range, since all lies in one small mapping.
uint32_t relocated(uint32_t word, uint64_t place, uint32_t type, const Target& target, int64_t addend) {
    const uint64_t to = target.address + addend;
    const auto pointer = [&] {
        if (target.pointer == 0) fail_to_link("it reaches a symbol of its own through a table");
        return target.pointer + addend;
    };
    switch (type) {
        case R_X86_64_PC32:
        case R_X86_64_PLT32:
        case R_AARCH64_PREL32: return uint32_t(to - place);
        case R_X86_64_GOTPCREL:
        case R_X86_64_GOTPCRELX:
        case R_X86_64_REX_GOTPCRELX: return uint32_t(pointer() - place);
        case R_AARCH64_CALL26:
        case R_AARCH64_JUMP26: return with_field(word, 0, 26, (to - place) >> 2);
        case R_AARCH64_ADR_PREL_PG_HI21: return with_page(word, to, place);
        case R_AARCH64_ADR_GOT_PAGE: return with_page(word, pointer(), place);
        case R_AARCH64_LD64_GOT_LO12_NC: return with_page_offset(word, pointer(), 8);
        case R_AARCH64_ADD_ABS_LO12_NC:
        case R_AARCH64_LDST8_ABS_LO12_NC: return with_page_offset(word, to, 1);
        case R_AARCH64_LDST16_ABS_LO12_NC: return with_page_offset(word, to, 2);
        case R_AARCH64_LDST32_ABS_LO12_NC: return with_page_offset(word, to, 4);
        case R_AARCH64_LDST64_ABS_LO12_NC: return with_page_offset(word, to, 8);
        case R_AARCH64_LDST128_ABS_LO12_NC: return with_page_offset(word, to, 16);
        default: fail_to_link("it has a relocation of type " + std::to_string(type));
    }
}

}  // namespace

Import::Import(uint16_t machine, const void* its_address) : address(its_address) {
    switch (machine) {
        case EM_X86_64: jump = {0x000225FF, 0xCCCC0000}; break;   // jmp *2(%rip); int3; int3
        case EM_AARCH64: jump = {0x58000050, 0xD61F0200}; break;  // ldr x16, .+8; br x16
        default: fail_to_link("only x86-64 and AArch64 are supported");
    }
}

void relocate(uint8_t* place, uint32_t type, const Target& target, int64_t addend) {
    uint32_t word = 0;
    std::memcpy(&word, place, sizeof word);
    word = relocated(word, uintptr_t(place), type, target, addend);
    std::memcpy(place, &word, sizeof word);
}

void fail_to_link(const std::string& why) { throw Error("a shader's machine code cannot be loaded: " + why); }

}  // namespace tessera::spirv
