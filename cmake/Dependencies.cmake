# What the library needs. The viewer, the benchmark and the tests find their own.

find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(xsimd REQUIRED)
# Debian's xsimd asks for xtl, which only its complex numbers use, and does not look for it.
set_target_properties(xsimd PROPERTIES INTERFACE_LINK_LIBRARIES "")
