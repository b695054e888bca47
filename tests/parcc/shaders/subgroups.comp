// groups=3 subgroup=8
#version 450
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_quad : require
// Each subgroup operation, with all the lanes and with some.
layout(local_size_x = 32) in;
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 1) buffer Results { uint results[]; };
uint row = 0u;
#define PUT(value) results[96u * row++ + gl_GlobalInvocationID.x] = uint(value)

void main() {
    uint x = data[gl_GlobalInvocationID.x], lane = gl_SubgroupInvocationID;
    PUT(gl_SubgroupSize + 10u * gl_NumSubgroups + 100u * gl_SubgroupID + 1000u * lane);
    PUT((gl_SubgroupLtMask.x | gl_SubgroupEqMask.x << 8 | gl_SubgroupLeMask.x << 16));
    PUT((gl_SubgroupGtMask.x & 255u) | (gl_SubgroupGeMask.x & 255u) << 8);
    PUT(subgroupShuffle(x, x % 8u));
    PUT(subgroupShuffleXor(x, 5u));
    uint up = subgroupShuffleUp(x, 2u), down = subgroupShuffleDown(x, 3u);
    PUT(lane >= 2u ? up : 0u);
    PUT(lane < 5u ? down : 0u);
    PUT(subgroupBroadcast(x, 3u));
    PUT(subgroupQuadBroadcast(x, 2u) + subgroupQuadSwapDiagonal(x) * 3u);
    if (x % 4u == 0u) return;
    uvec4 votes = subgroupBallot((x & 16u) != 0u);
    PUT(votes.x);
    PUT(subgroupElect());
    PUT(subgroupAll(x % 9u != 0u));
    PUT(subgroupAny(x % 9u == 0u));
    PUT(subgroupAllEqual(x % 11u == 0u));
    PUT(subgroupBroadcastFirst(x));
    PUT(subgroupInverseBallot(votes));
    PUT(subgroupBallotBitExtract(votes, 2u));
    PUT(subgroupBallotBitCount(votes) + 16u * subgroupBallotExclusiveBitCount(votes) +
        256u * subgroupBallotInclusiveBitCount(votes));
    PUT(subgroupBallotFindLSB(votes | 64u) + 16u * subgroupBallotFindMSB(votes | 1u));
    PUT(subgroupAdd(x));
    PUT(subgroupInclusiveMul(x));
    PUT(subgroupExclusiveAdd(x));
    PUT(subgroupMin(int(x)));
    PUT(subgroupExclusiveMax(int(x)));
    PUT(subgroupInclusiveMin(x));
    PUT(subgroupAnd(x) ^ subgroupInclusiveOr(x) ^ subgroupExclusiveXor(x));
    PUT(subgroupAdd(vec2(x % 100u, 1)).x + subgroupMax(float(x % 77u)));
}
