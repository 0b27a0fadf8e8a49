// Some lanes on their way through a shader, with the values that their variables have.
//
// Storing to a variable only changes what the path notes for it, for all lanes and with no mask. Lanes are told apart
// where paths join, and only in the slots that differ. So a value that is uniform stays a scalar inside divergent code.
#pragma once

#include "pipeline/spirv/translate/traced.hpp"

namespace tessera::translator {

/// The lanes on a path are those of `lanes`, if it is `taken` at all.
struct Mask {
    Word taken;  ///< A scalar, which uniform branches narrow.
    Word lanes;  ///< Divergent branches narrow this one.

    [[nodiscard]] Bool active() const { return as<Bool>(taken) & as<Bool>(lanes); }
    [[nodiscard]] Mask where(const Bool& condition) const;
};

struct Path {
    Mask mask;
    Words slots{};  ///< Null, or missing from the end, where nothing has been stored.

    [[nodiscard]] Word get(size_t slot) const { return slot < slots.size() ? slots[slot] : nullptr; }
    void set(size_t slot, Word word);
    [[nodiscard]] Words get(size_t first, size_t count) const;
    void set(size_t first, const Words& words);
};

/// The paths share no lane. With `by_quads`, a lane that is on neither follows its quad, so that derivatives in
/// divergent code never depend on the packet's other quads.
Path join(const Path& a, const Path& b, bool by_quads);
/// There is at least one.
Path join(std::vector<Path> paths, bool by_quads);

/// Code that is branched around when none of a mask's lanes needs it.
class Guard {
public:
    /// Starts that code, and notes in the mask that it is taken. Unless a branch has just left it `fewer_lanes`, those
    /// are not worth looking at.
    Guard(Code& code, Mask& mask, bool fewer_lanes);
    [[nodiscard]] bool encloses(Word word) const { return code_.is_made_from(first_, word); }
    /// Ends it.
    void close();
    /// After that, for each path that was made inside: it has no lanes if the code was skipped.
    void let_out(Path& path);

private:
    Word outside(Word word);

    Code& code_;
    Mask mask_;
    Label skipping_, first_, last_ = nullptr, after_;
    std::unordered_map<Word, Word> merged_;
};

}  // namespace tessera::translator
