#include "scene/import/assimp/obj_file.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "scene/import/assimp/text.hpp"
#include "scene/import/encoding.hpp"
#include "scene/import/failure.hpp"

namespace tessera::scene::assimp {
namespace {

/// In the order in which a corner names them.
constexpr std::array<const char*, 3> obj_list_names{"vertex", "texture coordinate", "normal"};

/// Empty at a comment too.
std::string_view take_argument(std::string_view& line) {
    const std::string_view word = take_word(line);
    return word.starts_with('#') ? line = {} : word;
}

class ObjParser {
public:
    explicit ObjParser(const Job& job) : job_(job) {}

    ObjFile parse(std::string_view text) {
        std::string joined;
        while (!text.empty()) {
            std::string_view line = next_line(text);
            if (line.ends_with('\\')) {
                for (joined = line; joined.ends_with('\\'); joined += next_line(text)) joined.back() = ' ';
                line = joined;
            }
            read_statement(line);
        }
        if (file_.positions.empty()) fail("the file has no vertices");
        if (file_.colors.empty()) file_.colors = std::move(paint_);
        if (!file_.colors.empty()) file_.colors.resize(file_.positions.size(), unpainted);
        for (int list = 0; list < 3; ++list) check_indices(list);
        if (file_.batches.empty()) add_cloud();
        return std::move(file_);
    }

private:
    static constexpr glm::vec4 unpainted{1};

    /// The highest index into a list so far. It may be of an item that comes later.
    struct Highest {
        int64_t index = 0;
        size_t line = 0;
    };

    [[nodiscard]] int64_t count_of(int list) const {
        return int64_t(list == 0 ? file_.positions.size() : list == 1 ? file_.uvs.size() : file_.normals.size());
    }

    std::string_view next_line(std::string_view& text) {
        ++line_;
        return trimmed(take_line(text));
    }

    void read_statement(std::string_view line) {
        const std::string_view keyword = take_word(line);
        if (keyword == "v") return read_vertex(line);
        if (keyword == "f" || keyword == "l" || keyword == "p") return read_element(keyword[0], line);
        if (keyword == "vt" || keyword == "vn") return read_attribute(keyword[1], line);
        if (keyword == "#MRGB") return read_paint(trimmed(line));
        if (keyword == "mtllib") return add_library(std::string(trimmed(line)));
        if (keyword == "curv" || keyword == "surf") {
            job_.imported.ignore("free-form curves and surfaces");
            job_.imported.warn("free-form curves and surfaces are not drawn");
        }
        change_state(keyword, trimmed(line));
    }

    void add_library(const std::string& name) {
        if (!name.empty() && libraries_.insert(name).second) file_.libraries.push_back(name);
    }

    void change_state(std::string_view keyword, std::string_view value) {
        if (keyword == "o") {
            object_ = {std::string(value), ""};
        } else if (keyword == "g") {
            object_.second = value;
        } else if (keyword == "usemtl") {
            state_.material = value;
        } else if (keyword == "s" && file_.normals.empty()) {  // Normals make groups needless.
            const std::string_view group = take_word(value);
            state_.smoothing_group = uint32_t(std::clamp(number_in(group).value_or(group == "on"), 0.0, 4e9));
        } else {
            return;
        }
        batch_ = nullptr;
    }

    ObjFile::Batch& batch() {
        if (batch_ != nullptr) return *batch_;
        // Each batch has its own copy of the names.
        job_.allowance.claim(object_.first.size() + object_.second.size() + state_.material.size(), 2);
        const auto [object, is_new_object] = objects_.try_emplace(object_, file_.objects.size());
        const std::string& name = object_.second.empty() ? object_.first : object_.second;
        if (is_new_object) file_.objects.push_back(name.empty() ? job_.stem : name);
        state_.object = object->second;
        const auto [known, is_new_batch] = batches_.try_emplace(state_, file_.batches.size());
        if (is_new_batch) file_.batches.push_back({state_});
        batch_ = &file_.batches[known->second];
        return *batch_;
    }

    [[nodiscard]] float number_of(std::string_view word) const {
        if (const std::optional<double> number = number_in(word)) return float(*number);
        const std::string lower = lower_case(word.substr(word[0] == '-' || word[0] == '+' ? 1 : 0));
        if (!lower.starts_with("nan") && !lower.starts_with("inf") && !lower.starts_with("1.#")) {
            fail("line {}: {} is not a number", line_, excerpt(word));
        }
        return std::numeric_limits<float>::quiet_NaN();
    }

    /// Returns how many of the three there were.
    int take_vector(std::string_view& line, glm::vec3& vector) const {
        for (int i = 0; i < 3; ++i) {
            const std::string_view word = take_argument(line);
            if (word.empty()) return i;
            vector[i] = number_of(word);
        }
        return 3;
    }

