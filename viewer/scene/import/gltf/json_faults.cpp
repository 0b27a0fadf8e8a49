#include "scene/import/gltf/json_faults.hpp"

#include <nlohmann/json.hpp>

#include "scene/import/failure.hpp"

namespace tessera::scene::gltf {

std::string rewrite_or_refuse(std::string_view text) {
    const auto limit_depth = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
        if (depth >= deepest_json) fail("its JSON is nested too deeply");
        return true;
    };
    try {
        return nlohmann::json::parse(text, limit_depth).dump();
    } catch (const nlohmann::json::exception& error) {
        // Without the tag, such as "[json.exception.parse_error.101] ", and the echo of the input.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        fail("it is not valid glTF: {:.200}", cause.substr(0, cause.find("; last read")));
    }
}

}  // namespace tessera::scene::gltf
