add_library(tessera_test_support STATIC fixture.cpp geometry.cpp texels.cpp)
target_link_libraries(tessera_test_support PUBLIC tessera::tessera tessera_private)
tessera_shader_sources(tessera_test_support shaders.cpp)

if(NOT TARGET tessera_diff)
    add_subdirectory(${PROJECT_SOURCE_DIR}/viewer/diff ${PROJECT_BINARY_DIR}/viewer/diff)
endif()
add_library(tessera_test_golden STATIC golden_images.cpp)
target_link_libraries(tessera_test_golden PUBLIC tessera_diff)
target_compile_definitions(tessera_test_golden PRIVATE
    TESSERA_GOLDEN_IMAGES="${PROJECT_SOURCE_DIR}/golden_images"
    TESSERA_GOLDEN_FAILURES="${PROJECT_BINARY_DIR}/golden_failures")
