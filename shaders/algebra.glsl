// The number types of a shader that is built once for f32 and once, with WIDE, for f64.
#extension GL_EXT_control_flow_attributes : require

#ifdef WIDE
#define real double
#define real2 dvec2
#define real4 dvec4
#else
#define real float
#define real2 vec2
#define real4 vec4
#endif

// A loop whose bounds are known once the shader is specialised, so arrays stay in registers.
#define EACH(index, count) [[unroll]] for (uint index = 0; index < (count); index++)
