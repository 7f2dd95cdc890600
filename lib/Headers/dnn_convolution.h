/* cuDNN's convolutions, in MIOpen's immediate mode, which needs no search beforehand. It runs the
 * best solution that MIOpen's database or its estimates know, and cudnnFind* adds to that database.
 * So an algorithm only says whether results must be repeatable, and who owns the workspace. */
#ifndef HIPSHIFT_DNN_CONVOLUTION_H
#define HIPSHIFT_DNN_CONVOLUTION_H

#include "dnn_activation.h"

/* MIOpen's descriptor has no place for the last three. */
struct hipshift_cudnnConvolutionStruct {
  int rank, pads[3], strides[3], dilations[3], groups;
  hipshift_cudnnConvolutionMode_t mode;
  miopenDataType_t type;
  hipshift_cudnnMathType_t math;
};

HIPSHIFT_DNN_DESCRIPTOR(Convolution, 0, {0, 0, 0}, {1, 1, 1}, {1, 1, 1}, 1,
                        hipshift_CUDNN_CONVOLUTION, miopenFloat, hipshift_CUDNN_DEFAULT_MATH)

static inline miopenStatus_t
hipshift_cudnnSetConvolutionNdDescriptor(hipshift_cudnnConvolutionDescriptor_t convolution,
                                         int rank, const int *pads, const int *strides,
                                         const int *dilations, hipshift_cudnnConvolutionMode_t mode,
                                         miopenDataType_t type) {
  if (!convolution || rank < 1 || !pads || !strides || !dilations ||
      (unsigned)mode > hipshift_CUDNN_CROSS_CORRELATION)
    return miopenStatusBadParm;
  if (rank > 3)
    return miopenStatusUnsupportedOp;
  for (int i = 0; i < rank; ++i)
    if (pads[i] < 0 || strides[i] < 1 || dilations[i] < 1)
      return miopenStatusBadParm;
  for (int i = 0; i < 3; ++i) {
    convolution->pads[i] = i < rank ? pads[i] : 0;
    convolution->strides[i] = i < rank ? strides[i] : 1;
    convolution->dilations[i] = i < rank ? dilations[i] : 1;
  }
  convolution->rank = rank, convolution->mode = mode, convolution->type = type;
  return miopenStatusSuccess;
}

static inline miopenStatus_t hipshift_cudnnSetConvolution2dDescriptor(
    hipshift_cudnnConvolutionDescriptor_t convolution, int pad_h, int pad_w, int stride_h,
    int stride_w, int dilation_h, int dilation_w, hipshift_cudnnConvolutionMode_t mode,
    miopenDataType_t type) {
  const int pads[] = {pad_h, pad_w}, strides[] = {stride_h, stride_w};
  const int dilations[] = {dilation_h, dilation_w};
  return hipshift_cudnnSetConvolutionNdDescriptor(convolution, 2, pads, strides, dilations, mode,
                                                  type);
}

static inline miopenStatus_t hipshift_cudnnGetConvolutionNdDescriptor(
    hipshift_cudnnConvolutionDescriptor_t convolution, int room, int *rank, int *pads, int *strides,
    int *dilations, hipshift_cudnnConvolutionMode_t *mode, miopenDataType_t *type) {
  if (!convolution || room < 0 || !rank || !pads || !strides || !dilations || !mode || !type)
    return miopenStatusBadParm;
  for (int i = 0; i < room && i < convolution->rank; ++i) {
    pads[i] = convolution->pads[i];
    strides[i] = convolution->strides[i];
    dilations[i] = convolution->dilations[i];
  }
  *rank = convolution->rank, *mode = convolution->mode, *type = convolution->type;
  return miopenStatusSuccess;
}

