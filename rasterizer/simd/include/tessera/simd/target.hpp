// Picks the instruction set of the file being compiled from the compiler's flags.
//
// Everything built on lanes lives in the inline namespace TESSERA_TARGET, so that passing a lane type between files
// compiled for different targets is a link error and not a crash.
#pragma once

#if defined(__FAST_MATH__)
#error "Tessera's pictures depend on exact arithmetic: compile this file without -ffast-math and -Ofast."
#endif

#define TESSERA_INLINE [[gnu::always_inline]] inline

#if defined(TESSERA_NATIVE_HEADER)
// The includer has named a target of its own, as the shader compiler does to turn lane arithmetic into code.
#elif defined(TESSERA_FORCE_PORTABLE)
#define TESSERA_TARGET portable
#define TESSERA_TARGET_ISA Portable
#define TESSERA_NATIVE_HEADER <tessera/simd/native/portable.hpp>
#elif defined(__AVX512F__) && defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#define TESSERA_TARGET avx512
#define TESSERA_TARGET_ISA Avx512
#define TESSERA_NATIVE_HEADER <tessera/simd/native/avx512.hpp>
#elif defined(__AVX2__) && defined(__FMA__)
#define TESSERA_TARGET avx2
#define TESSERA_TARGET_ISA Avx2
#define TESSERA_NATIVE_HEADER <tessera/simd/native/avx2.hpp>
#elif defined(__aarch64__)
#define TESSERA_TARGET neon
#define TESSERA_TARGET_ISA Neon
#define TESSERA_NATIVE_HEADER <tessera/simd/native/neon.hpp>
#else
#define TESSERA_TARGET portable
#define TESSERA_TARGET_ISA Portable
#define TESSERA_NATIVE_HEADER <tessera/simd/native/portable.hpp>
#endif
