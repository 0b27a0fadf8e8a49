#pragma once

#include <vector>

namespace tessera::canvas {

/// Grows without copying all that it holds, where a vector of ten million shapes would need twice their memory.
template <class T>
class ChunkedArray {
public:
    [[nodiscard]] size_t size() const { return size_; }
    T& operator[](size_t i) { return chunks_[i / chunk_size][i % chunk_size]; }
    const T& operator[](size_t i) const { return chunks_[i / chunk_size][i % chunk_size]; }

    void push_back(T value) {
        if (size_ == chunks_.size() * chunk_size) chunks_.emplace_back().reserve(size_ == 0 ? 1 : chunk_size);
        chunks_.back().push_back(std::move(value));
        ++size_;
    }

private:
    static constexpr size_t chunk_size = size_t{1} << 16;

    std::vector<std::vector<T>> chunks_;
    size_t size_ = 0;
};

}  // namespace tessera::canvas
