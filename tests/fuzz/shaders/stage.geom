#version 450
layout(triangles, invocations = 2) in;
layout(line_strip, max_vertices = 4) out;
layout(location = 0) in Corner { vec3 color; float weights[2]; } corners[];
layout(location = 0) out vec3 color;

void main() {
    for (int i = 0; i < gl_PrimitiveIDIn; ++i) {
        gl_Position = gl_in[i].gl_Position;
        color = corners[i].color * corners[1].weights[i];
        gl_Layer = gl_PrimitiveID = gl_InvocationID;
        EmitVertex();
        if (color.x > 0) EndPrimitive();
    }
}
