add_subdirectory(variants)
add_test(NAME build.variants COMMAND tessera-test-variants)
