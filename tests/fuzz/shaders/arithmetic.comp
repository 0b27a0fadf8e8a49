#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Data { mat4 m; vec4 f[8]; ivec4 i[8]; uvec4 u[8]; };

void main() {
    uint k = gl_LocalInvocationID.x;
    ivec4 exponent;
    vec4 whole, a = frexp(f[k], exponent), b = modf(ldexp(a, i[1]), whole);
    f[0] = inverse(m) * mix(a, b, lessThan(whole, f[2])) + pow(a.wzyx, vec4(3)) / determinant(mat2(m));
    f[1].xyz = refract(cross(a.xyz, b.xyz), outerProduct(a.xyz, b.xy)[k], smoothstep(0.5, a.x, atan(b.x, b.y)));
    i[k] = bitfieldInsert(i[0] / exponent, i[2] % 5, int(k), 7) >> findMSB(i[3]);
    umulExtended(u[k], uvec4(unpackHalf2x16(packSnorm4x8(a)), b.zw), u[1], u[2]);
}
