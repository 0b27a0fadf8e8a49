// Copies, blits and writes.
#include "tests/fuzz/api/session.hpp"

namespace tessera::fuzz {

namespace {

struct Box {
    TextureLocation at;
    Extent size;
};

/// Usually within the texture.
Box box_in(Session& session, const Texture& texture) {
    Choices& choices = session.choices;
    const uint32_t level = choices.below(texture.mip_level_count());
    const Extent whole = texture.size(level);
    const uint32_t block = format_info(texture.format()).compressed() ? 4 : 1;
    const auto cut = [&](uint32_t length, uint32_t step) {
        const uint32_t first = choices.below(length) / step * step;
        const uint32_t count = std::min((1 + choices.below(length / step + 1)) * step, length - first);
        return std::pair(choices.near(first), choices.near(count));
    };
    const auto [x, width] = cut(whole.width, block);
    const auto [y, height] = cut(whole.height, block);
    const auto [z, depth] = cut(whole.depth_or_layers, 1);
    const bool has_aspects = format_info(texture.format()).stencil || choices.rarely();
    const Aspect aspect = has_aspects ? choices.enumerator(Aspect::Stencil) : Aspect::All;
    return {{texture, choices.near(level), {x, y, z}, aspect}, {width, height, depth}};
}

Box any_box(Session& session) { return box_in(session, session.any_texture()); }

/// In a texture that can be copied to from `other`.
Box box_like(Session& session, const Texture& other) {
    if (session.choices.one_in(4)) return session.choices.one_in(2) ? box_in(session, other) : any_box(session);
    return box_in(session, session.texture({other.size(), other.format(), other.dimension(), other.mip_level_count(),
                                            other.sample_count()}));
}

TexelLayout any_layout(Choices& choices) {
    return {uint64_t(int32_t(choices.near(choices.among({0, 0, 256, 1280})))), choices.near(choices.among({0, 0, 80}))};
}

void copy_texels(Session& session, CommandEncoder& encoder) {
    const Box from = any_box(session), to = box_like(session, from.at.texture);
    encoder.copy_texture_to_texture(
        from.at, to.at,
        {std::min(from.size.width, to.size.width), std::min(from.size.height, to.size.height),
         std::min(from.size.depth_or_layers, to.size.depth_or_layers)});
}

void blit(Session& session, CommandEncoder& encoder) {
    Choices& choices = session.choices;
    const Box from = any_box(session), to = choices.one_in(2) ? any_box(session) : box_like(session, from.at.texture);
    encoder.blit_texture(from.at, from.size, to.at, to.size,
                         {choices.enumerator(Filter::Linear), choices.one_in(2), choices.one_in(2), choices.one_in(2)});
}

void move_between_bytes_and_texels(Session& session, CommandEncoder& encoder) {
    const Box box = any_box(session);
    const TexelLayout layout = any_layout(session.choices);
    const BufferSlice bytes = session.slice(session.any_buffer());
    switch (session.choices.below(3)) {
        case 0: return encoder.copy_buffer_to_texture(bytes, layout, box.at, box.size);
        case 1: return encoder.copy_texture_to_buffer(box.at, bytes, layout, box.size);
        default: return session.device.queue().write_texture(box.at, session.noise(8192), layout, box.size);
    }
}

void move_bytes(Session& session, CommandEncoder& encoder) {
    const BufferSlice to = session.slice(session.any_buffer());
    switch (session.choices.below(3)) {
        case 0: return encoder.copy_buffer_to_buffer(session.slice(session.any_buffer()), to);
        case 1: return encoder.clear_buffer(to);
        default:
            return session.device.queue().write_buffer(to.buffer, to.offset, session.noise(session.choices.byte()));
    }
}

void make_levels(Session& session, CommandEncoder& encoder) { encoder.generate_mipmaps(session.any_texture()); }

}  // namespace

void record_transfer(Session& session, CommandEncoder& encoder) {
    session.choices.among({copy_texels, blit, move_between_bytes_and_texels, move_bytes, make_levels})(session,
                                                                                                       encoder);
}

}  // namespace tessera::fuzz
