#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // No test, and no program that one starts, may use the user's own cache.
    setenv("TESSERA_SHADER_CACHE", "", 1);
    return doctest::Context(argc, argv).run();
}
