find_package(fmt REQUIRED)

add_library(tessera_demos STATIC demo.cpp star_chart.cpp sunset.cpp)
target_link_libraries(tessera_demos PUBLIC tessera_canvas PRIVATE fmt::fmt)
target_compile_options(tessera_demos PRIVATE ${quick_to_compile})
set_target_properties(tessera_demos PROPERTIES UNITY_BUILD ON)
