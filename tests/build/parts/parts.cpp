// Calls each optional library of an installed Tessera, far enough to need all that it links.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <tessera/device.hpp>

#ifdef HAS_COMPILER
#include <tessera/shader_file.hpp>
#include <tessera/uniforms.hpp>
#endif
#ifdef HAS_CANVAS
#include <canvas/canvas.hpp>
#endif
#ifdef HAS_SCENE
#include <scene/file_camera.hpp>
#include <scene/framing.hpp>
#include <scene/import/import.hpp>
#include <scene/render/renderer.hpp>
#endif

int main() {
    using namespace tessera;
    const Device device;
    int status = EXIT_SUCCESS;
    [[maybe_unused]] const auto expect = [&](bool passed, const char* part) {
        std::cout << part << (passed ? " works\n" : " FAILED\n");
        if (!passed) status = EXIT_FAILURE;
    };

#ifdef HAS_COMPILER
    const Program program =
        compile_program(device, {{.glsl = "attribute vec4 at; void main() { gl_Position = at; }", .name = "a.vert"},
                                 {.glsl = "void main() { gl_FragColor = vec4(1); }", .name = "a.frag"}});
    expect(program.attribute("at") == 0, "compiler");
#endif
#ifdef HAS_CANVAS
    const canvas::Font font = canvas::Font::system("DejaVu Sans");
    const auto writing = [&](const char* text) {
        return canvas::Canvas(device).picture({32, 32}, canvas::rgb(0xFFFFFF), [&](canvas::Painter& painter) {
            painter.draw(canvas::Text{font, text, {4, 4}, 20, canvas::rgb(0)});
        });
    };
    expect(writing("A").bytes != writing("B").bytes, "canvas");
#endif
#ifdef HAS_SCENE
    std::ofstream("triangle.obj") << "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    scene::Renderer renderer(scene::Figure(device, scene::import_model("triangle.obj").model),
                             scene::make_studio(device));
    const auto seen_from = [&](double azimuth) {
        return renderer.render({32, 32}, scene::frame(renderer.figure(), {.azimuth = azimuth}, 1));
    };
    expect(seen_from(0).bytes != seen_from(60).bytes, "scene");
#endif
    return status;
}