static inline miopenStatus_t hipshift_cudnnGetConvolution2dDescriptor(
    hipshift_cudnnConvolutionDescriptor_t convolution, int *pad_h, int *pad_w, int *stride_h,
    int *stride_w, int *dilation_h, int *dilation_w, hipshift_cudnnConvolutionMode_t *mode,
    miopenDataType_t *type) {
  if (!convolution || !pad_h || !pad_w || !stride_h || !stride_w || !dilation_h || !dilation_w ||
      !mode || !type)
    return miopenStatusBadParm;
  *pad_h = convolution->pads[0], *pad_w = convolution->pads[1];
  *stride_h = convolution->strides[0], *stride_w = convolution->strides[1];
  *dilation_h = convolution->dilations[0], *dilation_w = convolution->dilations[1];
  *mode = convolution->mode, *type = convolution->type;
  return miopenStatusSuccess;
}

/* The math type only allows methods that are less exact, so it is kept and has no effect. */
#define HIPSHIFT_DNN_SETTING(Name, Type, member, is_valid)                                         \
  static inline miopenStatus_t hipshift_cudnnSetConvolution##Name(                                 \
      hipshift_cudnnConvolutionDescriptor_t convolution, Type value) {                             \
    if (!convolution || !(is_valid))                                                               \
      return miopenStatusBadParm;                                                                  \
    convolution->member = value;                                                                   \
    return miopenStatusSuccess;                                                                    \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnGetConvolution##Name(                                 \
      hipshift_cudnnConvolutionDescriptor_t convolution, Type *value) {                            \
    if (!convolution || !value)                                                                    \
      return miopenStatusBadParm;                                                                  \
    *value = convolution->member;                                                                  \
    return miopenStatusSuccess;                                                                    \
  }
HIPSHIFT_DNN_SETTING(GroupCount, int, groups, value > 0)
HIPSHIFT_DNN_SETTING(MathType, hipshift_cudnnMathType_t, math,
                     (unsigned)value <= hipshift_CUDNN_FMA_MATH)
#undef HIPSHIFT_DNN_SETTING

static inline hipshift_DnnTensor
hipshift_dnnConvolvedShape(hipshift_DnnCall *call, hipshift_cudnnConvolutionDescriptor_t by,
                           hipshift_DnnTensor x, hipshift_DnnTensor w) {
  hipshift_DnnTensor y = x;
  hipshift_dnnValid(call, by && by->rank && x.rank == w.rank && (by->rank == 3) == (x.rank == 5) &&
                              x.dims[1] == (long long)w.dims[1] * by->groups &&
                              w.dims[0] % by->groups == 0);
  y.dims[1] = w.dims[0];
  for (int i = 2; i < x.rank && call->status == miopenStatusSuccess; ++i) {
    const long long room =
        x.dims[i] + 2LL * by->pads[i - 2] - (w.dims[i] - 1LL) * by->dilations[i - 2] - 1;
    hipshift_dnnValid(call, room >= 0 && room < INT_MAX);
    y.dims[i] = (int)(room / by->strides[i - 2] + 1);
  }
  return y;
}

static inline miopenStatus_t
hipshift_cudnnGetConvolutionNdForwardOutputDim(hipshift_cudnnConvolutionDescriptor_t convolution,
                                               miopenTensorDescriptor_t x,
                                               miopenTensorDescriptor_t w, int rank, int *dims) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  const hipshift_DnnTensor y = hipshift_dnnConvolvedShape(
      &call, convolution, hipshift_dnnShape(&call, x), hipshift_dnnShape(&call, w));
  hipshift_dnnValid(&call, dims && convolution && rank == convolution->rank + 2);
  for (int i = 0; i < rank && call.status == miopenStatusSuccess; ++i)
    dims[i] = y.dims[i];
  return call.status;
}

static inline miopenStatus_t hipshift_cudnnGetConvolution2dForwardOutputDim(
    hipshift_cudnnConvolutionDescriptor_t convolution, miopenTensorDescriptor_t x,
    miopenTensorDescriptor_t filter, int *n, int *c, int *h, int *w) {
  int dims[4] = {0, 0, 0, 0};
  if (!n || !c || !h || !w)
    return miopenStatusBadParm;
  const miopenStatus_t status =
      hipshift_cudnnGetConvolutionNdForwardOutputDim(convolution, x, filter, 4, dims);
  *n = dims[0], *c = dims[1], *h = dims[2], *w = dims[3];
  return status;
}

