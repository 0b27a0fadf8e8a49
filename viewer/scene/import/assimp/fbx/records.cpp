#include "scene/import/assimp/fbx/records.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <memory>
#include <utility>

#include "scene/import/assimp/text.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

constexpr int deepest_record = 64;

template <class T>
T load(std::string_view bytes) {
    T value{};
    bytes.copy(reinterpret_cast<char*>(&value), sizeof(T));
    return value;
}

/// Of a number, or of an array's element; 0 for other types.
size_t size_of_type(char type) {
    constexpr std::string_view types = "CBcbYIFifLDld";
    constexpr std::string_view sizes = "1111244448888";
    return types.find(type) == std::string_view::npos ? 0 : size_t(sizes[types.find(type)] - '0');
}

double number_at(char type, std::string_view bytes) {
    if (type == 'F' || type == 'f') return load<float>(bytes);
    if (type == 'D' || type == 'd') return load<double>(bytes);
    switch (size_of_type(type)) {
        case 1: return bytes[0] & 1;
        case 2: return load<int16_t>(bytes);
        case 4: return load<int32_t>(bytes);
        case 8: return double(load<int64_t>(bytes));
        default: return 0;
    }
}

std::string inflated(std::string_view bytes, size_t size) {
    constexpr size_t best_ratio = 1032;  // Of deflate.
    if (size > bytes.size() * best_ratio) fail("a compressed array is damaged");
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    std::string result(size, '\0');
    if (libdeflate_zlib_decompress(decompressor.get(), bytes.data(), bytes.size(), result.data(), size, nullptr) !=
        LIBDEFLATE_SUCCESS) {
        fail("a compressed array is damaged");
    }
    return result;
}

class BinaryReader {
public:
    explicit BinaryReader(std::string_view bytes) : bytes_(bytes) {
        if (take(23)[20] != '\0') fail("the file is damaged: its zero bytes have been replaced, as by a text editor");
        wide_ = take<uint32_t>() >= 7500;
    }

    void read_children(Record& parent, size_t end, int depth) {
        if (depth > deepest_record) damaged();
        while (at_ < end) {
            const uint64_t record_end = take_size();
            const uint64_t value_count = take_size();
            take_size();
            const std::string_view name = take(take<uint8_t>());
            if (record_end == 0) return;
            if (record_end > bytes_.size()) cut_short();
            Record& record = parent.children.emplace_back(Record{name});
            for (uint64_t i = 0; i < value_count; ++i) record.values.push_back(take_value());
            if (record_end < at_ || record_end > end) damaged();
            read_children(record, record_end, depth + 1);
            at_ = record_end;
        }
    }

private:
    [[noreturn]] void damaged() const { fail("the file is damaged at byte {}", at_); }
    [[noreturn]] void cut_short() const { fail("the file is cut short: a record at byte {} goes past its end", at_); }

    std::string_view take(size_t size) {
        if (size > bytes_.size() - at_) cut_short();
        at_ += size;
        return bytes_.substr(at_ - size, size);
    }
    template <class T>
    T take() {
        return load<T>(take(sizeof(T)));
    }
    uint64_t take_size() { return wide_ ? take<uint64_t>() : take<uint32_t>(); }

    Value take_value() {
        Value value{take<char>()};
        const size_t size = size_of_type(value.type);
        if (size == 0 && value.type != 'S' && value.type != 'R') damaged();
        const bool array = value.type >= 'a';
        if (array) {
            value.count = take<uint32_t>();
            value.compressed = take<uint32_t>() != 0;
        }
        value.bytes = take(array || size == 0 ? take<uint32_t>() : size);
        if (array && !value.compressed && value.bytes.size() != value.count * size) damaged();
        return value;
    }

    std::string_view bytes_;
    size_t at_ = 0;
    bool wide_ = false;
};

class TextReader {
public:
    explicit TextReader(std::string_view text) : text_(text) {}

