#include "tests/support/golden_images.hpp"

#include <cstdlib>
#include <optional>
#include <tessera/error.hpp>

#include "viewer/diff/compare.hpp"
#include "viewer/diff/read_png.hpp"

namespace tessera::test {

namespace {

namespace fs = std::filesystem;

struct Verdict {
    std::string fault;
    std::optional<Image> difference{};
};

Verdict judge(const fs::path& golden, const Image& actual) {
    if (!fs::exists(golden)) {
        return {"the golden image is missing; look at the picture, then set TESSERA_UPDATE_GOLDEN=1"};
    }
    try {
        const diff::Difference difference = diff::compare(diff::read_png(golden), actual);
        return difference.pixels == 0 ? Verdict{} : Verdict{diff::describe(difference), difference.picture};
    } catch (const Error& error) {
        return {error.what()};
    }
}

fs::path save(const fs::path& path, const Image& image) {
    fs::create_directories(path.parent_path());
    write_png(path, image);
    return path;
}

}  // namespace

GoldenImages GoldenImages::of_project() {
    const char* const setting = std::getenv("TESSERA_UPDATE_GOLDEN");
    return {TESSERA_GOLDEN_IMAGES, TESSERA_GOLDEN_FAILURES, setting != nullptr && std::string_view(setting) == "1"};
}

std::string GoldenImages::check(const std::string& name, const std::function<Image()>& draw, Blank blank) const {
    const fs::path golden = folder / (name + ".png"), actual_path = failures / (name + ".actual.png"),
                   difference_path = failures / (name + ".difference.png");
    fs::remove(actual_path);
    fs::remove(difference_path);

    const Image actual = draw();
    const bool refused = blank == Blank::Refused && diff::is_blank(actual);
    const Verdict verdict =
        refused ? Verdict{"the picture is blank: all its pixels are the same"} : judge(golden, actual);
    if (verdict.fault.empty()) return {};
    if (update && !refused) {
        save(golden, actual);
        return {};
    }
    std::string report = golden.string() + ": " + verdict.fault + "\n  drawn: " + save(actual_path, actual).string();
    if (verdict.difference) report += "\n  difference: " + save(difference_path, *verdict.difference).string();
    return report;
}

}  // namespace tessera::test
