#version 450
// to[i] = from[i] * factor + term, over a grid of any shape.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer From { uint from[]; };
layout(binding = 1) writeonly buffer To { uint to[]; };
layout(push_constant) uniform Constants { uint count, factor, term; };

void main() {
    uvec3 id = gl_WorkGroupID;
    uint group = id.x + gl_NumWorkGroups.x * (id.y + gl_NumWorkGroups.y * id.z);
    uint i = group * 64 + gl_LocalInvocationIndex;
    if (i < count) {
        to[i] = from[i] * factor + term;
    }
}
