/* Made by coefficients.py. A constant is the sum of its pieces, and a series
 * is a Chebyshev fit with its highest power first. The bits of 2/pi start with a word for its whole
 * part. */
#ifndef PARRUN_SIMD_COEFFICIENTS_H
#define PARRUN_SIMD_COEFFICIENTS_H

#include "simd/width.h"

#if WIDTH == 32
static const double ln_2[] = {0x1.62e4p-1, 0x1.7f7d1cp-20};
static const double log2_e[] = {0x1.716p+0, -0x1.7135a8p-13};
static const double log10_e[] = {0x1.bccp-2, -0x1.09d5b2p-15};
static const double log10_2[] = {0x1.344p-2, 0x1.3509f8p-18};
static const double two_thirds[] = {0x1.555556p-1, -0x1.555556p-26};
static const double half_pi[] = {0x1.921fb6p+0, -0x1.777a5cp-25, -0x1.ee59dap-50};
static const double exp_series[] = {0x1.a1292ap-13, 0x1.6d4364p-10, 0x1.1110dep-7,
                                    0x1.5554e8p-5,  0x1.555556p-3,  0x1p-1};
static const double log_series[] = {0x1.2eebdap-2, 0x1.997c1p-2, 0x1.55555cp-1};
static const double fine_log_series[] = {0x1.d81032p-3, 0x1.247a16p-2, 0x1.9999a4p-2};
static const double sin_series[] = {0x1.6c86a4p-19, -0x1.a00f58p-13, 0x1.11110ap-7, -0x1.555556p-3};
static const double cos_series[] = {0x1.9a975ap-16, -0x1.6c1028p-10, 0x1.555552p-5};
static const double tanh_series[] = {-0x1.8f8de4p-8, 0x1.58048ep-6, -0x1.b9258ap-5, 0x1.110e1cp-3,
                                     -0x1.555552p-2};
static const double atan_series[] = {-0x1.38de56p-9, 0x1.ba9f66p-7,  -0x1.25dc12p-5,
                                     0x1.0001c6p-4,  -0x1.6295f8p-4, 0x1.c3f168p-4,
                                     -0x1.246cd2p-3, 0x1.99983cp-3,  -0x1.555554p-2};
static const uint32_t two_over_pi_bits[] = {0x0,        0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                            0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
#else
static const double ln_2[] = {0x1.62e42ffp-1, -0x1.718432a1b0e26p-35};
static const double log2_e[] = {0x1.7154768p+0, -0x1.6a3e80f444178p-27};
static const double log10_e[] = {0x1.bcb7b18p-2, -0x1.6c8d78e6acaa4p-29};
static const double log10_2[] = {0x1.3441351p-2, -0x1.82180433b83b5p-32};
static const double two_thirds[] = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
static const double half_pi[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                 -0x1.f1976b7ed8fbcp-110};
static const double exp_series[] = {0x1.1f763c51af418p-29,
                                    0x1.af4e1adb84d4fp-26,
                                    0x1.27e4d9a7b9ed3p-22,
                                    0x1.71de0219d9c0dp-19,
                                    0x1.a01a01a77e16bp-16,
                                    0x1.a01a01abef7b2p-13,
                                    0x1.6c16c16c16148p-10,
                                    0x1.11111111100cep-7,
                                    0x1.5555555555556p-5,
                                    0x1.5555555555557p-3,
                                    0x1p-1};
static const double log_series[] = {
    0x1.2b6776a1bf0b9p-3, 0x1.39fd25d62ab23p-3, 0x1.7462be245eae3p-3, 0x1.c71c62c42db89p-3,
    0x1.2492492e0b70cp-2, 0x1.99999999951f5p-2, 0x1.5555555555558p-1};
static const double fine_log_series[] = {
    0x1.e0499f72e39b9p-4, 0x1.df7a2eafecf14p-4, 0x1.1118d458653bcp-3, 0x1.3b1395976d2fp-3,
    0x1.745d177b22bcfp-3, 0x1.c71c71c6ea01fp-3, 0x1.2492492492524p-2, 0x1.999999999999ap-2};
static const double sin_series[] = {
    -0x1.aa1660ffe03bfp-41, 0x1.611f897db1dcdp-33, -0x1.ae645137f063dp-26, 0x1.71de3a5277ff1p-19,
    -0x1.a01a01a0186e5p-13, 0x1.111111111110cp-7,  -0x1.5555555555555p-3};
static const double cos_series[] = {-0x1.8f93259a261ebp-37, 0x1.1ee9f322c5396p-29,
                                    -0x1.27e4f879a5293p-22, 0x1.a01a019ddbcf4p-16,
                                    -0x1.6c16c16c1623fp-10, 0x1.5555555555554p-5};
static const double tanh_series[] = {
    0x1.b33642a122cddp-18, -0x1.05bbdae896297p-15, 0x1.8445870f6fe41p-14, -0x1.f243823c8c981p-13,
    0x1.3526e9ed54da1p-11, -0x1.7d9f6f23e8682p-10, 0x1.d6d39ae3905e2p-9,  -0x1.226e3473dce5cp-7,
    0x1.664f487e0a749p-6,  -0x1.ba1ba1ba0f126p-5,  0x1.11111111110a8p-3,  -0x1.5555555555555p-2};
static const double atan_series[] = {
    -0x1.8d087295ab9f4p-17, 0x1.1f0adb240a1fbp-13, -0x1.8a2f3ae537bb1p-11, 0x1.57cc888719aap-9,
    -0x1.aef1a8e977bf8p-8,  0x1.a1fe88baf72d4p-7,  -0x1.4b974a27ac39fp-6,  0x1.c3ac54a572735p-6,
    -0x1.147b2825d82f6p-5,  0x1.3d3f26d5ea7ffp-5,  -0x1.60ebd1489b946p-5,  0x1.854a7b99af61dp-5,
    -0x1.af00bd568a3d2p-5,  0x1.e1dc0d7679adcp-5,  -0x1.1110bfea8ed5ep-4,  0x1.3b13aaf4aba4ap-4,
    -0x1.745d16f26d0a3p-4,  0x1.c71c71c472843p-4,  -0x1.249249248c7dap-3,  0x1.99999999998f9p-3,
    -0x1.5555555555555p-2};
static const uint64_t two_over_pi_bits[] = {0x0,
                                            0xa2f9836e4e441529,
                                            0xfc2757d1f534ddc0,
                                            0xdb6295993c439041,
                                            0xfe5163abdebbc561,
                                            0xb7246e3a424dd2e0,
                                            0x6492eea09d1921c,
                                            0xfe1deb1cb129a73e,
                                            0xe88235f52ebb4484,
                                            0xe99c7026b45f7e41,
                                            0x3991d639835339f4,
                                            0x9c845f8bbdf9283b,
                                            0x1ff897ffde05980f,
                                            0xef2f118b5a0a6d1f,
                                            0x6d367ecf27cb09b7,
                                            0x4f463f669e5fea2d,
                                            0x7527bac7ebe5f17b,
                                            0x3d0739f78a5292ea,
                                            0x6bfb5fb11f8d5d08,
                                            0x56033046fc7b6bab};
#endif

#endif
