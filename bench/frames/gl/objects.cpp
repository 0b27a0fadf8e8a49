#include "bench/frames/gl/objects.hpp"

#include <algorithm>
#include <stdexcept>

namespace tessera::bench::gl {

namespace {

GLuint make_buffer(const Bytes& bytes) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, GLsizeiptr(bytes.size()), bytes.data(), GL_DYNAMIC_STORAGE_BIT);
    return buffer;
}

GLenum target_of(const TextureData& texture) {
    return texture.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : texture_targets[texture.dimension];
}

std::array<GLsizei, 3> signed_size(const TextureData& texture, uint32_t level) {
    const Extent size = level_size(texture, level);
    return {GLsizei(size.width), GLsizei(size.height), GLsizei(size.depth_or_layers)};
}

void allocate(GLuint texture, const TextureData& data) {
    const auto [width, height, slices] = signed_size(data, 0);
    const auto levels = GLsizei(data.levels.size());
    const GLenum format = internal_formats[data.format];
    switch (target_of(data)) {
        case GL_TEXTURE_1D: glTextureStorage1D(texture, levels, format, width); break;
        case GL_TEXTURE_2D:
        case GL_TEXTURE_CUBE_MAP: glTextureStorage2D(texture, levels, format, width, height); break;
        case GL_TEXTURE_2D_MULTISAMPLE:
            glTextureStorage2DMultisample(texture, GLsizei(data.samples), format, width, height, GL_TRUE);
            break;
        default: glTextureStorage3D(texture, levels, format, width, height, slices);
    }
}

void fill_level(GLuint texture, const TextureData& data, GLint level) {
    const auto [width, height, slices] = signed_size(data, level);
    const FormatInfo& info = format_info(data.format);
    const GLenum format = pixel_format(info);
    const GLenum type = data_type(info);
    const Bytes& texels = data.levels[level];
    if (texels.empty()) {
        glClearTexImage(texture, level, format, type, nullptr);
    } else if (texels.size() != size_t(width) * height * slices * info.bytes) {
        throw std::invalid_argument("level " + std::to_string(level) + " of a texture has the wrong number of bytes");
    } else if (data.dimension == ViewDimension::D1) {
        glTextureSubImage1D(texture, level, 0, width, format, type, texels.data());
    } else if (data.dimension == ViewDimension::D2) {
        glTextureSubImage2D(texture, level, 0, 0, width, height, format, type, texels.data());
    } else {
        glTextureSubImage3D(texture, level, 0, 0, 0, width, height, slices, format, type, texels.data());
    }
}

TextureObject make_texture(const TextureData& data) {
    GLuint texture = 0;
    glCreateTextures(target_of(data), 1, &texture);
    allocate(texture, data);
    for (GLint level = 0; level < std::ssize(data.levels); ++level) fill_level(texture, data, level);
    return {texture, without_texels(data)};
}

GLuint make_sampler(const SamplerState& state) {
    GLuint sampler = 0;
    glCreateSamplers(1, &sampler);
    const auto choose = [&](GLenum name, GLenum value) { glSamplerParameteri(sampler, name, GLint(value)); };
    choose(GL_TEXTURE_WRAP_S, address_modes[state.address_u]);
    choose(GL_TEXTURE_WRAP_T, address_modes[state.address_v]);
    choose(GL_TEXTURE_WRAP_R, address_modes[state.address_w]);
    choose(GL_TEXTURE_MAG_FILTER, mag_filters[state.mag_filter]);
    choose(GL_TEXTURE_MIN_FILTER, min_filters.at(size_t(state.mipmap_filter))[state.min_filter]);
    if (state.compare) {
        choose(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        choose(GL_TEXTURE_COMPARE_FUNC, comparisons[*state.compare]);
    }
    glSamplerParameterf(sampler, GL_TEXTURE_MIN_LOD, state.lod_min);
    glSamplerParameterf(sampler, GL_TEXTURE_MAX_LOD, state.lod_max);
    glSamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, state.lod_bias);
    glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY, float(state.max_anisotropy));
    constexpr std::array<std::array<float, 4>, 3> borders{{{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 1}}};
    glSamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR, borders.at(size_t(state.border)).data());
    return sampler;
}

void add_attribute(GLuint array, GLuint location, GLuint slot, const VertexAttribute& attribute) {
    const FormatInfo& format = format_info(Format(attribute.format));
    const GLint size = is_blue_first(format) ? GL_BGRA : format.channel_count;
    if (format.scalar_type() == ScalarType::Float) {
        const auto normalized = GLboolean(format.encoding != Encoding::Float);
        glVertexArrayAttribFormat(array, location, size, data_type(format), normalized, attribute.offset);
    } else {
        glVertexArrayAttribIFormat(array, location, size, data_type(format), attribute.offset);
    }
    glVertexArrayAttribBinding(array, location, slot);
    glEnableVertexArrayAttrib(array, location);
}

/// All that a vertex array object holds, as numbers.
std::vector<uint32_t> vertex_array_key(const Pipeline& pipeline, const Geometry& geometry) {
    constexpr uint32_t none = ~0U;
    std::vector<uint32_t> key{geometry.indices ? geometry.indices->buffer : none};
    for (size_t slot = 0; const VertexBufferLayout& layout : pipeline.buffers) {
        const auto [buffer, offset] = geometry.vertices.at(slot++);
        const auto attributes = uint32_t(layout.attributes.size());
        key.insert(key.end(), {buffer, offset, layout.stride, uint32_t(layout.step_mode), attributes});
        for (const VertexAttribute& attribute : layout.attributes) {
            key.insert(key.end(), {uint32_t(attribute.format), attribute.offset, attribute.location.value_or(none)});
        }
    }
    return key;
}

}  // namespace

