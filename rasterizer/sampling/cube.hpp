// Cube faces, by "Cube Map Face Selection" in the Vulkan specification.
#pragma once

#include <tessera/simd/vector.hpp>

namespace tessera::inline TESSERA_TARGET::sampling {

TESSERA_INLINE Vec3 load_direction(const Register* coordinates) {
    TESSERA_RETURN_COMPONENTS(Vec3, Float::load(coordinates + i));
}

/// One of +X, -X, +Y, -Y, +Z, -Z for each lane.
class CubeFace {
public:
    /// The face that a direction points at. Ties go to z, then to y.
    TESSERA_INLINE explicit CubeFace(const Vec3& direction) {
        const Vec3 size = abs(direction);
        along_z_ = size.z >= max(size.x, size.y);
        along_y_ = (!along_z_) & (size.y >= size.x);
        sign_ = select(major(direction) < 0.0F, UInt(sign_bit), UInt(0));
    }

    [[nodiscard]] TESSERA_INLINE Int number() const {
        return select(along_z_, Int(4), select(along_y_, Int(2), Int(0))) + Int(sign_ >> 31);
    }
    /// A vector's parts along the face's s and t, and out through the face.
    [[nodiscard]] TESSERA_INLINE Vec3 to_face(const Vec3& v) const {
        return {select(along_y_, v.x, flip(select(along_z_, v.x, -v.z))), select(along_y_, flip(v.z), -v.y),
                flip(major(v))};
    }

private:
    static constexpr uint32_t sign_bit = 0x80000000U;

    [[nodiscard]] TESSERA_INLINE Float major(const Vec3& v) const {
        return select(along_z_, v.z, select(along_y_, v.y, v.x));
    }
    /// Negates on the negative faces.
    [[nodiscard]] TESSERA_INLINE Float flip(const Float& a) const { return Float::from_bits(a.raw_bits() ^ sign_); }

    Bool along_y_, along_z_;
    UInt sign_;
};

}  // namespace tessera::inline TESSERA_TARGET::sampling
