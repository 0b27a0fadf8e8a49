#include "tests/differential/glsl/generator.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "tests/differential/glsl/expressions.hpp"

namespace tessera::test {

namespace {

/// Neither side is a whole number of packets.
constexpr Extent picture_size{14, 9};

/// llvmpipe 22.3 can spoil the values of lanes that have left a loop whose only exit is at its end. So for OpenGL
/// alone, such loops start with an exit that is never taken.
constexpr std::string_view shared_declarations = R"(
#ifdef VULKAN
#define UNUSED_EXIT
#else
#define UNUSED_EXIT if (lane > 65535u) break;
#endif
struct Record { uvec4 words[2]; uint tag; };
layout(std140, binding = 0) uniform Block { mat4 turn; uvec4 knobs, short_list[3], long_list[40]; Record records[3]; };
struct Item { uint a; uvec2 b; uint c[3]; float f; };
const uint few[4] = {@n, @n, @n, @n};
uint lane, noise, g0;
Item items[3];
float eighths(uint x) { return float(int(x & 255u) - 128) * 0.125; }
uint stir(uint a, uint b) { a = (a ^ b) * 2654435761u; return a ^ (a >> 15); }
uint digest(Item x) { return x.a + 3u * x.b.x + 5u * x.b.y + 7u * x.c[0] + 9u * x.c[1] + 11u * x.c[2]; }
#define LOCALS (u0 + 3u * u1 + 5u * u2 + 7u * k0 + 9u * k1 + uint(flag) + 11u * digest(item))
#define SMALL (small[0] + 3u * small[1] + 5u * small[2] + 7u * small[3] + 9u * small[4])
#define RESULT stir(LOCALS, SMALL + v0.x + 3u * v0.y + 5u * v0.z + 7u * v0.w)
)";
constexpr size_t block_words = 4 * (4 + 1 + 3 + 40 + 3 * 3);

/// With a function's parameters, these are the variables that expressions can use anywhere.
constexpr std::string_view locals = R"(
  uint u2 = stir(u0, @n), k1 = knobs.@x, small[5] = {u0, @n, u1, k0, noise};
  bool flag = (u2 & 4u) == 0u;
  uvec4 v0 = uvec4(u2, k0, noise, lane) * @n + knobs;
  float f1 = eighths(u2) / 16;
  vec4 w0 = vec4(f0, f1, turn[1].xy);
)";

constexpr std::string_view start_of_main = R"(
  noise = stir(stir(lane, knobs.x), knobs.y);
  g0 = noise >> 7;
  uint u0 = stir(noise, 1u), u1 = lane / 4u, k0 = knobs.z;
  float f0 = eighths(noise) / 16;
  Item item = Item(noise, uvec2(lane, @n), uint[](u0, @n, k0), -f0);
  items = Item[](item, Item(@n, knobs.zw, uint[](1u, 2u, u0), 0.5), item);)";

constexpr std::string_view finish = R"(
void finish(uvec4 sums, uvec4 v0, vec4 reals, vec4 w0) {
  out0 = uvec4(sums.xyz, stir(stir(digest(items[0]), digest(items[1])), digest(items[2])));
  out1 = v0, out2 = reals, out3 = w0;
}
#define FINISH finish(uvec4(LOCALS, stir(SMALL, large_sum), g0, 0), v0, vec4(f0, f1, item.f, items[lane % 3u].f), w0)
)";

