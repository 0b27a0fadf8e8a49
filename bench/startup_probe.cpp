// A program with Tessera and its compiler and nothing else. Run without arguments, it only takes the time to load them.
#include <tessera/shader_file.hpp>

int main(int argc, char** argv) {
    if (argc > 1) tessera::compile_shader(tessera::Device(), tessera::read_shader(argv[1]));
}
