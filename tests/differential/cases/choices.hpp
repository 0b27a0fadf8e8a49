// Random choices that leave a record, to describe a failing case and to show that every option was tried.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tessera/core/format.hpp>
#include <vector>

#include "tests/support/random.hpp"

namespace tessera::test {

struct Choice {
    std::string_view name;  ///< It always has the same options.
    size_t index = 0;
    size_t options = 0;
    std::string value;
};

class Choices : public Random {
public:
    Choices(uint32_t seed, std::vector<Choice>& record) : Random(seed), record_(record) {}

    template <class T>
    T among(std::string_view name, std::initializer_list<T> options) {
        const size_t index = below(options.size());
        record_.push_back({name, index, options.size(), text(double(options.begin()[index]))});
        return options.begin()[index];
    }
    /// Any enumerator, or whole number, from the first to `last`.
    template <class T>
    T up_to(std::string_view name, T last) {
        const size_t index = below(size_t(last) + 1);
        record_.push_back({name, index, size_t(last) + 1, text(double(index))});
        return T(index);
    }
    /// True once in `count` times.
    bool flag(std::string_view name, uint32_t count = 2);
    /// Any format that `suits`.
    Format format(std::string_view name, bool (*suits)(const FormatInfo&));

private:
    static std::string text(double value);

    std::vector<Choice>& record_;
};

/// "name=value" for each, with enumerators as numbers.
std::string describe(std::span<const Choice> choices);

}  // namespace tessera::test
