// An array for working data that is filled anew each frame: unlike std::vector it never initialises its elements,
// and lets a kernel write past its size into room that was asked for.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace tessera {

template <class T>
class ScratchArray {
    static_assert(std::is_trivial_v<T>);

public:
    [[nodiscard]] T* data() const { return elements_.get(); }
    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] size_t bytes() const { return size_ * sizeof(T); }
    [[nodiscard]] size_t reserved_bytes() const { return capacity_ * sizeof(T); }
    [[nodiscard]] std::span<T> span() const { return {data(), size_}; }
    T& operator[](size_t i) const { return elements_[i]; }

    /// Returns the end, with space for `count` more elements. Earlier pointers into the array become invalid.
    T* room_for(size_t count) {
        if (size_ + count > capacity_) grow(size_ + count);
        return data() + size_;
    }
    /// Empties the array and returns space for `count` elements.
    T* start_with_room_for(size_t count) {
        size_ = 0;
        return room_for(count);
    }
    /// Keeps the elements that it had, and returns the first.
    T* resize(size_t size) {
        if (size > capacity_) grow(size);
        size_ = size;
        return data();
    }
    /// `size` is within the room that was asked for.
    void set_size(size_t size) { size_ = size; }
    void end_at(const T* end) { size_ = size_t(end - data()); }
    void push_back(const T& element) { append(element); }
    void append(const std::same_as<T> auto&... elements) {
        T* end = room_for(sizeof...(elements));
        size_ += sizeof...(elements);
        ((*end++ = elements), ...);
    }

private:
    [[gnu::noinline]] void grow(size_t needed) {
        const size_t capacity = std::max(needed, capacity_ + capacity_ / 2);
        auto larger = std::make_unique_for_overwrite<T[]>(capacity);
        std::copy_n(data(), size_, larger.get());
        elements_ = std::move(larger);
        capacity_ = capacity;
    }

    std::unique_ptr<T[]> elements_;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

}  // namespace tessera
