// Names one object per instruction set, such as a table of kernels, so that plain code can choose among them.
#pragma once

#include <array>
#include <tessera/simd/isa.hpp>
#include <tessera/simd/target.hpp>

#define TESSERA_JOIN_EXPANDED(a, b) a##_##b
#define TESSERA_JOIN(a, b) TESSERA_JOIN_EXPANDED(a, b)

/// name_avx2 in a file that is being compiled for AVX2.
#define TESSERA_FOR_THIS_TARGET(name) TESSERA_JOIN(name, TESSERA_TARGET)

#define TESSERA_DECLARE_FOR_EACH_TARGET(Type, name)                                                   \
    extern "C" Type TESSERA_JOIN(name, portable), TESSERA_JOIN(name, neon), TESSERA_JOIN(name, avx2), \
        TESSERA_JOIN(name, avx512)

#ifdef TESSERA_BUILT_NEON
#define TESSERA_NEON_ADDRESS(name) (&TESSERA_JOIN(name, neon))
#else
#define TESSERA_NEON_ADDRESS(name) nullptr
#endif
#ifdef TESSERA_BUILT_AVX2
#define TESSERA_AVX2_ADDRESS(name) (&TESSERA_JOIN(name, avx2))
#else
#define TESSERA_AVX2_ADDRESS(name) nullptr
#endif
#ifdef TESSERA_BUILT_AVX512
#define TESSERA_AVX512_ADDRESS(name) (&TESSERA_JOIN(name, avx512))
#else
#define TESSERA_AVX512_ADDRESS(name) nullptr
#endif

/// An initialiser, indexed by Isa, with null for the instruction sets that this build leaves out.
#define TESSERA_ADDRESS_FOR_EACH_TARGET(name)                                               \
    {&TESSERA_JOIN(name, portable), TESSERA_NEON_ADDRESS(name), TESSERA_AVX2_ADDRESS(name), \
     TESSERA_AVX512_ADDRESS(name)}
