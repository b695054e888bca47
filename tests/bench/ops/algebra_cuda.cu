/* cuBLAS and cuFFT, timed by events on resident data. A graph holds the repeats, as a job holds
 * ours. cuBLAS's default mode computes f32 products in plain f32. */
#include "bench/bench.h"
#include "bench/ops/algebra.h"

#include <cublas_v2.h>
#include <cufft.h>

namespace {

struct peer {
    algebra_case what;
    void *a, *b, *output;
    cudaStream_t stream;
    cublasHandle_t blas;
    cufftHandle fft;
};

/* Each of the three libraries has 0 for success. */
void require(int status) {
    bench_require(status == 0, "CUDA", "a call failed");
}

void prepare(peer &side) {
    const algebra_case what = side.what;
    require(cudaStreamCreate(&side.stream));
    if (what.kind != ALGEBRA_FFT) {
        require(cublasCreate(&side.blas));
        require(cublasSetStream(side.blas, side.stream));
        return;
    }
    int sides[] = {what.m, what.n};
    const int rank = what.m > 1 ? 2 : 1;
    const cufftType type = what.type == PARRUN_F32   ? CUFFT_R2C
                           : what.type == PARRUN_C64 ? CUFFT_C2C
                                                     : CUFFT_Z2Z;
    require(cufftPlanMany(&side.fft, rank, sides + 2 - rank, NULL, 1, 0, NULL, 1, 0, type, what.k));
    require(cufftSetStream(side.fft, side.stream));
}

int launch_fft(const peer &side) {
    if (side.what.type == PARRUN_F32) {
        return cufftExecR2C(side.fft, (float *)side.a, (float2 *)side.output);
    }
    if (side.what.type == PARRUN_C64) {
        return cufftExecC2C(side.fft, (float2 *)side.a, (float2 *)side.output, CUFFT_FORWARD);
    }
    return cufftExecZ2Z(side.fft, (double2 *)side.a, (double2 *)side.output, CUFFT_FORWARD);
}

/* cuBLAS stores by columns, so it is given the transposed product. */
int launch(const peer &side) {
    const int m = side.what.m, n = side.what.n, k = side.what.k;
    const float one = 1, zero = 0, *a = (float *)side.a, *b = (float *)side.b;
    const double wide_one = 1, wide_zero = 0;
    float *output = (float *)side.output;
    if (side.what.kind == ALGEBRA_FFT) {
        return launch_fft(side);
    }
    if (side.what.kind == ALGEBRA_TRANSPOSE) {
        return cublasSgeam(side.blas, CUBLAS_OP_T, CUBLAS_OP_N, m, n, &one, a, n, &zero, output, m,
                           output, m);
    }
    if (n == 1) {
        return cublasSgemv(side.blas, CUBLAS_OP_T, k, m, &one, a, k, b, 1, &zero, output, 1);
    }
    if (side.what.type == PARRUN_F32) {
        return cublasSgemm(side.blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero,
                           output, n);
    }
    return cublasDgemm(side.blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &wide_one, (double *)side.b, n,
                       (double *)side.a, k, &wide_zero, (double *)side.output, n);
}

double time_graph(cudaGraphExec_t runnable, cudaStream_t stream) {
    cudaEvent_t start, stop;
    float milliseconds;
    require(cudaEventCreate(&start));
    require(cudaEventCreate(&stop));
    require(cudaEventRecord(start, stream));
    require(cudaGraphLaunch(runnable, stream));
    require(cudaEventRecord(stop, stream));
    require(cudaEventSynchronize(stop));
    require(cudaEventElapsedTime(&milliseconds, start, stop));
    require(cudaEventDestroy(start));
    require(cudaEventDestroy(stop));
    return milliseconds * 1e-3 / ALGEBRA_GPU_REPEATS;
}

double time_launches(const peer &side) {
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    double seconds[ALGEBRA_GPU_ROUNDS];
    require(launch(side));
    require(cudaStreamBeginCapture(side.stream, cudaStreamCaptureModeRelaxed));
    for (int i = 0; i < ALGEBRA_GPU_REPEATS; i++) {
        require(launch(side));
    }
    require(cudaStreamEndCapture(side.stream, &graph));
    require(cudaGraphInstantiate(&runnable, graph, 0));
    for (const double start = bench_now(); bench_now() - start < ALGEBRA_WARM_SECONDS;) {
        time_graph(runnable, side.stream);
    }
    for (double &round : seconds) {
        round = time_graph(runnable, side.stream);
    }
    require(cudaGraphExecDestroy(runnable));
    require(cudaGraphDestroy(graph));
    return bench_median(seconds, ALGEBRA_GPU_ROUNDS);
}

void *upload(const void *data, size_t bytes) {
    void *copy;
    require(cudaMalloc(&copy, bytes + 1));
    require(cudaMemcpy(copy, data, bytes, cudaMemcpyHostToDevice));
    return copy;
}

} // namespace

int algebra_has_cuda(void) {
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

double algebra_time_cuda(algebra_work *work) {
    peer side = {work->what, upload(work->a, work->a_bytes), upload(work->b, work->b_bytes),
                 upload(work->peers, work->output_bytes)};
    prepare(side);
    const double seconds = time_launches(side);
    require(cudaMemcpy(work->peers, side.output, work->output_bytes, cudaMemcpyDeviceToHost));
    require(side.what.kind == ALGEBRA_FFT ? (int)cufftDestroy(side.fft)
                                          : (int)cublasDestroy(side.blas));
    require(cudaStreamDestroy(side.stream));
    require(cudaFree(side.a));
    require(cudaFree(side.b));
    require(cudaFree(side.output));
    return seconds;
}
