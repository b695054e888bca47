// groups=5 n=300
#version 450
// Divergent control flow, functions, local arrays and constant tables.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Results { uint results[]; };
layout(push_constant) uniform Constants { uint n; };
const uint primes[8] = uint[](2, 3, 5, 7, 11, 13, 17, 19);
struct Cell { uint key; bool seen; uvec2 pair; };
uint calls = 0u;

uint collatz(uint x) {
    calls++;
    for (uint steps = 0u;; steps++) {
        if (x <= 1u || steps == 60u) return steps;
        x = (x & 1u) == 0u ? x / 2u : 3u * x + 1u;
    }
}

void order(inout uint keys[7], out uint swaps) {
    swaps = 0u;
    for (int i = 1; i < 7; i++) {
        for (int j = i; j > 0 && keys[j - 1] > keys[j]; j--, swaps++) {
            uint held = keys[j];
            keys[j] = keys[j - 1];
            keys[j - 1] = held;
        }
    }
}

uint classify(uint x) {
    uint sum = 0u;
    for (uint k = 0u; k < 9u; k++, x /= 3u) {
        switch (int(x % 7u) - 1) {
        case -1: continue;
        case 0: sum += 1u;
        case 1: sum += 10u; break;
        case 2: if (k > 4u) return sum;
        default: sum *= 3u;
        case 4: sum ^= primes[k % 8u];
        }
        if (sum > 500u) break;
        sum += primes[x % 8u];
    }
    return sum + 1000u;
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= n) return;
    uint keys[7], swaps;
    Cell cells[3];
    for (uint k = 0u; k < 7u; k++) keys[k] = data[i * 7u + k] % 1000u;
    for (uint k = 0u; k < 3u; k++) cells[k] = Cell(keys[k], keys[k] > 500u, uvec2(k, i));
    order(keys, swaps);
    cells[swaps % 3u].pair[i & 1u] = collatz(keys[3]);
    Cell chosen = cells[keys[0] % 3u];
    results[4u * i] = swaps + 100u * keys[i % 7u];
    results[4u * i + 1u] = chosen.seen ? chosen.pair.x : chosen.pair.y + collatz(chosen.key);
    if (data[i] % 5u == 0u) return;
    results[4u * i + 2u] = classify(data[i]);
    results[4u * i + 3u] = calls;
}
