// A kernel that is made of what every file may have a copy of: an inline function, a template and a static variable.
#include <algorithm>
#include <tessera/simd/dispatch.hpp>

inline int& largest_so_far() {
    static int largest = 0;
    return largest;
}

extern "C" void TESSERA_FOR_THIS_TARGET(small_kernel)(int value) {
    largest_so_far() = std::max(largest_so_far(), value);
}
