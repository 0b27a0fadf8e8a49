#include <algorithm>
#include <cfenv>
#include <tessera/simd/float_environment.hpp>

#include "tests/simd/checks.hpp"
#include "tests/support/float_modes.hpp"

namespace tessera::test {

namespace {

/// Rounds upwards and flushes denormals while it lives, as an audio or game thread might.
class ForeignFloatEnvironment {
public:
    ForeignFloatEnvironment() {
        std::fegetenv(&saved_);
        flush_denormals();
        std::fesetround(FE_UPWARD);
    }
    ~ForeignFloatEnvironment() { std::fesetenv(&saved_); }
    ForeignFloatEnvironment(const ForeignFloatEnvironment&) = delete;
    ForeignFloatEnvironment& operator=(const ForeignFloatEnvironment&) = delete;

private:
    std::fenv_t saved_{};
};

}  // namespace

TEST_CASE("every instruction set gives the same bits") {
    const std::vector<std::string> portable = digests(operations_for(Isa::Portable));
    for (const Isa isa : supported_isas()) {
        if (isa == Isa::Portable) continue;
        MESSAGE("comparing ", std::string(isa_name(isa)), " with portable");
        const std::vector<std::string> own = digests(operations_for(isa));
        for (size_t i = 0; i < portable.size(); ++i) CHECK(own.at(i) == portable[i]);
    }
}

TEST_CASE("instruction sets are named, and listed slowest first") {
    CHECK(supported_isas().front() == Isa::Portable);
    CHECK(std::ranges::is_sorted(supported_isas()));
    CHECK(isa_name(Isa::Avx512) == "avx512");
    for (size_t i = 0; i < isa_count; ++i) CHECK(parse_isa(isa_name(Isa(i))) == Isa(i));
    CHECK(!parse_isa("avx"));
    CHECK(!parse_isa(""));
}

TEST_CASE("DefaultFloatEnvironment hides the caller's rounding and flushing, then restores them") {
    const Columns inputs = awkward_inputs(2);
    const auto products = [&] { return run(find_operation("Float *"), inputs); };
    const Columns usual = products();

    const ForeignFloatEnvironment foreign;
    const Columns disturbed = products();
    CHECK((disturbed != usual));
    {
        const DefaultFloatEnvironment guard;
        CHECK((products() == usual));
    }
    CHECK((products() == disturbed));
}

#ifdef __GLIBC__
TEST_CASE("DefaultFloatEnvironment masks the caller's traps") {
    const Columns inputs{{bits_of(1)}, {bits_of(0)}};
    std::feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_DIVBYZERO | FE_INVALID);
    const Columns quotient = [&] {
        const DefaultFloatEnvironment guard;
        return evaluate("Float /", inputs);
    }();
    fedisableexcept(FE_ALL_EXCEPT);
    CHECK(float_of(quotient[0][0]) == infinity);
}
#endif

}  // namespace tessera::test