// clang-format off
constexpr std::string_view simple_statements[]{
    "@v = @u;", "@v += @u;", "@v ^= @u;", "@v -= @u;", "u0 += @u;", "u1 = stir(u1, @u);", "g0 = g0 * 31u + @u;", "++@v;",
    "k0 += @k;", "k1 = @k;", "k1 ^= @k;", "flag = @b;", "v0 += @U;", "v0.zx = @U.xy;", "items[@u % 3u] = item;",
    "item = items[@u % 3u];", "item.c = items[@k % 3u].c;", "item = @b ? item : items[1];",
    "{ uint t = u0; u0 = u1; u1 = u2; u2 = t; }", "small = uint[](small[1], small[0], @u, small[4], small[3]);",
    "{ uint high, low; umulExtended(@u, @u, high, low); u0 += high; u2 ^= low; }",
    "{ int high, low; imulExtended(@i, @i, high, low); u1 += uint(high); u2 ^= uint(low); }",
    "{ uint carry, sum = uaddCarry(@u, @u, carry); u0 += sum; u1 += carry; }",
    "{ uint borrow, rest = usubBorrow(@u, @u, borrow); u2 += rest; g0 += borrow; }",
    "{ int power; float part = frexp(eighths(@u | 1u), power); u0 += floatBitsToUint(part) + uint(power); }",
    "{ float whole, part = modf(eighths(@u), whole); u1 += uint(int(whole * 3 + part * 8)); }",
    "f0 = @g;", "f1 = @g;", "f0 = @g;", "item.f = @g;", "w0[@u & 3u] = @g;", "w0 = @G;", "w0 = @G;", "items[@u % 3u].f = @g;"};

constexpr std::string_view tests[]{
    "@b", "@b", "@b", "(@k & 1u) == 0u", "(@k & 6u) != 0u", "lane < (@k & 127u)", "@b && (++u2 & 1u) == 0u",
    "@b || (g0++ & 2u) == 0u"};
constexpr std::string_view rare_tests[]{"@b && @b", "@u % 5u == 0u", "(@k & 7u) == 3u", "lane % 7u == (@k & 7u)"};
constexpr std::string_view loop_bounds[]{"@u % 5u", "(@u & 3u) + 1u", "@k % 5u", "(knobs.@x & 3u) + 1u", "3u"};
// clang-format on

constexpr uint32_t most_turns = 4;
/// Loops and calls may multiply a statement's runs up to this. llvmpipe ends all loops after 65,535 turns.
constexpr uint32_t most_runs = 300;

class ProgramWriter {
public:
    ProgramWriter(Random& random, bool in_vertex_stage) : random_(random), in_vertex_stage_(in_vertex_stage) {}

    std::string write() {
        add(shared_declarations);
        add("const uint many[80] = {@n");
        for (int i = 1; i < 80; ++i) add(", @n");
        add("};\n");
        const bool large = random_.one_in(2), large_is_global = large && random_.one_in(2);
        if (large_is_global) add("uint large[70];\n");
        expressions_.has_large_array = large_is_global;
        for (uint32_t count = random_.below(3); count > 0; --count) function();

        add(finish);
        add(in_vertex_stage_ ? "void main() {\n  lane = uint(gl_VertexIndex);\n  gl_PointSize = 1;\n"
                               "  gl_Position = vec4((vec2(lane % 14u, lane / 14u) + 0.5) / vec2(7, 4.5) - 1, 0, 1);"
                             : "void main() {\n  lane = uint(gl_FragCoord.x) + 14u * uint(gl_FragCoord.y);");
        add(start_of_main);
        add(locals);
        add("  uint large_sum = 0u;\n");
        if (large && !large_is_global) add("  uint large[70];\n");
        if (large) add("  for (uint i = 0u; i < 70u; ++i) large[i] = noise * i + @n;\n");
        expressions_.has_large_array = large;
        in_main_ = true;
        body(random_.between(15, 40));
        if (large) add("  for (uint i = 0u; i < 70u; ++i) large_sum = large_sum * 3u + large[i];\n");
        add("  FINISH;\n}\n");
        return text_;
    }

private:
    /// Where a statement stands.
    struct Nest {
        int depth = 1;
        uint32_t runs = 1;
        bool can_continue = false;
        bool in_switch = false;  ///< With no loop in between.
        bool breakable = false;
    };

    void add(std::string_view pattern) { text_ += expressions_.expand(pattern, 2); }
    void line(const Nest& nest, std::string_view pattern) {
        text_.append(2 * size_t(nest.depth), ' ');
        add(pattern);
        text_ += '\n';
    }
    std::string any_of(std::span<const std::string_view> patterns) {
        return std::string(expressions_.one_of(patterns));
    }

