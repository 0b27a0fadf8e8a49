// FBX's animation curves. Each moves one number, by steps, lines and Bézier arcs, and has its own keys.
#pragma once

#include <functional>
#include <span>

#include "scene/import/allowance.hpp"
#include "scene/import/assimp/fbx/document.hpp"
#include "scene/model.hpp"

namespace tessera::scene::assimp::fbx {

/// A curve has two values at a step.
enum class Side : uint8_t { Before, After };

class Curve {
public:
    explicit Curve(double constant) : keys_{{.value = constant}} {}
    /// Times are in seconds from the tick `start`. Without keys it is `otherwise`.
    Curve(const Object& curve, double start, double ticks_per_second, double otherwise);

    /// It holds its first and last values.
    [[nodiscard]] double at(double time, Side side) const;
    void add_key_times(std::vector<double>& times) const;

private:
    /// How an arc leaves or reaches a key. The weight is the handle's length in time, as a share of the arc's.
    struct Handle {
        double slope = 0;
        double weight = 1.0 / 3;
    };
    /// With the way from it to the next one.
    struct Key {
        double time = 0;
        double value = 0;
        uint32_t flags = 0;
        Handle out{};
        Handle next_in{};
    };

    void read_attributes(const Object& curve);
    [[nodiscard]] double automatic_slope(size_t key) const;
    static double on_arc(const Key& from, const Key& to, double share);

    std::vector<Key> keys_;
};

struct Baking {
    double duration = 0;
    /// No number may change by more between two keys.
    double largest_change = std::numeric_limits<double>::infinity();
    /// What is to be followed, from the curves' values. By default, those.
    std::function<void(std::vector<double>&)> convert{};
};

/// A linear channel that follows the curves from 0 to the duration, to a thousandth of each number's range. It has
/// their keys, more where they bend, and two at a step.
Channel bake(std::span<const Curve> curves, const Baking& baking, Allowance& allowance);

}  // namespace tessera::scene::assimp::fbx
