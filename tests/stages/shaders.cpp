#include "tests/stages/shaders.hpp"

#include <tessera/shader.hpp>

namespace tessera::test::shaders {

namespace {

struct Point {
    Position position;
    Vec4 color, uv;
};
struct LayeredPoint {
    Point point;
    Layer layer;
};
struct SpriteCorner {
    Point point;
    PrimitiveId id;
    ClipDistance clip;
};
struct SizedPoint {
    Point point;
    PointSize size;
};
struct Wide {
    Vec4 values[31];
};
struct Tag {
    Vec4 value;
};

using One = Vertices<Point, 1>;
using Three = Vertices<Point, 3>;
using Four = Vertices<Point, 4>;
using Parameters = PushConstants<glm::vec4>;
using Faces = Uniform<std::array<glm::mat4, 6>, 0, 0>;
using Factors = Uniform<glm::vec4, 0, 1>;

TessLevels levels_in(const Four& in) { return {in[0].uv, in[1].uv.xy()}; }
TessLevels undivided() { return {Vec4(1), Vec2(1)}; }

/// The same from either end, so that neighbours agree on an edge.
Vec4 between(const Vec4& a, const Vec4& b, const Float& t) { return a * (1 - t) + b * t; }

Point in_quad(const Four& in, const Vec3& at, const UInt& id) {
    const auto blend = [&](auto member) {
        return between(between(in[0].*member, in[1].*member, at.x), between(in[3].*member, in[2].*member, at.x), at.y);
    };
    return {blend(&Point::position), blend(&Point::color), Vec4(at, Float(id))};
}

Point with_reading(Point point, const Texture2D<0, 0>& texture, float factor) {
    point.color = point.color * 16 + Vec4(texture.load(IVec2(0)).x * factor);
    return point;
}

template <uint32_t Count>
Shader list_some_vertices() {
    return make_geometry_shader(
        [](const Vertices<Point, Count>& in, PrimitiveId id, Emitter<Point, Topology::PointList, Count> out) {
#pragma GCC unroll 1
            for (const Point& point : in.vertex) out.emit({point.position, point.color, Vec4(Float(id), 0, 0, 0)});
        });
}

template <Topology Output>
Shader zigzag_as() {
    return make_geometry_shader([](const One& in, PrimitiveId id, Parameters step, Emitter<Point, Output, 8> out) {
        for (int k = 0; k < 12; ++k) {
            const Vec4 move = glm::vec4(k >> 1, 1 - (k & 1), 0, 0) * step->x;
            out.emit({in[0].position + move, Vec4(in[0].color.rgb() * (float(k + 1) / 8), 1), Vec4(Float(id), k, 0, 0)},
                     Int(in[0].uv.x) > k);
            out.end_primitive((Int(in[0].uv.y) & 1 << k) != 0);
        }
    });
}

}  // namespace

Shader place_on_face() {
    return make_vertex_shader([](Vec4 position, Vec4 color, Vec4 uv, InstanceIndex face, Faces faces) {
        Vec4 placed = position;
        for (uint32_t f = 0; f < 6; ++f) placed = select(face == f, (*faces)[f] * position, placed);
        return LayeredPoint{{placed, color, uv}, UInt(face)};
    });
}

Shader control_four() {
    return make_control_shader([](const Four& in) { return ControlOutput<Point, 4>{in, levels_in(in)}; });
}
Shader control_spread() {
    return make_control_shader([](const One& in) {
        ControlOutput<Vec4, 32> out;
        for (int k = 0; k < 32; ++k) out.points[k] = in[0].color * float(k);
        out.levels = undivided();
        return out;
    });
}
Shader control_sum() {
    return make_control_shader([](const Vertices<Point, 32>& in) {
        Vec4 sum(0);
        for (int k = 0; k < 32; ++k) sum += in[k].color * float(k);
        return ControlOutput<Point, 1>{{{{in[0].position, sum, in[31].uv}}}, undivided()};
    });
}
Shader control_tagging() {
    return make_control_shader([](const Four& in, PrimitiveId id) {
        return ControlOutput<Point, 4, Tag>{in, levels_in(in), {in[3].color + Vec4(Float(id), 0, 0, 0)}};
    });
}

Shader evaluate_quad() {
    return make_evaluation_shader([](const Four& in, TessCoord at, PrimitiveId id) { return in_quad(in, at, id); });
}
Shader evaluate_triangle() {
    return make_evaluation_shader([](TessCoord at, const Four& in, PrimitiveId id) {
        const auto blend = [&](auto member) {
            return in[0].*member * at.x + in[1].*member * at.y + in[2].*member * at.z;
        };
        return Point{blend(&Point::position), blend(&Point::color), Vec4(at, Float(id))};
    });
}
Shader evaluate_dome() {
    return make_evaluation_shader([](const Four& in, TessCoord at) {
        const Point flat = in_quad(in, at, 0);
        const Float height = 16 * at.x * (1 - at.x) * at.y * (1 - at.y);
        return Point{flat.position + Vec4(0, height * 0.7F, height * -0.3F, 0),
                     Vec4(flat.color.rgb() * (0.3F + 0.7F * height), 1), flat.uv};
    });
}
Shader evaluate_sum() {
    return make_evaluation_shader([](const Vertices<Vec4, 32>& in, TessCoord at, PrimitiveId id) {
        Vec4 sum(0);
        for (const Vec4& point : in.vertex) sum += point;
        return Point{Vec4(0), sum, Vec4(at, Float(id))};
    });
}
Shader evaluate_single() {
    return make_evaluation_shader([](const One& in) { return in[0]; });
}
Shader evaluate_tag() {
    return make_evaluation_shader([](const PerPatch<Tag>& tag, const TessLevels& levels) {
        return Point{Vec4(levels.outer), tag.value, Vec4(Vec2(levels.inner), 0, 0)};
    });
}

Shader control_reading() {
    return make_control_shader([](const Four& in, Texture2D<0, 0> texture, Factors factors) {
        ControlOutput<Point, 4> out{in, undivided()};
        out.points[0] = with_reading(in[0], texture, factors->x);
        return out;
    });
}
Shader evaluate_reading() {
    return make_evaluation_shader([](Factors factors, const Four& in, Texture2D<0, 0> texture) {
        return with_reading(in[0], texture, factors->y);
    });
}
Shader geometry_reading() {
    return make_geometry_shader([](Texture2D<0, 0> texture, Emitter<Point, Topology::PointList, 1> out, Factors factors,
                                   const One& in) { out.emit(with_reading(in[0], texture, factors->z)); });
}

Shader list_vertices(uint32_t count) {
    switch (count) {
        case 1: return list_some_vertices<1>();
        case 2: return list_some_vertices<2>();
        case 3: return list_some_vertices<3>();
        case 4: return list_some_vertices<4>();
        default: return list_some_vertices<6>();
    }
}
Shader copy_with_room() {
    return make_geometry_shader([](const Three& in, Emitter<Point, Topology::TriangleStrip, 64> out) {
#pragma GCC unroll 1
        for (const Point& point : in.vertex) out.emit(point);
    });
}
Shader zigzag(Topology output) {
    if (output == Topology::PointList) return zigzag_as<Topology::PointList>();
    return output == Topology::LineStrip ? zigzag_as<Topology::LineStrip>() : zigzag_as<Topology::TriangleStrip>();
}
Shader count_invocations() {
    return make_geometry_shader([](PrimitiveId id, Invocation<5> which, Emitter<Point, Topology::PointList, 2> out) {
        for (int k = 0; k < 2; ++k) {
            out.emit({Vec4(0), Vec4(0), Vec4(Float(id), Float(which), k, 0)}, Int((id + which) % 3) > k);
        }
    });
}
Shader sprite() {
    return make_geometry_shader(
        [](const One& in, PrimitiveId id, Parameters shape, Emitter<SpriteCorner, Topology::TriangleStrip, 4> out) {
#pragma GCC unroll 1
            for (int k = 0; k < 4; ++k) {
                const Vec4 corner = in[0].position + Vec4(glm::vec4((k & 1) * 2 - 1, (k & 2) - 1, 0, 0) * shape->x);
                out.emit({{corner, in[0].color, in[0].uv}, id * 2 + 100, corner.x + shape->y});
            }
        });
}
Shader sized_point() {
    return make_geometry_shader(
        [](const One& in, Emitter<SizedPoint, Topology::PointList, 1> out) { out.emit({in[0], in[0].uv.x}); });
}
Shader shrink() {
    return make_geometry_shader([](const Three& in, Emitter<Point, Topology::TriangleStrip, 3> out) {
        const Vec4 centre = (in[0].position + in[1].position + in[2].position) / 3;
#pragma GCC unroll 1
        for (const Point& point : in.vertex) out.emit({between(centre, point.position, 0.8F), point.color, point.uv});
    });
}
Shader to_six_faces() {
    return make_geometry_shader(
        [](const Three& in, Faces faces, Emitter<LayeredPoint, Topology::TriangleStrip, 18> out) {
            for (uint32_t k = 0; k < 18; ++k) {
                const Point& point = in[k % 3];
                out.emit({{(*faces)[k / 3] * point.position, point.color, point.uv}, UInt(k / 3)});
                if (k % 3 == 2) out.end_primitive();
            }
        });
}
Shader amplify() {
    return make_geometry_shader(
        [](const Three& in, Invocation<8> /*which*/, Emitter<Point, Topology::TriangleStrip, 128> out) {
            for (uint32_t k = 0; k < 128; ++k) out.emit(in[k % 3]);
        });
}
Shader amplify_wide() {
    return make_geometry_shader([](const Three& in, Emitter<VertexOutput<Wide>, Topology::TriangleStrip, 32> out) {
        VertexOutput<Wide> vertex;
        for (Vec4& value : vertex.varyings.values) value = in[0].color;
        for (uint32_t k = 0; k < 32; ++k) {
            vertex.position = in[k % 3].position;
            out.emit(vertex);
        }
    });
}
Shader sum_of_wide() {
    return make_fragment_shader([](const Wide& in) {
        Vec4 sum(0);
        for (const Vec4& value : in.values) sum += value;
        return sum;
    });
}

}  // namespace tessera::test::shaders
