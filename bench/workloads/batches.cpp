// Workloads of textured, tinted quads in one vertex buffer, as interface toolkits and 2D games batch them.
#include <cmath>
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

#include "bench/workloads/scenes.hpp"
#include "bench/workloads/textures.hpp"

namespace tessera::bench::scenes {

namespace {

/// The units of a batch, which are the pixels of a picture of this size.
constexpr glm::vec2 screen(1920, 1080);

struct Area {
    glm::vec2 at;
    glm::vec2 size;
};

constexpr Area whole_screen{{0, 0}, screen};
constexpr Area whole_texture{{0, 0}, {1, 1}};

class Batch {
public:
    explicit Batch(FrameBuilder& frame) : frame_(frame) {}

    PipelineId pipeline(const std::optional<BlendState>& blend) {
        return frame_.pipeline({.program = batch_program(),
                                .buffers = {{.stride = sizeof(Corner),
                                             .attributes = {{VertexFormat::Float32x2, offsetof(Corner, position)},
                                                            {VertexFormat::Float32x2, offsetof(Corner, uv)},
                                                            {VertexFormat::Unorm8x4, offsetof(Corner, color)}}}},
                                .targets = {{color_format, blend}}});
    }

    /// Starts a draw, which takes the quads that follow.
    void begin(PipelineId pipeline, const SampledTexture& texture, const std::optional<Area>& clip = {}) {
        const Geometry rest{.first = uint32_t(indices_.size()), .base_vertex = int32_t(corners_.size())};
        draws_.push_back({.pipeline = pipeline, .geometry = rest, .textures = {texture}});
        if (clip) draws_.back().scissor = in_pixels(*clip);
    }

    void add(const Area& place, const Area& uv, const glm::vec4& color = glm::vec4(1)) {
        Geometry& geometry = draws_.back().geometry;
        for (const uint32_t index : quad_indices) indices_.push_back(corners_.size() - geometry.base_vertex + index);
        geometry.count += quad_indices.size();
        for (const glm::vec2& corner : quad_corners) {
            const glm::vec2 way = corner * 0.5F + 0.5F;
            corners_.push_back({place.at + way * place.size, uv.at + way * uv.size, color * 255.0F});
        }
    }

    void finish() && {
        const Geometry all = frame_.indexed({frame_.vertices(corners_)}, indices_);
        for (Draw& draw : draws_) {
            draw.geometry.vertices = all.vertices;
            draw.geometry.indices = all.indices;
        }
        frame_.simple_pass(std::move(draws_), {.background = {0.2, 0.25, 0.3, 1}, .depth = false});
    }

private:
    struct Corner {
        glm::vec2 position;
        glm::vec2 uv;
        glm::u8vec4 color;
    };

    [[nodiscard]] Rect in_pixels(const Area& area) const {
        const glm::vec2 size(frame_.size().width, frame_.size().height);
        const glm::ivec2 low = clamp(area.at / screen, 0.0F, 1.0F) * size;
        const glm::ivec2 high = clamp((area.at + area.size) / screen, 0.0F, 1.0F) * size;
        return {low.x, low.y, uint32_t(high.x - low.x), uint32_t(high.y - low.y)};
    }

    FrameBuilder& frame_;
    std::vector<Corner> corners_;
    std::vector<uint32_t> indices_;
    std::vector<Draw> draws_;
};

/// The top left `share` of one of an atlas's cells, but never of the first.
Area any_cell(Random& random, const glm::vec2& share = glm::vec2(1)) {
    const uint32_t number = 1 + random.below(atlas_cells * atlas_cells - 1);
    const glm::uvec2 cell(number % atlas_cells, number / atlas_cells);
    return {glm::vec2(cell) / float{atlas_cells}, share / float{atlas_cells}};
}

/// Draws windows as an immediate-mode toolkit does: plain fills sample one white texel of the font's atlas.
class Toolkit {
public:
    Toolkit(FrameBuilder& frame, Random& random)
        : batch_(frame),
          random_(random),
          pipeline_(batch_.pipeline(alpha_blending)),
          font_(frame.sampled(bitmap_font(random), bilinear(AddressMode::ClampToEdge))) {}

