// What one dispatch leaves for the next, of any op, so that no command need clear memory between
// them. It may also be all zeros. The shader defines NOTES_BINDING.

layout(binding = NOTES_BINDING) coherent volatile buffer notes {
    uint arrivals; // groups that have ended; 0 between dispatches
    uint tickets;  // see chain.glsl
    layout(offset = 16) uint counts[1024]; // all 0 between dispatches
    uvec2 posts[];                         // see chain.glsl
};

shared bool is_last_group;

// True in the group that calls it last, which then sees what the others' first invocations have
// written, or seen written, to coherent memory.
bool arrives_last() {
    if (gl_LocalInvocationID.x == 0) {
        memoryBarrierBuffer();
        is_last_group = atomicAdd(arrivals, 1) == pass.groups - 1;
        if (is_last_group) {
            arrivals = 0;
        }
    }
    barrier();
    if (is_last_group) {
        memoryBarrierBuffer();
    }
    return is_last_group;
}
