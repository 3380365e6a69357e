// runners/emulator/hip/graphs.c: graphs, which IREE uses with --hip_use_streams=false.
//
// A node can only depend on earlier ones, so they run in the order of their making.
#include "runners/emulator/hip/api.h"

typedef struct {
  dim3 threads;
  void **extra;
  void *function;
  dim3 workgroups;
  void **pointers;
  unsigned lds_bytes;
} kernel_parameters_t;

typedef struct {
  void *to;
  unsigned unit;
  size_t height;
  size_t pitch;
  unsigned value;
  size_t width;
} fill_parameters_t;

typedef struct {
  size_t x, y, z, level;
  int memory_type;
  char *host;
  char *device;
  void *array;
  size_t pitch, height;
} copy_end_t;

typedef struct {
  copy_end_t from;
  copy_end_t to;
  size_t width, height, depth;
} copy_parameters_t;

// One of the three is set.
typedef struct {
  const wh_hip_launch_t *launch;
  const fill_parameters_t *fill;
  const copy_parameters_t *copy;
} node_t;

// An executable graph is the graph itself, with one more owner.
typedef struct {
  wh_arena_t *arena;
  size_t owners;
  WH_LIST(node_t) nodes;
} graph_t;

static hipError_t share(graph_t **out_graph, graph_t *graph) {
  if (!graph) {
    wh_arena_t *arena = wh_arena_create();
    graph = wh_arena_copy(arena, &(graph_t){arena}, 1, sizeof *graph);
  }
  graph->owners++;
  *out_graph = graph;
  return hipSuccess;
}

static hipError_t release(graph_t *graph) {
  if (!--graph->owners) wh_arena_destroy(graph->arena);
  return hipSuccess;
}

static hipError_t add(void **out_node, graph_t *graph, node_t node) {
  WH_PUSH(graph->arena, graph->nodes, node);
  return wh_hip_give_handle(out_node);
}

static hipError_t add_kernel(void **out_node, graph_t *graph, const kernel_parameters_t *given) {
  node_t node = {0};
  hipError_t status =
      wh_hip_launch_prepare(graph->arena, given->function, given->workgroups, given->threads,
                            given->lds_bytes, given->pointers, given->extra, &node.launch);
  return status ? status : add(out_node, graph, node);
}

static char *address_of(const copy_end_t *end) {
  return (end->device ? end->device : end->host) + end->x;
}

// IREE's fills and copies have one dimension.
static hipError_t run_node(const node_t *node) {
  const fill_parameters_t *fill = node->fill;
  const copy_parameters_t *copy = node->copy;
  if (fill)
    return fill->height > 1 ? hipErrorNotSupported
                            : wh_hip_fill(fill->to, fill->value, fill->unit, fill->width);
  if (copy)
    return copy->height > 1 || copy->depth > 1
               ? hipErrorNotSupported
               : wh_hip_copy(address_of(&copy->to), address_of(&copy->from), copy->width);
  return wh_hip_launch(node->launch);
}

static hipError_t run(const graph_t *graph) {
  hipError_t status = hipSuccess;
  for (size_t i = 0; i < graph->nodes.count && !status; i++)
    status = run_node(&graph->nodes.items[i]);
  return status;
}

#define NODE_PARAMETERS(type)                                                  \
  (void **out_node, graph_t *graph, __attribute__((unused)) const void *after, \
   __attribute__((unused)) size_t after_count, const type *given)
#define KEPT wh_arena_copy(graph->arena, given, 1, sizeof *given)

WH_HIP_CALL(hipGraphCreate, (graph_t * *out_graph), share(out_graph, NULL))
WH_HIP_CALL(hipGraphInstantiate, (graph_t * *out_executable, graph_t *graph),
            share(out_executable, graph))
WH_HIP_CALL(hipGraphDestroy, (graph_t * graph), release(graph))
WH_HIP_CALL(hipGraphExecDestroy, (graph_t * graph), release(graph))
WH_HIP_CALL(hipGraphLaunch, (const graph_t *graph), run(graph))
WH_HIP_CALL(hipGraphAddEmptyNode, (void **out_node), wh_hip_give_handle(out_node))
WH_HIP_CALL(hipGraphAddEventRecordNode, (void **out_node), wh_hip_give_handle(out_node))
WH_HIP_CALL(hipGraphAddKernelNode, NODE_PARAMETERS(kernel_parameters_t),
            add_kernel(out_node, graph, given))
WH_HIP_CALL(hipGraphAddMemsetNode, NODE_PARAMETERS(fill_parameters_t),
            add(out_node, graph, (node_t){.fill = KEPT}))
WH_HIP_CALL(hipDrvGraphAddMemcpyNode, NODE_PARAMETERS(copy_parameters_t),
            add(out_node, graph, (node_t){.copy = KEPT}))
