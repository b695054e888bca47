// groups=3 n=150 below=1000 tolerance=1e-4 bytes=65536
#version 450
// std140 and std430 structs, matrices of both orders, and runtime arrays.
layout(local_size_x = 64) in;
struct Item { vec3 position; float weight; mat3 turn; vec2 corners[3]; };
layout(std140, binding = 0) uniform Settings {
    float gains[5];
    layout(row_major) mat3x2 wide;
    mat2 square;
    Item items[4];
} settings;
layout(std430, binding = 1) readonly buffer Items { float head; Item items[]; } source;
layout(std140, set = 1, binding = 0) writeonly buffer Padded { Item padded[]; };
layout(std430, set = 1, binding = 4, row_major) buffer Rows { mat4x3 rows[]; };
layout(std430, set = 1, binding = 4) buffer Alias { vec4 quads[]; };
layout(push_constant) uniform Constants { uint n; vec3 shift; float scales[2]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= n) return;
    Item item = source.items[i];
    item.position = item.turn * item.position + shift * scales[i & 1u] + source.head;
    item.weight = settings.gains[i % 5u] + float(source.items.length());
    item.corners[i % 3u] = settings.square * (settings.wide * item.position);
    item.corners[2].y += settings.wide[i % 3u][i % 2u];
    item.turn = transpose(item.turn) * settings.items[i % 4u].turn;
    padded[i] = item;
    rows[i][i % 4u] = vec4(item.position, 1) * transpose(rows[i]);
    rows[i][1][i % 3u] = outerProduct(item.position, item.corners[1])[1].z;
    quads[1000u + i] = quads[2000u + i].wzyx * 2.0;
}
