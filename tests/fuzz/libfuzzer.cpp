// Runs a target under libFuzzer.
#include <cstdlib>

#include "tests/fuzz/choices.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    // Or every shader that is tried would be kept in the user's cache.
    return setenv("TESSERA_SHADER_CACHE", "", 1);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    tessera::fuzz::Choices choices({data, size});
    tessera::fuzz::run_case(choices);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
