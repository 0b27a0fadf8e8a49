#include "scene/import/assimp/fbx/curves.hpp"

#include <algorithm>
#include <bit>

#include "scene/import/failure.hpp"

namespace tessera::scene::assimp::fbx {
namespace {

// A key's flags.
constexpr uint32_t constant_key = 0x2;
constexpr uint32_t cubic_key = 0x8;
constexpr uint32_t takes_next_value = 0x100;  // Of a constant key.
constexpr uint32_t automatic_slopes = 0x100;  // Of a cubic one, and so are the rest.
constexpr uint32_t never_overshoots = 0x4000;
constexpr uint32_t weighted_out = 0x1000000;
constexpr uint32_t weighted_next_in = 0x2000000;

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

/// These floats hide integers too, so text files write their bits.
std::vector<float> attribute_floats(const Value& array) {
    const bool as_bits = array.type != 'f' && array.bytes.find('.') == std::string_view::npos;
    std::vector<float> floats;
    for (const double number : array.numbers()) {
        floats.push_back(as_bits ? std::bit_cast<float>(uint32_t(int64_t(std::clamp(number, -5e9, 5e9))))
                                 : float(number));
    }
    return floats;
}

class Baker {
public:
    Baker(std::span<const Curve> curves, const Baking& baking, Allowance& allowance)
        : curves_(curves), baking_(baking), allowance_(allowance) {}

    Channel run() {
        std::vector<double> times{0, baking_.duration};
        for (const Curve& curve : curves_) curve.add_key_times(times);
        allowance_.claim(times.size(), sizeof(double));
        std::erase_if(times, [&](double time) { return time < 0 || time > baking_.duration; });
        std::ranges::sort(times);
        times.erase(std::ranges::unique(times).begin(), times.end());

        std::vector<Sample> keys;
        keys.reserve(times.size());
        for (const double time : times) keys.push_back(sample(time));
        set_tolerances(keys);
        add(keys.front());
        for (size_t i = 1; i < keys.size(); ++i) {
            const Sample arrival = sample(times[i], Side::Before);
            add_between(keys[i - 1], arrival, 0);
            if (arrival.values != keys[i].values) add(arrival);
            add(keys[i]);
        }
        return std::move(channel_);
    }

private:
    struct Sample {
        double time;
        std::vector<double> values;
    };

    static constexpr double shortest_interval = 1.0 / 120;
    static constexpr int most_halvings = 12;

    [[nodiscard]] Sample sample(double time, Side side = Side::After) const {
        allowance_.claim(sizeof(Sample) + curves_.size() * sizeof(double));
        Sample result{time, std::vector<double>(curves_.size())};
        for (size_t i = 0; i < curves_.size(); ++i) result.values[i] = curves_[i].at(time, side);
        if (baking_.convert) baking_.convert(result.values);
        return result;
    }

    void set_tolerances(const std::vector<Sample>& keys) {
        for (size_t i = 0; i < keys.front().values.size(); ++i) {
            const auto [low, high] = std::ranges::minmax_element(keys, {}, [&](auto& key) { return key.values[i]; });
            const double range = std::min(high->values[i] - low->values[i], 10 * baking_.largest_change);
            tolerances_.push_back(range / 1000 + 1e-6);
        }
    }

    /// An arc that eases in and out meets its chord in the middle, so this looks to either side.
    [[nodiscard]] bool is_straight(const Sample& from, const Sample& to) const {
        for (const double share : {0.25, 0.75}) {
            const Sample between = sample(glm::mix(from.time, to.time, share));
            for (size_t i = 0; i < tolerances_.size(); ++i) {
                const double change = to.values[i] - from.values[i];
                if (std::abs(change) > baking_.largest_change) return false;
                if (std::abs(from.values[i] + share * change - between.values[i]) > tolerances_[i]) return false;
            }
        }
        return true;
    }

    void add_between(const Sample& from, const Sample& to, int halvings) {
        if (to.time - from.time < 2 * shortest_interval || halvings == most_halvings || is_straight(from, to)) return;
        const Sample middle = sample((from.time + to.time) / 2);
        add_between(from, middle, halvings + 1);
        add(middle);
        add_between(middle, to, halvings + 1);
    }

    void add(const Sample& key) {
        // The lists are copied as they grow, and angles once more to become quaternions.
        allowance_.claim(1 + key.values.size(), 4 * sizeof(double));
        channel_.times.push_back(key.time);
        channel_.values.insert(channel_.values.end(), key.values.begin(), key.values.end());
    }