Objects::Objects(const Frame& frame) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    std::ranges::transform(frame.buffers, std::back_inserter(buffers_), make_buffer);
    std::ranges::transform(frame.textures, std::back_inserter(textures_), make_texture);
    std::ranges::transform(frame.samplers, std::back_inserter(samplers_), make_sampler);
}

const FormatInfo& Objects::format(const Slice& slice) const {
    return format_info(textures_.at(slice.texture).shape.format);
}

GLuint Objects::texture(TextureId id, Aspect aspect) {
    const auto& [texture, shape] = textures_.at(id);
    if (aspect != Aspect::Stencil) return texture;
    GLuint& view = stencil_views_[id];
    if (view != 0) return view;
    glGenTextures(1, &view);
    glTextureView(view, target_of(shape), texture, internal_formats[shape.format], 0, GLuint(shape.levels.size()), 0,
                  shape.size.depth_or_layers);
    glTextureParameteri(view, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    return view;
}

GLuint Objects::view(const Slice& slice, uint32_t layers) {
    GLuint& view = slice_views_[{slice, layers}];
    if (view != 0) return view;
    const auto& [texture, shape] = textures_.at(slice.texture);
    glGenTextures(1, &view);
    const GLenum target = layers > 1 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    glTextureView(view, shape.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : target, texture, internal_formats[shape.format],
                  slice.level, 1, slice.layer, layers);
    return view;
}

GLuint Objects::program(const Pipeline& pipeline, bool upside_down) {
    const ProgramSource source = source_of(pipeline, upside_down);
    GLuint& program = programs_[source];
    if (program == 0) program = link(source);
    return program;
}

GLuint Objects::vertex_array(const Pipeline& pipeline, const Geometry& geometry) {
    GLuint& array = vertex_arrays_[vertex_array_key(pipeline, geometry)];
    if (array != 0) return array;
    glCreateVertexArrays(1, &array);
    if (geometry.indices) glVertexArrayElementBuffer(array, buffer(geometry.indices->buffer));
    GLuint location = 0;
    for (GLuint slot = 0; slot < pipeline.buffers.size(); ++slot) {
        const VertexBufferLayout& layout = pipeline.buffers[slot];
        const VertexSource& source = geometry.vertices.at(slot);
        glVertexArrayVertexBuffer(array, slot, buffer(source.buffer), source.offset, GLsizei(layout.stride));
        glVertexArrayBindingDivisor(array, slot, layout.step_mode == StepMode::Instance ? 1 : 0);
        for (const VertexAttribute& attribute : layout.attributes) {
            location = attribute.location.value_or(location);
            add_attribute(array, location++, slot, attribute);
        }
    }
    return array;
}

GLuint Objects::framebuffer(const std::vector<Slice>& colors, const std::optional<Slice>& depth_stencil,
                            uint32_t layers) {
    GLuint& framebuffer = framebuffers_[{colors, depth_stencil, layers}];
    if (framebuffer != 0) return framebuffer;
    glCreateFramebuffers(1, &framebuffer);
    std::vector<GLenum> points;
    for (const Slice& color : colors) {
        points.push_back(GL_COLOR_ATTACHMENT0 + GLenum(points.size()));
        attach(framebuffer, points.back(), color, layers);
    }
    glNamedFramebufferDrawBuffers(framebuffer, GLsizei(points.size()), points.data());
    if (depth_stencil) {
        const GLenum point = format(*depth_stencil).stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
        attach(framebuffer, point, *depth_stencil, layers);
    }
    if (glCheckNamedFramebufferStatus(framebuffer, GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("llvmpipe cannot draw to a subpass's attachments");
    }
    return framebuffer;
}

void Objects::attach(GLuint framebuffer, GLenum point, const Slice& slice, uint32_t layers) {
    const auto& [texture, shape] = textures_.at(slice.texture);
    if (layers > 1) {
        glNamedFramebufferTexture(framebuffer, point, view(slice, layers), 0);
    } else if (shape.dimension == ViewDimension::D1 || shape.dimension == ViewDimension::D2) {
        glNamedFramebufferTexture(framebuffer, point, texture, GLint(slice.level));
    } else {
        glNamedFramebufferTextureLayer(framebuffer, point, texture, GLint(slice.level), GLint(slice.layer));
    }
}

Image Objects::read(const Slice& slice, Aspect aspect) const {
    const auto& [texture, shape] = textures_.at(slice.texture);
    const bool stencil = aspect == Aspect::Stencil;
    const auto [width, height, slices] = signed_size(shape, slice.level);
    Image image = image_for(shape, slice.level, aspect);
    const FormatInfo& info = format_info(image.format);
    glGetTextureSubImage(texture, GLint(slice.level), 0, 0, GLint(slice.layer), width, height, 1,
                         stencil ? GL_STENCIL_INDEX : pixel_format(info), data_type(info), GLsizei(image.bytes.size()),
                         image.bytes.data());
    return image;
}

Bytes Objects::read(BufferId id) const {
    GLint size = 0;
    glGetNamedBufferParameteriv(buffer(id), GL_BUFFER_SIZE, &size);
    Bytes bytes(size);
    glGetNamedBufferSubData(buffer(id), 0, size, bytes.data());
    return bytes;
}

}  // namespace tessera::bench::gl
