#include "window_support.hpp"

#include <iterator>
#include <sstream>

namespace tessera::viewer_test {

viewer::Options options_of(const std::string& arguments) {
    std::istringstream stream("tessera " + arguments);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    std::vector<const char*> pointers;
    pointers.reserve(words.size());
    for (const std::string& word : words) pointers.push_back(word.c_str());
    return *viewer::parse_options(int(pointers.size()), pointers.data());
}

std::string write_animated_square(const Folder& folder) {
    Gltf gltf;
    const auto clip = [&](const char* name, int node, float seconds, const std::vector<float>& places) {
        const int times =
            gltf.add_accessor(fmt::format(R"("bufferView": {}, "componentType": 5126, "count": 2, "type": "SCALAR")",
                                          gltf.add_view(bytes_of<float>({0, seconds}))));
        return fmt::format(R"({{"name": "{}", "samplers": [{{"input": {}, "output": {}}}],
                               "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "translation"}}}}]}})",
                           name, times, gltf.add_floats(places, 3), node);
    };
    const std::string slide = clip("slide", 0, 2, {0, 0, 0, 2, 0, 0});
    gltf.set("animations", fmt::format("[{}, {}]", slide, clip("dolly", 1, 4, {0, 0, 5, 0, 0, 9})));
    gltf.set("meshes", fmt::format(R"([{{"extras": {{"targetNames": ["up"]}}, "weights": [0.25], "primitives":
                                        [{{"mode": 6, "attributes": {{"POSITION": 0}}, "targets": [{{"POSITION": {}}}]}}]}}])",
                                   gltf.add_floats({0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0}, 3)));
    gltf.set("cameras", R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5, "zfar": 20}}])");
    gltf.set("nodes", R"([{"mesh": 0}, {"camera": 0, "translation": [0, 0, 5]}])");
    gltf.set("scenes", R"([{"nodes": [0, 1]}])");
    return folder.write("model.glb", gltf.glb()).string();
}

void FakeDesktop::present(const Device& device, const std::function<void(const Texture&)>& draw) {
    const Texture target = device.create_texture({.size = window, .format = Format::Bgra8UnormSrgb});
    draw(target);
    shown = device.read(target);
    ++presented;
}

}  // namespace tessera::viewer_test
