add_executable(tessera-test-bench backends_test.cpp pictures_test.cpp ../pictures.cpp)
target_link_libraries(tessera-test-bench PRIVATE tessera_test_main tessera_bench_frames)
add_test(NAME bench COMMAND tessera-test-bench)

add_test(NAME bench_pictures COMMAND tessera-bench --rounds 0 --resolution 640,360)

# The whole output must be the one line `message`.
function(tessera_bench_refuses option value message)
    add_test(NAME bench_refuses_${option} COMMAND tessera-bench --${option} ${value})
    set_tests_properties(bench_refuses_${option} PROPERTIES
        PASS_REGULAR_EXPRESSION "^tessera-bench: --${option}: ${message}\n$")
endfunction()
tessera_bench_refuses(only dense,sparse "'sparse' is not one of triangle, dense, [a-z, ]+")
tessera_bench_refuses(resolution 640x360 "'640x360' is not W,H, such as 1920,1080")
tessera_bench_refuses(threads 0 "'0' is not a whole number from 1 to 1024")
tessera_bench_refuses(seconds nan "'nan' is not a number from 0 to 3600")