    void read_vertex(std::string_view line) {
        const int count = take_vector(line, file_.positions.emplace_back());
        if (count < 3) fail("line {}: a vertex needs 3 numbers, and has {}", line_, count);
        // A fourth number alone is a weight, for curves.
        if (glm::vec3 color{}; take_vector(line, color) == 3) {
            file_.colors.resize(file_.positions.size(), unpainted);
            file_.colors.back() = {color, 1};
        }
    }

    void read_attribute(char kind, std::string_view line) {
        glm::vec3 vector(0);
        take_vector(line, vector);
        if (kind == 't') file_.uvs.emplace_back(vector.x, 1 - vector.y);
        if (kind == 'n') file_.normals.push_back(vector);
    }

    /// ZBrush's vertex colours: a mask, red, green and blue for each, in hexadecimal.
    void read_paint(std::string_view digits) {
        for (; digits.size() >= 8; digits.remove_prefix(8)) {
            uint32_t bits = 0;
            const std::string_view one = digits.substr(0, 8);
            std::from_chars(one.data(), one.data() + one.size(), bits, 16);
            paint_.emplace_back(glm::vec3(glm::uvec3(bits >> 16, bits >> 8, bits) & 255U) / 255.0F, 1);
        }
    }

    void read_element(char keyword, std::string_view line) {
        corners_.clear();
        for (std::string_view word = take_argument(line); !word.empty(); word = take_argument(line)) {
            corners_.push_back(corner_of(word));
        }
        if (corners_.empty()) return;
        ObjFile::Batch& target = batch();
        if (keyword == 'p' || corners_.size() == 1) {
            target.points.insert(target.points.end(), corners_.begin(), corners_.end());
        } else if (keyword == 'l' || corners_.size() == 2) {
            for (size_t i = 1; i < corners_.size(); ++i) {
                target.lines.insert(target.lines.end(), {corners_[i - 1], corners_[i]});
            }
        } else {
            target.faces.insert(target.faces.end(), corners_.begin(), corners_.end());
            target.face_sizes.push_back(uint32_t(corners_.size()));
        }
    }

    ObjFile::Corner corner_of(std::string_view word) {
        ObjFile::Corner corner(ObjFile::absent);
        const char* next = word.data();
        const char* const end = next + word.size();
        for (int list = 0; next != end; ++list) {
            int64_t index = 0;
            const auto [after, error] = std::from_chars(next + (*next == '+'), end, index);
            const bool left_out = list > 0 && *next == '/';
            if (list == 3 || (!left_out && (error != std::errc() || (after != end && *after != '/')))) {
                fail("line {}: {} is not a vertex's index", line_, excerpt(word));
            }
            // Some exporters write 0 for what a corner does not have.
            if (list == 0 || index != 0) corner[list] = resolve(list, index);
            next = after + (after != end);
        }
        return corner;
    }

    uint32_t resolve(int list, int64_t index) {
        if (index <= 0) {
            if (index == 0 || index < -count_of(list)) {
                fail("line {}: there is no {} {}", line_, obj_list_names[size_t(list)], index);
            }
            return uint32_t(count_of(list) + index);
        }
        if (Highest& highest = highest_[size_t(list)]; index > highest.index) highest = {index, line_};
        return uint32_t(index - 1);
    }

    void check_indices(int list) {
        const auto [highest, line] = highest_[size_t(list)];
        const int64_t count = count_of(list);
        if (highest <= count) return;
        const std::string problem = fmt::format("line {}: {} {} is used, but the file has only {}", line,
                                                obj_list_names[size_t(list)], highest, count);
        if (list == 0) throw Error(problem);
        // Some exporters write the indices of a list that they leave out.
        if (count > 0) job_.imported.warn(problem + "; such corners are drawn without one");
        for (ObjFile::Batch& each : file_.batches) {
            for (auto* corners : {&each.points, &each.lines, &each.faces}) {
                for (ObjFile::Corner& corner : *corners) {
                    corner[list] = corner[list] < count ? corner[list] : ObjFile::absent;
                }
            }
        }
    }

    void add_cloud() {
        const bool has_normals = file_.normals.size() == file_.positions.size();
        for (uint32_t i = 0; i < file_.positions.size(); ++i) {
            batch().points.emplace_back(i, ObjFile::absent, has_normals ? i : ObjFile::absent);
        }
    }

    const Job& job_;
    ObjFile file_;
    size_t line_ = 0;
    std::vector<ObjFile::Corner> corners_;
    std::array<Highest, 3> highest_;
    std::vector<glm::vec4> paint_;
    std::pair<std::string, std::string> object_;  ///< From `o` and from `g`.
    ObjFile::State state_;
    ObjFile::Batch* batch_ = nullptr;  ///< Null after a change of state.
    std::map<std::pair<std::string, std::string>, uint32_t> objects_;
    std::map<ObjFile::State, uint32_t> batches_;
    std::set<std::string> libraries_;
};

}  // namespace

ObjFile parse_obj(const Job& job) {
    std::string storage;
    return ObjParser(job).parse(without_mark(job.bytes, storage));
}

}  // namespace tessera::scene::assimp
