// Compares pictures exactly with the PNGs in a folder.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <tessera/image.hpp>

namespace tessera::test {

/// A picture of one colour is more often a draw that failed than what was meant.
enum class Blank : uint8_t { Refused, Meant };

struct GoldenImages {
    std::filesystem::path folder;
    std::filesystem::path failures;  ///< Gets NAME.actual.png and NAME.difference.png.
    bool update = false;             ///< Missing and differing golden images are written instead of failing.

    /// golden_images/ and the build's golden_failures/. TESSERA_UPDATE_GOLDEN=1 turns on `update`.
    static GoldenImages of_project();

    /// Compares what `draw` returns with NAME.png, and gives what is wrong, or an empty string. Earlier failure
    /// pictures of that name are removed first, and are never read.
    [[nodiscard]] std::string check(const std::string& name, const std::function<Image()>& draw,
                                    Blank blank = Blank::Refused) const;
};

}  // namespace tessera::test
