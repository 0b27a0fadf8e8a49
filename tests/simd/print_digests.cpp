// Prints the digests of the table named by TESSERA_TEST_TABLE, for comparison with another CPU's.
#include <cstdio>

#include "tests/simd/columns.hpp"

int main() {
    using namespace tessera::test;
    for (const std::string& line : digests(TESSERA_TEST_TABLE)) std::puts(line.c_str());
}