/* Each direction computes one of the three tensors from the two others, and is known by that one.
 */
enum { HIPSHIFT_DNN_X, HIPSHIFT_DNN_W, HIPSHIFT_DNN_Y };

/* The algorithms that a search reports, in this order, and the number that cuDNN has. As in cuDNN,
 * algorithm 0 asks for no workspace, so it takes scratch memory if MIOpen needs some. */
typedef struct hipshift_DnnAlgorithms {
  int fastest, without_workspace, deterministic, count;
} hipshift_DnnAlgorithms;

static const hipshift_DnnAlgorithms hipshift_dnnAlgorithms[] = {
    {hipshift_CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD, 0,
     hipshift_CUDNN_CONVOLUTION_BWD_DATA_ALGO_1, hipshift_CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT},
    {hipshift_CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3, 0, hipshift_CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1,
     hipshift_CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT},
    {hipshift_CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, 0,
     hipshift_CUDNN_CONVOLUTION_FWD_ALGO_DIRECT, hipshift_CUDNN_CONVOLUTION_FWD_ALGO_COUNT}};

/* All that decides MIOpen's solution. It has no padding, so its bytes can be hashed. */
typedef struct hipshift_DnnProblem {
  hipshift_DnnTensor first, second, result; /* packed, and with no data */
  struct hipshift_cudnnConvolutionStruct convolution;
  int direction, deterministic, channels_last, device;
} hipshift_DnnProblem;

