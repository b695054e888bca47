#!/usr/bin/env bash
# What SPIR-V defines in corners that random data does not reach, or that a driver gets wrong.
# shellcheck source=tests/parcc/common.sh
. "$PARRUN_SOURCE/tests/parcc/common.sh"

export PARRUN_BACKEND=pthread

# shader FILE DECLARATIONS BODY
shader() {
    cat >"$1" <<END
#version 450
#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
$2
layout(binding = 0) readonly buffer In { float x[]; };
layout(binding = 1) buffer Out { float y[]; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    $3
}
END
}

# gives HEX_INPUTS HEX_OUTPUTS KERNEL: the bits of floats.
gives() {
    npy '>f4' "$(wc -w <<<"$1")," "$1" >in.npy
    equal "$2" "$(parrun "kernel $3" in.npy --to raw | od -An -v -tx4 | xargs)"
}

# Both parts of modf have the sign of the whole: of -2, -0, -infinity, -2.5 and 3.
shader modf.comp '' 'float whole; y[i] = modf(x[i], whole);'
gives 'c0000000 80000000 ff800000 c0200000 40400000' \
    '80000000 80000000 80000000 bf000000 00000000' modf.comp

# A shader that asks for signed zeros has -0 less than 0, on either side.
for type in float32_t float64_t; do
    shader zeros.comp "spirv_execution_mode(extensions = [\"SPV_KHR_float_controls\"],
        capabilities = [4466], 4461, ${type//[^0-9]/});" \
        "$type a = x[i], b = x[i ^ 1]; y[i] = float(i < 2 ? min(a, b) : max(a, b));"
    gives '80000000 00000000 80000000 00000000' '80000000 80000000 00000000 00000000' zeros.comp
done

# As in C, -infinity has powers that are not whole, and -2 has none: of 0.5, -0.5, 3 and 0.5.
shader pow.comp '' 'y[i] = min(pow(uintBitsToFloat(i < 3 ? 0xff800000 : 0xc0000000), x[i]), 7);'
gives '3f000000 bf000000 40400000 3f000000' '40e00000 00000000 ff800000 40e00000' pow.comp

# An exponent of 64 bits counts whole: 1 times 2 to the -2^32, and to the -1.
shader ldexp.comp 'spirv_instruction(set = "GLSL.std.450", id = 53) float scale(float, int64_t);' \
    'y[i] = scale(1, int64_t(x[i]));'
gives 'cf800000 bf800000' '00000000 3f000000' ldexp.comp

# What would be subnormal in f16 is quantised to zero: 2^-15 and -2^-20, but not 2^-14.
shader quantise.comp 'spirv_instruction(id = 116) float quantise(float);' 'y[i] = quantise(x[i]);'
gives '38000000 b5800000 38800000 3f800001 7f000000' \
    '00000000 80000000 38800000 3f800000 7f800000' quantise.comp

# In an atomic minimum or maximum a number beats a NaN, on either side.
for type in float double; do
    for extreme in Min Max; do
        shader extreme.comp "#extension GL_EXT_shader_atomic_float2 : require
            layout(local_size_x = 2) in; shared $type kept[2];" \
            "kept[i] = x[i]; atomic$extreme(kept[i], $type(x[1 - i])); y[i] = float(kept[i]);"
        gives '7fc00000 40400000' '40400000 40400000' extreme.comp
    done
done

# An index of -1 is outside, however narrow its type. glslang widens it first, and others need not.
shader narrow.comp '' 'y[i] = x[int8_t(x[i])];'
glslangValidator --quiet -V narrow.comp -o wide.spv
spirv-dis wide.spv | sed 's/OpSConvert %int /OpCopyObject %char /' |
    spirv-as --target-env vulkan1.0 - -o narrow.spv
counting 256 f32 | parrun --type f32 'map x - 1' -o indices.npy
prints 0 'kernel narrow.spv | filter i == 0 | sum' indices.npy

# Other entry points leave no trace.
shader first.comp 'layout(push_constant) uniform P { float a, b; };' 'y[i] = a + b;'
shader second.comp 'layout(push_constant) uniform Q { float c; };
layout(binding = 2, r32f) uniform image2D picture;' 'y[i] = c + imageLoad(picture, ivec2(0)).x;'
glslangValidator --quiet -V first.comp -o first.spv
glslangValidator --quiet -V -e other --source-entrypoint main second.comp -o second.spv
spirv-link --target-env vulkan1.0 first.spv second.spv -o both.spv
gives 00000000 40400000 'both.spv a=1 b=2'

# The CPU rounds to nearest and keeps subnormals, and does not pretend otherwise.
# compiles STATUS FILE
compiles() {
    parcc "$2" -o mode.c 2>errors
    equal "$1 $1" "$? $(grep -c 'cannot be compiled for the CPU' errors)"
}
while read -r status capability mode; do
    shader mode.comp "spirv_execution_mode(extensions = [\"SPV_KHR_float_controls\"],
        capabilities = [$capability], $mode, 32);" 'y[i] = x[i] / 3;'
    compiles "$status" mode.comp
done <<END
0 4464 4459
1 4465 4460
0 4467 4462
1 4468 4463
END
shader half.comp 'layout(binding = 2) buffer H { float16_t h; };' 'h = float16_t(x[i]);'
glslangValidator --quiet -V --target-env vulkan1.1 half.comp -o half.spv
converted=$(spirv-dis half.spv | awk '$3 == "OpFConvert" { print $1 }')
for rounding in RTE:0 RTZ:1; do
    spirv-dis half.spv | sed "/BuiltIn GlobalInv/a OpDecorate $converted FPRoundingMode ${rounding%:*}" |
        spirv-as --target-env vulkan1.1 - -o rounded.spv
    compiles "${rounding#*:}" rounded.spv
done

finish