    /// A title and a table of four columns, each with its own scissor.
    void window() {
        const glm::vec2 size = floor(random_.pair(0, 1) * glm::vec2(320, 260)) + glm::vec2(360, 240);
        const Area outline{floor(random_.pair(0, 1) * (screen - size)), size};
        batch_.begin(pipeline_, font_);
        fill({outline.at - 1.0F, size + 2.0F}, {0.06F, 0.06F, 0.07F, 0.94F});
        fill({outline.at, {size.x, row_height}}, {0.16F, 0.29F, 0.48F, 1});
        text(outline.at, 16);
        const glm::vec2 column(std::floor(size.x / 4), size.y - row_height);
        for (int i = 0; i < 4; ++i) cells({outline.at + glm::vec2(float(i) * column.x, row_height), column});
    }

    void finish() && { std::move(batch_).finish(); }

private:
    static constexpr float row_height = 17;
    static constexpr glm::vec2 glyph_size{7, 13};

    void fill(const Area& area, const glm::vec4& color) {
        batch_.add(area, {glm::vec2(0.5F / atlas_cells), {0, 0}}, color);
    }

    void text(glm::vec2 pen, uint32_t letters) {
        for (uint32_t i = 0; i < letters; ++i, pen.x += glyph_size.x) {
            batch_.add({pen + glm::vec2(4, 2), glyph_size}, any_cell(random_, glyph_size / float{small_cell_size}));
        }
    }

    /// The last row, and the longer texts, run into the scissor.
    void cells(const Area& column) {
        batch_.begin(pipeline_, font_, column);
        fill({column.at, {1, column.size.y}}, {0.43F, 0.43F, 0.5F, 0.5F});
        for (int row = 0; float(row) * row_height < column.size.y; ++row) {
            const glm::vec2 at = column.at + glm::vec2(0, float(row) * row_height);
            if (row % 2 == 1) fill({at, {column.size.x, row_height}}, {1, 1, 1, 0.06F});
            text(at, 4 + random_.below(16));
        }
    }

    Batch batch_;
    Random& random_;
    PipelineId pipeline_;
    SampledTexture font_;
};

/// Pixel art is magnified without filtering, and has one level.
SampledTexture pixel_art(FrameBuilder& frame, TextureData texture) {
    texture.levels.resize(1);
    return frame.sampled(std::move(texture), {AddressMode::Repeat, AddressMode::Repeat});
}

}  // namespace

void interface(FrameBuilder& frame, Random& random) {
    Toolkit toolkit(frame, random);
    for (uint32_t i = 0; i < frame.scaled(32); ++i) toolkit.window();
    std::move(toolkit).finish();
}

void layers(FrameBuilder& frame, Random& random) {
    // The view has scrolled by part of a pixel. Without that, at some sizes every pixel's centre would lie between two
    // texels, and renderers may take either.
    constexpr float scroll = 0.19F;
    Batch batch(frame);
    const PipelineId over = batch.pipeline(alpha_blending);
    const auto scrolled = [&] { return Area{(glm::vec2(random.below(512), 0) + scroll) / 512.0F, screen / 1024.0F}; };
    batch.begin(batch.pipeline({}), pixel_art(frame, clouds(random, 512)));
    batch.add(whole_screen, scrolled(), {0.5F, 0.7F, 1, 1});
    for (int i = 1; i <= 3; ++i) {
        batch.begin(over, pixel_art(frame, leaves(random, 512)));
        batch.add(whole_screen, scrolled(), {glm::vec3(float(i) / 3), 1});
    }

    batch.begin(over, pixel_art(frame, stone(random, atlas_cells * small_cell_size)));
    for (uint32_t i = 0; i < frame.scaled(1000); ++i) {
        const glm::vec2 tile{random.below(60), 14 + random.below(20)};
        batch.add({tile * 32.0F + scroll, {32, 32}}, any_cell(random));
    }
    // Actors are sorted by their place in the scene, so their sheets alternate.
    const std::array sheets{pixel_art(frame, leaves(random, 32)), pixel_art(frame, puff(random, 32))};
    for (uint32_t i = 0; i < frame.scaled(2000); ++i) {
        if (i % 10 == 0) batch.begin(over, sheets.at(i / 10 % 2));
        batch.add({floor(random.pair(0, 1) * screen) - 16.0F + scroll, {32, 32}}, whole_texture,
                  {random.color(0.4F, 1), 1});
    }

    // A small map of the light, stretched over everything, which doubles what it multiplies.
    const BlendState light{{BlendFactor::Dst, BlendFactor::Src}, {BlendFactor::Zero, BlendFactor::One}};
    batch.begin(batch.pipeline(light), frame.sampled(clouds(random, 16), bilinear(AddressMode::ClampToEdge)));
    batch.add(whole_screen, whole_texture);
    std::move(batch).finish();
}

}  // namespace tessera::bench::scenes
