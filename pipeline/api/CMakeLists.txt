add_library(tessera STATIC shader.cpp)
add_library(tessera::tessera ALIAS tessera)
target_include_directories(tessera PUBLIC include)
target_link_libraries(tessera PUBLIC tessera_rasterizer PRIVATE tessera_executor tessera_private)
