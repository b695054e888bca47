#version 450
// Reads and then writes far outside `victim`, and reports what it read.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Victim { uint victim[]; };
layout(binding = 1) writeonly buffer Seen { uint seen[]; };
layout(push_constant) uniform Constants { uint first; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    seen[i] = victim[first + i];
    victim[first + i] = 0xbad;
}
