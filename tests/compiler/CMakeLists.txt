tessera_add_test(compiler
    SOURCES cache_test.cpp files_test.cpp glsl_test.cpp program_test.cpp screen.cpp uniforms_test.cpp webgl_test.cpp
    LIBRARIES tessera::compiler)
target_compile_options(tessera-test-compiler PRIVATE -O0)
