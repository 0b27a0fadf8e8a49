#include "tests/simd/columns.hpp"

#include <algorithm>
#include <random>

#include "tests/support/formats.hpp"

namespace tessera::test {

namespace {

constexpr size_t seeded_rows = 4096;

Column special_words() {
    const float sizes[]{0,
                        0x1p-149F,
                        0x1.fffffcp-127F,
                        0x1p-126F,
                        0x1.fffffep-2F,
                        0.5F,
                        1,
                        1.5F,
                        2.5F,
                        128,
                        65520,
                        0x1.fffffep22F,
                        0x1p31F,
                        0x1p32F,
                        0x1.fffffep127F,
                        __builtin_inff()};
    Column words{0x7FC00000, 0xFFC00000, 0x7F800001, 0x7FFFFFFF, 0xFFFFFFFF, 32};
    for (const float size : sizes) words.insert(words.end(), {bits_of(size), bits_of(-size)});
    return words;
}

/// Written out because the standard leaves its distributions' results to each library.
float uniform_float(std::mt19937& random, float low, float high) {
    return float(low + (double{high} - low) * double(random()) * 0x1p-32);
}

uint64_t hash(uint64_t state, const Columns& columns) {
    for (const Column& column : columns) {
        for (const uint32_t word : column) state = std::rotl((state ^ word) * 0x9E3779B97F4A7C15U, 29);
    }
    return state;
}

}  // namespace

Columns awkward_inputs(size_t columns) {
    const Column special = special_words();
    const size_t count = special.size();
    const size_t combinations = count * count * (columns == 3 ? count : 1);
    std::mt19937 random(1);
    Columns inputs(columns);
    size_t period = 1;
    for (Column& column : inputs) {
        for (size_t row = 0; row < combinations; ++row) {
            column.push_back(special[(period < combinations ? row / period : random()) % count]);
        }
        period = std::min(period * count, combinations);
        for (size_t row = 0; row < seeded_rows; ++row) column.push_back(uint32_t(random()));
        for (size_t row = 0; row < seeded_rows; ++row) {
            const auto size = float(1 << (row % 3 * 4));
            column.push_back(bits_of(uniform_float(random, -size, size)));
        }
        column.resize(column.size() / lane_count * lane_count);
    }
    return inputs;
}

Columns uniform_inputs(size_t columns, float low, float high, size_t rows) {
    std::mt19937 random(2);
    Columns inputs(columns, Column(rows));
    for (Column& column : inputs) {
        for (uint32_t& word : column) word = bits_of(uniform_float(random, low, high));
    }
    return inputs;
}

Columns run(const Operation& operation, const Columns& inputs, Format format) {
    const size_t rows = inputs.at(operation.inputs - 1).size();
    Columns outputs(operation.outputs, Column(rows));
    std::vector<Register> in(operation.inputs), out(operation.outputs);
    for (size_t first = 0; first < rows; first += lane_count) {
        const size_t count = std::min<size_t>(lane_count, rows - first);
        for (size_t i = 0; i < in.size(); ++i) {
            in[i] = {};
            std::copy_n(&inputs[i][first], count, in[i].lane);
        }
        operation.run(in.data(), out.data(), format);
        for (size_t i = 0; i < out.size(); ++i) std::copy_n(out[i].lane, count, &outputs[i][first]);
    }
    return outputs;
}

std::vector<std::string> digests(const OperationTable& table) {
    std::vector<std::string> lines;
    for (const Operation& operation : table.operations) {
        const Columns inputs = awkward_inputs(operation.inputs);
        uint64_t state = 1;
        for (const FormatInfo& format : operation.takes_format ? texel_formats : texel_formats.first(1)) {
            state = hash(state, run(operation, inputs, format.format));
        }
        lines.push_back(std::string(operation.name) + ": " + std::to_string(state));
    }
    return lines;
}

}  // namespace tessera::test
