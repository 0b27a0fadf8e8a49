# The decoder of scene/, but not scene/ itself: the library's own golden tests build without the viewer.
find_package(PkgConfig REQUIRED)
pkg_check_modules(png_decoder REQUIRED IMPORTED_TARGET spng)

add_library(tessera_diff STATIC compare.cpp read_png.cpp)
target_link_libraries(tessera_diff PUBLIC tessera::tessera tessera_private PRIVATE PkgConfig::png_decoder)
set_target_properties(tessera_diff PROPERTIES UNITY_BUILD ON)
