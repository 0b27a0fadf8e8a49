#include "pipeline/spirv/cache/digest.hpp"

#include <llvm-c/blake3.h>

#include <array>
#include <cstdint>

namespace tessera::spirv {

std::string digest(std::initializer_list<std::string_view> pieces) {
    llvm_blake3_hasher hasher;
    llvm_blake3_hasher_init(&hasher);
    for (const std::string_view piece : pieces) llvm_blake3_hasher_update(&hasher, piece.data(), piece.size());
    std::array<uint8_t, digest_length / 2> bytes{};
    llvm_blake3_hasher_finalize(&hasher, bytes.data(), bytes.size());

    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const uint8_t byte : bytes) text += {digits[byte >> 4], digits[byte & 15]};
    return text;
}

}  // namespace tessera::spirv