#define HIPSHIFT_DNN_BY_DIRECTION(problem, Start, End)                                             \
  ((problem)->direction == HIPSHIFT_DNN_Y   ? miopen##Start##ConvolutionForward##End               \
   : (problem)->direction == HIPSHIFT_DNN_X ? miopen##Start##ConvolutionBackwardData##End          \
                                            : miopen##Start##ConvolutionBackwardWeights##End)

/* `first` and `second` are in cuDNN's order: x and w, w and dy, or x and dy. */
static inline hipshift_DnnProblem
hipshift_dnnProblem(hipshift_DnnCall *call, int direction, int algorithm,
                    hipshift_cudnnConvolutionDescriptor_t convolution, hipshift_DnnTensor first,
                    hipshift_DnnTensor second, hipshift_DnnTensor result) {
  const hipshift_DnnTensor x = direction == HIPSHIFT_DNN_X ? result : first;
  const hipshift_DnnTensor w = direction == HIPSHIFT_DNN_W   ? result
                               : direction == HIPSHIFT_DNN_X ? first
                                                             : second;
  const hipshift_DnnTensor y = direction == HIPSHIFT_DNN_Y ? result : second;
  hipshift_DnnProblem problem;
  memset(&problem, 0, sizeof problem);
  hipshift_dnnValid(call, algorithm >= 0 && algorithm < hipshift_dnnAlgorithms[direction].count);
  hipshift_dnnSupported(call, (hipshift_dnnIsUsual(x.type) || x.type == miopenBFloat16) &&
                                  w.type == x.type && y.type == x.type);
  hipshift_dnnValid(call,
                    hipshift_dnnSameShape(y, hipshift_dnnConvolvedShape(call, convolution, x, w)));
  HIPSHIFT_DNN_HIP_STEP(call, hipGetDevice(&problem.device));
  if (convolution)
    problem.convolution = *convolution;
  problem.direction = direction;
  problem.deterministic = algorithm == hipshift_dnnAlgorithms[direction].deterministic;
  problem.channels_last = hipshift_dnnIsChannelsLast(x) || hipshift_dnnIsChannelsLast(y);
  first.data = second.data = result.data = NULL;
  problem.first = hipshift_dnnPacked(first, problem.channels_last);
  problem.second = hipshift_dnnPacked(second, problem.channels_last);
  problem.result = hipshift_dnnPacked(result, problem.channels_last);
  return problem;
}

/* What MIOpen calls a convolution is cuDNN's cross-correlation. */
static inline miopenConvolutionDescriptor_t
hipshift_dnnCorrelation(hipshift_DnnCall *call, const hipshift_DnnProblem *problem) {
  const struct hipshift_cudnnConvolutionStruct *from = &problem->convolution;
  miopenConvolutionDescriptor_t made = NULL;
  HIPSHIFT_DNN_STEP(call, miopenCreateConvolutionDescriptor(&made));
  HIPSHIFT_DNN_STEP(call, miopenInitConvolutionNdDescriptor(made, problem->result.rank - 2,
                                                            from->pads, from->strides,
                                                            from->dilations, miopenConvolution));
  HIPSHIFT_DNN_STEP(call, miopenSetConvolutionGroupCount(made, from->groups));
  if (problem->deterministic)
    HIPSHIFT_DNN_STEP(
        call, miopenSetConvolutionAttribute(made, MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC, 1));
  return made;
}

static inline void hipshift_dnnRelease(hipshift_DnnCall *call, miopenConvolutionDescriptor_t made) {
  if (made)
    hipshift_dnnNote(call, miopenDestroyConvolutionDescriptor(made));
}

/* MIOpen takes the two inputs in the opposite order. Asking it is slow, so each thread remembers
 * the answers for the convolutions that it runs. */
static inline miopenConvSolution_t
hipshift_dnnSolve(hipshift_DnnCall *call, const hipshift_DnnProblem *problem, int may_recall) {
  static __thread struct {
    unsigned long long hash;
    miopenConvSolution_t solution;
  } known[256];
  unsigned long long hash = 14695981039346656037ULL;
  for (size_t i = 0; i < sizeof *problem; ++i)
    hash = (hash ^ ((const unsigned char *)problem)[i]) * 1099511628211ULL;
  const size_t slot = (size_t)(hash >> 56);
  if (may_recall && known[slot].hash == hash)
    return known[slot].solution;

  miopenConvSolution_t solution;
  size_t found = 0;
  memset(&solution, 0, sizeof solution);
  const miopenConvolutionDescriptor_t made = hipshift_dnnCorrelation(call, problem);
  HIPSHIFT_DNN_STEP(call, HIPSHIFT_DNN_BY_DIRECTION(problem, , GetSolution)(
                              call->handle, hipshift_dnnDescribe(call, problem->second),
                              hipshift_dnnDescribe(call, problem->first), made,
                              hipshift_dnnDescribe(call, problem->result), 1, &found, &solution));
  hipshift_dnnRelease(call, made);
  hipshift_dnnSupported(call, found > 0);
  if (call->status == miopenStatusSuccess)
    known[slot].hash = hash, known[slot].solution = solution;
  return solution;
}

/* A packed filter, mirrored in every spatial dimension, by one copy for each position. */
static inline hipshift_DnnTensor hipshift_dnnMirrored(hipshift_DnnCall *call, hipshift_DnnTensor w,
                                                      int channels_last) {
  const int positions = w.dims[2] * w.dims[3] * w.dims[4];
  const size_t step = (size_t)w.strides[w.rank - 1] * hipshift_dnnWidth(w.type);
  if (positions == 1)
    return w;
  const hipshift_DnnTensor mirrored = hipshift_dnnScratch(call, w, channels_last);
  hipshift_DnnTensor from = w;
  from.dims[2] = from.dims[3] = from.dims[4] = 1;
  hipshift_DnnTensor to = from;
  for (int i = 0; i < positions && call->status == miopenStatusSuccess; ++i) {
    from.data = (char *)w.data + step * (size_t)i;
    to.data = (char *)mirrored.data + step * (size_t)(positions - 1 - i);
    hipshift_dnnCopy(call, from, to);
  }
  return mirrored;
}

/* Returns the packed result, which is `result` itself only if that may be overwritten. */
static inline hipshift_DnnTensor
hipshift_dnnConvolve(hipshift_DnnCall *call, int direction, int algorithm,
                     hipshift_cudnnConvolutionDescriptor_t convolution, hipshift_DnnTensor first,
                     hipshift_DnnTensor second, hipshift_DnnTensor result, int may_overwrite,
                     void *workspace, size_t bytes) {
  const hipshift_DnnProblem problem =
      hipshift_dnnProblem(call, direction, algorithm, convolution, first, second, result);
  const miopenConvSolution_t solution = hipshift_dnnSolve(call, &problem, 1);
  const int last = problem.channels_last;
  const int mirrors = problem.convolution.mode == hipshift_CUDNN_CONVOLUTION;
  if (!workspace || bytes < solution.workspace_size || !solution.workspace_size)
    workspace = hipshift_dnnAllocate(call, solution.workspace_size);
  first = hipshift_dnnInput(call, first, last);
  second = hipshift_dnnInput(call, second, last);
  if (mirrors && direction == HIPSHIFT_DNN_X)
    first = hipshift_dnnMirrored(call, first, last);
  if (mirrors && direction == HIPSHIFT_DNN_Y)
    second = hipshift_dnnMirrored(call, second, last);
  result = hipshift_dnnOutput(call, result, last, may_overwrite);
  const miopenConvolutionDescriptor_t made = hipshift_dnnCorrelation(call, &problem);
  HIPSHIFT_DNN_STEP(call,
                    HIPSHIFT_DNN_BY_DIRECTION(&problem, , Immediate)(
                        call->handle, HIPSHIFT_DNN_TENSOR(call, second),
                        HIPSHIFT_DNN_TENSOR(call, first), made, HIPSHIFT_DNN_TENSOR(call, result),
                        workspace, solution.workspace_size, solution.solution_id));
  hipshift_dnnRelease(call, made);
  return mirrors && direction == HIPSHIFT_DNN_W ? hipshift_dnnMirrored(call, result, last) : result;
}

/* Times MIOpen's solutions on scratch memory, which leaves the fastest in its database. */
static inline void hipshift_dnnMeasure(hipshift_DnnCall *call, const hipshift_DnnProblem *problem) {
  const int last = problem->channels_last, is_forward = problem->direction == HIPSHIFT_DNN_Y;
  const hipshift_DnnTensor a =
      hipshift_dnnScratch(call, is_forward ? problem->first : problem->second, last);
  const hipshift_DnnTensor b =
      hipshift_dnnScratch(call, is_forward ? problem->second : problem->first, last);
  const hipshift_DnnTensor result = hipshift_dnnScratch(call, problem->result, last);
  const miopenConvolutionDescriptor_t made = hipshift_dnnCorrelation(call, problem);
  miopenConvAlgoPerf_t best;
  size_t bytes = 0;
  int found = 0;
  hipshift_dnnClear(call, a);
  hipshift_dnnClear(call, b);
  HIPSHIFT_DNN_STEP(call, HIPSHIFT_DNN_BY_DIRECTION(problem, , GetWorkSpaceSize)(
                              call->handle, hipshift_dnnDescribe(call, problem->second),
                              hipshift_dnnDescribe(call, problem->first), made,
                              hipshift_dnnDescribe(call, result), &bytes));
  void *workspace = hipshift_dnnAllocate(call, bytes);
  HIPSHIFT_DNN_STEP(call, HIPSHIFT_DNN_BY_DIRECTION(problem, Find, Algorithm)(
                              call->handle, HIPSHIFT_DNN_TENSOR(call, a),
                              HIPSHIFT_DNN_TENSOR(call, b), made, HIPSHIFT_DNN_TENSOR(call, result),
                              1, &found, &best, workspace, bytes, 0));
  hipshift_dnnRelease(call, made);
}

/* What MIOpen would run for an algorithm, after a search if `measures`. */
static inline miopenStatus_t hipshift_dnnAssess(miopenHandle_t handle, int direction, int algorithm,
                                                int measures, miopenTensorDescriptor_t first,
                                                miopenTensorDescriptor_t second,
                                                hipshift_cudnnConvolutionDescriptor_t convolution,
                                                miopenTensorDescriptor_t result, float *time,
                                                size_t *bytes) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnProblem problem =
      hipshift_dnnProblem(&call, direction, algorithm, convolution, hipshift_dnnShape(&call, first),
                          hipshift_dnnShape(&call, second), hipshift_dnnShape(&call, result));
  if (!bytes)
    return miopenStatusBadParm;
  if (measures)
    hipshift_dnnMeasure(&call, &problem);
  const miopenConvSolution_t solution = hipshift_dnnSolve(&call, &problem, 0);
  *time = solution.time < 0 ? -solution.time : solution.time; /* an estimate is negative */
  *bytes = algorithm == hipshift_dnnAlgorithms[direction].without_workspace
               ? 0
               : solution.workspace_size;
  return hipshift_dnnEnd(&call);
}

