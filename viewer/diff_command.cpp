// `tessera diff`.
#include <fmt/core.h>

#include "commands.hpp"
#include "options/name_template.hpp"
#include "output/file_writer.hpp"
#include "output/real_path.hpp"
#include "report.hpp"
#include "scene/import/files.hpp"
#include "viewer/diff/compare.hpp"
#include "viewer/diff/read_png.hpp"

namespace tessera::viewer {
namespace {

void check_difference_name(const Options& options) {
    const std::filesystem::path& name = options.files[2];
    const std::string extension = scene::lower_case_extension(name);
    if (name == standard_output || (!extension.empty() && extension != ".png")) {
        throw UsageError(fmt::format("the difference goes to a .png file, not to \"{}\"", name.string()));
    }
    std::error_code absent;
    // Missing folders are made, so a name that leads through one and back may mean a file that is there.
    const std::filesystem::path real = real_path(name);
    if (equivalent(real, options.files[0], absent) || equivalent(real, options.files[1], absent)) {
        throw UsageError(fmt::format("the difference would overwrite {}: choose another name", name.string()));
    }
}

}  // namespace

bool run_diff(const Options& options) {
    const bool wants_picture = options.files.size() == 3;
    if (wants_picture) check_difference_name(options);
    const Image expected = diff::read_png(options.files[0]);
    const Image actual = diff::read_png(options.files[1]);
    if (expected.width != actual.width || expected.height != actual.height) {
        print_result(fmt::format("different: {}\n", diff::describe_sizes(expected, actual)));
        return false;
    }

    const Tolerance& tolerance = options.tolerance;
    const diff::Difference difference = diff::compare(expected, actual, tolerance.levels);
    if (wants_picture) write_output(options.files[2], encode_png(difference.picture));
    const double percent = 100 * double(difference.pixels) / (double(expected.width) * expected.height);
    const bool same = difference.pixels <= tolerance.pixels || percent <= tolerance.percent;
    const char* const verdict = !same ? "different" : difference.largest > 0 ? "within tolerance" : "same";
    print_result(fmt::format("{}: {}\n", verdict, diff::describe(difference)));
    return same;
}

}  // namespace tessera::viewer
