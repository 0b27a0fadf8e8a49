function(tessera_add_batch_test name)
    add_test(NAME batch-${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh $<TARGET_FILE:tessera_command> ${ARGN})
    set_tests_properties(batch-${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_library(tessera-test-faults MODULE faults.cpp)
target_compile_features(tessera-test-faults PRIVATE cxx_std_20)
target_link_libraries(tessera-test-faults PRIVATE ${CMAKE_DL_LIBS})

tessera_add_batch_test(lists)
tessera_add_batch_test(faults $<TARGET_FILE:tessera-test-faults>)
tessera_add_batch_test(slurm)
# AddressSanitizer holds on to what is freed.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*address")
    tessera_add_batch_test(memory 100 30)
endif()
