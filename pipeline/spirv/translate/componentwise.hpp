// Applies functions of the lane types to the words of SPIR-V's vectors.
#pragma once

#include "pipeline/spirv/translate/traced.hpp"

namespace tessera::translator {

using Operands = std::vector<Words>;

/// Applies a function of lanes to each component. An operand of one word stands for all components.
template <class Result, class... Arguments>
Words each(const Operands& in, Result (*function)(Arguments...)) {
    Words result(std::ranges::max(in, {}, &Words::size).size());
    for (size_t c = 0; c < result.size(); ++c) {
        result[c] = [&]<size_t... I>(std::index_sequence<I...>) {
            return word_of(function(as<std::remove_cvref_t<Arguments>>(in[I][in[I].size() == 1 ? 0 : c])...));
        }(std::index_sequence_for<Arguments...>());
    }
    return result;
}

inline Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline Words part_of(const Words& words, size_t first, size_t count) {
    const std::span part = std::span(words).subspan(first, count);
    return {part.begin(), part.end()};
}

/// For what the runtime has worked out in every lane: makes the results scalars if all the operands are.
inline Words uniform_if(const Words& operands, Words results) {
    if (std::ranges::any_of(operands, Code::varies)) return results;
    for (Word& word : results) word = Code::current().lane_of(word, Code::current().integer(0));
    return results;
}

/// The words from `first` on, as floats. Zeros stand for any that are missing.
template <int N>
Vec<Float, N> vector_of(const Words& words, size_t first = 0) {
    Vec<Float, N> vector(0.0F);
    for (int i = 0; i < N && first + i < words.size(); ++i) vector[i] = as<Float>(words[first + i]);
    return vector;
}

inline Words words_of(const Float& scalar) { return {word_of(scalar)}; }
template <class Composite>
    requires requires { Composite::size; }
Words words_of(const Composite& composite) {
    Words words;
    for (int i = 0; i < Composite::size; ++i) words = joined(std::move(words), words_of(composite[i]));
    return words;
}

/// Calls function(std::integral_constant) with a size of 2, 3 or 4, and returns the words of its result.
Words with_size(size_t size, auto function) {
    if (size <= 2) return words_of(function(std::integral_constant<int, 2>()));
    return size == 3 ? words_of(function(std::integral_constant<int, 3>()))
                     : words_of(function(std::integral_constant<int, 4>()));
}

/// Calls function(vectors) with up to three operands, each as a Vec of the first one's size, or of 2 for a scalar.
Words on_vectors(const Operands& in, auto function) {
    return with_size(in[0].size(), [&](auto size) {
        std::array<Vec<Float, size>, 3> vectors{};
        for (size_t i = 0; i < in.size(); ++i) vectors.at(i) = vector_of<size>(in[i]);
        return function(vectors);
    });
}

}  // namespace tessera::translator
