#include "canvas/drawing.hpp"

#include <glm/common.hpp>
#include <string>
#include <tessera/error.hpp>

#include "canvas/store.hpp"

namespace tessera::canvas {

namespace {

double in_world(Length length) { return length.in_pixels ? 0 : length.value; }
double in_pixels(Length length) { return length.in_pixels ? length.value : 0; }

/// In ems from the anchor, either way.
Point reach_of(const Layout& layout) {
    return layout.ink.empty() ? Point(0) : glm::max(glm::abs(layout.ink.min), glm::abs(layout.ink.max));
}

// Under a camera whose y runs down.

Box bounds_of(const Rectangle& rectangle) { return Box::between(rectangle.from, rectangle.to); }
Box bounds_of(const Circle& circle) {
    return Box{circle.center, circle.center}.widened(Point(in_world(circle.radius)));
}
Box bounds_of(const Line& line) { return Box::between(line.from, line.to).widened(Point(in_world(line.width) / 2)); }
Box bounds_of(const Label& label) {
    const double em = in_world(label.size);
    return {label.position + label.layout.ink.min * em, label.position + label.layout.ink.max * em};
}

// Under any camera. Text stays upright when an axis is reversed, and so falls on the other side of its anchor.

Box widest_bounds_of(const auto& shape) { return bounds_of(shape); }
Box widest_bounds_of(const Label& label) {
    return Box{label.position, label.position}.widened(reach_of(label.layout) * in_world(label.size));
}

double pixel_reach_of(const Rectangle& /*rectangle*/) { return 0; }
double pixel_reach_of(const Circle& circle) { return in_pixels(circle.radius); }
double pixel_reach_of(const Line& line) { return in_pixels(line.width) / 2; }
double pixel_reach_of(const Label& label) {
    const Point reach = reach_of(label.layout);
    return std::max(reach.x, reach.y) * in_pixels(label.size);
}

/// One with a NaN becomes the default, which touches nothing and adds nothing to another.
Box tidied(const Box& box) { return box.empty() ? Box() : box; }

}  // namespace

uint32_t Store::add(const Drawing::Shape& shape) {
    constexpr size_t most = (size_t{1} << index_bits) - 1;
    if (slots_.size() == most) throw Error("Drawing::add: a drawing holds at most " + std::to_string(most) + " shapes");
    slots_.push_back(keep(shape));
    return id_count() - 1;
}

void Store::replace(uint32_t id, const Drawing::Shape* shape) {
    if (id >= slots_.size()) {
        throw Error("Drawing: there is no shape " + std::to_string(id) + "; " + std::to_string(slots_.size()) +
                    " have been added");
    }
    const Slot old = slots_[id];
    slots_[id] = shape != nullptr ? keep(*shape) : Slot{erased_kind, 0};
    if (old.kind == erased_kind) {
        --erased_;
    } else {
        vacant_[old.kind].push_back(old.index);
    }
    if (shape == nullptr) {
        ++erased_;
    } else {
        index_.note_moved(id);
    }
}

Store::Slot Store::keep(const Drawing::Shape& shape) {
    std::vector<uint32_t>& vacant = vacant_[shape.index()];
    const auto put = [&]<class Given>(const Given& given) {
        using Kept = std::conditional_t<std::is_same_v<Given, Text>, Label, Given>;
        auto& all = std::get<ChunkedArray<Kept>>(shapes_);
        size_t index = all.size();
        if (vacant.empty()) {
            all.push_back(Kept(given));
        } else {
            index = vacant.back();
            all[index] = Kept(given);
            vacant.pop_back();
        }
        pixel_reach_ = std::max(pixel_reach_, pixel_reach_of(all[index]));
        return uint32_t(index);
    };
    return {uint32_t(shape.index()), std::visit(put, shape)};
}

SpatialIndex::Found Store::search(const Box& box) {
    index_.update(id_count(), [&](std::span<const uint32_t> ids, Box* bounds) {
        std::fill_n(bounds, ids.size(), Box());
        each_stretch(ids, [&](size_t at, auto shapes) {
            for (const auto* shape : shapes) bounds[at++] = tidied(widest_bounds_of(*shape));
        });
    });
    return index_.search(box);
}

Drawing::Drawing() : store_(std::make_unique<Store>()) {}
Drawing::Drawing(Drawing&&) noexcept = default;
Drawing& Drawing::operator=(Drawing&&) noexcept = default;
Drawing::~Drawing() = default;

Drawing::Id Drawing::add(const Shape& shape) { return store_->add(shape); }
void Drawing::replace(Id id, const Shape& shape) { store_->replace(id, &shape); }
void Drawing::erase(Id id) { store_->replace(id, nullptr); }
size_t Drawing::size() const { return store_->size(); }

Box Drawing::bounds() const {
    Box all;
    store_->each_stretch(Ids(store_->id_count()), [&](size_t /*first*/, auto shapes) {
        for (const auto* shape : shapes) all.include(tidied(bounds_of(*shape)));
    });
    return all;
}

std::vector<Drawing::Id> Drawing::find(const Box& box) {
    std::vector<Id> ids;
    const Ids near = store_->search(box).ids;
    store_->each_stretch(near, [&](size_t first, auto shapes) {
        for (size_t i = 0; i < shapes.size(); ++i) {
            const Box own = bounds_of(*shapes[i]);
            if (!own.empty() && own.touches(box)) ids.push_back(near[first + i]);
        }
    });
    return ids;
}

}  // namespace tessera::canvas
