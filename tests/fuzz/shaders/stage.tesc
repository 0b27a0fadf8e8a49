#version 450
layout(vertices = 3) out;
layout(location = 0) in vec2 uv[];
layout(location = 0) out vec2 kept[];
layout(location = 1) patch out vec3 sums[2];

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID + 1].gl_Position;
    kept[gl_InvocationID] = uv[gl_PatchVerticesIn - 1];
    barrier();
    sums[gl_InvocationID].xy = kept[gl_PrimitiveID];
    gl_TessLevelOuter[gl_InvocationID] = gl_TessLevelInner[0] = kept[2].x;
}
