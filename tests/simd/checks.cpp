#include "tests/simd/checks.hpp"

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace tessera::test {

namespace {

std::string describe_row(const Columns& columns, size_t row) {
    std::ostringstream text;
    text.precision(9);
    for (const Column& column : columns) {
        text << ' ' << float_of(column[row]) << " (0x" << std::hex << column[row] << ')';
    }
    return text.str();
}

}  // namespace

const OperationTable& operations_for(Isa isa) {
    static constexpr std::array<const OperationTable*, isa_count> tables TESSERA_ADDRESS_FOR_EACH_TARGET(
        tessera_test_operations);
    return *tables[size_t(isa)];
}

const Operation& find_operation(std::string_view name, Isa isa) {
    const auto operations = operations_for(isa).operations;
    const auto found = std::ranges::find(operations, name, &Operation::name);
    if (found == operations.end()) throw std::invalid_argument("no operation is named " + std::string(name));
    return *found;
}

Columns evaluate(std::string_view name, const Columns& inputs, Format format) {
    Columns portable = run(find_operation(name), inputs, format);
    for (const Isa isa : supported_isas()) {
        if (isa == Isa::Portable) continue;
        const bool same = run(find_operation(name, isa), inputs, format) == portable;
        CHECK_MESSAGE(same, std::string(name), " differs between portable and ", std::string(isa_name(isa)));
    }
    return portable;
}

float value_of(std::string_view name, std::initializer_list<float> arguments) {
    Columns inputs;
    for (const float argument : arguments) inputs.push_back({bits_of(argument)});
    return float_of(evaluate(name, inputs)[0][0]);
}

void check_results(std::string_view name, const Columns& inputs, const Accept& accept, Format format) {
    const Columns outputs = evaluate(name, inputs, format);
    for (size_t row = 0; row < inputs[0].size(); ++row) {
        for (size_t output = 0; output < outputs.size(); ++output) {
            if (accept(output, row, outputs[output][row])) continue;
            const std::string format_name(format == Format::Undefined ? "" : format_info(format).name);
            FAIL_CHECK(std::string(name), " ", format_name, ": output ", output, " is wrong in lane ", row % lane_count,
                       "\n  in: ", describe_row(inputs, row), "\n  out:", describe_row(outputs, row));
            return;
        }
    }
}

void check_packets(std::string_view name, const ExpectedWord& expected, Format format) {
    const Columns inputs = awkward_inputs(find_operation(name).inputs);
    Column packet;
    const auto accept = [&](size_t output, size_t row, uint32_t bits) {
        if (output == 0 && row % lane_count == 0) {
            packet.clear();
            for (const Column& column : inputs) std::copy_n(&column[row], lane_count, std::back_inserter(packet));
        }
        return bits == expected(packet, output * lane_count + row % lane_count);
    };
    check_results(name, inputs, accept, format);
}

}  // namespace tessera::test
