// Compares cuDNN's calls with the formulas of its manual, in every layout and with several blends.
// A backward pass is compared with the formula's numerical gradient.
#include <cudnn.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>
#include <vector>

#define EXPECT(holds) ((holds) ? void() : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(1)))
#define RUN(call) EXPECT((call) == CUDNN_STATUS_SUCCESS)

using Index = std::array<int, 5>;
enum Layout { Nchw, Nhwc, Padded };
static cudnnHandle_t Handle;
static const float One = 1, Zero = 0;
static const double Epsilon = 1e-2;

static std::vector<Index> all(Index Dims) {
  std::vector<Index> All(Dims[0] * Dims[1] * Dims[2] * Dims[3] * Dims[4]);
  for (size_t At = 0; At < All.size(); ++At)
    for (int Axis = 4, Rest = At; Axis >= 0; Rest /= Dims[Axis--])
      All[At][Axis] = Rest % Dims[Axis];
  return All;
}

/// A dimension of 1 is broadcast.
struct Values {
  Index Dims;
  std::vector<double> All;
  /// Far enough apart, and from 0, that a small step crosses no kink.
  explicit Values(Index Of) : Dims(Of), All(all(Of).size()) {
    static std::mt19937 Random;
    for (size_t At = 0; At < All.size(); ++At)
      All[At] = (At + 0.37) * 4 / All.size() - 2, std::swap(All[At], All[Random() % (At + 1)]);
  }
  Values(Index Of, const std::function<double(Index)> &Formula) : Dims(Of) {
    for (Index I : all(Of))
      All.push_back(Formula(I));
  }
  double operator[](Index I) const {
    int At = 0;
    for (int Axis = 0; Axis < 5; ++Axis)
      At = At * Dims[Axis] + I[Axis] % Dims[Axis];
    return All[At];
  }
  bool has(Index I) const { return I[2] >= 0 && I[2] < Dims[2] && I[3] >= 0 && I[3] < Dims[3] && I[4] >= 0 && I[4] < Dims[4]; }
};

struct Tensor {
  cudnnTensorDescriptor_t Shape;
  cudnnFilterDescriptor_t Filter;
  Index Dims, Strides{};
  std::vector<float> Memory;
  Tensor(const Values &From, Layout Form) : Dims(From.Dims) {
    const cudnnTensorFormat_t Format = Form == Nhwc ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW;
    const int Rank = Dims[4] > 1 ? 5 : 4;
    int Size = 1;
    for (int Axis : Form == Nhwc ? Index{1, 4, 3, 2, 0} : Index{4, 3, 2, 1, 0})
      Strides[Axis] = Size, Size *= Dims[Axis] + (Form == Padded);
    Memory.assign(Size, 77);
    for (Index I : all(Dims))
      at(I) = From[I];
    RUN(cudnnCreateTensorDescriptor(&Shape));
    RUN(cudnnCreateFilterDescriptor(&Filter));
    RUN(cudnnSetFilterNdDescriptor(Filter, CUDNN_DATA_FLOAT, Format, Rank, Dims.data()));
    RUN(Form == Padded ? cudnnSetTensorNdDescriptor(Shape, CUDNN_DATA_FLOAT, Rank, Dims.data(), Strides.data())
                       : cudnnSetTensorNdDescriptorEx(Shape, Format, CUDNN_DATA_FLOAT, Rank, Dims.data()));
  }
  ~Tensor() { cudnnDestroyTensorDescriptor(Shape), cudnnDestroyFilterDescriptor(Filter); }
  float &at(Index I) { return Memory[I[0] * Strides[0] + I[1] * Strides[1] + I[2] * Strides[2] + I[3] * Strides[3] + I[4] * Strides[4]]; }
  /// The gaps must be as they were.
  bool holds(const Values &Wanted, Layout Form) {
    const Tensor Other(Wanted, Form);
    for (size_t At = 0; At < Memory.size(); ++At)
      if (!(std::abs(Memory[At] - Other.Memory[At]) <= 1e-3 * (1 + std::abs(Other.Memory[At]))))
        return false;
    return true;
  }
};
#define OF(tensor) (tensor).Shape, (tensor).Memory.data()
#define FILTER(tensor) (tensor).Filter, (tensor).Memory.data()

