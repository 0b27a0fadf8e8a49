#include "fbx_writer.hpp"

#include <algorithm>
#include <bit>
#include <sstream>

#include "scene/import/assimp/fbx/records.hpp"

namespace tessera::viewer_test {
namespace {

using scene::assimp::fbx::Record;
using scene::assimp::fbx::Value;

constexpr int64_t ticks_per_second = 46'186'158'000;

std::string binary_array(const Record& record) {
    const std::vector<double> numbers = record.value().numbers();
    const bool reals = record.name == "Vertices" || record.name == "UV";
    const std::string data = reals ? bytes_of(numbers) : bytes_of(std::vector<int32_t>(numbers.begin(), numbers.end()));
    return (reals ? 'd' : 'i') + bytes_of<uint32_t>({uint32_t(numbers.size()), 0, uint32_t(data.size())}) + data;
}

/// Enough for meshes that stand still.
std::string binary_value(const Record& record, const Value& value, bool is_id) {
    if (value.type == 'n') return binary_array(record);
    if (value.type == 'S') {
        std::string text(value.bytes);
        if (const size_t colons = text.find("::"); colons != std::string::npos) {
            text = text.substr(colons + 2) + std::string("\0\1", 2) + text.substr(0, colons);
        }
        return 'S' + bytes_of<uint32_t>({uint32_t(text.size())}) + text;
    }
    if (value.bytes.find('.') != std::string_view::npos) return 'D' + bytes_of<double>({value.number()});
    return is_id ? 'L' + bytes_of<int64_t>({value.integer()}) : 'I' + bytes_of<int32_t>({int32_t(value.integer())});
}

void write_children(std::string& file, const Record& parent, size_t width) {
    const auto field = [&](uint64_t value) { return bytes_of<uint64_t>({value}).substr(0, width); };
    for (const Record& record : parent.children) {
        std::string values;
        for (const Value& value : record.values) {
            values += binary_value(record, value, parent.name == "Objects" || parent.name == "Connections");
        }
        const size_t start = file.size();
        file += field(0) + field(record.values.size()) + field(values.size()) + char(record.name.size());
        file.append(record.name).append(values);
        if (!record.children.empty()) write_children(file, record, width);
        file.replace(start, width, field(file.size()));
    }
    file.append(3 * width + 1, '\0');
}

}  // namespace

std::string fbx_property(const std::string& name, const std::string& values, const std::string& flags) {
    const char* type = values.starts_with('"')                 ? "KString"
                       : values.find(',') != std::string::npos ? "Vector3D"
                                                               : "double";
    return fmt::format("P: \"{}\", \"{}\", \"\", \"{}\",{}\n", name, type, flags, values);
}

std::string fbx_array(const std::string& name, const std::string& values) {
    return fmt::format("{}: *{} {{\na: {}\n}}\n", name, std::ranges::count(values, ',') + 1, values);
}

Fbx& Fbx::settings(const std::string& properties) {
    settings_ = properties;
    return *this;
}

int Fbx::add(const std::string& kind, const std::string& name, const std::string& subkind,
             const std::string& properties, const std::string& fields, int target, const std::string& property) {
    objects_ += fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\nProperties70: {{\n{4}}}\n{5}}}\n", kind, ++last_id_,
                            name, subkind, properties, fields);
    if (target >= 0) link(last_id_, target, property);
    return last_id_;
}

int Fbx::add_node(const std::string& name, const std::string& properties, int parent) {
    return add("Model", name, "Mesh", properties, "", parent);
}

int Fbx::add_square(int node, int size, const std::string& more_fields) {
    return add("Geometry", "", "Mesh", "",
               fbx_array("Vertices", fmt::format("0,0,0,{0},0,0,{0},{0},0,0,{0},0", size)) +
                   fbx_array("PolygonVertexIndex", "0,1,2,-4") +
                   "LayerElementUV: 0 {\nName: \"first\"\nMappingInformationType: "
                   "\"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"\n" +
                   fbx_array("UV", "0,0,1,0,1,1,0,1") +
                   "}\nLayer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n}\n" + more_fields,
               node);
}

int Fbx::add_curve(int object, const std::string& property, const std::string& part,
                   const std::string& seconds_and_values, const std::string& attributes) {
    if (layer_ == 0) {
        const std::string range = fbx_property("LocalStart", std::to_string(ticks_per_second)) +
                                  fbx_property("LocalStop", std::to_string(3 * ticks_per_second));
        layer_ = add("AnimationLayer", "", "", "", "", add("AnimationStack", "walk", "", range, "", -1));
    }
    std::string times;
    std::string values;
    std::istringstream keys(seconds_and_values);
    for (int64_t seconds = 0, value = 0; keys >> seconds >> value;) {
        times += fmt::format(",{}", seconds * ticks_per_second);
        values += fmt::format(",{}", value);
    }
    const int track = add("AnimationCurveNode", "", "", "", "", layer_);
    link(track, object, property);
    return add("AnimationCurve", "", "", "",
               fbx_array("KeyTime", times.substr(1)) + fbx_array("KeyValueFloat", values.substr(1)) + attributes, track,
               part);
}

void Fbx::link(int source, int target, const std::string& property) {
    links_ += property.empty() ? fmt::format("C: \"OO\",{},{}\n", source, target)
                               : fmt::format("C: \"OP\",{},{}, \"{}\"\n", source, target, property);
}

std::string fbx_keys(uint32_t flags, float out, float next_in, uint32_t weights) {
    return fbx_array("KeyAttrFlags", std::to_string(flags)) +
           fbx_array("KeyAttrDataFloat",
                     fmt::format("{},{},{},0", std::bit_cast<int32_t>(out), std::bit_cast<int32_t>(next_in), weights)) +
           fbx_array("KeyAttrRefCount", "9");
}

std::string Fbx::text() const {
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\nCreator: \"a test\"\n}}\n"
        "GlobalSettings: {{\nProperties70: {{\n{}}}\n}}\nObjects: {{\n{}}}\nConnections: {{\n{}}}\n",
        settings_, objects_, links_);
}

std::string Fbx::binary(uint32_t version) const {
    std::string file = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytes_of<uint32_t>({version});
    const std::string as_text = text();
    write_children(file, scene::assimp::fbx::read_records(as_text), version < 7500 ? 4 : 8);
    return file;
}

}  // namespace tessera::viewer_test
