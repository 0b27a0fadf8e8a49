// What the tests of FBX, OBJ, PLY and STL share.
#pragma once

#include "scene/bounds.hpp"
#include "scene/pose.hpp"
#include "support.hpp"

namespace tessera::viewer_test {

/// Writes the file and imports it.
scene::Imported import_text(const std::string& name, std::string_view content, const Folder& folder = Folder());
std::string refusal_of_text(const std::string& name, std::string_view content);
inline std::string first_warning(const scene::Imported& imported) { return imported.warnings.at(0); }

/// With every `from` in it made `to`. There must be one.
std::string with(std::string text, std::string_view from, std::string_view to);

/// The ways in which people's text files differ from a clean one.
std::vector<std::string> as_people_save_it(const std::string& text);

/// Where the vertices are drawn, in the world.
std::vector<glm::dvec3> drawn_points(const scene::Model& model, const scene::Pose& pose);
scene::Bounds drawn_bounds(const scene::Model& model, std::optional<double> seconds = {});

double area_of(const scene::Primitive& triangles);

/// The base colours alone, with no tone mapping.
Image unlit_picture(scene::Model model);

void check_near(const glm::dvec3& actual, const glm::dvec3& expected, double tolerance = 1e-5);

}  // namespace tessera::viewer_test
