#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "bench/frames/gl/enums.hpp"

namespace tessera::bench::gl {

using Script = std::vector<std::function<void()>>;

/// Collects calls, and leaves out those that would change nothing.
class Recorder {
public:
    /// A state must have one function that sets it, so that the function can stand for the state.
    /// The first `Selectors` arguments say which state is meant, as a texture unit does, and the rest give its value.
    template <size_t Selectors = 0, class... Parameters>
    void set(void (*function)(Parameters...), std::type_identity_t<Parameters>... arguments) {
        const Numbers value{double(arguments)...};
        Numbers selectors{};
        std::copy_n(value.begin(), Selectors, selectors.begin());
        auto& known = state_[{reinterpret_cast<uintptr_t>(function), selectors}];
        if (std::exchange(known, value) != value) call([=] { function(arguments...); });
    }
    void enable(GLenum feature, bool on) { set<1>(set_enabled, feature, on); }
    void call(std::function<void()> action) { script_.push_back(std::move(action)); }

    /// Starts another script, which follows on from this one's state.
    Script take() { return std::exchange(script_, {}); }

private:
    using Numbers = std::array<double, 5>;

    static void set_enabled(GLenum feature, bool on) { (on ? glEnable : glDisable)(feature); }

    std::map<std::pair<uintptr_t, Numbers>, std::optional<Numbers>> state_;
    Script script_;
};

}  // namespace tessera::bench::gl
