/* Shows which of MIOpen's kernels each call needs, and what is refused. */
#include <cudnn.h>
#include <stdio.h>

#define SAY(what, call) (puts(what), printf("status %d\n", (int)(call)))

int main(void) {
  const float one = 1, zero = 0, half = 0.5f;
  static float x[3 * 4 * 4], w[2 * 3 * 3 * 3], y[2 * 2 * 2], dx[3 * 4 * 4], pooled[3 * 2 * 2];
  static char workspace[300];
  _Float16 halves[2] = {3, -__builtin_inf()};
  cudnnHandle_t handle;
  cudnnTensorDescriptor_t in, out, other;
  cudnnFilterDescriptor_t filter;
  cudnnConvolutionDescriptor_t conv;
  cudnnPoolingDescriptor_t pool;
  cudnnConvolutionFwdAlgoPerf_t found[CUDNN_CONVOLUTION_FWD_ALGO_COUNT];
  cudnnConvolutionBwdDataAlgoPerf_t data;
  cudnnConvolutionBwdFilterAlgoPerf_t weights;
  cudnnConvolutionFwdAlgo_t algorithm;
  cudnnTensorFormat_t format;
  cudnnDataType_t type;
  int count, k, c, h, v;

  cudnnCreate(&handle);
  cudnnCreateTensorDescriptor(&in), cudnnCreateTensorDescriptor(&out), cudnnCreateTensorDescriptor(&other);
  cudnnCreateFilterDescriptor(&filter), cudnnCreateConvolutionDescriptor(&conv), cudnnCreatePoolingDescriptor(&pool);
  cudnnSetFilter4dDescriptor(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NHWC, 2, 3, 1, 1);
  cudnnGetFilter4dDescriptor(filter, &type, &format, &k, &c, &h, &v);
  printf("cuDNN %d, %d; filter %d %d %d %d, NHWC %d\n", CUDNN_MAJOR, (int)cudnnGetVersion(), k, c, h, v, format == CUDNN_TENSOR_NHWC);
  cudnnSetTensor4dDescriptor(in, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 3, 4, 4);
  cudnnSetTensor4dDescriptor(out, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 2, 2, 2);
  cudnnSetFilter4dDescriptor(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, 2, 3, 3, 3);
  cudnnSetConvolution2dDescriptor(conv, 0, 0, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT);

#define FORWARD(algorithm, bytes, beta) cudnnConvolutionForward(handle, &one, in, x, filter, w, conv, algorithm, workspace, bytes, &beta, out, y)
  SAY("first", FORWARD(CUDNN_CONVOLUTION_FWD_ALGO_GEMM, 100, zero));
  SAY("again", FORWARD(CUDNN_CONVOLUTION_FWD_ALGO_GEMM, 100, zero));
  SAY("no workspace", FORWARD(CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, 0, zero));
  SAY("blended", FORWARD(CUDNN_CONVOLUTION_FWD_ALGO_GEMM, 100, one));
  SAY("deterministic", cudnnConvolutionBackwardData(handle, &one, filter, w, out, y, conv, CUDNN_CONVOLUTION_BWD_DATA_ALGO_1, NULL, 0, &zero, in, dx));
  SAY("search", cudnnFindConvolutionForwardAlgorithm(handle, in, filter, conv, out, CUDNN_CONVOLUTION_FWD_ALGO_COUNT, &count, found));
  for (int i = 0; i < count; ++i)
    printf("algorithm %d: %g ms, %d bytes, deterministic %d\n", found[i].algo, found[i].time, (int)found[i].memory, found[i].determinism);
  SAY("after it", FORWARD(found[0].algo, found[0].memory, zero));
  cudnnGetConvolutionForwardAlgorithm(handle, in, filter, conv, out, CUDNN_CONVOLUTION_FWD_SPECIFY_WORKSPACE_LIMIT, 299, &algorithm);
  cudnnFindConvolutionBackwardDataAlgorithmEx(handle, filter, w, out, y, conv, in, dx, 1, &count, &data, workspace, 8);
  cudnnFindConvolutionBackwardFilterAlgorithm(handle, in, out, conv, filter, 1, &count, &weights);
  printf("chosen %d %d %d\n", algorithm, data.algo, weights.algo);

  cudnnSetPooling2dDescriptor(pool, CUDNN_POOLING_MAX_DETERMINISTIC, CUDNN_NOT_PROPAGATE_NAN, 2, 2, 0, 0, 2, 2);
  cudnnSetTensor4dDescriptor(other, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 3, 2, 2);
  SAY("pooling", cudnnPoolingBackward(handle, pool, &one, other, pooled, other, pooled, in, x, &zero, in, dx));

  SAY("wrong shape", cudnnConvolutionForward(handle, &one, in, x, filter, w, conv, algorithm, NULL, 0, &zero, other, pooled));
  SAY("no data", cudnnAddTensor(handle, &one, in, NULL, &one, in, dx));
  SAY("no descriptor", cudnnPoolingForward(handle, pool, &one, NULL, x, &zero, other, pooled));
  SAY("no handle", cudnnScaleTensor(NULL, in, x, &half));
  SAY("vectors", cudnnSetTensor4dDescriptor(other, CUDNN_TENSOR_NCHW_VECT_C, CUDNN_DATA_FLOAT, 1, 4, 1, 1));
  SAY("too large", cudnnSetTensor4dDescriptor(other, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 65536, 65536, 1, 1));
  cudnnSetTensor4dDescriptor(other, CUDNN_TENSOR_NCHW, CUDNN_DATA_BFLOAT16, 1, 2, 1, 1);
  SAY("bfloat16", cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_FAST, CUDNN_SOFTMAX_MODE_CHANNEL, &one, other, x, &zero, other, dx));
  cudnnSetTensor4dDescriptor(other, CUDNN_TENSOR_NCHW, CUDNN_DATA_HALF, 1, 2, 1, 1);
  SAY("halves", cudnnScaleTensor(handle, other, halves, &half));
  printf("%g %g\n", (double)halves[0], (double)halves[1]);

  cudnnDestroyTensorDescriptor(in), cudnnDestroyTensorDescriptor(out), cudnnDestroyTensorDescriptor(other);
  cudnnDestroyFilterDescriptor(filter), cudnnDestroyConvolutionDescriptor(conv), cudnnDestroyPoolingDescriptor(pool);
  return cudnnDestroy(handle);
}
