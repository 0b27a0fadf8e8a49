// Random GLSL expressions that have no undefined behaviour and no side effects.
//
// They grow from patterns, in which @ and a letter stand for something random:
//   @u, @U  a uint, a uvec4       @f, @F  a float, a vec4, within -1..1      @b  a bool
//   @i      an int                @g, @G  the same, and within float_error   @k  a uint from uniforms and counters
//   alone
//   @a      an array's element    @v      a uint that can be assigned        @n  a literal uint
//   @x, @z  swizzles of one and of four components
// Integers and booleans never depend on a float that may be rounded.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/random.hpp"

namespace tessera::test {

/// How far from its true value any float variable can be, at the precision that Vulkan requires.
inline constexpr double float_error = 0x1p-10;

class Expressions {
public:
    explicit Expressions(Random& random) : random_(random) {}

    /// Replaces each placeholder with an expression of at most `depth` operations from root to leaf.
    std::string expand(std::string_view pattern, int depth);
    std::string_view one_of(std::span<const std::string_view> patterns) {
        return patterns[random_.below(patterns.size())];
    }

    // What is in scope, beyond the variables that every function has.
    std::vector<std::string> counters;
    bool has_large_array = false;

private:
    std::string placeholder(char letter, int depth);
    std::string integer(int depth);
    std::string uniform_integer(int depth);
    std::string element(int depth);
    std::string real(bool vector, int depth);
    std::string precise_real(bool vector, int depth);

    Random& random_;
    bool uniform_ = false;
    double error_ = 0;  ///< The largest of the floats that have been made for the current operation.
};

}  // namespace tessera::test
