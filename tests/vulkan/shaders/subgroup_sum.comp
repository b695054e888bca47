#version 450
// Needs subgroup arithmetic, which the floor lacks.
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Values { uint values[]; };

void main() {
    values[gl_LocalInvocationIndex] = subgroupAdd(values[gl_LocalInvocationIndex]);
}
