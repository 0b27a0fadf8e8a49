find_package(SDL2 REQUIRED)

add_library(tessera_window STATIC desktop_scale.cpp window.cpp)
target_include_directories(tessera_window PUBLIC ..)
target_link_libraries(tessera_window PUBLIC tessera::tessera SDL2::SDL2)