struct Case { Layout In, Out; float Alpha, Beta; };
static Layout ofFilter(Layout Form) { return Form == Padded ? Nchw : Form; }
static int Compared;

static void check(const std::string &Name, const Values &Wanted, const std::function<cudnnStatus_t(const Case &, Tensor &)> &Call, bool IsFilter = false) {
  for (Layout In : {Nchw, Nhwc, Padded})
    for (Layout Out : {Nchw, Nhwc, IsFilter ? Nchw : Padded})
      for (Case C : {Case{In, Out, 1, 0}, Case{In, Out, 2, 0}, Case{In, Out, -0.5, 3}}) {
        const Values Before = C.Beta ? Values(Wanted.Dims) : Values(Wanted.Dims, [](Index) { return NAN; });
        Tensor Result(Before, Out);
        const cudnnStatus_t Status = Call(C, Result);
        if (Status || !Result.holds({Wanted.Dims, [&](Index I) { return C.Alpha * Wanted[I] + (C.Beta ? C.Beta * Before[I] : 0); }}, Out))
          fprintf(stderr, "%s: status %d for layouts %d and %d, alpha %g, beta %g\n", Name.c_str(), Status, In, Out, C.Alpha, C.Beta), exit(1);
        ++Compared;
      }
}
#define CHECK(name, wanted, ...) check(name, wanted, [&](const Case &C, Tensor &Out) { return __VA_ARGS__; })
#define IN(values) OF(keep(values, C.In))

/// A tensor that lives through the next few calls. Two with the same arguments are alike, so OF may
/// take the shape from one and the memory from the other.
static Tensor &keep(const Values &From, Layout Form) {
  static std::vector<Tensor *> Kept;
  static struct Free { ~Free() { for (Tensor *T : Kept) delete T; } } AtExit;
  if (Kept.size() > 40)
    delete Kept.front(), Kept.erase(Kept.begin());
  return *Kept.emplace_back(new Tensor(From, Form));
}

using Formula = std::function<Values(const Values &)>;
static Values gradient(const Formula &F, Values X, const Values &Dy) {
  Values Slopes = X;
  const Values Base = F(X);
  for (size_t At = 0; At < X.All.size(); ++At) {
    X.All[At] += 1e-7;
    const Values Moved = F(X);
    X.All[At] -= 1e-7;
    Slopes.All[At] = 0;
    for (size_t Each = 0; Each < Dy.All.size(); ++Each)
      Slopes.All[At] += (Moved.All[Each] - Base.All[Each]) / 1e-7 * Dy.All[Each];
  }
  return Slopes;
}
/// Over the elements that agree with I in each dimension that Fixed marks.
static double sum(const Values &X, Index I, Index Fixed, const std::function<double(Index)> &Term) {
  Index Dims = X.Dims;
  for (int Axis = 0; Axis < 5; ++Axis)
    Dims[Axis] = Fixed[Axis] ? 1 : Dims[Axis];
  double Sum = 0;
  for (Index J : all(Dims)) {
    for (int Axis = 0; Axis < 5; ++Axis)
      J[Axis] = Fixed[Axis] ? I[Axis] : J[Axis];
    Sum += Term(J);
  }
  return Sum;
}

static cudnnActivationDescriptor_t activation(cudnnActivationMode_t Mode, cudnnNanPropagation_t Nan = CUDNN_NOT_PROPAGATE_NAN) {
  static struct Owner {
    cudnnActivationDescriptor_t It;
    Owner() { RUN(cudnnCreateActivationDescriptor(&It)); RUN(cudnnSetActivationDescriptorSwishBeta(It, 1.5)); }
    ~Owner() { cudnnDestroyActivationDescriptor(It); }
  } Only;
  RUN(cudnnSetActivationDescriptor(Only.It, Mode, Nan, 0.7));
  return Only.It;
}

