// JSON values that are checked as they are read, so that each fault is reported with its property's name.
#pragma once

#include <simdjson.h>

#include <glm/detail/qualifier.hpp>
#include <optional>
#include <string>
#include <vector>

namespace tessera::scene::gltf {

/// A value, or the absence of one; null counts as absent. Reading it as what it is not throws Error, and so does
/// reading an absent one without a default. It refers to its JsonText, and an absent one to the name that it was sought
/// by.
class Json {
public:
    Json(std::string_view name, std::optional<simdjson::dom::element> value);

    explicit operator bool() const { return value_.has_value(); }
    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] bool is_object() const { return value_ && value_->is_object(); }
    [[nodiscard]] bool is_array() const { return value_ && value_->is_array(); }
    [[nodiscard]] bool is_text() const { return value_ && value_->is_string(); }

    /// What is absent has no members and no items.
    Json operator[](std::string_view name) const;
    [[nodiscard]] Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
    [[nodiscard]] std::vector<Json> members() const;
    [[nodiscard]] std::vector<Json> items() const;

    [[nodiscard]] bool flag(bool otherwise = false) const;
    [[nodiscard]] std::string_view text(std::string_view otherwise = "") const;
    [[nodiscard]] double number(std::optional<double> otherwise = {}) const;
    /// An index, a size or a code: a whole number that is not negative, though it may be written as 4.0.
    [[nodiscard]] size_t whole(std::optional<size_t> otherwise = {}) const;
    /// Fills `numbers` from an array of that size, if it is present.
    void read(double* numbers, size_t size) const;
    template <glm::length_t size>
    [[nodiscard]] glm::vec<size, double> vector(glm::vec<size, double> otherwise) const {
        read(&otherwise.x, size);
        return otherwise;
    }
    [[nodiscard]] std::string written() const;

    /// Throws Error with the name, the value, and that it is not `wanted`.
    [[noreturn]] void refuse(std::string_view wanted) const;

private:
    template <class T>
    [[nodiscard]] T as(std::string_view wanted) const;

    std::string_view name_;
    std::optional<simdjson::dom::element> value_;
};

class JsonText {
public:
    /// Throws Error with the line and the cause.
    explicit JsonText(std::string_view text);
    JsonText(const JsonText&) = delete;
    JsonText& operator=(const JsonText&) = delete;

    [[nodiscard]] Json root() const { return {"the file", root_}; }

private:
    simdjson::dom::parser parser_;
    simdjson::dom::element root_;
};

}  // namespace tessera::scene::gltf
