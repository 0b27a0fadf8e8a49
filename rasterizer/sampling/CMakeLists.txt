tessera_add_kernels(tessera_sampling
    SOURCES downsample.cpp flat.cpp footprint.cpp plan.cpp sampler.cpp single_texels.cpp sites.cpp taps.cpp
            adapters.cpp blit_rows.cpp
    LIBRARIES tessera_rasterizer tessera_private)
