// The ways in which a Vulkan pipeline's code can differ from what the same source gives the C++ API.
#pragma once

namespace tessera::spirv {

struct Variant {
    /// Each constant is given as a uint32_t, which holds the bits of whatever type the shader takes.
    bool untyped_constants = false;
    /// No buffer has a min_size: all of each is read as if it lay in an array of no fixed length.
    bool checks_every_access = false;
    /// A fragment shader runs for each sample, and its varyings are evaluated there unless they say otherwise.
    bool shades_each_sample = false;
    /// Input attachments are Texture resources at their own bindings, read at the fragment's pixel. The layer is the
    /// sum of the fragment's and the view's index.
    bool attachments_as_textures = false;
};

}  // namespace tessera::spirv