    std::span<const Curve> curves_;
    const Baking& baking_;
    Allowance& allowance_;
    std::vector<double> tolerances_;
    Channel channel_;
};

}  // namespace

Curve::Curve(const Object& curve, double start, double ticks_per_second, double otherwise) {
    const std::vector<double> ticks = curve.field("KeyTime").numbers();
    const std::vector<double> values = curve.field("KeyValueFloat").numbers();
    if (ticks.size() != values.size()) {
        fail("an animation curve has {} times and {} values", ticks.size(), values.size());
    }
    if (!std::ranges::is_sorted(ticks)) fail("an animation curve's times go backwards");
    for (size_t i = 0; i < ticks.size(); ++i) keys_.push_back({(ticks[i] - start) / ticks_per_second, values[i]});
    read_attributes(curve);
    if (keys_.empty()) keys_.push_back({.value = otherwise});
}

/// Runs of keys share their flags and four floats: two slopes, two weights packed into one, and velocities.
void Curve::read_attributes(const Object& curve) {
    const std::vector<double> flags = curve.field("KeyAttrFlags").numbers();
    const std::vector<double> runs = curve.field("KeyAttrRefCount").numbers();
    const std::vector<float> data = attribute_floats(curve.field("KeyAttrDataFloat"));
    size_t next = 0;
    for (size_t run = 0; run < std::min({flags.size(), runs.size(), data.size() / 4}); ++run) {
        const auto weights = std::bit_cast<uint32_t>(data[4 * run + 2]);
        for (size_t i = 0; double(i) < runs[run] && next < keys_.size(); ++i) {
            Key& key = keys_[next++];
            key.flags = uint32_t(int64_t(std::clamp(flags[run], -5e9, 5e9)));
            if (std::isfinite(data[4 * run])) key.out.slope = data[4 * run];
            if (std::isfinite(data[4 * run + 1])) key.next_in.slope = data[4 * run + 1];
            if (key.flags & weighted_out) key.out.weight = std::min((weights & 0xFFFF) / 9999.0, 1.0);
            if (key.flags & weighted_next_in) key.next_in.weight = std::min((weights >> 16) / 9999.0, 1.0);
        }
    }
    for (size_t i = 0; i < keys_.size(); ++i) {
        if (!(keys_[i].flags & cubic_key) || !(keys_[i].flags & automatic_slopes)) continue;
        keys_[i].out.slope = automatic_slope(i);
        if (i > 0) keys_[i - 1].next_in.slope = keys_[i].out.slope;
    }
}

double Curve::automatic_slope(size_t key) const {
    const auto slope = [](const Key& a, const Key& b) {
        return b.time > a.time ? (b.value - a.value) / (b.time - a.time) : 0;
    };
    const Key& before = keys_[key == 0 ? 0 : key - 1];
    const Key& after = keys_[std::min(key + 1, keys_.size() - 1)];
    const double through = slope(before, after);
    if (!(keys_[key].flags & never_overshoots)) return through;
    const double in = slope(before, keys_[key]);
    const double out = slope(keys_[key], after);
    const double steepest = in * out > 0 ? 3 * std::min(std::abs(in), std::abs(out)) : 0;
    return std::clamp(through, -steepest, steepest);
}

double Curve::on_arc(const Key& from, const Key& to, double share) {
    double t = share;
    if (from.flags & (weighted_out | weighted_next_in)) {  // Time is a cubic of the parameter too.
        t = 0.5;
        for (int bit = 2; bit < 32; ++bit) {
            const bool early = bezier(0, from.out.weight, 1 - from.next_in.weight, 1, t) < share;
            t += (early ? 1.0 : -1.0) / double(1U << bit);
        }
    }
    const auto rise = [&](const Handle& handle) { return handle.slope * handle.weight * (to.time - from.time); };
    return from.value + bezier(0, rise(from.out), to.value - from.value - rise(from.next_in), to.value - from.value, t);
}

double Curve::at(double time, Side side) const {
    const auto next = side == Side::After ? std::ranges::upper_bound(keys_, time, {}, &Key::time)
                                          : std::ranges::lower_bound(keys_, time, {}, &Key::time);
    if (next == keys_.begin()) return next->value;
    const Key& from = next[-1];
    if (next == keys_.end()) return from.value;
    if (from.flags & constant_key) return from.flags & takes_next_value ? next->value : from.value;
    if (time == from.time || time == next->time) return time == from.time ? from.value : next->value;
    const double share = (time - from.time) / (next->time - from.time);
    return from.flags & cubic_key ? on_arc(from, *next, share) : from.value + share * (next->value - from.value);
}

void Curve::add_key_times(std::vector<double>& times) const {
    for (const Key& key : keys_) times.push_back(key.time);
}

Channel bake(std::span<const Curve> curves, const Baking& baking, Allowance& allowance) {
    return Baker(curves, baking, allowance).run();
}

}  // namespace tessera::scene::assimp::fbx
