add_library(tessera_simd STATIC isa.cpp float_environment.cpp scalar_math.cpp)
target_include_directories(tessera_simd PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(tessera_simd PUBLIC glm::glm xsimd)
target_compile_features(tessera_simd PUBLIC cxx_std_20)
# Every file that includes the lane types needs these. The first keeps results the same on all CPUs; the second
# lets an array of Register be read as a shader's struct; the parameter lets GCC hold such a struct in registers.
target_compile_options(tessera_simd PUBLIC -ffp-contract=off -fno-strict-aliasing -fno-math-errno
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=4096 -Wno-psabi>)
foreach(isa IN LISTS TESSERA_ISAS)
    string(TOUPPER ${isa} name)
    target_compile_definitions(tessera_simd PUBLIC $<BUILD_INTERFACE:TESSERA_BUILT_${name}>)
endforeach()
