#include "pipeline/spirv/translate/path.hpp"

#include <algorithm>

namespace tessera::translator {

Mask Mask::where(const Bool& condition) const {
    if (Code::varies(word_of(condition))) return {taken, word_of(as<Bool>(lanes) & condition)};
    return {word_of(as<Bool>(taken) & condition), lanes};
}

void Path::set(size_t slot, Word word) {
    if (slot >= slots.size()) slots.resize(slot + 1);
    slots[slot] = word;
}

Words Path::get(size_t first, size_t count) const {
    Words words(count);
    for (size_t i = 0; i < count; ++i) words[i] = get(first + i);
    return words;
}

void Path::set(size_t first, const Words& words) {
    for (size_t i = 0; i < words.size(); ++i) set(first + i, words[i]);
}

Path join(const Path& a, const Path& b, bool by_quads) {
    Path both = b;
    Bool from_a = as<Bool>(a.mask.taken);
    if (a.mask.lanes == b.mask.lanes) {
        both.mask.taken = word_of(from_a | as<Bool>(b.mask.taken));
    } else {
        const Bool in_a = a.mask.active(), in_b = b.mask.active();
        both.mask = Mask{word_of(Bool(true)), word_of(Bool(true))}.where(in_a | in_b);
        from_a = by_quads ? anywhere_in_quad(in_a) & !in_b : in_a;
    }
    for (size_t slot = 0; slot < a.slots.size(); ++slot) {
        Word own = a.slots[slot], other = b.get(slot);
        if (own == nullptr || own == other) continue;
        both.set(slot, other != nullptr ? Code::current().select(word_of(from_a), own, other) : own);
    }
    return both;
}

Path join(std::vector<Path> paths, bool by_quads) {
    // Those that only uniform branches parted come first, which keeps their values uniform.
    std::vector<Path> distinct;
    for (Path& path : paths) {
        const auto twin =
            std::ranges::find(distinct, path.mask.lanes, [](const Path& other) { return other.mask.lanes; });
        if (twin != distinct.end()) {
            *twin = join(*twin, path, by_quads);
        } else {
            distinct.push_back(std::move(path));
        }
    }
    for (size_t i = distinct.size() - 1; i-- > 0;) distinct.back() = join(distinct[i], distinct.back(), by_quads);
    return std::move(distinct.back());
}

Guard::Guard(Code& code, Mask& mask, bool fewer_lanes)
    : code_(code), mask_(mask), skipping_(code.here()), first_(code.label()), after_(code.label()) {
    code.branch(word_of(as<Bool>(mask.taken) & (fewer_lanes ? in_any_lane(as<Bool>(mask.lanes)) : Bool(true))), first_,
                after_);
    code.start(first_);
    mask.taken = code.truth(true);
}

void Guard::close() {
    last_ = code_.here();
    code_.jump(after_);
    code_.start(after_);
}

Word Guard::outside(Word word) {
    Word& merged = merged_[word];
    if (merged == nullptr) {
        merged = code_.phi(word, last_);
        Code::add_incoming(merged, Code::zero_like(word), skipping_);
    }
    return merged;
}

void Guard::let_out(Path& path) {
    const auto let_word_out = [&](Word& word) {
        if (word != nullptr && encloses(word)) word = outside(word);
    };
    // If only its lanes can have made the guard skip, they say so for each path within them too.
    const bool may_be_untaken = code_.known(mask_.taken) != 1U && !encloses(path.mask.lanes);
    if (may_be_untaken) {
        path.mask.taken = outside(path.mask.taken);
    } else {
        let_word_out(path.mask.taken);
    }
    let_word_out(path.mask.lanes);
    std::ranges::for_each(path.slots, let_word_out);
}

}  // namespace tessera::translator
