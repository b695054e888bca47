/* CUB's side, timed by events on resident data. A graph holds the repeats, as a job holds ours. */
#include "bench/bench.h"
#include "bench/ops/linear.h"

#include <algorithm>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

namespace {

struct below_threshold {
    __device__ bool operator()(uint32_t value) const {
        return value < LINEAR_THRESHOLD;
    }
};

struct device_arrays {
    void *input, *output, *scratch;
    size_t scratch_bytes;
    int *kept;
};

void require(cudaError_t error) {
    bench_require(error == cudaSuccess, "CUB", cudaGetErrorString(error));
}

/* Without scratch this only finds how much is needed. */
cudaError_t launch(linear_case what, device_arrays &on, cudaStream_t stream) {
    const int count = (int)what.count;
    uint32_t *words = (uint32_t *)on.input;
    uint32_t *output = (uint32_t *)on.output;
    switch (what.kind) {
    case LINEAR_SUM:
        return cub::DeviceReduce::Sum(on.scratch, on.scratch_bytes, (float *)on.input,
                                      (float *)on.output, count, stream);
    case LINEAR_SCAN:
        return cub::DeviceScan::InclusiveSum(on.scratch, on.scratch_bytes, words, output, count,
                                             stream);
    case LINEAR_SELECT:
        return cub::DeviceSelect::If(on.scratch, on.scratch_bytes, words, output, on.kept, count,
                                     below_threshold(), stream);
    default:
        return cub::DeviceHistogram::HistogramEven(
            on.scratch, on.scratch_bytes, (uint8_t *)on.input, output, 257, 0, 256, count, stream);
    }
}

double time_launches(linear_case what, device_arrays &on) {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cudaEvent_t start, stop;
    require(cudaStreamCreate(&stream));
    require(cudaEventCreate(&start));
    require(cudaEventCreate(&stop));
    require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    for (int i = 0; i < LINEAR_GPU_REPEATS; i++) {
        require(launch(what, on, stream));
    }
    require(cudaStreamEndCapture(stream, &graph));
    require(cudaGraphInstantiateWithFlags(&runnable, graph, 0));
    for (const double began = bench_now(); bench_now() - began < LINEAR_GPU_WARMING;) {
        require(cudaGraphLaunch(runnable, stream));
        require(cudaStreamSynchronize(stream));
    }
    double seconds[BENCH_MAX_ROUNDS];
    for (double &round : seconds) {
        float milliseconds = 0;
        require(
            cudaGraphLaunch(runnable, stream)); /* keeps the GPU busy while the rest is queued */
        require(cudaEventRecord(start, stream));
        require(cudaGraphLaunch(runnable, stream));
        require(cudaEventRecord(stop, stream));
        require(cudaEventSynchronize(stop));
        require(cudaEventElapsedTime(&milliseconds, start, stop));
        round = milliseconds * 1e-3 / LINEAR_GPU_REPEATS;
    }
    require(cudaGraphExecDestroy(runnable));
    require(cudaGraphDestroy(graph));
    require(cudaEventDestroy(start));
    require(cudaEventDestroy(stop));
    require(cudaStreamDestroy(stream));
    return bench_median(seconds, BENCH_MAX_ROUNDS);
}

/* CUB is fastest with 32-bit counts. */
void fetch_answer(linear_work *work, const device_arrays &on) {
    require(cudaMemcpy(work->output, on.output, work->output_bytes, cudaMemcpyDeviceToHost));
    if (work->what.kind == LINEAR_SELECT) {
        int kept = 0;
        require(cudaMemcpy(&kept, on.kept, sizeof kept, cudaMemcpyDeviceToHost));
        work->kept = (uint64_t)kept;
    } else if (work->what.kind == LINEAR_HISTOGRAM) {
        uint32_t counts[256];
        memcpy(counts, work->output, sizeof counts);
        std::copy(counts, counts + 256, (uint64_t *)work->output);
    }
}

} // namespace

double linear_time_cub(linear_work *work) {
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
        return 0;
    }
    device_arrays on = {};
    require(cudaMalloc(&on.input, work->input_bytes));
    require(cudaMalloc(&on.output, work->output_bytes));
    require(cudaMalloc(&on.kept, sizeof *on.kept));
    require(cudaMemcpy(on.input, work->input, work->input_bytes, cudaMemcpyHostToDevice));
    require(launch(work->what, on, nullptr));
    require(cudaMalloc(&on.scratch, on.scratch_bytes));
    const double seconds = time_launches(work->what, on);
    fetch_answer(work, on);
    for (void *memory : {on.input, on.output, on.scratch, (void *)on.kept}) {
        require(cudaFree(memory));
    }
    return seconds;
}