static void tensors(Index Dims) {
  const Values A(Dims);
  cudnnOpTensorDescriptor_t Op;
  cudnnReduceTensorDescriptor_t Reduction;
  RUN(cudnnCreateOpTensorDescriptor(&Op));
  RUN(cudnnCreateReduceTensorDescriptor(&Reduction));
  RUN(cudnnSetReduceTensorDescriptor(Reduction, CUDNN_REDUCE_TENSOR_NORM1, CUDNN_DATA_FLOAT, CUDNN_NOT_PROPAGATE_NAN, CUDNN_REDUCE_TENSOR_NO_INDICES, CUDNN_32BIT_INDICES));
  CHECK("transform", A, cudnnTransformTensor(Handle, &C.Alpha, IN(A), &C.Beta, OF(Out)));
  for (Index Kept : {Index{0, 1, 0, 0, 1}, Index{1, 0, 1, 0, 1}, Index{1, 1, 1, 1, 1}}) {
    const Values B({Kept[0] ? Dims[0] : 1, Kept[1] ? Dims[1] : 1, Kept[2] ? Dims[2] : 1, Kept[3] ? Dims[3] : 1, Dims[4]});
    CHECK("add", Values(Dims, [&](Index I) { return B[I]; }), cudnnAddTensor(Handle, &C.Alpha, IN(B), &C.Beta, OF(Out)));
    RUN(cudnnSetOpTensorDescriptor(Op, CUDNN_OP_TENSOR_MUL, CUDNN_DATA_FLOAT, CUDNN_NOT_PROPAGATE_NAN));
    CHECK("multiply", Values(Dims, [&](Index I) { return A[I] * B[I]; }), cudnnOpTensor(Handle, Op, &One, IN(A), &C.Alpha, IN(B), &C.Beta, OF(Out)));
    CHECK("reduce", Values(B.Dims, [&](Index I) { return sum(A, I, Kept, [&](Index J) { return std::abs(A[J]); }); }),
          cudnnReduceTensor(Handle, Reduction, nullptr, 0, nullptr, 0, &C.Alpha, IN(A), &C.Beta, OF(Out)));
  }
  const Values B(Dims);
  const float Two = 2;
  Tensor Out(A, Nhwc);
  const auto Apply = [&](cudnnOpTensorOp_t Kind) {
    RUN(cudnnSetOpTensorDescriptor(Op, Kind, CUDNN_DATA_FLOAT, CUDNN_NOT_PROPAGATE_NAN));
    return cudnnOpTensor(Handle, Op, &Two, OF(keep(A, Nchw)), &One, OF(keep(B, Padded)), &Zero, OF(Out));
  };
  EXPECT(!Apply(CUDNN_OP_TENSOR_ADD) && Out.holds({Dims, [&](Index I) { return 2 * A[I] + B[I]; }}, Nhwc));
  EXPECT(!Apply(CUDNN_OP_TENSOR_MIN) && Out.holds({Dims, [&](Index I) { return std::min(2 * A[I], B[I]); }}, Nhwc));
  EXPECT(!Apply(CUDNN_OP_TENSOR_MAX) && Out.holds({Dims, [&](Index I) { return std::max(2 * A[I], B[I]); }}, Nhwc));
  EXPECT(!Apply(CUDNN_OP_TENSOR_NOT) && Out.holds({Dims, [&](Index I) { return 1 - 2 * A[I]; }}, Nhwc));
  EXPECT(Apply(CUDNN_OP_TENSOR_SQRT) == CUDNN_STATUS_NOT_SUPPORTED);
  cudnnDestroyOpTensorDescriptor(Op), cudnnDestroyReduceTensorDescriptor(Reduction);
}

