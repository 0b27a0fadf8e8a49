#include "pipeline/spirv/cache/entry.hpp"

#include <llvm/Config/llvm-config.h>
#include <spirv-tools/libspirv.h>

#include <bit>

#include "pipeline/spirv/cache/digest.hpp"
#include "pipeline/spirv/cache/fingerprint.hpp"
#include "pipeline/spirv/glsl/glslang.hpp"

namespace tessera::spirv {

namespace {

template <class T, class Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

// Each type's fields, for both writing and reading. The structured bindings stop compiling when a type gains a field.

void visit_fields(auto& visit, Is<NamedLocation> auto& value) {
    auto& [name, location] = value;
    visit(name, location);
}

void visit_fields(auto& visit, Is<NamedResource> auto& value) {
    auto& [name, kind, group, binding, elements, bytes] = value;
    visit(name, kind, group, binding, elements, bytes);
}

void visit_fields(auto& visit, Is<NamedUniform> auto& value) {
    auto& [name, block, offset, type, rows, columns, elements, row_stride, column_stride, element_stride] = value;
    visit(name, block, offset, type, rows, columns, elements, row_stride, column_stride, element_stride);
}

void visit_fields(auto& visit, Is<StreamOutputLayout> auto& value) {
    auto& [stride, elements] = value;
    visit(stride, elements);
}

void visit_fields(auto& visit, Is<ShaderNames> auto& value) {
    auto& [inputs, outputs, declared_inputs, resources, uniforms] = value;
    visit(inputs, outputs, declared_inputs, resources, uniforms);
}

void visit_fields(auto& visit, Is<Shader> auto& value) {
    [[maybe_unused]] auto& [stage, functions, compiled_for, inputs, outputs, input_registers, output_registers,
                            resources, traits, input_vertices, output_vertices, invocations, output_topology,
                            workgroup_size, code] = value;
    visit(stage, compiled_for, inputs, outputs, input_registers, output_registers, resources, traits, input_vertices,
          output_vertices, invocations, output_topology, workgroup_size);
}

template <Is<Entry> E>
void visit_fields(auto& visit, E& value) {
    auto& [stage, object] = value;
    [[maybe_unused]] auto& [shader, chosen, name] = stage;
    std::conditional_t<std::is_const_v<E>, const Shader, Shader>& base = shader;
    visit(base, shader.names, shader.tessellation, shader.stream_output, chosen.inputs, chosen.outputs, object);
}

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;
template <class T>
concept List = requires(T list) { list.resize(0); };

class Writer {
public:
    void operator()(const auto&... values) { (write(values), ...); }
    std::string take() { return std::move(bytes_); }

private:
    template <class T>
    void write(const T& value) {
        if constexpr (Plain<T>) {
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (List<T>) {
            write(value.size());
            for (const auto& element : value) write(element);
        } else {
            visit_fields(*this, value);
        }
    }

    std::string bytes_;
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : bytes_(bytes) {}
    void operator()(auto&... values) { (read(values), ...); }

private:
    void require(size_t size) const {
        if (size > bytes_.size()) throw Error("an entry of the shader cache ends early");
    }

    template <class T>
    void read(T& value) {
        if constexpr (Plain<T>) {
            require(sizeof value);
            bytes_.copy(reinterpret_cast<char*>(&value), sizeof value);
            bytes_.remove_prefix(sizeof value);
        } else if constexpr (List<T>) {
            size_t size = 0;
            read(size);
            require(size);
            value.resize(size);
            for (auto& element : value) read(element);
        } else {
            visit_fields(*this, value);
        }
    }

    std::string_view bytes_;
};

uint32_t constant_bits(const ConstantValue& constant) {
    if (const float* number = std::get_if<float>(&constant)) return std::bit_cast<uint32_t>(*number);
    return std::visit([](auto value) { return uint32_t(value); }, constant);
}

}  // namespace

std::string cache_key(const ShaderSource& source, const Variant& variant, Isa isa) {
    [[maybe_unused]] const auto& [text, words, stage, name, entry_point, constants, patch_points] = source;

    Writer write;
    write(std::string(build_fingerprint), std::string(LLVM_VERSION_STRING " " LLVM_HOST_TRIPLE),
          glsl::glslang_version(), std::string(spvSoftwareVersionString()));
    write(isa, variant, text, words, stage ? int(*stage) : -1, entry_point, patch_points);
    for (const auto& [id, constant] : constants) write(id, constant.index(), constant_bits(constant));
    return digest({write.take()});
}

std::string encode_entry(const Entry& entry) {
    Writer write;
    write(entry);
    return write.take();
}

Entry decode_entry(std::string_view bytes) {
    Entry entry;
    Reader read(bytes);
    read(entry);
    return entry;
}

}  // namespace tessera::spirv
