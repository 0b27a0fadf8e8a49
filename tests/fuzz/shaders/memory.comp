#version 450
layout(local_size_x = 6, local_size_y = 3) in;
layout(constant_id = 0) const uint size = 3;
struct Item { vec3 v; uint n[2]; mat2x3 m; };
layout(binding = 0) buffer Data { uint count; Item items[]; } data;
layout(binding = 1, row_major) uniform Table { mat3 m; uvec4 rows[4]; } tables[2];
layout(push_constant) uniform Pushed { uvec4 n; } pushed;
shared uint common_words[size + 2];

void main() {
    uint i = gl_LocalInvocationIndex, own[size * 2];
    own[i] = tables[pushed.n.w].rows[i][pushed.n.x];
    atomicAdd(common_words[own[pushed.n.z]], data.items.length());
    barrier();
    Item item = data.items[own[1] + i];
    item.m[i][own[0]] = tables[0].m[i].y;
    data.items[common_words[i]] = item;
    atomicCompSwap(data.items[i].n[pushed.n.y], data.count, gl_GlobalInvocationID[i]);
}