static void activations(Index Dims) {
  const std::pair<cudnnActivationMode_t, double (*)(double)> Functions[] = {
      {CUDNN_ACTIVATION_SIGMOID, [](double X) { return 1 / (1 + exp(-X)); }},
      {CUDNN_ACTIVATION_RELU, [](double X) { return fmax(X, 0); }},
      {CUDNN_ACTIVATION_TANH, [](double X) { return tanh(X); }},
      {CUDNN_ACTIVATION_CLIPPED_RELU, [](double X) { return fmin(fmax(X, 0), 0.7); }},
      {CUDNN_ACTIVATION_ELU, [](double X) { return X > 0 ? X : 0.7 * expm1(X); }},
      {CUDNN_ACTIVATION_SWISH, [](double X) { return X / (1 + exp(-1.5 * X)); }}};
  for (const auto &Each : Functions) {
    const Formula F = [&](const Values &X) { return Values(Dims, [&](Index I) { return Each.second(X[I]); }); };
    const Values X(Dims), Y = F(X), Dy(Dims);
    CHECK("activation", Y, cudnnActivationForward(Handle, activation(Each.first), &C.Alpha, IN(X), &C.Beta, OF(Out)));
    CHECK("its gradient", gradient(F, X, Dy), cudnnActivationBackward(Handle, activation(Each.first), &C.Alpha, IN(Y), IN(Dy), IN(X), &C.Beta, OF(Out)));
  }
  for (cudnnNanPropagation_t Nan : {CUDNN_NOT_PROPAGATE_NAN, CUDNN_PROPAGATE_NAN}) {
    Tensor X(Values({1, 1, 1, 4, 1}), Nchw);
    X.Memory = {NAN, -INFINITY, INFINITY, 3};
    RUN(cudnnActivationForward(Handle, activation(CUDNN_ACTIVATION_RELU, Nan), &One, OF(X), &Zero, OF(X)));
    EXPECT((Nan == CUDNN_PROPAGATE_NAN ? std::isnan(X.Memory[0]) : X.Memory[0] == 0) && X.Memory[1] == 0 && X.Memory[2] == INFINITY && X.Memory[3] == 3);
  }
}

static void convolutions(Index Dims, cudnnConvolutionMode_t Mode, int Groups) {
  const int Rank = Dims[4] > 1 ? 3 : 2, Pads[] = {1, 0, 0}, Strides[] = {2, 1, 1}, Dilations[] = {1, 2, 1};
  const Values X(Dims), W({2, Dims[1] / Groups, 3, 2, Rank - 1});
  cudnnConvolutionDescriptor_t Conv;
  Index Result{1, 1, 1, 1, 1};
  RUN(cudnnCreateConvolutionDescriptor(&Conv));
  RUN(cudnnSetConvolutionGroupCount(Conv, Groups));
  RUN(cudnnSetConvolutionNdDescriptor(Conv, Rank, Pads, Strides, Dilations, Mode, CUDNN_DATA_FLOAT));
  RUN(cudnnGetConvolutionNdForwardOutputDim(Conv, keep(X, Nchw).Shape, keep(W, Nchw).Filter, Rank + 2, Result.data()));
  EXPECT((Result == Index{Dims[0], 2, (Dims[2] - 1) / 2 + 1, Dims[3] - 2, Dims[4] - Rank + 2}));
  const auto F = [&](const Values &X, const Values &W) {
    return Values(Result, [&](Index O) {
      return sum(W, {O[1]}, {1}, [&](Index K) {
        Index I{O[0], O[1] * Groups / 2 * W.Dims[1] + K[1]};
        for (int Axis = 2; Axis < 5; ++Axis)
          I[Axis] = O[Axis] * Strides[Axis - 2] - Pads[Axis - 2] + Dilations[Axis - 2] * (Mode == CUDNN_CONVOLUTION ? W.Dims[Axis] - 1 - K[Axis] : K[Axis]);
        return X.has(I) ? X[I] * W[K] : 0;
      });
    });
  };
  const Values Y = F(X, W), Dy(Result);
  char Workspace[100];
  CHECK("convolution", Y, cudnnConvolutionForward(Handle, &C.Alpha, IN(X), FILTER(keep(W, ofFilter(C.Out))), Conv, CUDNN_CONVOLUTION_FWD_ALGO_GEMM, Workspace, sizeof Workspace, &C.Beta, OF(Out)));
  CHECK("its data gradient", gradient([&](const Values &X) { return F(X, W); }, X, Dy),
        cudnnConvolutionBackwardData(Handle, &C.Alpha, FILTER(keep(W, ofFilter(C.In))), IN(Dy), Conv, CUDNN_CONVOLUTION_BWD_DATA_ALGO_0, nullptr, 0, &C.Beta, OF(Out)));
  check("its filter gradient", gradient([&](const Values &W) { return F(X, W); }, W, Dy), [&](const Case &C, Tensor &Out) {
    return cudnnConvolutionBackwardFilter(Handle, &C.Alpha, IN(X), IN(Dy), Conv, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1, Workspace, 1, &C.Beta, FILTER(Out));
  }, true);
  CHECK("its bias gradient", Values({1, 2, 1, 1, 1}, [&](Index I) { return sum(Dy, I, {0, 1}, [&](Index J) { return Dy[J]; }); }),
        cudnnConvolutionBackwardBias(Handle, &C.Alpha, IN(Dy), &C.Beta, OF(Out)));
  for (Layout Form : {Nchw, Nhwc, Padded}) {
    const Values Bias({1, 2, 1, 1, 1});
    const float Half = 0.5, Two = 2;
    Tensor Z(Dy, Form);
    RUN(cudnnConvolutionBiasActivationForward(Handle, &Half, OF(keep(X, Form)), FILTER(keep(W, Nchw)), Conv, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, nullptr, 0, &Two, OF(Z), OF(keep(Bias, Nchw)), activation(CUDNN_ACTIVATION_RELU), OF(Z)));
    EXPECT(Z.holds({Result, [&](Index I) { return fmax(Y[I] / 2 + 2 * Dy[I] + Bias[I], 0); }}, Form));
  }
  cudnnDestroyConvolutionDescriptor(Conv);
}

