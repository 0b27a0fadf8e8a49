// tessera-shade, the program that `tessera shade` starts with its own arguments.
#include <cmath>
#include <tessera/shader_file.hpp>

#include "output/file_writer.hpp"
#include "output/output_plan.hpp"
#include "shade/live_window.hpp"
#include "shade/shadertoy.hpp"
#include "subprogram.hpp"

namespace tessera::viewer {
namespace {

/// As if the shader had run at 60 frames a second from the first midnight of 2000, so that the picture never varies.
Moment moment_at(double seconds) {
    return {.time = float(seconds), .frame = int32_t(std::lround(seconds * 60)), .date = {2000, 0, 1, seconds}};
}

void write_picture(const Options& options) {
    const OutputPlan plan(options);
    const Device device({.threads = options.threads});
    const Texture target =
        device.create_texture({.size = {options.width, options.height}, .format = Format::Rgba8Unorm});
    Shadertoy toy(device, options, target.format());
    toy.load(read_shader(options.files[0]));
    toy.draw(target, moment_at(options.shader_time));
    write_output(plan.path(0, 0, Output::Picture), encode_png(device.read(target)));
}

/// Whether the shader compiled.
bool shade(const Options& options) {
    try {
        options.output(Output::Picture).empty() ? show_shader(options) : write_picture(options);
        return true;
    } catch (const ShaderError& error) {
        print_shader_error(error);
        return false;
    }
}

}  // namespace
}  // namespace tessera::viewer

int main(int argc, char** argv) {
    using namespace tessera::viewer;
    bool compiled = true;
    const auto serves = [](const Options& options) { return options.command == Command::Shade; };
    const auto work = [&](const Options& options) { compiled = shade(options); };
    const int status = Subprogram{"tessera shade", serves, work}.run(argc, argv);
    return compiled ? status : 1;
}
