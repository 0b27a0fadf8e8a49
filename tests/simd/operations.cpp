// Compiled once for each instruction set.
#include "tests/simd/operations.hpp"

#include <glm/glm.hpp>
#include <tessera/simd/bytes.hpp>
#include <tessera/simd/math.hpp>
#include <tuple>

#include "rasterizer/texel.hpp"

namespace tessera::test {

namespace {

template <class T>
constexpr size_t registers_in = sizeof(T) / sizeof(Register);
template <>
constexpr size_t registers_in<Bool> = 1;
template <>
constexpr size_t registers_in<Format> = 0;

/// Reads the next arguments of an operation.
struct Reader {
    const Register* in;
    Format format;

    template <class T>
    T next() {
        if constexpr (std::is_same_v<T, Format>) {
            return format;
        } else {
            const T& value = *reinterpret_cast<const T*>(in);
            in += registers_in<T>;
            return value;
        }
    }
};

void write(Register* out, const Bool& mask) { select(mask, UInt(1), UInt(0)).store(out); }
void write(Register* out, const Float& value) { float_bits(value).store(out); }
template <class T>
void write(Register* out, const Integer<T>& value) {
    value.store(out);
}
/// Vectors, matrices and arrays.
template <class T>
void write(Register* out, const T& parts) {
    constexpr size_t step = sizeof parts[0] / sizeof(Register);
    for (size_t i = 0; i < registers_in<T> / step; ++i) write(out + i * step, parts[int(i)]);
}

template <class Function, class Result, class... Arguments>
constexpr Operation describe(std::string_view name, Result (Function::* /*call*/)(Arguments...) const) {
    const auto run = [](const Register* in, Register* out, Format format) {
        Reader reader{in, format};
        // Braces evaluate in order.
        write(out, std::apply(Function(), std::tuple<Arguments...>{reader.next<Arguments>()...}));
    };
    return {name, (registers_in<Arguments> + ...), registers_in<Result>, run,
            (std::is_same_v<Arguments, Format> || ...)};
}

template <class Function>
constexpr Operation operation(std::string_view name, Function /*function*/) {
    return describe(name, &Function::operator());
}

template <size_t Count>
using Words = std::array<UInt, Count>;
/// Scattered memory: 64 words.
using Memory = Words<4>;

uint32_t* words_of(auto& lanes) { return reinterpret_cast<uint32_t*>(&lanes); }
std::byte* bytes_of(auto& lanes) { return reinterpret_cast<std::byte*>(&lanes); }
Bool odd(const UInt& a) { return (a & 1) == 1; }
Words<4> bits_of(const Vec4& a) { return std::bit_cast<Words<4>>(a); }
Vec4 from_bits(const Words<4>& a) { return std::bit_cast<Vec4>(a); }

template <int Scale>
Words<3> gather_both_ways(Memory memory, UInt index) {
    const Register indices = spill(index & 15);
    const auto pairs = gather_pairs<Scale>(&memory, indices.lane);
    return {gather<Scale>(&memory, indices.lane), pairs[0], pairs[1]};
}

/// Whether a FixedCodec differs from AnyCodec, in any bit, in either direction.
template <Format Known>
Bool codecs_differ(const Words<4>& words) {
    const AnyCodec any_codec{format_info(Known)};
    const Words<4> colors[]{bits_of(FixedCodec<Known>::unpack(words)), bits_of(any_codec.unpack(words))};
    const Words<4> texels[]{FixedCodec<Known>::pack(from_bits(words)), any_codec.pack(from_bits(words))};
    Bool differ = false;
    for (size_t i = 0; i < 4; ++i) differ |= colors[0][i] != colors[1][i] || texels[0][i] != texels[1][i];
    return differ;
}

constexpr glm::vec3 uniform(1, -2, 4);
constexpr glm::mat3 uniform_matrix(1, 2, 3, 4, 5, 6, 7, 8, 10);

#define WHOLE_POWER(Type, exponent) operation("pow(" #Type ", " #exponent ")", [](Type a) { return pow(a, exponent); })
#define UNARY(Type, function) operation(#function "(" #Type ")", [](Type a) { return function(a); })
#define BINARY(Type, function) operation(#function "(" #Type ")", [](Type a, Type b) { return function(a, b); })
#define TERNARY(Type, function) \
    operation(#function "(" #Type ")", [](Type a, Type b, Type c) { return function(a, b, c); })
#define INFIX(Type, op) operation(#Type " " #op, [](Type a, Type b) { return a op b; })
#define ARITHMETIC(Type)                                                                              \
    INFIX(Type, +), INFIX(Type, -), INFIX(Type, *), INFIX(Type, /), UNARY(Type, -), UNARY(Type, abs), \
        BINARY(Type, min), BINARY(Type, max), TERNARY(Type, clamp),                                   \
        operation("select(" #Type ")", [](UInt m, Type a, Type b) { return select(odd(m), a, b); })
#define COMPARISONS(Type) \
    INFIX(Type, <), INFIX(Type, <=), INFIX(Type, >), INFIX(Type, >=), INFIX(Type, ==), INFIX(Type, !=)
#define BITWISE(Type)                                                                                                 \
    INFIX(Type, %), INFIX(Type, &), INFIX(Type, |), INFIX(Type, ^), UNARY(Type, ~), INFIX(Type, <<), INFIX(Type, >>), \
        operation(#Type " shifts by one count", [](Type a, Int n) { return std::array{a << n[0], a >> n[0]}; })

// clang-format off
constexpr std::array operations{
    ARITHMETIC(Float), COMPARISONS(Float),
    ARITHMETIC(Int), COMPARISONS(Int), BITWISE(Int),
    ARITHMETIC(UInt), COMPARISONS(UInt), BITWISE(UInt),
    TERNARY(Float, fma), UNARY(Float, sqrt), UNARY(Float, floor), UNARY(Float, round),
    UNARY(Float, is_nan), UNARY(Float, is_finite), UNARY(Float, float_bits),
    UNARY(Float, Int), UNARY(Float, UInt), UNARY(Int, Float), UNARY(UInt, Float),
    operation("truncate_in_range", [](Float a) { return truncate_in_range(clamp(a, -2e9F, 2e9F)); }),
    operation("round_in_range", [](Float a) { return round_in_range(clamp(a, -2e9F, 2e9F)); }),
    operation("logic", [](UInt a, UInt b) {
        const Bool p = odd(a), q = odd(b);
        return select(p && q, UInt(1), 0) | select(p || q, UInt(2), 0) | select(p ^ q, UInt(4), 0) | select(!p, UInt(8), 0);
    }),
    operation("from_bits", [](UInt bits) { return Bool::from_bits(bits[0]); }),
    operation("bits, any, all", [](UInt a) { return Words<3>{odd(a).bits(), any(odd(a)), all(odd(a))}; }),

    operation("lane_index", [](UInt a) { return a + UInt::lane_index(); }),
    operation("shuffle_quads", [](UInt a) { return Words<2>{shuffle_quads<2, 0, 3, 1>(a), spread<3>(a)}; }),
    operation("transpose_quads", [](Words<4> rows) {
        transpose_quads(rows);
        return rows;
    }),
    operation("repeat_quad", [](UInt memory) { return repeat_quad(words_of(memory) + 5); }),
    operation("load_quads", [](Memory memory, UInt at) {
        return load_quads([&](int quad) { return words_of(memory) + at[quad] % 61; });
    }),
    operation("merge_quads", [](UInt memory, UInt at, UInt mask, UInt a) {
        merge_quads([&](int quad) { return words_of(memory) + (at[quad] & 12); }, odd(mask), a);
        return memory;
    }),
    operation("load_records", [](Memory memory, UInt at) {
        return load_records([&](int lane) { return words_of(memory) + at[lane] % 61; });
    }),
    operation("store_records", [](Words<4> a) {
        Memory memory;
        store_records([&](int lane) { return words_of(memory) + (60 - 4 * lane); }, a[0], a[1], a[2], a[3]);
        return memory;
    }),
    operation("load_halves", [](Words<2> memory) { return load_halves(words_of(memory) + 19, words_of(memory) + 1); }),
    operation("store_halves", [](Words<2> memory, UInt a) {
        store_halves(words_of(memory) + 19, words_of(memory) + 1, a);
        return memory;
    }),
    operation("stream", [](Words<2> memory, UInt a) {
        stream(words_of(memory[1]), a);
        stream_quad(words_of(memory), words_of(memory) + 5);
        finish_streaming();
        return memory;
    }),
    BINARY(UInt, unzip_pairs), BINARY(UInt, zip_pairs), BINARY(UInt, unzip), BINARY(UInt, zip),
    operation("gather<1>", [](Memory memory, UInt index) { return gather_both_ways<1>(memory, index); }),
    operation("gather<2>", [](Memory memory, UInt index) { return gather_both_ways<2>(memory, index); }),
    operation("gather<4>", [](Memory memory, UInt index) { return gather_both_ways<4>(memory, index); }),
    operation("gather<8>", [](Memory memory, UInt index) { return gather_both_ways<8>(memory, index); }),
    operation("lookup", [](UInt table, UInt index) { return lookup(spill(table), index & 15); }),
    operation("compress", [](UInt a, UInt mask) {
        Words<2> memory{0, 7};
        std::fill(compress(words_of(memory), a, odd(mask).bits()), words_of(memory[1]), 0);
        return memory;
    }),
    operation("reduce", [](Int a) { return Words<2>{reduce_min(a), reduce_max(a)}; }),
    operation("first_lanes", [](UInt count) {
        UInt visits = 0;
        uint32_t order = 0;
        for_each_lane(first_lanes(count[0] % 40), [&](int lane) { words_of(visits)[lane] = ++order; });
        return visits;
    }),

    BINARY(UInt, dot_bytes), BINARY(UInt, dot_halves), BINARY(UInt, subtract_bytes), BINARY(UInt, multiply_halves),
    BINARY(UInt, min_bytes), BINARY(UInt, max_bytes),
    operation("lookup_bytes", [](UInt table, UInt indices) {
        return lookup_bytes(std::bit_cast<std::array<std::array<uint8_t, 16>, 4>>(spill(table))[0], indices & 0x0F0F0F0F);
    }),
    operation("spread_byte", [](UInt a) { return Words<2>{spread_byte<0>(a), spread_byte<3>(a)}; }),
    operation("load_bytes", [](UInt memory) { return load_bytes(reinterpret_cast<const uint8_t*>(&memory) + 3); }),
    operation("transpose_bytes", [](Words<4> a) { return transpose_bytes(a[0], a[1], a[2], a[3]); }),
    operation("gather_transposed_bytes", [](Memory memory, UInt index) {
        return gather_transposed_bytes(&memory, spill(index & 31).lane, spill((index >> 5) & 31).lane);
    }),
    operation("halves_to_floats", [](UInt a) {
        return Words<2>{halves_to_floats(a)[0].raw_bits(), halves_to_floats(a)[1].raw_bits()};
    }),
    operation("load_half_float_quads", [](Memory memory, UInt at) {
        return load_half_float_quads([&](int quad) { return words_of(memory) + at[quad] % 63; }).raw_bits();
    }),
    BINARY(Float, floats_to_halves),
    operation("shuffle_bytes", [](UInt a) { return shuffle_bytes<3, -1, 0, 0>(a); }),
    operation("pack_bytes", [](IVec4 a) { return pack_bytes(a.x, a.y >> 22, a.z >> 15, a.w >> 23); }),

    UNARY(Float, ceil), UNARY(Float, trunc), UNARY(Float, fract), BINARY(Float, mod), UNARY(Float, sign),
    BINARY(Float, step), UNARY(Float, saturate), TERNARY(Float, mix), TERNARY(Float, smoothstep),
    UNARY(Float, inverse_sqrt), UNARY(Float, exp2), UNARY(Float, exp), UNARY(Float, log2), UNARY(Float, log),
    BINARY(Float, pow), WHOLE_POWER(Float, 0), WHOLE_POWER(Float, 5), WHOLE_POWER(Float, 32), WHOLE_POWER(Float, -2),
    UNARY(Float, tanh), UNARY(Float, radians), UNARY(Float, degrees), UNARY(Float, sin), UNARY(Float, cos),
    UNARY(Float, tan), UNARY(Float, asin), UNARY(Float, acos), UNARY(Float, atan), BINARY(Float, atan2),

    ARITHMETIC(Vec3), TERNARY(Vec3, fma), TERNARY(Vec3, mix), UNARY(Vec3, floor), WHOLE_POWER(Vec3, 3),
    BINARY(Vec3, dot), BINARY(Vec3, cross), UNARY(Vec3, length), BINARY(Vec3, distance), UNARY(Vec3, normalize),
    BINARY(Vec3, reflect),
    operation("refract", [](Vec3 incident, Vec3 normal, Float eta) { return refract(incident, normal, eta); }),
    operation("constructors", [](Vec4 a) {
        return std::array{Vec4(a.zw(), a.xy()), Vec4(a.w, a.rgb()), Vec4(uniform, 2), Vec4(IVec4(a))};
    }),
    operation("glm operands", [](Vec3 v, Float s) {
        return std::array{uniform + s, s - uniform, uniform * s, s / uniform, uniform - v, v * uniform, 1 - v,
                          Vec3(dot(uniform, v)), cross(uniform, v), uniform_matrix * v, (uniform_matrix * s)[2]};
    }),
    operation("mixed operands", [](Vec3 v, Float s) {
        return std::array{mix(v, uniform, s), mix(uniform, -uniform, s), mix(uniform, -uniform, v), mix(v, -v, uniform),
                          mix(uniform, v, 0.25F), step(0.5F, v), max(uniform, s), clamp(v, 0, 1), fma(uniform, s, v)};
    }),
    INFIX(Mat3, +), INFIX(Mat3, *), UNARY(Mat3, transpose), UNARY(Mat4, Mat3),
    operation("matrix and vector", [](Mat4 m, Vec4 v) { return std::array{m * v, v * m}; }),
    UNARY(Mat2, determinant), UNARY(Mat3, determinant), UNARY(Mat4, determinant),
    UNARY(Mat2, inverse), UNARY(Mat3, inverse), UNARY(Mat4, inverse),

    operation("unpack", [](Format format, Words<4> texel) { return bits_of(AnyCodec{format_info(format)}.unpack(texel)); }),
    operation("pack", [](Format format, Vec4 color) { return AnyCodec{format_info(format)}.pack(color); }),
    operation("load_texels", [](Format format, Memory memory, UInt count) {
        return load_texels(format_info(format), bytes_of(memory), count[0] % 17);
    }),
    operation("store_texels", [](Format format, Memory memory, UInt count, Words<4> texel) {
        store_texels(format_info(format), bytes_of(memory), count[0] % 17, texel);
        return memory;
    }),
    operation("codecs differ", [](Words<4> words) {
        return codecs_differ<Format::Bgra8UnormSrgb>(words) | codecs_differ<Format::Rg16Float>(words);
    }),
};
// clang-format on

}  // namespace

extern "C" constinit const OperationTable TESSERA_FOR_THIS_TARGET(tessera_test_operations){operations};

}  // namespace tessera::test
