find_package(Freetype REQUIRED)
find_package(Fontconfig REQUIRED)

tessera_add_test(canvas
    SOURCES camera_test.cpp demos_test.cpp drawing_test.cpp frames_test.cpp shapes_test.cpp text_test.cpp
    LIBRARIES Fontconfig::Fontconfig Freetype::Freetype tessera_demos)
target_compile_options(tessera-test-canvas PRIVATE -O0)
