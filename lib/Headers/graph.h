/* Graph calls as CUDA 12 and 13 spell them. HIP's edges carry no data: they read as the default,
 * all zeros, and other data is refused. */
#ifndef HIPSHIFT_GRAPH_H
#define HIPSHIFT_GRAPH_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda_runtime_api.h>

typedef cudaGraphExecUpdateResultInfo hipshift_GraphExecUpdateResultInfo;
#define hipshift_graphGetEdges cudaGraphGetEdges
#define hipshift_graphNodeGetDependencies cudaGraphNodeGetDependencies
#define hipshift_graphNodeGetDependentNodes cudaGraphNodeGetDependentNodes
#define hipshift_graphAddDependencies cudaGraphAddDependencies
#define hipshift_graphRemoveDependencies cudaGraphRemoveDependencies
#define hipshift_graphAddNode cudaGraphAddNode
#define hipshift_graphExecUpdate cudaGraphExecUpdate
#else
#include <hip/hip_runtime_api.h>
#include <string.h>

typedef struct hipshift_GraphExecUpdateResultInfo {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode, errorFromNode;
} hipshift_GraphExecUpdateResultInfo;

static inline hipError_t hipshift_graphExecUpdate(hipGraphExec_t executable, hipGraph_t graph,
                                                  hipshift_GraphExecUpdateResultInfo *info) {
  if (!info)
    return hipErrorInvalidValue;
  info->errorFromNode = NULL;
  return hipGraphExecUpdate(executable, graph, &info->errorNode, &info->result);
}

static inline hipError_t hipshift_withPlainEdges(hipError_t status, hipGraphEdgeData *data,
                                                 const size_t *count) {
  if (status == hipSuccess && data)
    memset(data, 0, *count * sizeof *data);
  return status;
}

static inline int hipshift_arePlainEdges(const hipGraphEdgeData *data, size_t count) {
  size_t i;
  for (i = 0; data && i < count; ++i)
    if (data[i].from_port || data[i].to_port || data[i].type)
      return 0;
  return 1;
}

static inline hipError_t hipshift_graphGetEdges(hipGraph_t graph, hipGraphNode_t *from,
                                                hipGraphNode_t *to, hipGraphEdgeData *data,
                                                size_t *count) {
  return hipshift_withPlainEdges(hipGraphGetEdges(graph, from, to, count), data, count);
}

static inline hipError_t hipshift_graphNodeGetDependencies(hipGraphNode_t node,
                                                           hipGraphNode_t *others,
                                                           hipGraphEdgeData *data, size_t *count) {
  return hipshift_withPlainEdges(hipGraphNodeGetDependencies(node, others, count), data, count);
}

static inline hipError_t hipshift_graphNodeGetDependentNodes(hipGraphNode_t node,
                                                             hipGraphNode_t *others,
                                                             hipGraphEdgeData *data,
                                                             size_t *count) {
  return hipshift_withPlainEdges(hipGraphNodeGetDependentNodes(node, others, count), data, count);
}

static inline hipError_t hipshift_graphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                                       const hipGraphNode_t *to,
                                                       const hipGraphEdgeData *data, size_t count) {
  return hipshift_arePlainEdges(data, count) ? hipGraphAddDependencies(graph, from, to, count)
                                             : hipErrorNotSupported;
}

static inline hipError_t hipshift_graphRemoveDependencies(hipGraph_t graph,
                                                          const hipGraphNode_t *from,
                                                          const hipGraphNode_t *to,
                                                          const hipGraphEdgeData *data,
                                                          size_t count) {
  return hipshift_arePlainEdges(data, count) ? hipGraphRemoveDependencies(graph, from, to, count)
                                             : hipErrorNotSupported;
}

static inline hipError_t hipshift_graphAddNode(hipGraphNode_t *node, hipGraph_t graph,
                                               const hipGraphNode_t *dependencies,
                                               const hipGraphEdgeData *data, size_t count,
                                               hipGraphNodeParams *params) {
  return hipshift_arePlainEdges(data, count)
             ? hipGraphAddNode(node, graph, dependencies, count, params)
             : hipErrorNotSupported;
}
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
using GraphExecUpdateResultInfo = hipshift_GraphExecUpdateResultInfo;
static constexpr auto graphExecUpdate = hipshift_graphExecUpdate;
static constexpr auto graphGetEdges = hipshift_graphGetEdges;
static constexpr auto graphNodeGetDependencies = hipshift_graphNodeGetDependencies;
static constexpr auto graphNodeGetDependentNodes = hipshift_graphNodeGetDependentNodes;
static constexpr auto graphAddDependencies = hipshift_graphAddDependencies;
static constexpr auto graphRemoveDependencies = hipshift_graphRemoveDependencies;
static constexpr auto graphAddNode = hipshift_graphAddNode;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif
