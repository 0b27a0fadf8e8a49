#include "scene/import/assimp/fbx/document.hpp"

#include <algorithm>
#include <unordered_map>

#include "scene/import/assimp/text.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

/// Text has "Model::name", and binary files the two parts the other way round, joined by the bytes 0 and 1.
std::string name_of(const Record& object, bool binary) {
    const std::string_view full = object.value(1).text();
    if (binary) return std::string(full.substr(0, full.find('\0')));
    const size_t colons = full.find("::");
    return std::string(colons == std::string_view::npos ? full : full.substr(colons + 2));
}

}  // namespace

const Record* Properties::find_in(const Record& table, std::string_view name) {
    const auto found =
        std::ranges::find(table.children, name, [](const Record& entry) { return entry.value().text(); });
    return found == table.children.end() || found->values.size() <= first_value ? nullptr : &*found;
}

const Record* Properties::find(std::string_view name) const {
    const Record* own = find_in(*own_, name);
    return own ? own : find_in(*defaults_, name);
}

double Properties::number(std::string_view name, double otherwise) const {
    const Record* entry = find(name);
    return entry ? entry->value(first_value).number() : otherwise;
}

glm::dvec3 Properties::vector(std::string_view name, const glm::dvec3& otherwise) const {
    const Record* entry = find(name);
    if (!entry) return otherwise;
    const auto at = [&](size_t i) { return entry->value(first_value + i).number(); };
    return entry->values.size() < first_value + 3 ? glm::dvec3(at(0)) : glm::dvec3(at(0), at(1), at(2));
}

std::string_view Properties::text(std::string_view name) const {
    const Record* entry = find(name);
    return entry ? entry->value(first_value).text() : std::string_view();
}

std::vector<const Object*> Object::parts(std::string_view kind, std::string_view subkind) const {
    std::vector<const Object*> found;
    for (const auto& [object, property] : sources) {
        if (property.empty() && object->kind() == kind && (subkind.empty() || object->subkind() == subkind)) {
            found.push_back(object);
        }
    }
    return found;
}

const Object* Object::input(std::string_view property, std::string_view kind) const {
    for (const Link& link : sources) {
        if (link.property == property && link.object->kind() == kind) return link.object;
    }
    return nullptr;
}

Document::Document(std::string_view bytes) : bytes_(bytes), top_(read_records(bytes)) {
    if (!header().exists()) fail("it is not an FBX file: it has no FBXHeaderExtension");
    if (version() < 7100) {
        fail("FBX {} is an old layout that is not supported; export it as FBX 2011 or later", version());
    }
    if (!top_["Connections"].exists()) fail("the file is cut short: it has no Connections");
    objects_.push_back({&top_, {top_, top_}});
    for (const Record& record : top_["Objects"].children) {
        objects_.push_back({&record, {record, template_for(record)}, name_of(record, is_binary(bytes))});
    }
    link_objects();
}

const Record& Document::template_for(const Record& object) const {
    for (const Record& definition : top_["Definitions"].children) {
        if (definition.value().text() != object.name) continue;
        // Cameras, lights and the rest share one definition, whose template is for only one of them.
        const std::string_view made_for = definition["PropertyTemplate"].value().text();
        if (object.name != "NodeAttribute" || made_for.ends_with(object.value(2).text())) {
            return definition["PropertyTemplate"];
        }
    }
    return top_[""];
}

void Document::link_objects() {
    std::unordered_map<int64_t, Object*> by_id;
    // Every link between nodes that Assimp will follow has to be seen here, where cycles are found.
    for (Object& object : objects_) {
        Object*& known = by_id[object.record->value().integer()];
        if (known == nullptr || known->kind() != "Model" || object.kind() == "Model") known = &object;
    }
    by_id[0] = &objects_.front();
    for (const Record& link : top_["Connections"].children) {
        const auto source = by_id.find(link.value(1).integer());
        const auto target = by_id.find(link.value(2).integer());
        if (source == by_id.end() || target == by_id.end()) continue;
        const std::string_view property = link.value().text() == "OO" ? "" : link.value(3).text();
        target->second->sources.push_back({source->second, property});
        source->second->targets.push_back({target->second, property});
    }
}

double Document::ticks_per_second() const {
    const Record& definition = header()["OtherFlags"]["TCDefinition"];
    const bool classic = definition.exists() ? definition.value().integer() == 127 : version() < 8000;
    return classic ? 46'186'158'000 : 141'120'000;
}

std::string Document::generator() const {
    const std::string_view application = Properties(header()["SceneInfo"], top_[""]).text("LastSaved|ApplicationName");
    const std::string_view exporter = header()["Creator"].value().text();
    if (application.empty() || exporter.starts_with(application)) return std::string(exporter);
    return fmt::format("{}, {}", application, exporter);
}

std::string Document::labelled(const std::vector<const Object*>& hidden) const {
    std::string file;
    file.reserve(bytes_.size());
    size_t copied = 0;
    const auto replace = [&](std::string_view old, const std::string& text) {
        // Offsets in a binary file must stay as they are. Its names end with their kind, which leaves room.
        if (is_binary(bytes_) && text.size() != old.size()) fail("an object's name is damaged");
        const auto start = size_t(old.data() - bytes_.data());
        file.append(bytes_.substr(copied, start - copied)).append(text);
        copied = start + old.size();
    };
    for (size_t i = 1; i < objects_.size(); ++i) {
        const std::string_view kind = objects_[i].kind();
        const Value& name = objects_[i].record->value(1);
        if (kind == "AnimationStack" || std::ranges::find(hidden, &objects_[i]) != hidden.end()) {
            replace(kind, std::string(kind.size(), 'X'));
        } else if (name.type == 'S' && (kind == "Model" || kind == "Geometry" || kind == "Deformer")) {
            replace(name.bytes, fmt::format("{:0{}}", i, name.bytes.size()));
        }
    }
    return file.append(bytes_.substr(copied));
}

const Object* Document::labelled_object(std::string_view label) const {
    const double index = number_in(label.substr(label.rfind('.') + 1)).value_or(0);
    return index >= 1 && index < double(objects_.size()) ? &objects_[size_t(index)] : nullptr;
}

}  // namespace tessera::scene::assimp::fbx
