// tessera-view, the program that `tessera view` starts with its own arguments.
#include "subprogram.hpp"
#include "view/model_panel.hpp"
#include "view/sdl/event_loop.hpp"
#include "view/sdl/sdl_desktop.hpp"
#include "view/state/demo_view.hpp"

namespace tessera::viewer {
namespace {

void show(const Device& device, const Options& options, Content& content, PanelBody panel) {
    Window window(Viewer::title_of(content), options.width, options.height);
    SdlDesktop desktop(window);
    Viewer viewer(device, desktop, content, std::move(panel));
    run_event_loop(window, viewer);
}

void view(const Options& options) {
    const Display display;  // First, so that nobody waits for a model to load to hear that there is no display.
    const Device device({.threads = options.threads});
    if (options.demo) {
        DemoView demo(device, *options.demo);
        show(device, options, demo, {});
    } else {
        ModelView model(device, options);
        show(device, options, model,
             [&](Widgets& widgets, const FrameTimes& times) { lay_out_model_panel(widgets, model, times); });
    }
}

}  // namespace
}  // namespace tessera::viewer

int main(int argc, char** argv) {
    using namespace tessera::viewer;
    const auto serves = [](const Options& options) { return options.command == Command::View; };
    return Subprogram{"tessera view", serves, view}.run(argc, argv);
}
