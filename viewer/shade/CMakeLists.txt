# A program of its own, so that no other command loads LLVM.
add_executable(tessera-shade live_window.cpp main.cpp shadertoy.cpp)
target_link_libraries(tessera-shade PRIVATE tessera_command_line tessera_window tessera::compiler)
target_compile_options(tessera-shade PRIVATE ${quick_to_compile})
set_target_properties(tessera-shade PROPERTIES UNITY_BUILD ON)