    void function() {
        add("uint function" + std::to_string(function_runs_.size()) +
            "(uint u0, uint k0, out uint u1, inout float f0, inout Item item) {\n  u1 = u0 ^ @n;");
        add(locals);
        body(random_.between(4, 10));
        add("  return RESULT;\n}\n");
        function_runs_.push_back(deepest_runs_);
    }

    void body(int statements) {
        deepest_runs_ = 1;
        calls_left_ = in_main_ ? 3 : 1;
        for (statements_left_ = statements; statements_left_ > 0;) statement({});
    }

    void block(Nest nest) {
        ++nest.depth;
        for (int count = random_.between(1, 3); count > 0; --count) statement(nest);
    }

    void statement(const Nest& nest) {
        deepest_runs_ = std::max(deepest_runs_, nest.runs);
        const uint32_t kind = --statements_left_ > 0 && nest.depth < 6 ? random_.below(16) : random_.between(6, 15);
        if (kind < 3) return branch(nest);
        if (kind < 5 && nest.runs * most_turns <= most_runs) return loop(nest);
        if (kind == 5) return selection(nest);
        if (kind == 6 && call(nest)) return;
        if (kind == 7 && nest.breakable) return line(nest, "if (" + any_of(rare_tests) + ") " + jump(nest));
        line(nest, any_of(simple_statements));
    }

    std::string jump(const Nest& nest) {
        if (nest.breakable && !random_.one_in(5)) {
            return nest.can_continue && random_.one_in(2) ? "continue;" : "break;";
        }
        if (!in_main_) return "return RESULT + @n;";
        // A shader that always discards loses its outputs when optimised, and then fits no pipeline with targets.
        return !in_vertex_stage_ && random_.one_in(4) ? "{ if (lane != 0u) discard; }" : "{ FINISH; return; }";
    }

    void branch(const Nest& nest) {
        const bool jumps = random_.one_in(nest.breakable || !in_main_ ? 3 : 8);
        line(nest, "if (" + (jumps ? any_of(rare_tests) : any_of(tests)) + ") {");
        block(nest);
        if (jumps) line(nest, "  " + jump(nest));
        if (random_.one_in(2)) {
            line(nest, "} else {");
            block(nest);
        }
        line(nest, "}");
    }

    /// The counter is read after the loop too, where each lane has the value that it left with.
    void loop(const Nest& nest) {
        const std::string counter = "i" + std::to_string(loops_++), bound = any_of(loop_bounds);
        const std::array<std::array<std::string, 2>, 4> forms{{
            {"for (; " + counter + " < " + bound + "; ++" + counter + ") {", "}"},
            {"while (" + counter + "++ < " + bound + ") {", "}"},
            {"do { UNUSED_EXIT ++" + counter + ";", "} while (" + counter + " < " + bound + ");"},
            {"for (;;) { if (++" + counter + " > " + bound + ") break;", "}"},
        }};
        const auto& [head, tail] = forms[random_.below(forms.size())];
        line(nest, "uint " + counter + " = 0u;");
        line(nest, head);
        expressions_.counters.push_back(counter);
        block({nest.depth, nest.runs * most_turns, true, false, true});
        expressions_.counters.pop_back();
        line(nest, tail);
        if (random_.one_in(2)) line(nest, (random_.one_in(2) ? "k0 += " : "u1 += ") + counter + ";");
    }

    void selection(Nest nest) {
        line(nest, random_.one_in(3) ? "switch (@k % 5u) {" : "switch (@u % 5u) {");
        nest.breakable = true;
        // Mesa 22.3 mistakes a `continue` that leaves two switches.
        nest.can_continue &= !std::exchange(nest.in_switch, true);
        std::vector<std::string> labels{"case 0u:", "case 1u:", "case 2u:", "case 4u:", "default:"};
        for (int cases = random_.between(1, 3); cases > 0; --cases) {
            std::string start;
            for (int count = labels.size() > size_t(cases) ? random_.between(1, 2) : 1; count > 0; --count) {
                std::swap(labels[random_.below(labels.size())], labels.back());
                start += labels.back() + " ";
                labels.pop_back();
            }
            line(nest, start + "{");
            block(nest);
            line(nest, random_.one_in(3) ? "}" : "} " + (random_.one_in(4) ? jump(nest) : "break;"));
        }
        line(nest, "}");
    }

