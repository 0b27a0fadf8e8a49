#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 20) in;
layout(binding = 0, r32ui) uniform uimage2D counts;
layout(binding = 1, rgba8) uniform image2D colors;
layout(binding = 2) uniform sampler2D maps[2];
layout(binding = 3) buffer Data { ivec2 at[]; };

void main() {
    ivec2 p = at[gl_LocalInvocationIndex] - imageSize(colors);
    vec4 c = texelFetch(maps[1], p, p.x) + textureGatherOffset(maps[0], vec2(p), p, 2);
    c += textureGrad(maps[0], c.xy, c.zw, vec2(p)) + textureLodOffset(maps[1], c.yx, c.w, ivec2(1, -2));
    if (p.y > 3) c *= imageLoad(colors, p);
    imageStore(colors, p, c);
    uvec4 voters = subgroupBallot(c.x > 0);
    at[subgroupBallotFindLSB(voters)].x = int(subgroupBroadcast(imageAtomicMax(counts, p, voters.x), 3));
}
