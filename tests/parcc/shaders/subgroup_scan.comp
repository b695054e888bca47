// groups=3
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
// A scan and a count over a group, which come out the same with subgroups of any size.
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Results { uvec2 results[]; };
shared uvec2 totals[128];

void main() {
    uint i = gl_WorkGroupID.x * 128u + gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
    uint x = data[i];
    uvec4 odd = subgroupBallot((x & 1u) != 0u);
    uvec2 own = uvec2(subgroupInclusiveAdd(x), subgroupBallotExclusiveBitCount(odd));
    uvec2 total = uvec2(subgroupAdd(x), subgroupBallotBitCount(odd));
    if (subgroupElect()) totals[gl_SubgroupID] = total;
    barrier();
    for (uint k = 0u; k < gl_SubgroupID; k++) own += totals[k];
    results[i] = own;
}
