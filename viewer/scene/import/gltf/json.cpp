#include "scene/import/gltf/json.hpp"

#include <cmath>

#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"
#include "scene/import/gltf/json_faults.hpp"

namespace tessera::scene::gltf {

Json::Json(std::string_view name, std::optional<simdjson::dom::element> value)
    : name_(name), value_(value && !value->is_null() ? value : std::nullopt) {}

template <class T>
T Json::as(std::string_view wanted) const {
    T result{};
    if (!value_ || value_->get(result) != simdjson::SUCCESS) refuse(wanted);
    return result;
}

void Json::refuse(std::string_view wanted) const {
    if (!value_) fail("\"{}\" is missing", name_);
    fail("\"{}\" is {:.40}, which is not {}", name_, written(), wanted);
}

Json Json::operator[](std::string_view name) const {
    if (!value_) return {name, std::nullopt};
    // Members are searched one by one, each time that something refers to their object.
    constexpr size_t most_members = 1024;
    const auto object = as<simdjson::dom::object>("an object");
    if (object.size() > most_members) {
        fail("\"{}\" has {} members, and the limit is {}", name_, object.size(), most_members);
    }
    for (const auto& member : object) {
        if (member.key == name) return {member.key, member.value};
    }
    return {name, std::nullopt};
}

std::vector<Json> Json::members() const {
    std::vector<Json> result;
    if (!value_) return result;
    for (const auto& member : as<simdjson::dom::object>("an object")) result.emplace_back(member.key, member.value);
    return result;
}

std::vector<Json> Json::items() const {
    std::vector<Json> result;
    if (!value_) return result;
    const auto array = as<simdjson::dom::array>("an array");
    result.reserve(array.size());
    for (const simdjson::dom::element item : array) result.emplace_back(name_, item);
    return result;
}

bool Json::flag(bool otherwise) const { return value_ ? as<bool>("true or false") : otherwise; }

std::string_view Json::text(std::string_view otherwise) const {
    return value_ ? as<std::string_view>("a string") : otherwise;
}

double Json::number(std::optional<double> otherwise) const {
    return !value_ && otherwise ? *otherwise : as<double>("a number");
}

size_t Json::whole(std::optional<size_t> otherwise) const {
    if (!value_ && otherwise) return *otherwise;
    // No file is larger, and sums and small multiples of such numbers cannot overflow.
    constexpr double limit = 0x1p40;
    constexpr std::string_view wanted = "a valid index or size";
    const auto value = as<double>(wanted);
    if (value < 0 || value > limit || value != std::floor(value)) refuse(wanted);
    return size_t(value);
}

void Json::read(double* numbers, size_t size) const {
    if (!value_) return;
    const auto array = as<simdjson::dom::array>("an array");
    if (array.size() != size) fail("\"{}\" has {} numbers instead of {}", name_, array.size(), size);
    for (const simdjson::dom::element item : array) {
        if (item.get(*numbers++) != simdjson::SUCCESS) refuse("an array of numbers");
    }
}

std::string Json::written() const { return value_ ? simdjson::minify(*value_) : "null"; }

JsonText::JsonText(std::string_view text) {
    std::string converted;
    text = without_mark(text, converted);
    // Some programs pad a GLB's text with zeros.
    text = text.substr(0, text.find_last_not_of('\0') + 1);
    const auto parse = [&](std::string_view json) {
        const simdjson::error_code error = parser_.allocate(json.size(), deepest_json);
        return error != simdjson::SUCCESS ? error : parser_.parse(json.data(), json.size()).get(root_);
    };
    if (parse(text) == simdjson::SUCCESS) return;
    const simdjson::error_code error = parse(rewrite_or_refuse(text));
    if (error != simdjson::SUCCESS) fail("it is not valid glTF: {}", simdjson::error_message(error));
}

}  // namespace tessera::scene::gltf