#define HIPSHIFT_DNN_SHAPES                                                                        \
  miopenTensorDescriptor_t first, miopenTensorDescriptor_t second,                                 \
      hipshift_cudnnConvolutionDescriptor_t convolution, miopenTensorDescriptor_t result

/* cuDNN has the same calls for each direction. The preferences are those of cuDNN 7. */
#define HIPSHIFT_DNN_DIRECTION(direction, Name, Short, SHORT)                                      \
  struct hipshift_cudnnConvolution##Short##AlgoPerfStruct {                                        \
    hipshift_cudnnConvolution##Short##Algo_t algo;                                                 \
    miopenStatus_t status;                                                                         \
    float time;                                                                                    \
    size_t memory;                                                                                 \
    hipshift_cudnnDeterminism_t determinism;                                                       \
    hipshift_cudnnMathType_t mathType;                                                             \
    int reserved[3];                                                                               \
  };                                                                                               \
  typedef enum {                                                                                   \
    hipshift_CUDNN_CONVOLUTION_##SHORT##_NO_WORKSPACE,                                             \
    hipshift_CUDNN_CONVOLUTION_##SHORT##_PREFER_FASTEST,                                           \
    hipshift_CUDNN_CONVOLUTION_##SHORT##_SPECIFY_WORKSPACE_LIMIT                                   \
  } hipshift_cudnnConvolution##Short##Preference_t;                                                \
                                                                                                   \
  static inline miopenStatus_t hipshift_dnnRank##Name(                                             \
      miopenHandle_t handle, int measures, size_t limit, HIPSHIFT_DNN_SHAPES, int room,            \
      int *count, hipshift_cudnnConvolution##Short##AlgoPerf_t *found) {                           \
    const hipshift_DnnAlgorithms known = hipshift_dnnAlgorithms[direction];                        \
    const int order[] = {known.fastest, known.without_workspace, known.deterministic};             \
    if (room < 1 || !count || !found)                                                              \
      return miopenStatusBadParm;                                                                  \
    *count = 0;                                                                                    \
    for (int i = 0; i < 3 && *count < room; ++i) {                                                 \
      hipshift_cudnnConvolution##Short##AlgoPerf_t *next = &found[*count];                         \
      memset(next, 0, sizeof *next);                                                               \
      next->status = hipshift_dnnAssess(handle, direction, order[i], measures && i == 0, first,    \
                                        second, convolution, result, &next->time, &next->memory);  \
      if (i == 0 && next->status != miopenStatusSuccess)                                           \
        return next->status;                                                                       \
      next->algo = (hipshift_cudnnConvolution##Short##Algo_t)order[i];                             \
      next->time = *count && next->time < next[-1].time ? next[-1].time : next->time;              \
      next->determinism =                                                                          \
          i == 2 ? hipshift_CUDNN_DETERMINISTIC : hipshift_CUDNN_NON_DETERMINISTIC;                \
      next->mathType = convolution->math;                                                          \
      *count += next->memory <= limit;                                                             \
    }                                                                                              \
    return miopenStatusSuccess;                                                                    \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnGetConvolution##Name##AlgorithmMaxCount(              \
      miopenHandle_t handle, int *count) {                                                         \
    if (!handle || !count)                                                                         \
      return miopenStatusBadParm;                                                                  \
    *count = hipshift_dnnAlgorithms[direction].count;                                              \
    return miopenStatusSuccess;                                                                    \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnGetConvolution##Name##Algorithm_v7(                   \
      miopenHandle_t handle, HIPSHIFT_DNN_SHAPES, int room, int *count,                            \
      hipshift_cudnnConvolution##Short##AlgoPerf_t *found) {                                       \
    return hipshift_dnnRank##Name(handle, 0, (size_t)-1, first, second, convolution, result, room, \
                                  count, found);                                                   \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnFindConvolution##Name##Algorithm(                     \
      miopenHandle_t handle, HIPSHIFT_DNN_SHAPES, int room, int *count,                            \
      hipshift_cudnnConvolution##Short##AlgoPerf_t *found) {                                       \
    return hipshift_dnnRank##Name(handle, 1, (size_t)-1, first, second, convolution, result, room, \
                                  count, found);                                                   \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnFindConvolution##Name##AlgorithmEx(                   \
      miopenHandle_t handle, miopenTensorDescriptor_t first, const void *first_data,               \
      miopenTensorDescriptor_t second, const void *second_data,                                    \
      hipshift_cudnnConvolutionDescriptor_t convolution, miopenTensorDescriptor_t result,          \
      void *result_data, int room, int *count,                                                     \
      hipshift_cudnnConvolution##Short##AlgoPerf_t *found, void *workspace, size_t bytes) {        \
    return !first_data || !second_data || !result_data                                             \
               ? miopenStatusBadParm                                                               \
               : hipshift_dnnRank##Name(handle, 1, workspace ? bytes : 0, first, second,           \
                                        convolution, result, room, count, found);                  \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnGetConvolution##Name##Algorithm(                      \
      miopenHandle_t handle, HIPSHIFT_DNN_SHAPES,                                                  \
      hipshift_cudnnConvolution##Short##Preference_t preference, size_t limit,                     \
      hipshift_cudnnConvolution##Short##Algo_t *algorithm) {                                       \
    const size_t limits[] = {0, (size_t)-1, limit};                                                \
    hipshift_cudnnConvolution##Short##AlgoPerf_t best;                                             \
    int count;                                                                                     \
    if ((unsigned)preference > 2 || !algorithm)                                                    \
      return miopenStatusBadParm;                                                                  \
    const miopenStatus_t status = hipshift_dnnRank##Name(                                          \
        handle, 0, limits[preference], first, second, convolution, result, 1, &count, &best);      \
    if (status == miopenStatusSuccess)                                                             \
      *algorithm = best.algo;                                                                      \
    return status;                                                                                 \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnGetConvolution##Name##WorkspaceSize(                  \
      miopenHandle_t handle, HIPSHIFT_DNN_SHAPES,                                                  \
      hipshift_cudnnConvolution##Short##Algo_t algorithm, size_t *bytes) {                         \
    float time;                                                                                    \
    return hipshift_dnnAssess(handle, direction, (int)algorithm, 0, first, second, convolution,    \
                              result, &time, bytes);                                               \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnConvolution##Name(                                    \
      miopenHandle_t handle, const void *alpha, miopenTensorDescriptor_t first,                    \
      const void *first_data, miopenTensorDescriptor_t second, const void *second_data,            \
      hipshift_cudnnConvolutionDescriptor_t convolution,                                           \
      hipshift_cudnnConvolution##Short##Algo_t algorithm, void *workspace, size_t bytes,           \
      const void *beta, miopenTensorDescriptor_t result, void *result_data) {                      \
    hipshift_DnnCall call = hipshift_dnnBegin(handle);                                             \
    const hipshift_DnnTensor to = hipshift_dnnTensor(&call, result, result_data);                  \
    const hipshift_DnnScales scales = hipshift_dnnScales(&call, alpha, beta, to.type);             \
    hipshift_dnnBlend(&call, scales,                                                               \
                      hipshift_dnnConvolve(&call, direction, (int)algorithm, convolution,          \
                                           hipshift_dnnTensor(&call, first, first_data),           \
                                           hipshift_dnnTensor(&call, second, second_data), to,     \
                                           hipshift_dnnIsPlain(scales), workspace, bytes),         \
                      to);                                                                         \
    return hipshift_dnnEnd(&call);                                                                 \
  }
