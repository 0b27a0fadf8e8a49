// The operations that xsimd gives exactly on both AVX2 and AVX-512. portable.hpp says what each means.
// The including header names `Arch` first.
#pragma once

#include <cstdint>
#include <tessera/simd/target.hpp>
#include <xsimd/xsimd.hpp>

namespace tessera::inline TESSERA_TARGET::native {

using F = xsimd::batch<float, Arch>;
using I = xsimd::batch<int32_t, Arch>;
inline constexpr int width = int(F::size);

TESSERA_INLINE F splat(float a) { return F(a); }
TESSERA_INLINE I splat(uint32_t a) { return I(int32_t(a)); }
TESSERA_INLINE I load(const void* from) { return I::load_unaligned(static_cast<const int32_t*>(from)); }
TESSERA_INLINE void store(void* to, I a) { a.store_unaligned(static_cast<int32_t*>(to)); }

TESSERA_INLINE I shift_left(I a, int n) { return a << n; }
TESSERA_INLINE I shift_left(I a, I n) { return a << n; }
TESSERA_INLINE I shift_right_signed(I a, int n) { return a >> n; }
TESSERA_INLINE I shift_right_signed(I a, I n) { return a >> n; }
TESSERA_INLINE I min_signed(I a, I b) { return xsimd::min(a, b); }
TESSERA_INLINE I max_signed(I a, I b) { return xsimd::max(a, b); }

TESSERA_INLINE F sqrt(F a) { return xsimd::sqrt(a); }
TESSERA_INLINE F round(F a) { return xsimd::nearbyint(a); }
TESSERA_INLINE F floor(F a) { return xsimd::floor(a); }
TESSERA_INLINE F to_float(I a) { return xsimd::to_float(a); }

}  // namespace tessera::inline TESSERA_TARGET::native
