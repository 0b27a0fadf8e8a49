// A fragment shader and where its inputs come from.
#pragma once

#include <array>
#include <cstdint>
#include <tessera/core/limits.hpp>
#include <tessera/core/shader_interface.hpp>
#include <vector>

namespace tessera::raster {

/// Up to four components that lie side by side in a binned vertex and are interpolated alike.
struct VaryingGroup {
    Interpolation interpolation{};
    Sampling sampling{};
    uint8_t count = 0;
    std::array<uint16_t, 4> input{};  ///< The fragment shader's register for each.
};

struct FragmentProgram {
    ShaderFunction function = nullptr;  ///< Null when only depth and stencil are drawn.
    ShaderTraits traits{};
    uint32_t input_registers = 0;
    uint32_t output_registers = 0;

    std::vector<VaryingGroup> varyings;     ///< Sorted by sampling, then interpolation.
    std::vector<ShaderVariable> built_ins;  ///< The inputs that the tile supplies.
    bool per_sample = false;
    bool reads_sample_mask = false;
    bool reads_primitive_id = false;

    /// By location; no components if the shader does not write it.
    std::array<ShaderVariable, limits::color_targets> colors{};
    int depth_output = -1;  ///< A register, or -1.
    int sample_mask_output = -1;

    /// A binned vertex is its position followed by its varyings.
    [[nodiscard]] uint32_t records_per_vertex() const { return uint32_t(1 + varyings.size()); }
};

}  // namespace tessera::raster
