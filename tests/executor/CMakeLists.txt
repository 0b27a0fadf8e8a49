# What the executor offers to the Vulkan driver and the API does not reach.
tessera_add_test(executor SOURCES images_test.cpp work_test.cpp LIBRARIES tessera_executor)
target_compile_options(tessera-test-executor PRIVATE -O0)