static void pooling(Index Dims, cudnnPoolingMode_t Mode) {
  const int Rank = Dims[4] > 1 ? 3 : 2, Window[] = {3, 2, Rank - 1}, Pads[] = {1, 0, 0}, Strides[] = {2, 1, 1};
  const Index Result{Dims[0], Dims[1], (Dims[2] - 1) / 2 + 1, Dims[3] - 1, Dims[4] - Rank + 2};
  cudnnPoolingDescriptor_t Pool;
  RUN(cudnnCreatePoolingDescriptor(&Pool));
  RUN(cudnnSetPoolingNdDescriptor(Pool, Mode, CUDNN_NOT_PROPAGATE_NAN, Rank, Window, Pads, Strides));
  const Formula F = [&](const Values &X) {
    return Values(Result, [&](Index O) {
      double Sum = 0, Most = -INFINITY, Inside = 0;
      for (Index K : all({1, 1, Window[0], Window[1], Window[2]}))
        if (const Index I{O[0], O[1], 2 * O[2] - 1 + K[2], O[3] + K[3], O[4] + K[4]}; X.has(I))
          Sum += X[I], Most = fmax(Most, X[I]), ++Inside;
      return Mode == CUDNN_POOLING_MAX ? Most : Sum / (Mode == CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING ? Inside : 6 * Window[2]);
    });
  };
  const Values X(Dims), Y = F(X), Dy(Result);
  CHECK("pooling", Y, cudnnPoolingForward(Handle, Pool, &C.Alpha, IN(X), &C.Beta, OF(Out)));
  CHECK("its gradient", gradient(F, X, Dy), cudnnPoolingBackward(Handle, Pool, &C.Alpha, IN(Y), IN(Dy), IN(X), &C.Beta, OF(Out)));
  cudnnNanPropagation_t Nan;
  int Found, Got[3][8];
  RUN(cudnnGetPoolingNdDescriptor(Pool, 8, &Mode, &Nan, &Found, Got[0], Got[1], Got[2]));
  EXPECT(Found == Rank && Got[0][0] == 3 && Got[1][0] == 1 && Got[2][0] == 2);
  cudnnDestroyPoolingDescriptor(Pool);
}

static void softmax(Index Dims, cudnnSoftmaxAlgorithm_t Algorithm, cudnnSoftmaxMode_t Mode) {
  const Formula F = [&](const Values &X) {
    return Values(Dims, [&](Index I) {
      const double Share = exp(X[I]) / sum(X, I, Mode == CUDNN_SOFTMAX_MODE_CHANNEL ? Index{1, 0, 1, 1, 1} : Index{1}, [&](Index J) { return exp(X[J]); });
      return Algorithm == CUDNN_SOFTMAX_LOG ? log(Share) : Share;
    });
  };
  const Values X(Dims), Y = F(X), Dy(Dims), Dx = gradient(F, X, Dy);
  CHECK("softmax", Y, cudnnSoftmaxForward(Handle, Algorithm, Mode, &C.Alpha, IN(X), &C.Beta, OF(Out)));
  CHECK("its gradient", Dx, cudnnSoftmaxBackward(Handle, Algorithm, Mode, &C.Alpha, IN(Y), IN(Dy), &C.Beta, OF(Out)));
  Tensor InPlace(Dy, Nchw);
  EXPECT(!cudnnSoftmaxBackward(Handle, Algorithm, Mode, &One, OF(keep(Y, Nchw)), OF(InPlace), &Zero, OF(InPlace)) && InPlace.holds(Dx, Nchw));
}

