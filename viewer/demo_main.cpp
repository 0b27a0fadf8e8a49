// tessera-demo, the program that `tessera render --demo` starts with its own arguments.
#include "demos/demo.hpp"
#include "output/file_writer.hpp"
#include "output/output_plan.hpp"
#include "subprogram.hpp"

namespace tessera::viewer {
namespace {

void render_demo(const Options& options) {
    const OutputPlan plan(options);
    const Device device({.threads = options.threads});
    const Extent size{options.width, options.height};
    const Texture target = device.create_texture({.size = size, .format = demos::Demo::format});
    demos::Demo(device, *options.demo).draw(target, demos::Demo::home(size));
    write_output(plan.path(0, 0, Output::Picture), encode_png(device.read(target)));
}

}  // namespace
}  // namespace tessera::viewer

int main(int argc, char** argv) {
    using namespace tessera::viewer;
    const auto serves = [](const Options& options) { return options.command == Command::Render && options.demo; };
    return Subprogram{"tessera render --demo", serves, render_demo}.run(argc, argv);
}