HIPSHIFT_DNN_DIRECTION(HIPSHIFT_DNN_Y, Forward, Fwd, FWD)
HIPSHIFT_DNN_DIRECTION(HIPSHIFT_DNN_X, BackwardData, BwdData, BWD_DATA)
HIPSHIFT_DNN_DIRECTION(HIPSHIFT_DNN_W, BackwardFilter, BwdFilter, BWD_FILTER)
#undef HIPSHIFT_DNN_DIRECTION
#undef HIPSHIFT_DNN_SHAPES
#undef HIPSHIFT_DNN_BY_DIRECTION

/* y = f(alpha1 * convolution + alpha2 * z + bias), where z may be y. */
static inline miopenStatus_t hipshift_cudnnConvolutionBiasActivationForward(
    miopenHandle_t handle, const void *alpha1, miopenTensorDescriptor_t x_shape, const void *x_data,
    miopenTensorDescriptor_t w_shape, const void *w_data,
    hipshift_cudnnConvolutionDescriptor_t convolution, hipshift_cudnnConvolutionFwdAlgo_t algorithm,
    void *workspace, size_t bytes, const void *alpha2, miopenTensorDescriptor_t z_shape,
    const void *z_data, miopenTensorDescriptor_t bias_shape, const void *bias_data,
    miopenActivationDescriptor_t activation, miopenTensorDescriptor_t y_shape, void *y_data) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnTensor y = hipshift_dnnTensor(&call, y_shape, y_data);
  const hipshift_DnnTensor bias = hipshift_dnnTensor(&call, bias_shape, bias_data);
  const hipshift_DnnActivation f = hipshift_dnnActivation(&call, activation);
  const hipshift_DnnScales scales = hipshift_dnnScales(&call, alpha1, alpha2, y.type);
  hipshift_dnnSupported(&call, hipshift_dnnIsUsual(y.type));
  const hipshift_DnnTensor sum = hipshift_dnnConvolve(
      &call, HIPSHIFT_DNN_Y, (int)algorithm, convolution,
      hipshift_dnnTensor(&call, x_shape, x_data), hipshift_dnnTensor(&call, w_shape, w_data), y,
      scales.beta == 0 || z_data != y_data, workspace, bytes);
  hipshift_dnnCombine(&call, miopenTensorOpAdd, scales.alpha, sum, 1, bias, 0, sum);
  if (scales.beta != 0)
    hipshift_dnnCombine(&call, miopenTensorOpAdd, 1, sum, scales.beta,
                        hipshift_dnnTensorLike(&call, y, z_shape, z_data), 0, sum);
  hipshift_dnnActivate(&call, f, hipshift_dnnPlain, sum, y);
  return hipshift_dnnEnd(&call);
}

