find_package(PNG REQUIRED)

add_library(tessera_diff STATIC compare.cpp read_png.cpp)
target_link_libraries(tessera_diff PUBLIC tessera::tessera tessera_private PRIVATE PNG::PNG)
