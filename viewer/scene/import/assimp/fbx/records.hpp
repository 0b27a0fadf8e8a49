// The tree of records that an FBX file is, in either encoding. Arrays stay undecoded until they are asked for.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tessera::scene::assimp::fbx {

struct Value {
    /// The binary encoding's letter, in lower case for an array. Text has 'S', 'N' for a number and 'n' for an array.
    char type = 'N';
    bool compressed = false;
    uint32_t count = 0;  ///< Of a binary array.
    std::string_view bytes{};

    /// Each gives 0 or nothing for a value of another kind.
    [[nodiscard]] double number() const;
    [[nodiscard]] int64_t integer() const;
    [[nodiscard]] std::string_view text() const { return type == 'S' ? bytes : std::string_view(); }
    /// Throws Error if the array is damaged.
    [[nodiscard]] std::vector<double> numbers() const;
};

struct Record {
    std::string_view name{};
    std::vector<Value> values{};
    std::vector<Record> children{};

    /// The first child of that name. Both give an empty one for what is not there.
    const Record& operator[](std::string_view child) const;
    [[nodiscard]] const Value& value(size_t index = 0) const;
    [[nodiscard]] bool exists() const { return !name.empty(); }
};

bool is_binary(std::string_view bytes);

/// The top records, as the children of one. They point into `bytes`. Throws Error if the file is broken.
Record read_records(std::string_view bytes);

}  // namespace tessera::scene::assimp::fbx