    void read_children(Record& parent, int depth) {
        if (depth > deepest_record) broken("records are nested too deeply");
        while (skip_to_token()) {
            const char first = text_[at_];
            if (first == '}' && depth > 0) {
                ++at_;
                return;
            }
            const std::string_view word = take_bare_word();
            if (!word.empty() && text_.substr(at_).starts_with(':')) {
                ++at_;
                parent.children.push_back({word});
            } else if (parent.children.empty()) {
                broken("this is not FBX");
            } else {
                continue_record(parent.children.back(), word, depth);
            }
        }
        if (depth > 0) cut_short();
    }

private:
    [[noreturn]] void broken(std::string_view cause) const {
        fail("line {}: {}", std::ranges::count(text_.substr(0, at_), '\n') + 1, cause);
    }
    [[noreturn]] static void cut_short() { fail("the file is cut short: it ends inside a record"); }

    bool skip_to_token() {
        for (; at_ < text_.size(); ++at_) {
            if (text_[at_] == ';') {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size() - 1);
            } else if (!is_blank(text_[at_]) && text_[at_] != ',') {
                return true;
            }
        }
        return false;
    }

    std::string_view take_bare_word() {
        const size_t first = at_;
        const auto ends_word = [](char c) { return is_blank(c) || std::strchr(",:;{}\"", c) != nullptr; };
        while (at_ < text_.size() && !ends_word(text_[at_])) ++at_;
        return text_.substr(first, at_ - first);
    }

    /// Also passes over `last`.
    std::string_view take_until(char last) {
        const size_t end = text_.find(last, at_);
        if (end == std::string_view::npos) cut_short();
        const size_t first = std::exchange(at_, end + 1);
        return text_.substr(first, end - first);
    }

    void continue_record(Record& record, std::string_view word, int depth) {
        if (word.starts_with('*')) {  // As in `*3 { a: 1,2,3 }`.
            const std::string_view array = take_until('}');
            record.values.push_back(
                {.type = 'n', .bytes = array.substr(std::min(array.find(':'), array.size() - 1) + 1)});
        } else if (!word.empty()) {
            record.values.push_back({.bytes = word});
        } else if (const char mark = text_[at_++]; mark == '"') {
            record.values.push_back({.type = 'S', .bytes = take_until('"')});
        } else if (mark == '{') {
            read_children(record, depth + 1);
        } else {
            broken(fmt::format("'{}' is out of place", mark));
        }
    }

    std::string_view text_;
    size_t at_ = 0;
};

}  // namespace

double Value::number() const {
    const double value = type == 'N' ? number_in(bytes).value_or(0) : type < 'a' ? number_at(type, bytes) : 0;
    return std::isfinite(value) ? value : 0;
}

int64_t Value::integer() const {
    if (type == 'L') return load<int64_t>(bytes);
    if (type != 'N') return int64_t(std::clamp(number(), -1e18, 1e18));
    // Ids may take all 64 bits.
    const bool negative = bytes.starts_with('-');
    uint64_t magnitude = 0;
    std::from_chars(bytes.data() + negative, bytes.data() + bytes.size(), magnitude);
    return int64_t(negative ? -magnitude : magnitude);
}

std::vector<double> Value::numbers() const {
    std::vector<double> result;
    if (type == 'n') {
        for (std::string_view rest = trimmed(bytes); !rest.empty();) {
            const size_t length = std::min(rest.find(','), rest.size());
            result.push_back(number_in(trimmed(rest.substr(0, length))).value_or(0));
            rest.remove_prefix(std::min(length + 1, rest.size()));
        }
    } else if (type >= 'a' && count > 0) {
        const size_t size = size_of_type(type);
        const std::string storage = compressed ? inflated(bytes, count * size) : "";
        const std::string_view elements = compressed ? storage : bytes;
        result.resize(count);
        for (size_t i = 0; i < count; ++i) {
            const double value = number_at(type, elements.substr(i * size, size));
            result[i] = std::isfinite(value) ? value : 0;
        }
    }
    return result;
}

const Record& Record::operator[](std::string_view child) const {
    static const Record none;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? none : *found;
}

const Value& Record::value(size_t index) const {
    static constexpr Value none;
    return index < values.size() ? values[index] : none;
}

bool is_binary(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }

Record read_records(std::string_view bytes) {
    Record top;
    if (is_binary(bytes)) {
        BinaryReader(bytes).read_children(top, bytes.size(), 0);
    } else {
        TextReader(bytes).read_children(top, 0);
    }
    return top;
}

}  // namespace tessera::scene::assimp::fbx
