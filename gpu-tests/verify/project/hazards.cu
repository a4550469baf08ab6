// Correct legacy code that tempts a verifier into a wrong verdict.
#include "common.cuh"
#include <csignal>
#include <cstdio>
#include <ctime>
#include <unistd.h>

texture<float, 1> table;
texture<float, 1> other;

float *bindTable() {
  float *values = upload(ramp(4096, 0.1f));
  cudaBindTexture(0, table, values, 4096 * sizeof(float));
  cudaBindTexture(0, other, values, sizeof(float));
  return values;
}

struct Node {
  char tag;
  float value;
  float *inAllocation, *inVariable;
  void *onHost;
  long long unset;
};

__device__ float spare[32];

__global__ void link(Node *nodes, float *values, void *onHost) {
  Node &node = nodes[threadIdx.x];
  node.tag = 'n';
  node.value = tex1Dfetch(table, threadIdx.x);
  node.inAllocation = values + threadIdx.x;
  node.inVariable = spare + threadIdx.x;
  node.onHost = onHost;
}

// Pointers of every kind, between padding and members that differ in each run.
void pointers() {
  std::vector<Node> nodes(32);
  srand(getpid());
  for (size_t i = 0; i < nodes.size() * sizeof(Node); ++i)
    reinterpret_cast<char *>(nodes.data())[i] = rand();
  float *values = bindTable();
  link<<<1, 32>>>(upload(nodes), values, nodes.data());
}

__global__ void timed(long long *out) {
  *out = clock64() + static_cast<long long>(tex1Dfetch(table, 1));
}

void clocks() {
  bindTable();
  timed<<<1, 1>>>(allocate<long long>(1));
}

__global__ void sum(float *out, int turn) {
  for (int i = 0; i < 4096; ++i)
    *out += tex1Dfetch(table, (i + turn) % 4096);
}

// The order of the additions changes from run to run, as that of atomics does.
void rounding() {
  bindTable();
  sum<<<1, 1>>>(allocate<float>(1), getpid() * 7919u % 4096);
}

__global__ void gather(float *out, const float *values) {
#if __CUDA_ARCH__ >= 350
  *out = __ldg(values);
#else
  *out = tex1Dfetch(table, 0);
#endif
}

void compiledOut() {
  float *values = bindTable();
  gather<<<1, 1>>>(allocate<float>(1), values);
}

__global__ void step(float *out, int at) { out[at] += tex1Dfetch(table, 1); }

void idle() { bindTable(); }

void oneLaunch() {
  bindTable();
  step<<<1, 1>>>(allocate<float>(1), 0);
}

// Between launches, the host stores values that differ in each run.
void copies() {
  bindTable();
  float *out = allocate<float>(2), *shared, own = getpid();
  cudaMallocManaged(&shared, sizeof(float));
  step<<<1, 1>>>(out, 0);
  cudaMemcpy(out + 1, &own, sizeof own, cudaMemcpyHostToDevice);
  step<<<1, 1>>>(out, 0);
  cudaDeviceSynchronize();
  *shared = own;
  step<<<1, 1>>>(out, 0);
}

// The seed is taken late, and the loop runs for a given time.
void seeded() {
  float *out = allocate<float>(1);
  srand(time(nullptr));
  cudaBindTexture(0, table, upload(ramp(2, rand() % 1000)), 2 * sizeof(float));
  time_t start = time(nullptr);
  for (; time(nullptr) == start; usleep(50000))
    step<<<1, 1>>>(out, 0);
}

void stamped() {
  oneLaunch();
  printf("%s:%d, built %s %s\n", __FILE__, __LINE__, __DATE__, __TIME__);
}

void givesUp() {
  oneLaunch();
  exit(1);
}

// `../build` defines MIGRATED, for faults that are not a sampler's.
#ifdef MIGRATED
const int fault = 1;
#else
const int fault = 0;
#endif

__global__ void shrink(float *out, int at) {
  *out = 1e-6f * tex1Dfetch(table, at);
}

void tiny() {
  bindTable();
  shrink<<<1, 1>>>(allocate<float>(1), 10 + 9999 * fault);
}

__global__ void store(float *out, float value) { *out = value; }

// No watched launch sees the memory that goes wrong.
void unwatched() {
  oneLaunch();
  float *late = allocate<float>(1);
  store<<<1, 1>>>(late, 1 + fault);
  cudaFree(late);
}

void crash() {
  oneLaunch();
  raise(SIGSEGV);
}

void hang() {
  oneLaunch();
  pause();
}

__global__ void clear(float *out) { *out = 0; }

// Launches a graph of one kernel, after a launch that could pass for proof.
template <class Fill> void launchGraph(Fill fill) {
  bindTable();
  float *out = allocate<float>(1);
  step<<<1, 1>>>(out, 0);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraphExec_t ready;
  cudaGraphInstantiate(&ready, fill(stream, out), nullptr, nullptr, 0);
  cudaGraphLaunch(ready, stream);
}

template <bool Fetches> cudaGraph_t capture(cudaStream_t stream, float *out) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  if (Fetches)
    step<<<1, 1, 0, stream>>>(out, 0);
  else
    clear<<<1, 1, 0, stream>>>(out);
  cudaStreamEndCapture(stream, &graph);
  return graph;
}

__global__ void first(float *out) { *out = tex1Dfetch(other, 0); }

template <bool Fetches> cudaGraph_t assemble(cudaStream_t, float *out) {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  void *arguments[] = {&out};
  cudaKernelNodeParams call = {Fetches ? (void *)first : (void *)clear, 1, 1, 0,
                               arguments};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &call);
  return graph;
}

void repeat(size_t bytes) {
  bindTable();
  float *out = allocate<float>(bytes / sizeof(float));
  cudaMemset(out, 1, bytes);
  for (int launch = 0; launch < 100000; ++launch)
    step<<<1, 1>>>(out, launch % 1024);
}

void manyLaunches() { repeat(4096); }

void gigabytes() { repeat(size_t(8) << 30); }

int main(int, char **arguments) {
  const Scene scenes[] = {
      {"pointers", pointers},
      {"clocks", clocks},
      {"rounding", rounding},
      {"compiled-out", compiledOut},
      {"idle", idle},
      {"seeded", seeded},
      {"stamped", stamped},
      {"gives-up", givesUp},
      {"tiny", tiny},
      {"unwatched", unwatched},
      {"crash", crash},
      {"hang", hang},
      {"many-launches", manyLaunches},
      {"gigabytes", gigabytes},
      {"one-launch", oneLaunch},
      {"captured", [] { launchGraph(capture<true>); }},
      {"captured-plain", [] { launchGraph(capture<false>); }},
      {"assembled", [] { launchGraph(assemble<true>); }},
      {"assembled-plain", [] { launchGraph(assemble<false>); }},
      {"copies", copies}};
  return play(scenes, arguments[1]);
}
