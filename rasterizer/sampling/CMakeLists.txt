tessera_add_kernels(tessera_sampling
    SOURCES sampler.cpp
    LIBRARIES tessera_rasterizer tessera_private)
