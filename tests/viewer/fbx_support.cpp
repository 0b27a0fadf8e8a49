#include "fbx_support.hpp"

#include "scene/figure.hpp"

namespace tessera::viewer_test {

scene::Imported import_text(const std::string& name, std::string_view content, const Folder& folder) {
    return scene::import_model(folder.write(name, content));
}

std::string refusal_of_text(const std::string& name, std::string_view content) {
    return refusal(Folder().write(name, content));
}

std::string with(std::string text, std::string_view from, std::string_view to) {
    REQUIRE_MESSAGE(text.find(from) != std::string::npos, std::string(from));
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::vector<std::string> as_people_save_it(const std::string& text) {
    return {with(text, "\n", "\r\n"),
            with(text, "\n", "\r"),
            with(text, "\n", " \t\n\n"),
            with(text, "\n", "\n  "),
            "\xEF\xBB\xBF" + text,
            text.substr(0, text.size() - 1),
            as_utf16(text)};
}

std::vector<glm::dvec3> drawn_points(const scene::Model& model, const scene::Pose& pose) {
    scene::Figure figure(Device(), model);
    figure.set_pose(pose);
    std::vector<glm::dvec3> points;
    for (const scene::Part& part : figure.parts()) {
        for (const glm::vec3& point : part.positions) points.push_back(scene::transform_point(part.to_world, point));
    }
    return points;
}

scene::Bounds drawn_bounds(const scene::Model& model, std::optional<double> seconds) {
    scene::Bounds bounds;
    const scene::Pose pose = seconds ? scene::pose_at(model, model.clips.at(0), *seconds) : scene::rest_pose(model);
    for (const glm::dvec3& point : drawn_points(model, pose)) bounds.add(point);
    return bounds;
}

double area_of(const scene::Primitive& triangles) {
    double area = 0;
    for (size_t i = 0; i < triangles.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return glm::dvec3(triangles.positions[triangles.indices[i + k]]); };
        area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    return area;
}

Image unlit_picture(scene::Model model) {
    return picture_of(std::move(model), front_camera,
                      {.shading = scene::Shading::Unlit, .tone_mapping = scene::ToneMapping::None});
}

void check_near(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance) {
    CHECK_MESSAGE(glm::distance(actual, expected) <= tolerance,
                  fmt::format("({}, {}, {}) is not ({}, {}, {})", actual.x, actual.y, actual.z, expected.x, expected.y,
                              expected.z));
}

}  // namespace tessera::viewer_test
