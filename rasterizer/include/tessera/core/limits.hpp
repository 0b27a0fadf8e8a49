// The largest of everything. The API refuses more, with a message that names the limit.
#pragma once

#include <cstdint>

namespace tessera::limits {

inline constexpr uint32_t texture_size = 16384;  ///< Also the largest attachment and viewport.
inline constexpr uint32_t texture_size_3d = 2048;
inline constexpr uint32_t texture_layers = 2048;
inline constexpr uint64_t texture_texels = (uint64_t{1} << 31) - 1;  ///< Over all levels, layers and samples.
inline constexpr uint32_t mip_levels = 15;
inline constexpr uint32_t anisotropy = 16;
inline constexpr uint64_t buffer_size = (uint64_t{1} << 32) - 1;

inline constexpr uint32_t vertex_buffers = 16;
inline constexpr uint32_t vertex_attributes = 32;
inline constexpr uint32_t vertex_stride = 2048;
inline constexpr uint32_t varying_components = 128;  ///< 32 vec4s.
inline constexpr uint32_t clip_and_cull_distances = 8;
inline constexpr float point_size = 1024;  ///< Larger points are drawn at this size.
inline constexpr float line_width = 1024;

inline constexpr uint32_t patch_points = 32;
inline constexpr uint32_t tessellation_level = 64;
inline constexpr uint32_t geometry_invocations = 32;
inline constexpr uint32_t geometry_vertices = 256;     ///< Emitted by one invocation.
inline constexpr uint32_t geometry_components = 4096;  ///< Over all the vertices that one invocation can emit.
inline constexpr uint32_t stream_buffers = 4;

inline constexpr uint32_t color_targets = 8;      ///< Written by one subpass.
inline constexpr uint32_t pass_attachments = 16;  ///< Colour attachments of a pass, over all its subpasses.
inline constexpr uint32_t samples = 4;

inline constexpr uint32_t workgroup_invocations = 1024;
inline constexpr uint32_t workgroups = 65535;        ///< Along each axis of a dispatch.
inline constexpr uint32_t shared_bytes = 64 << 10;   ///< Of one workgroup.
inline constexpr uint32_t private_bytes = 64 << 10;  ///< Of one invocation of a shader that is compiled at run time.

inline constexpr uint32_t bind_groups = 4;
inline constexpr uint32_t push_constant_bytes = 256;

}  // namespace tessera::limits
