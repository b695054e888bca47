#version 450
// Counts its runs in a buffer's first word.
layout(local_size_x = 1) in;
layout(binding = 0) buffer Words { uint words[]; };

void main() {
    words[0] += 1;
}
