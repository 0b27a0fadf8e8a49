// Whether one region can be stretched over another.
#include "pipeline/api/recording/texel_copies.hpp"

namespace tessera::detail {

void TextureRegion::check_blit_formats(const TextureRegion& to, Filter filter) const {
    const FormatInfo &source = format_info(texture_.layout().format),
                     &target = format_info(to.texture_.layout().format);
    if (target.compressed()) {
        refuse("{}: {} is {}, but a blit cannot compress; copy blocks into it instead", call_, to.texture_,
               target.format);
    }
    if ((source.depth || target.depth) && source.format != target.format) {
        refuse("{}: {} is {} and {} is {}, but depth is not converted; give them one format", call_, texture_,
               source.format, to.texture_, target.format);
    }
    if (source.stencil && aspect_ != to.aspect_) {
        refuse("{}: the aspect is {} for {} and {} for {}; make them the same", call_, aspect_, texture_, to.aspect_,
               to.texture_);
    }
    if (source.scalar_type() != target.scalar_type()) {
        refuse("{}: {} is {}, which gives {}, but {} is {}, which takes {}; draw from one to the other", call_,
               texture_, source.format, source.scalar_type(), to.texture_, target.format, target.scalar_type());
    }
    if (filter == Filter::Linear && (source.depth || source.scalar_type() != ScalarType::Float)) {
        refuse("{}: {} is {}, but only normalised and float colours are filtered; use Filter::Nearest", call_, texture_,
               source.format);
    }
}

executor::Blit TextureRegion::blit_to(const TextureRegion& to, const BlitOptions& options) const {
    check_enum(call_, "filter", options.filter, Filter::Linear);
    for (const TextureObject* texture : {&texture_, &to.texture_}) {
        if (texture->layout().samples > 1) {
            refuse("{}: {} has {} samples, but a blit takes textures with 1; give it a resolve_target", call_, *texture,
                   texture->layout().samples);
        }
    }
    check_blit_formats(to, options.filter);
    if (size_.depth_or_layers != to.size_.depth_or_layers &&
        !(texture_.layout().volume && to.texture_.layout().volume)) {
        refuse("{}: it takes {} layers of {} to {} of {}, but only 3D textures stretch that way; make them as many",
               call_, size_.depth_or_layers, texture_, to.size_.depth_or_layers, to.texture_);
    }
    if (empty() && !to.empty()) {
        refuse("{}: {} texels of {} cannot fill {}; give the source at least one", call_, size_, texture_, to.size_);
    }
    const bool reads_around = options.filter == Filter::Linear && size_ != to.size_;
    if (overlaps(to, reads_around ? 1 : 0)) {
        refuse("{}: the source{} and the destination overlap in level {} of {}; blit through another texture", call_,
               reads_around ? ", with the texels around it that the filter reads," : "", level_, texture_);
    }
    return {box(), to.box(), {options.flip_x, options.flip_y, options.flip_z}, options.filter, aspect_};
}

}  // namespace tessera::detail
