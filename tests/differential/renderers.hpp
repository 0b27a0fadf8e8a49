// The back ends that the tests share, each made when it is first needed.
#pragma once

#include <cstdlib>

#include "bench/frames/backend.hpp"

namespace tessera::test {

/// It sets the environment, so it comes before any other renderer.
inline const bench::Backend& llvmpipe() {
    static const auto backend = [] {
        // Code that compiles soon, and none of llvmpipe's shortcuts in sampling.
        setenv("GALLIVM_PERF", "nopt,no_aos_sampling,no_rho_approx,no_quad_lod", 1);
        setenv("MESA_SHADER_CACHE_DIR", TESSERA_MESA_CACHE, 1);
        // Tessera's compiler is under test, so it runs every time.
        setenv("TESSERA_SHADER_CACHE", "", 1);
        return bench::make_llvmpipe_backend(0);
    }();
    return *backend;
}

inline const bench::Backend& tessera_with_cpp() {
    static const auto backend = bench::make_tessera_backend(Device({.threads = 2}));
    return *backend;
}

}  // namespace tessera::test
