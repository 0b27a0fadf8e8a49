// Finds which series of numbered names could share a name, without spelling out each frame's.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace tessera::viewer {

/// Stands for every frame in a series's name. No sequence is that long.
inline constexpr size_t any_frame = 987'654'321;

/// Series that are not in one group have no name in common. A group's series are in order.
class NameGroups {
public:
    /// `name_of` gives the name at any_frame of each series below `count`.
    NameGroups(size_t count, const std::function<std::string(size_t)>& name_of);

    /// Gives `visit` each group of two or more.
    void visit_crowded(const std::function<void(std::span<const size_t>)>& visit) const;
    /// No other series has this name.
    [[nodiscard]] std::vector<size_t> group_of(std::string_view name) const;

private:
    [[nodiscard]] size_t key_of(std::string_view name) const;

    /// Each series after a key that it shares with all that it could meet. Sorted.
    std::vector<std::pair<size_t, size_t>> keyed_;
    /// The runs of digits that a frame changes, by the hash of the text around them.
    std::unordered_map<size_t, uint64_t> varied_by_text_;
};

/// Each number below any_frame that is written somewhere in `name`, whole or as a part of a longer one.
std::vector<size_t> numbers_within(std::string_view name);

}  // namespace tessera::viewer
