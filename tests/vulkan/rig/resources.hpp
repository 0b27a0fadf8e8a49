// Buffers, images and transfers. Between commands every image is in the general layout, and each helper here orders
// itself with what comes before and after it.
#pragma once

#include <cstring>

#include "tests/vulkan/rig/formats.hpp"

namespace tessera::test {

/// A picture is a grid of 4x4 cells. At this size the last ones cross from one tile of 64 pixels into the next.
inline constexpr uint32_t cell = 17, side = 4 * cell;

using Color = std::array<float, 4>;
inline constexpr Color black{0, 0, 0, 1}, red{1, 0, 0, 1}, green{0, 1, 0, 1}, blue{0, 0, 1, 1}, yellow{1, 1, 0, 1},
    white{1, 1, 1, 1};

VkClearValue clear_to(Color color);
VkClearValue clear_to(float depth, uint32_t stencil);
VkRect2D cells(uint32_t x, uint32_t y, uint32_t width, uint32_t height);
/// The picture that has this letter in every cell.
std::string all(char letter);

template <class To, class From>
std::vector<To> reinterpret(const std::vector<From>& from) {
    std::vector<To> to(from.size() * sizeof(From) / sizeof(To));
    std::memcpy(to.data(), from.data(), to.size() * sizeof(To));
    return to;
}

struct Buffer {
    template <class Number = uint32_t>
    [[nodiscard]] std::vector<Number> contents() const {
        return reinterpret<Number>(Bytes(data, data + size));
    }

    VkBuffer handle;
    VkDeviceSize size;
    uint8_t* data;
};

struct ImageDesc {
    VkFormat format = rgba8;
    VkExtent3D size{side, side, 1};  ///< With a depth above 1 it is a volume, and with a height of 0 a line.
    uint32_t levels = 1;
    uint32_t layers = 1;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    VkImageCreateFlags flags = 0;
    VkImageUsageFlags usage = 0;  ///< Besides transfers, sampling, and attachments where the format allows them.
    VkImageTiling tiling = VK_IMAGE_TILING_OPTIMAL;
};

struct ViewDesc {
    VkImageViewType type = VK_IMAGE_VIEW_TYPE_2D;
    VkFormat format = VK_FORMAT_UNDEFINED;  ///< By default the image's.
    VkImageAspectFlags aspects = 0;         ///< By default all.
    uint32_t level = 0;
    uint32_t levels = 1;
    uint32_t layer = 0;
    uint32_t layers = 1;
    VkComponentMapping swizzle{};
};

/// An image, and one view of it.
struct Image : ImageDesc {
    VkImage handle = nullptr;
    VkImageView view = nullptr;
    uint8_t* data = nullptr;
};

/// One layer of one level.
struct Part {
    VkImageAspectFlags aspect = 0;  ///< By default the first.
    uint32_t level = 0;
    uint32_t layer = 0;
};

inline constexpr Part stencil_part{.aspect = VK_IMAGE_ASPECT_STENCIL_BIT};

VkImageSubresourceLayers color_layers(uint32_t level = 0, uint32_t layer = 0, uint32_t count = 1);

class Resources : public Device {
public:
    using Device::Device;

    struct Memory {
        VkDeviceMemory handle;
        uint8_t* data;
    };
    /// Mapped, and full of rubbish.
    Memory memory(VkDeviceSize size);

    /// For every use, and without memory.
    VkBuffer unbound_buffer(VkDeviceSize size);
    /// Like images, buffers lie at an offset in their memory and end where it does.
    Buffer buffer(const void* data, size_t size);
    template <class Element>
    Buffer buffer(const std::vector<Element>& elements) {
        return buffer(elements.data(), elements.size() * sizeof(Element));
    }

    /// Without memory or a view.
    Image unbound_image(ImageDesc desc);
    /// Binds memory, leaves the undefined layout and makes a view of the whole image.
    Image bind(Image image, Memory memory, VkDeviceSize offset, VkFormat view_format = VK_FORMAT_UNDEFINED);
    Image image(const ImageDesc& desc = {});
    Image view(Image image, const ViewDesc& desc);
    /// Of that colour throughout.
    Image filled(Color color, const ImageDesc& desc = {});
    /// From a picture, with a texel for each letter.
    Image texture(const std::string& picture, VkImageUsageFlags usage = 0);

    [[nodiscard]] VkFormatProperties features(VkFormat format) const;

    void transition(const Image& image, VkImageLayout from, VkImageLayout to,
                    const VkImageSubresourceRange& range) const;
    void clear(const Image& image, VkClearValue value, std::vector<VkImageSubresourceRange> ranges = {}) const;
    void copy(const Buffer& from, const Image& to, const std::vector<VkBufferImageCopy>& regions) const;
    void copy(const Image& from, const Buffer& to, const std::vector<VkBufferImageCopy>& regions) const;
    void copy(const Image& from, const Image& to, const VkImageCopy& region) const;
    void blit(const Image& from, const Image& to, const VkImageBlit& region, VkFilter filter = VK_FILTER_NEAREST) const;
    void resolve(const Image& from, const Image& to, const VkImageResolve& region) const;

    template <class Number>
    void write(const Image& image, const std::vector<Number>& texels, Part part = {}) {
        copy(buffer(texels), image, {whole(image, part)});
    }
    /// These finish the commands first.
    template <class Number = uint32_t>
    std::vector<Number> read(const Buffer& buffer) {
        finish();
        return buffer.contents<Number>();
    }
    template <class Number = uint32_t>
    std::vector<Number> read(const Image& image, Part part = {}) {
        return reinterpret<Number>(read_bytes(image, part));
    }
    /// A letter for each cell, with spaces between the rows. Colours are `.rgybmcw`, from black to white, and `h` is
    /// half-way between; a depth is its tenths, with `f` for 1; a stencil value is a hexadecimal digit. Anything else,
    /// or a cell whose pixels differ, is `?`. A volume's slice is given as a layer, and samples are averaged.
    std::string picture(const Image& image, Part part = {});

private:
    static VkBufferImageCopy whole(const Image& image, Part part);
    Bytes read_bytes(const Image& image, Part part);
};

}  // namespace tessera::test
