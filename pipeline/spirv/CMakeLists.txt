find_package(Threads REQUIRED) # glslang 12 uses it without asking for it.
find_package(glslang CONFIG REQUIRED)

add_subdirectory(translate)
