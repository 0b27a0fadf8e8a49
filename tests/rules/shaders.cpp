#include "tests/rules/shaders.hpp"

#include <tessera/shader.hpp>

namespace tessera::test::shaders {

namespace {

struct Varyings {
    Vec4 color, uv;
};
template <class T>
struct Placed {
    Position position;
    T value;
};
template <class T, int N>
struct Several {
    T at[N];
};
struct MixedVaryings {
    Float perspective;
    Linear<Float> linear;
    Flat<Float> flat;
    Centroid<Float> centroid;
    Linear<Float, Sampling::Centroid> linear_centroid;
    PerSample<Float> sample;
    Linear<Float, Sampling::Sample> linear_sample;
};
struct Integers {
    UVec4 without_sign;
    IVec4 with_sign;
};
template <class Second>
struct Distances {
    Position position;
    ClipDistance first[4];
    Second second[4];
    Vec4 color;
};
struct ColorAndDepth {
    Vec4 color;
    FragDepth depth;
};

using Counts = WritableStorage<uint32_t, 0, 0>;

template <class T>
Placed<T> on_grid(const UInt& vertex, const UInt& instance, const T& value) {
    const Vec2 centre = Vec2(Float(vertex & (grid.width - 1)), Float(instance)) + 0.5F;
    return {Vec4(centre.x * (2.0F / grid.width) - 1.0F, 1.0F - centre.y * (2.0F / grid.height), 0, 1), value};
}

template <class T>
constexpr auto pass_on = [](Flat<T> value) -> T { return value; };

template <class T>
Shaders attribute_as() {
    return {[](T value, VertexIndex v, InstanceIndex i) { return on_grid(v, i, value); }, pass_on<T>};
}

UInt pixel_index(const FragCoord& at) { return UInt(at.y) * 64 + UInt(at.x); }

template <class Second>
Shader eight_distances() {
    return make_vertex_shader([](Vec4 position, Vec4 a, Vec4 b) {
        return Distances<Second>{position, {a.x, a.y, a.z, a.w}, {b.x, b.y, b.z, b.w}, Vec4(1.0F)};
    });
}

}  // namespace

Shaders show_attribute(ScalarType type) {
    if (type == ScalarType::Float) return attribute_as<Vec4>();
    return type == ScalarType::Sint ? attribute_as<IVec4>() : attribute_as<UVec4>();
}
Shaders show_first_components() {
    return {[](Vec2 a, Vec2 b, VertexIndex v, InstanceIndex i) { return on_grid(v, i, Vec4(a, b)); }, pass_on<Vec4>};
}
Shaders show_indices() {
    return {[](VertexIndex v, InstanceIndex i) { return on_grid(v, i, Vec4(Float(v), Float(i), 0, 1)); },
            pass_on<Vec4>};
}
Shaders show_last_attributes() {
    return {[](Several<Float, 32> in, VertexIndex v, InstanceIndex instance) {
                Float sum = 0.0F;
                for (int i = 0; i < 32; ++i) sum += in.at[i] * float(i);
                return on_grid(v, instance, Vec4(sum, in.at[29], in.at[30], in.at[31]));
            },
            pass_on<Vec4>};
}

Shader read_records() {
    return make_fragment_shader([](FragCoord at, Storage<Record, 0, 0> records, PushConstants<glm::vec4> chosen) {
        const UInt i(at.x);
        const Vec4 first(records.load(i, &Record::scalar), records.load(i, &Record::vector));
        const Vec4 third(Float(records.load(i, &Record::integer)), records.size(), records[int(chosen->x)].scalar, 0);
        return select(at.y < 1.0F, first, select(at.y < 2.0F, records.load(i, &Record::matrix)[3], third));
    });
}
Shader read_uniform_array() {
    return make_fragment_shader(
        [](FragCoord at, Uniform<std::array<glm::vec4, 5>, 0, 0> array) { return element_at(*array, UInt(at.x)); });
}
Shaders read_four_groups() {
    return {[](Vec4 position, Uniform<float, 0, 0> a, Uniform<float, 1, 0> b, Uniform<float, 2, 0> c,
               Uniform<float, 3, 0> d) { return Placed<Vec4>{position, Vec4(*a, *b, *c, *d)}; },
            [](Uniform<float, 3, 7> d, Uniform<float, 1, 7> b, Flat<Vec4> sum, Uniform<float, 0, 7> a,
               Uniform<float, 2, 7> c) { return sum + Vec4(*a, *b, *c, *d); }};
}
Shaders read_largest_push_constants() {
    using Constants = PushConstants<std::array<glm::vec4, 16>>;
    return {[](Vec4 position, Constants constants) { return position + Vec4(constants->front()); },
            [](Constants constants) { return Vec4(constants->back()); }};
}
Shader pull_positions() {
    return make_vertex_shader(
        [](VertexIndex i, Storage<glm::vec4, 0, 0> positions) { return Placed<Vec4>{positions[i], Vec4(1.0F)}; });
}
Shader store_vertices() {
    return make_vertex_shader([](Vec4 position, Vec4 color, VertexIndex i, WritableStorage<Record, 0, 0> records) {
        records.store(i, &Record::scalar, color.w);
        records.store(i, &Record::vector, color.rgb());
        return Placed<Vec4>{position, color};
    });
}

Shader count_runs() {
    return make_fragment_shader([](Vec4 color, FragCoord at, Counts counts) {
        counts.atomic_add(pixel_index(at), 1);
        return color;
    });
}
Shader count_runs_early() {
    return make_fragment_shader([](Vec4 color, FragCoord at, Counts counts, EarlyFragmentTests) {
        counts.atomic_add(pixel_index(at), 1);
        return color;
    });
}
Shader count_runs_per_sample() {
    return make_fragment_shader([](Vec4 color, FragCoord at, Counts counts, SampleIndex) {
        counts.atomic_add(pixel_index(at), 1);
        return color;
    });
}
Shader count_around_discard() {
    return make_fragment_shader([](Varyings in, FragCoord at, Counts counts, Discard discard, Derivatives d) {
        counts.atomic_add(pixel_index(at), 1);
        discard(in.color.w < 0.5F);
        counts.atomic_add(pixel_index(at), 256);
        return d.dx(in.uv);
    });
}
Shader store_columns() {
    return make_fragment_shader([](Varyings in, FragCoord at, Counts counts, Derivatives d) {
        counts.store(pixel_index(at), UInt(at.x) + 1, (UInt(at.y) & 1) == 0);
        return d.dx(in.uv);
    });
}
Shader take_tickets() {
    return make_fragment_shader([](Counts counts) { return counts.atomic_add(0, 1); });
}
Shader every_atomic() {
    return make_fragment_shader([](FragCoord at, WritableStorage<int32_t, 0, 0> words) {
        const Int value = Int(pixel_index(at)) - 100;
        words.atomic_add(0, value);
        words.atomic_min(1, value);
        words.atomic_max(2, value);
        words.atomic_or(3, value, value > 0);
        words.atomic_xor(4, value);
        words.atomic_and(5, ~(Int(1) << Int(at.x)));
        return IVec2(words.atomic_exchange(6, value), words.atomic_compare_exchange(7, -1000, value));
    });
}
Shader early_written_depth() {
    return make_fragment_shader([](Varyings in, EarlyFragmentTests) { return ColorAndDepth{in.color, in.uv.x}; });
}

Shaders most_varyings() {
    return {[](Vec4 position, Vec4 color) {
                VertexOutput<Several<Vec4, 32>> out{position, {}};
                for (int i = 0; i < 32; ++i) out.varyings.at[i] = color + float(i);
                return out;
            },
            [](Several<Vec4, 32> in) {
                Several<Vec4, 8> out{};
                for (int i = 0; i < 32; ++i) out.at[i / 4] += in.at[i] * float(1 << i % 4);
                return out;
            }};
}
Shaders mixed_varyings() {
    return {[](Vec4 position, Float x) { return VertexOutput{position, MixedVaryings{x, x, x, x, x, x, x}}; },
            [](MixedVaryings in) {
                return Varyings{Vec4(in.perspective, in.linear, in.flat, 0),
                                Vec4(in.centroid, in.linear_centroid, in.sample, in.linear_sample)};
            }};
}
Shaders integer_varyings() {
    return {[](Vec4 position, VertexIndex i) {
                return VertexOutput{position, Integers{UVec4(~i, 0x7FC00001U, 0x7F800001U, UInt(i)),
                                                       IVec4(-Int(i), INT32_MIN, -1, Int(i))}};
            },
            [](Integers in) { return in; }};
}
Shader eight_clip_distances() { return eight_distances<ClipDistance>(); }
Shader four_clip_and_four_cull_distances() { return eight_distances<CullDistance>(); }
Shader show_distances() {
    return make_fragment_shader([](ClipDistance clip, CullDistance cull) { return Vec4(clip, cull, 0, 1); });
}
Shader show_point_size() {
    return make_fragment_shader([](PointSize size) { return Vec4(size, 0, 0, 1); });
}

Shader integer_input() {
    return make_fragment_shader([](InputAttachment<0, UVec4> input) { return Vec4(UVec4(input)); });
}

}  // namespace tessera::test::shaders