    bool call(const Nest& nest) {
        if (function_runs_.empty() || calls_left_ == 0) return false;
        const uint32_t callee = random_.below(function_runs_.size()), runs = nest.runs * function_runs_[callee];
        if (runs > most_runs) return false;
        --calls_left_;
        deepest_runs_ = std::max(deepest_runs_, runs);
        const std::string written = random_.pick({"u2", "v0.y", "small[lane % 5u]"});
        line(nest, "u0 = function" + std::to_string(callee) + "(@u, @k, " + written + ", f1, item);");
        return true;
    }

    Random& random_;
    bool in_vertex_stage_;
    Expressions expressions_{random_};
    std::string text_;
    std::vector<uint32_t> function_runs_;  ///< How often one call can run a statement.
    uint32_t loops_ = 0;

    // Of the function that is being written.
    bool in_main_ = false;
    int statements_left_ = 0;
    int calls_left_ = 0;
    uint32_t deepest_runs_ = 1;
};

std::string results_glsl(const std::string& qualifiers, const std::string& name) {
    std::string glsl;
    for (const char index : {'0', '1', '2', '3'}) {
        glsl.append("layout(location = ")
            .append(1, index)
            .append(") " + qualifiers)
            .append(index < '2' ? " uvec4 " : " vec4 ")
            .append(name + index + ";\n");
    }
    return glsl;
}

bench::Program random_program(Random& random, bool in_vertex_stage) {
    const std::string glsl = ProgramWriter(random, in_vertex_stage).write();
    if (in_vertex_stage) {
        return {results_glsl("flat out", "out") + glsl,
                results_glsl("flat in", "in") + results_glsl("out", "color") +
                    "void main() { color0 = in0, color1 = in1, color2 = in2, color3 = in3; }"};
    }
    return {
        "void main() { gl_Position = vec4(gl_VertexIndex & 1, gl_VertexIndex >> 1, 0, 0) * 4 + vec4(-1, -1, 0, 1); }",
        results_glsl("out", "out") + glsl};
}

bench::Bytes random_block(Random& random) {
    std::array<uint32_t, block_words> words{};
    for (size_t i = 0; i < words.size(); ++i) {
        words[i] = i < 16 ? std::bit_cast<uint32_t>(random.real(-1, 1)) : random.bits();
    }
    bench::Bytes bytes(sizeof words);
    std::memcpy(bytes.data(), words.data(), sizeof words);
    return bytes;
}

}  // namespace

bench::Frame random_program_frame(uint32_t seed) {
    Random random(seed);
    const bool in_vertex_stage = random.one_in(4);
    bench::Pipeline pipeline{.program = random_program(random, in_vertex_stage)};
    if (in_vertex_stage) pipeline.primitive.topology = Topology::PointList;
    const bench::Draw draw{.geometry = {.count = in_vertex_stage ? picture_size.width * picture_size.height : 3},
                           .uniforms = {{.size = 4 * block_words}}};
    bench::Pass pass{.subpasses = {{.attachments = {.colors = {0, 1, 2, 3}}, .draws = {draw}}}};
    bench::Frame frame{.buffers = {random_block(random)}};
    for (const Format format : {Format::Rgba32Uint, Format::Rgba32Uint, Format::Rgba32Float, Format::Rgba32Float}) {
        pass.colors.push_back({.slice = {bench::TextureId(frame.textures.size())}});
        pipeline.targets.push_back({format});
        frame.textures.push_back({picture_size, format});
    }
    frame.pipelines.push_back(std::move(pipeline));
    frame.passes.push_back(std::move(pass));
    return frame;
}

}  // namespace tessera::test
