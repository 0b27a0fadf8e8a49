add_executable(tessera-test-bench
    backends_test.cpp breakdown_test.cpp chart_test.cpp pictures_test.cpp result_test.cpp viewer_test.cpp
    workloads_test.cpp)
target_link_libraries(tessera-test-bench PRIVATE tessera_test_main tessera_bench_harness)
target_compile_definitions(tessera-test-bench PRIVATE TESSERA_SCRATCH="${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(tessera-test-bench PRIVATE -O0)
set_target_properties(tessera-test-bench PROPERTIES UNITY_BUILD ON)
add_test(NAME bench COMMAND tessera-test-bench)

# Every workload's picture must agree with that of each peer that is installed and has the features.
add_test(NAME bench_pictures COMMAND tessera-bench --rounds 0 --resolution 640,360 --scale 0.1)
set_tests_properties(bench_pictures PROPERTIES FAIL_REGULAR_EXPRESSION " (failed:|differs by|draws a blank) ")

if(TESSERA_BUILD_COMPILER)
    target_sources(tessera-test-bench PRIVATE compiled_test.cpp)
    add_test(NAME bench_glsl COMMAND tessera-bench --shaders glsl --peers llvmpipe --only thumbnail --rounds 0)
    set_tests_properties(bench_glsl PROPERTIES
        ENVIRONMENT TESSERA_SHADER_CACHE= PASS_REGULAR_EXPRESSION "seed 1, GLSL shaders\n.*\nthumbnail +0\\.[0-9]+\n$")
endif()

if(TESSERA_BUILD_VULKAN)
    add_test(NAME bench_driver COMMAND tessera-bench --peers llvmpipe --only thumbnail --rounds 1 --seconds 0)
    set_tests_properties(bench_driver PROPERTIES ENVIRONMENT TESSERA_SHADER_CACHE= PASS_REGULAR_EXPRESSION
        "\ndriver +Tessera, Vulkan 1.1\n.* driver ms .*\nthrough the driver [0-9.]+x\ngeometric mean [0-9.]+x\n$")
endif()

add_test(NAME bench_startup COMMAND tessera-bench --startup --peers llvmpipe --only thumbnail --rounds 1)
set_tests_properties(bench_startup PROPERTIES PASS_REGULAR_EXPRESSION
    "tessera cold +tessera warm +llvmpipe cold +llvmpipe warm\nthumbnail +[0-9.]+ +[0-9.]+ +[0-9.]+ +[0-9.]+\n$")

# A driver that does not load is reported, and the run goes on without it.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/broken.json "{}")
add_test(NAME bench_absent_peer
    COMMAND tessera-bench --peers llvmpipe --icd broken.json --only triangle --resolution 64,64 --rounds 1 --seconds 0)
set_tests_properties(bench_absent_peer PROPERTIES PASS_REGULAR_EXPRESSION
    "\nbroken +absent: Vulkan error -9 while loading broken.json\n.*\ngeometric mean [0-9.]+x\n$")

# The figures themselves are times, but one large triangle leaves few lanes unused.
add_test(NAME bench_breakdown
    COMMAND tessera-bench --peers none --only triangle --breakdown --speedup --rounds 1 --seconds 0 --json)
set_tests_properties(bench_breakdown PROPERTIES PASS_REGULAR_EXPRESSION
    "speedup\": [0-9].*shading\": 0\\.[0-9]*[1-9].*useful_lanes\": 0\\.9.*serial\": [0-9]")

add_test(NAME bench_chart COMMAND tessera-bench
    --peers llvmpipe --only triangle --resolution 64,64 --rounds 1 --seconds 0 --chart /dev/stdout)
set_tests_properties(bench_chart PROPERTIES PASS_REGULAR_EXPRESSION
    "geometric mean [0-9.]+x\n<svg .*>triangle<.*64x64, seed 1.*</svg>\n$")

# The whole output must be the one line `message`.
function(tessera_bench_refuses option value message)
    add_test(NAME bench_refuses_${option} COMMAND tessera-bench --${option} ${value})
    set_tests_properties(bench_refuses_${option} PROPERTIES
        PASS_REGULAR_EXPRESSION "^tessera-bench: --${option}: ${message}\n$")
endfunction()
tessera_bench_refuses(only dense,sparse "'sparse' is not one of triangle, dense, [-a-z, ]+")
tessera_bench_refuses(resolution 640x360 "'640x360' is not W,H, such as 1920,1080")
tessera_bench_refuses(threads 0 "'0' is not a whole number from 1 to 1024")
tessera_bench_refuses(seconds nan "'nan' is not a number from 0 to 3600")
tessera_bench_refuses(scale 0 "'0' is not a number from 0.01 to 100")
tessera_bench_refuses(peers warp "'warp' is not one of llvmpipe, lavapipe, swiftshader")
tessera_bench_refuses(shaders hlsl "'hlsl' is not one of cpp, glsl")
tessera_bench_refuses(icd missing.json "there is no file missing.json")
tessera_bench_refuses(mesa missing "no Mesa is installed under 'missing': there is no file .*/libEGL_mesa.so.0")
tessera_bench_refuses(model missing.glb "there is no file missing.glb")
tessera_bench_refuses(chart missing/ratios.svg "there is no folder missing")
