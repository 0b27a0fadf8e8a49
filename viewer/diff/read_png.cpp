#include "viewer/diff/read_png.hpp"

#include <spng.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <tessera/core/limits.hpp>
#include <tessera/error.hpp>

namespace tessera::diff {

Image read_png(const std::filesystem::path& path) {
    const auto failure = [&](const std::string& cause) { return Error("cannot read " + path.string() + ": " + cause); };
    const auto close = [](std::FILE* opened) { std::fclose(opened); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
    const auto check = [&](int status) {
        if (status == 0) return;
        if (status == SPNG_IO_ERROR) throw failure(std::generic_category().message(errno));
        throw failure(std::string("it is not a PNG, or a broken one (") + spng_strerror(status) + ")");
    };
    if (!file) check(SPNG_IO_ERROR);

    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
    spng_ihdr header{};
    check(spng_set_png_file(decoder.get(), file.get()));
    check(spng_get_ihdr(decoder.get(), &header));
    if (header.width > limits::texture_size || header.height > limits::texture_size) {
        throw failure("it has more than " + std::to_string(limits::texture_size) + " pixels on a side");
    }

    const bool wide = header.bit_depth == 16;
    Image image{header.width, header.height, wide ? Format::Rgba16Unorm : Format::Rgba8Unorm};
    image.bytes.resize(size_t{format_info(image.format).bytes} * image.width * image.height);
    check(spng_decode_image(decoder.get(), image.bytes.data(), image.bytes.size(),
                            wide ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    return image;
}

}  // namespace tessera::diff
