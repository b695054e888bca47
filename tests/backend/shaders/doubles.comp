#version 450
// Needs f64, which the floor lacks.
layout(local_size_x = 1) in;
layout(binding = 0) buffer Values { double values[]; };

void main() {
    values[0] += values[1];
}