static inline miopenStatus_t hipshift_cudnnConvolutionBackwardBias(
    miopenHandle_t handle, const void *alpha, miopenTensorDescriptor_t dy_shape,
    const void *dy_data, const void *beta, miopenTensorDescriptor_t db_shape, void *db_data) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  hipshift_DnnTensor dy = hipshift_dnnTensor(&call, dy_shape, dy_data);
  const hipshift_DnnTensor db = hipshift_dnnTensor(&call, db_shape, db_data);
  const hipshift_DnnScales scales = hipshift_dnnScales(&call, alpha, beta, db.type);
  hipshift_dnnSupported(&call, (hipshift_dnnIsUsual(dy.type) || dy.type == miopenBFloat16) &&
                                   db.type == dy.type);
  hipshift_dnnValid(&call, db.dims[1] == dy.dims[1] && hipshift_dnnCount(db) == (size_t)db.dims[1]);
  dy = hipshift_dnnInput(&call, dy, 0);
  const hipshift_DnnTensor sums = hipshift_dnnOutput(&call, db, 0, hipshift_dnnIsPlain(scales));
  HIPSHIFT_DNN_STEP(
      &call, miopenConvolutionBackwardBias(handle, HIPSHIFT_DNN_ONE, HIPSHIFT_DNN_TENSOR(&call, dy),
                                           HIPSHIFT_DNN_ZERO, HIPSHIFT_DNN_TENSOR(&call, sums)));
  hipshift_dnnBlend(&call, scales, sums, db);
  return hipshift_dnnEnd(&call);
}

#endif
