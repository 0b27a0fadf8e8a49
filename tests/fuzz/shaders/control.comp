#version 450
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { int n; int values[]; };

int walk(inout int a[3], int limit) {
    for (int i = 0; i < limit; ++i) {
        if (a[i] == n) continue;
        if (a[i] < 0 && values[i] > 2) return i;
        switch (a[i] & 3) {
            case 0: a[0] += 2;
            case 2: a[1] ^= i; break;
            default: limit -= 1;
        }
    }
    return -1;
}

void main() {
    int a[3] = int[](n, values[gl_GlobalInvocationID.x], 4);
    do {
        barrier();
        values[a[2]] = a[0] > 1 ? walk(a, a[1]) : n;
    } while (--a[2] > n);
}
