#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in mat2 turn;
layout(location = 3, component = 2) in ivec2 bones;
layout(location = 0, xfb_buffer = 0, xfb_offset = 4, xfb_stride = 64) out vec2 uv[2];
layout(location = 2) out Surface { flat int id; mat2 frame; } surface;
out gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[2]; float gl_CullDistance[1]; };

void main() {
    uv[bones.x] = turn[bones.y];
    surface.id = gl_VertexIndex + gl_InstanceIndex;
    surface.frame = transpose(turn);
    gl_Position = vec4(position, 1);
    gl_PointSize = gl_CullDistance[0] = gl_ClipDistance[bones.x] = position.z;
}
