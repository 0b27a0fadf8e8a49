#version 450
layout(location = 0) centroid in vec3 uv;
layout(location = 1) noperspective in vec2 others[2];
layout(location = 3) flat in int index;
layout(binding = 0) uniform texture2DArray layers;
layout(binding = 1) uniform sampler filtering;
layout(binding = 2) uniform samplerCubeShadow shadow;
layout(binding = 3) uniform isampler2DMS ids;
layout(binding = 4, input_attachment_index = 1) uniform subpassInput before;
layout(location = 0) out vec4 colors[2];

void main() {
    vec4 c = texture(sampler2DArray(layers, filtering), uv, fwidth(uv.x)) + subpassLoad(before);
    if (c.a < 0.5 || !gl_FrontFacing) discard;
    c.xy += interpolateAtOffset(others[index], gl_SamplePosition) + textureQueryLod(shadow, uv);
    colors[index] = c * texture(shadow, vec4(uv, gl_FragCoord.z));
    gl_SampleMask[0] = texelFetch(ids, ivec2(gl_PointCoord), gl_SampleID).x & gl_SampleMaskIn[0];
    gl_FragDepth = float(textureSamples(ids) + textureQueryLevels(shadow));
}