static void lrn(Index Dims) {
  cudnnLRNDescriptor_t Lrn;
  RUN(cudnnCreateLRNDescriptor(&Lrn));
  EXPECT(cudnnSetLRNDescriptor(Lrn, CUDNN_LRN_MAX_N + 1, 0.4, 0.75, 2) == CUDNN_STATUS_BAD_PARAM);
  RUN(cudnnSetLRNDescriptor(Lrn, 2, 0.4, 0.75, 2));
  const Formula F = [&](const Values &X) {
    return Values(Dims, [&](Index I) { return X[I] / pow(2 + 0.4 / 2 * sum(X, I, {1, 0, 1, 1, 1}, [&](Index J) { return J[1] == I[1] || J[1] == I[1] + 1 ? X[J] * X[J] : 0; }), 0.75); });
  };
  const Values X(Dims), Y = F(X), Dy(Dims);
  CHECK("LRN", Y, cudnnLRNCrossChannelForward(Handle, Lrn, CUDNN_LRN_CROSS_CHANNEL_DIM1, &C.Alpha, IN(X), &C.Beta, OF(Out)));
  CHECK("its gradient", gradient(F, X, Dy), cudnnLRNCrossChannelBackward(Handle, Lrn, CUDNN_LRN_CROSS_CHANNEL_DIM1, &C.Alpha, IN(Y), IN(Dy), IN(X), &C.Beta, OF(Out)));

  const Formula Within = [&](const Values &X) {
    return Values(Dims, [&](Index I) {
      const double Squares = sum(X, I, {1, 1}, [&](Index J) { return abs(J[2] - I[2]) < 2 && abs(J[3] - I[3]) < 2 && abs(J[4] - I[4]) < 2 ? X[J] * X[J] : 0; });
      return X[I] / pow(2 + 0.4 * Squares / (Dims[4] > 1 ? 27 : 9), 0.75);
    });
  };
  const cudnnDivNormMode_t Mode = CUDNN_DIVNORM_PRECOMPUTED_MEANS;
  RUN(cudnnSetLRNDescriptor(Lrn, 3, 0.4, 0.75, 2));
  CHECK("divisive", Within(X), cudnnDivisiveNormalizationForward(Handle, Lrn, Mode, &C.Alpha, IN(X), nullptr, nullptr, nullptr, &C.Beta, OF(Out)));
  CHECK("its gradient", gradient(Within, X, Dy), cudnnDivisiveNormalizationBackward(Handle, Lrn, Mode, &C.Alpha, IN(X), nullptr, keep(Dy, C.In).Memory.data(), nullptr, nullptr, &C.Beta, OF(Out), nullptr));
  cudnnDestroyLRNDescriptor(Lrn);
}

