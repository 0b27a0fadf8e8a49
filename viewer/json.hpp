// What the command's JSON files have in common.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>
#include <optional>

namespace tessera::viewer {

using Json = nlohmann::ordered_json;

/// Adding 0 turns -0 into 0.
template <glm::length_t Size>
Json json_of(const glm::vec<Size, double>& vector) {
    Json numbers = Json::array();
    for (glm::length_t i = 0; i < Size; ++i) numbers.push_back(vector[i] + 0.0);
    return numbers;
}

/// A list of rows.
template <glm::length_t Size>
Json json_of(const glm::mat<Size, Size, double>& matrix) {
    Json rows = Json::array();
    for (glm::length_t i = 0; i < Size; ++i) rows.push_back(json_of(glm::transpose(matrix)[i]));
    return rows;
}

template <class Value>
Json json_of(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

/// Bytes that are not UTF-8, as old files have in their names, become U+FFFD.
inline std::string text_of(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tessera::viewer