static void batchNorm(Index Dims, cudnnBatchNormMode_t Mode) {
  const Index Fixed = Mode == CUDNN_BATCHNORM_PER_ACTIVATION ? Index{0, 1, 1, 1, 1} : Index{0, 1};
  const Index Small = Fixed[2] ? Index{1, Dims[1], Dims[2], Dims[3], Dims[4]} : Index{1, Dims[1], 1, 1, 1};
  const double Count = all(Dims).size() / all(Small).size();
  const auto Mean = [&](const Values &X) { return Values(Small, [&](Index I) { return sum(X, I, Fixed, [&](Index J) { return X[J]; }) / Count; }); };
  const auto Variance = [&](const Values &X) { const Values M = Mean(X); return Mean({Dims, [&](Index I) { return pow(X[I] - M[I], 2); }}); };
  const auto F = [&](const Values &X, const Values &Scale, const Values &Bias) {
    const Values M = Mean(X), V = Variance(X);
    return Values(Dims, [&](Index I) { return Scale[I] * (X[I] - M[I]) / sqrt(V[I] + Epsilon) + Bias[I]; });
  };
  const Values X(Dims), Scale(Small), Bias(Small), Y = F(X, Scale, Bias), Dy(Dims), Z(Dims), M = Mean(X), V = Variance(X);
  const Values Inverse(Small, [&](Index I) { return 1 / sqrt(V[I] + Epsilon); });
  const Values Dx = gradient([&](const Values &X) { return F(X, Scale, Bias); }, X, Dy);
  const auto Data = [](const Values &From, Layout Form) { return keep(From, Form).Memory.data(); };
  CHECK("inference", Y, cudnnBatchNormalizationForwardInference(Handle, Mode, &C.Alpha, &C.Beta, IN(X), OF(Out), IN(Scale), Data(Bias, C.In), Data(M, C.In), Data(V, C.In), Epsilon));
  check("training", Y, [&](const Case &C, Tensor &Out) {
    Tensor RunningMean(Scale, C.In), RunningVariance(Bias, C.In), SavedMean(Bias, C.In), SavedInverse(Bias, C.In);
    RUN(cudnnBatchNormalizationForwardTraining(Handle, Mode, &C.Alpha, &C.Beta, IN(X), OF(Out), IN(Scale), Data(Bias, C.In), 0.25, RunningMean.Memory.data(), RunningVariance.Memory.data(), Epsilon, SavedMean.Memory.data(), SavedInverse.Memory.data()));
    EXPECT(SavedMean.holds(M, C.In) && SavedInverse.holds(Inverse, C.In));
    EXPECT(RunningMean.holds({Small, [&](Index I) { return 0.75 * Scale[I] + 0.25 * M[I]; }}, C.In));
    EXPECT(RunningVariance.holds({Small, [&](Index I) { return 0.75 * Bias[I] + 0.25 * V[I] * Count / (Count - 1); }}, C.In));
    return CUDNN_STATUS_SUCCESS;
  });
  CHECK("its data gradient", Dx, cudnnBatchNormalizationBackward(Handle, Mode, &C.Alpha, &C.Beta, &One, &Zero, IN(X), IN(Dy), OF(Out), IN(Scale), Data(Bias, C.In), Data(Bias, C.In), Epsilon, Data(M, C.In), Data(Inverse, C.In)));
  CHECK("its scale gradient", gradient([&](const Values &Scale) { return F(X, Scale, Bias); }, Scale, Dy),
        cudnnBatchNormalizationBackward(Handle, Mode, &One, &Zero, &C.Alpha, &C.Beta, IN(X), IN(Dy), IN(Z), Out.Shape, Data(Scale, C.Out), Out.Memory.data(), Data(Bias, C.Out), Epsilon, nullptr, nullptr));
  CHECK("its bias gradient", gradient([&](const Values &Bias) { return F(X, Scale, Bias); }, Bias, Dy),
        cudnnBatchNormalizationBackward(Handle, Mode, &One, &Zero, &C.Alpha, &C.Beta, IN(X), IN(Dy), IN(Z), Out.Shape, Data(Scale, C.Out), Data(Bias, C.Out), Out.Memory.data(), Epsilon, nullptr, nullptr));

  const Formula Fused = [&](const Values &X) { const Values Y = F(X, Scale, Bias); return Values(Dims, [&](Index I) { return fmax(Y[I] + Z[I], 0); }); };
  const Values Rectified = Fused(X);
  const cudnnBatchNormOps_t Ops = CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION;
  CHECK("fused", Rectified, cudnnBatchNormalizationForwardTrainingEx(Handle, Mode, Ops, &C.Alpha, &C.Beta, IN(X), IN(Z), OF(Out), IN(Scale), Data(Bias, C.In), 1, nullptr, nullptr, Epsilon, nullptr, nullptr, activation(CUDNN_ACTIVATION_RELU), nullptr, 0, nullptr, 0));
  Tensor Dz(Z, Nhwc), Result(Z, Nhwc);
  RUN(cudnnBatchNormalizationBackwardEx(Handle, Mode, Ops, &One, &Zero, &One, &Zero, OF(keep(X, Nhwc)), OF(keep(Rectified, Nhwc)), OF(keep(Dy, Nhwc)), OF(Dz), OF(Result), OF(keep(Scale, Nchw)), Data(Bias, Nchw), Data(Bias, Nchw), Data(Bias, Nchw), Epsilon, nullptr, nullptr, activation(CUDNN_ACTIVATION_RELU), nullptr, 0, nullptr, 0));
  EXPECT(Result.holds(gradient(Fused, X, Dy), Nhwc) && Dz.holds({Dims, [&](Index I) { return Rectified[I] > 0 ? Dy[I] : 0; }}, Nhwc));
}

static void dropout(Index Dims) {
  const Values X(Dims), Dy(Dims);
  cudnnDropoutDescriptor_t First, Second;
  size_t Bytes, MaskBytes;
  RUN(cudnnDropoutGetStatesSize(Handle, &Bytes));
  RUN(cudnnDropoutGetReserveSpaceSize(keep(X, Nhwc).Shape, &MaskBytes));
  std::vector<char> States(Bytes), Mask(MaskBytes);
  const auto Pass = [&](cudnnDropoutDescriptor_t With) {
    Tensor Y(X, Nhwc), Dx(X, Padded);
    RUN(cudnnDropoutForward(Handle, With, OF(Y), OF(Y), Mask.data(), MaskBytes));
    RUN(cudnnDropoutBackward(Handle, With, OF(keep(Dy, Nchw)), OF(Dx), Mask.data(), MaskBytes));
    EXPECT(Y.holds({Dims, [&](Index I) { return Y.at(I) ? 2 * X[I] : 0; }}, Nhwc) && Dx.holds({Dims, [&](Index I) { return Y.at(I) ? 2 * Dy[I] : 0; }}, Padded));
    return Y.Memory;
  };
  RUN(cudnnCreateDropoutDescriptor(&First));
  RUN(cudnnCreateDropoutDescriptor(&Second));
  EXPECT(cudnnSetDropoutDescriptor(First, Handle, 0.5, States.data(), Bytes - 1, 7) == CUDNN_STATUS_INVALID_VALUE);
  RUN(cudnnSetDropoutDescriptor(First, Handle, 0.5, States.data(), Bytes, 7));
  const std::vector<float> A = Pass(First), B = Pass(First);
  EXPECT(A != B);
  RUN(cudnnSetDropoutDescriptor(First, Handle, 0.5, States.data(), Bytes, 7));
  EXPECT(Pass(First) == A);
  RUN(cudnnRestoreDropoutDescriptor(Second, Handle, 0.5, States.data(), Bytes, 7));
  EXPECT(Pass(Second) == B);
  Tensor Y(Dy, Nchw);
  RUN(cudnnSetDropoutDescriptor(First, Handle, 0, nullptr, 0, 0));
  EXPECT(!cudnnDropoutForward(Handle, First, OF(keep(X, Nhwc)), OF(Y), nullptr, 0) && Y.holds(X, Nchw));
  cudnnDestroyDropoutDescriptor(First), cudnnDestroyDropoutDescriptor(Second);
}

int main() {
  RUN(cudnnCreate(&Handle));
  RUN(cudnnSetStream(Handle, reinterpret_cast<cudaStream_t>(&Handle)));
  for (Index Dims : {Index{3, 2, 3, 4, 1}, Index{3, 2, 2, 3, 3}}) {
    tensors(Dims), activations(Dims), lrn(Dims), dropout(Dims);
    convolutions(Dims, CUDNN_CROSS_CORRELATION, 1), convolutions(Dims, CUDNN_CONVOLUTION, 1), convolutions(Dims, CUDNN_CONVOLUTION, 2);
    pooling(Dims, CUDNN_POOLING_MAX);
    pooling(Dims, CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING), pooling(Dims, CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING);
    softmax(Dims, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_CHANNEL), softmax(Dims, CUDNN_SOFTMAX_LOG, CUDNN_SOFTMAX_MODE_INSTANCE);
    batchNorm(Dims, CUDNN_BATCHNORM_SPATIAL_PERSISTENT), batchNorm(Dims, CUDNN_BATCHNORM_PER_ACTIVATION);
  }
  RUN(cudnnDestroy(Handle));
  printf("%d results agree\n", Compared);
}
