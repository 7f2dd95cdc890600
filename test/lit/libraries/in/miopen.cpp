// A stand-in for MIOpen, and for the few calls of HIP that the adapters make. It works on the host's
// memory, and prints each call that would launch a kernel if RECORD is set. It refuses what MIOpen
// refuses, and aborts where MIOpen would succeed with a wrong result.
#include <miopen/miopen.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

#define NEED(holds) ((holds) ? void() : (fprintf(stderr, "%s: %s\n", __func__, #holds), abort()))
#define REFUSE_UNLESS(holds) if (!(holds)) return miopenStatusBadParm
#define RECORD(format, ...) (getenv("RECORD") && printf("%s" format "\n", __func__, ##__VA_ARGS__))

using Index = std::array<int, 5>;
using Shape = miopenTensorDescriptor_t;
constexpr miopenStatus_t Ok = miopenStatusSuccess;

static int Live; // descriptors and allocations
static hipStream_t Stream;
static bool HasSearched;
static struct LeakCheck { ~LeakCheck() { NEED(Live == 0); } } AtExit;

struct Tensor : miopenTensorDescriptor {
  miopenDataType_t Type = miopenFloat;
  int Rank = 0;
  Index Dims{1, 1, 1, 1, 1}, Strides{1, 1, 1, 1, 1};
  int count() const { return Dims[0] * Dims[1] * Dims[2] * Dims[3] * Dims[4]; }
  bool follows(Index Order) const {
    int Stride = 1;
    for (int Axis : Order) {
      if (Axis < Rank && Strides[Axis] != Stride)
        return false;
      Stride *= Dims[Axis];
    }
    return true;
  }
  bool isNchw() const { return follows({4, 3, 2, 1, 0}); }
  bool isNhwc() const { return follows({1, 4, 3, 2, 0}); }
};

struct View : Tensor {
  void *Data;
  View(Shape Of, const void *At) : Tensor(*static_cast<Tensor *>(Of)), Data(const_cast<void *>(At)) {}
  int offset(Index I) const {
    int Sum = 0;
    for (int Axis = 0; Axis < 5; ++Axis)
      Sum += Dims[Axis] > 1 ? I[Axis] * Strides[Axis] : 0;
    return Sum;
  }
  float operator[](Index I) const {
    return Type == miopenHalf ? ((_Float16 *)Data)[offset(I)] : ((float *)Data)[offset(I)];
  }
  void set(Index I, float Value) const {
    NEED(Type == miopenHalf || Type == miopenFloat);
    Type == miopenHalf ? void(((_Float16 *)Data)[offset(I)] = Value) : void(((float *)Data)[offset(I)] = Value);
  }
  void add(Index I, float Value) const { set(I, (*this)[I] + Value); }
  bool has(Index I) const {
    for (int Axis = 0; Axis < 5; ++Axis)
      if (I[Axis] < 0 || I[Axis] >= Dims[Axis])
        return false;
    return true;
  }
};

static std::vector<Index> all(Index Dims) {
  std::vector<Index> All(Dims[0] * Dims[1] * Dims[2] * Dims[3] * Dims[4]);
  for (size_t At = 0; At < All.size(); ++At)
    for (int Axis = 4, Rest = At; Axis >= 0; Rest /= Dims[Axis--])
      All[At][Axis] = Rest % Dims[Axis];
  return All;
}
static void clear(const View &V) { for (Index I : all(V.Dims)) V.set(I, 0); }
static float factor(const void *Factor) { return *(const float *)Factor; }
static bool isPlain(const void *Alpha, const void *Beta) { return factor(Alpha) == 1 && factor(Beta) == 0; }

#define OBJECT(Name, Type)                                                                          \
  miopenStatus_t miopenCreate##Name##Descriptor(miopen##Name##Descriptor_t *To) { return ++Live, *To = new Type, Ok; } \
  miopenStatus_t miopenDestroy##Name##Descriptor(miopen##Name##Descriptor_t It) { return --Live, delete static_cast<Type *>(It), Ok; }

hipError_t hipMallocAsync(void **To, size_t Bytes, hipStream_t In) {
  NEED(In == Stream);
  RECORD("");
  return ++Live, *To = memset(malloc(Bytes), 0xff, Bytes), hipSuccess;
}
hipError_t hipFreeAsync(void *At, hipStream_t In) { return NEED(In == Stream), --Live, free(At), hipSuccess; }
hipError_t hipMemcpyAsync(void *To, const void *From, size_t Bytes, hipMemcpyKind, hipStream_t In) {
  return NEED(In == Stream), memcpy(To, From, Bytes), hipSuccess;
}
hipError_t hipMemsetAsync(void *To, int Byte, size_t Bytes, hipStream_t In) { return NEED(In == Stream), memset(To, Byte, Bytes), hipSuccess; }
hipError_t hipStreamSynchronize(hipStream_t In) { return NEED(In == Stream), hipSuccess; }
hipError_t hipGetDevice(int *Device) { return *Device = 0, hipSuccess; }

miopenStatus_t miopenCreate(miopenHandle_t *To) { return ++Live, *To = new miopenHandle, Ok; }
miopenStatus_t miopenDestroy(miopenHandle_t It) { return --Live, delete It, Ok; }
miopenStatus_t miopenSetStream(miopenHandle_t, hipStream_t To) { return Stream = To, Ok; }
miopenStatus_t miopenGetStream(miopenHandle_t It, hipStream_t *To) { REFUSE_UNLESS(It); return *To = Stream, Ok; }

OBJECT(Tensor, Tensor)
miopenStatus_t miopenSetTensorDescriptor(Shape It, miopenDataType_t Type, int Rank, const int *Dims, const int *Strides) {
  REFUSE_UNLESS(It && Rank <= 5 && *std::min_element(Dims, Dims + Rank) > 0 && *std::min_element(Strides, Strides + Rank) > 0);
  Tensor &T = *static_cast<Tensor *>(It) = Tensor();
  T.Type = Type, T.Rank = Rank;
  return std::copy_n(Dims, Rank, T.Dims.begin()), std::copy_n(Strides, Rank, T.Strides.begin()), Ok;
}
miopenStatus_t miopenGetTensorDescriptorSize(Shape It, int *Rank) { REFUSE_UNLESS(It); return *Rank = View(It, 0).Rank, Ok; }
miopenStatus_t miopenGetTensorDescriptor(Shape It, miopenDataType_t *Type, int *Dims, int *Strides) {
  const View T(It, 0);
  return *Type = T.Type, std::copy_n(T.Dims.begin(), T.Rank, Dims), std::copy_n(T.Strides.begin(), T.Rank, Strides), Ok;
}
miopenStatus_t miopenSetTensor(miopenHandle_t, Shape YShape, void *YData, const void *Value) {
  const View Y(YShape, YData);
  for (Index I : all(Y.Dims))
    Y.set(I, View(YShape, Value)[{}]);
  return Ok;
}
miopenStatus_t miopenScaleTensor(miopenHandle_t, Shape Y, void *, const void *) { return NEED(View(Y, 0).Type == miopenDouble), Ok; }
miopenStatus_t miopenTransformTensor(miopenHandle_t, const void *Alpha, Shape XShape, const void *XData, const void *Beta, Shape YShape, void *YData) {
  const View X(XShape, XData), Y(YShape, YData);
  RECORD("");
  REFUSE_UNLESS(X.Dims == Y.Dims && X.Type == Y.Type);
  NEED(isPlain(Alpha, Beta)); // others are read in the tensor's type, but tested as floats
  for (Index I : all(Y.Dims))
    Y.set(I, X[I]);
  return Ok;
}
miopenStatus_t miopenOpTensor(miopenHandle_t, miopenTensorOp_t Op, const void *Alpha1, Shape AShape, const void *AData, const void *Alpha2, Shape BShape, const void *BData, const void *Beta, Shape CShape, void *CData) {
  const View A(AShape, AData), B(BShape, BData), C(CShape, CData);
  RECORD("");
  REFUSE_UNLESS(A.Dims == C.Dims && B.Rank == C.Rank);
  NEED(A.isNchw() && B.isNchw() && C.isNchw());
  for (Index I : all(C.Dims)) {
    const float L = factor(Alpha1) * A[I], R = factor(Alpha2) * B[I];
    const float Results[] = {L + R, L * R, L < R ? L : R, L > R ? L : R};
    C.set(I, Results[Op] + (factor(Beta) == 0 ? 0 : factor(Beta) * C[I]));
  }
  return Ok;
}

struct Reduction : miopenReduceTensorDescriptor { miopenReduceTensorOp_t Op; };
OBJECT(ReduceTensor, Reduction)
miopenStatus_t miopenSetReduceTensorDescriptor(miopenReduceTensorDescriptor_t It, miopenReduceTensorOp_t Op, miopenDataType_t, miopenNanPropagation_t, miopenReduceTensorIndices_t, miopenIndicesType_t) {
  return static_cast<Reduction *>(It)->Op = Op, Ok;
}
miopenStatus_t miopenGetReduceTensorDescriptor(miopenReduceTensorDescriptor_t It, miopenReduceTensorOp_t *Op, miopenDataType_t *, miopenNanPropagation_t *, miopenReduceTensorIndices_t *Indices, miopenIndicesType_t *) {
  return *Op = static_cast<Reduction *>(It)->Op, *Indices = MIOPEN_REDUCE_TENSOR_NO_INDICES, Ok;
}
miopenStatus_t miopenReduceTensor(miopenHandle_t, miopenReduceTensorDescriptor_t It, void *, size_t, void *, size_t, const void *Alpha, Shape AShape, const void *AData, const void *Beta, Shape CShape, void *CData) {
  const View A(AShape, AData), C(CShape, CData);
  REFUSE_UNLESS(A.Dims != C.Dims);
  NEED(static_cast<Reduction *>(It)->Op == MIOPEN_REDUCE_TENSOR_NORM1);
  for (Index I : all(C.Dims))
    C.set(I, factor(Beta) == 0 ? 0 : factor(Beta) * C[I]);
  for (Index I : all(A.Dims))
    C.add(I, factor(Alpha) * std::abs(A[I]));
  return Ok;
}

struct Activation : miopenActivationDescriptor { int Mode; std::vector<double> Numbers; };
OBJECT(Activation, Activation)
miopenStatus_t miopenSetActivationDescriptor(miopenActivationDescriptor_t It, miopenActivationMode_t Mode, double A, double B, double C) {
  return *static_cast<Activation *>(It) = {{}, Mode, {A, B, C}}, Ok;
}
miopenStatus_t miopenGetActivationDescriptor(miopenActivationDescriptor_t It, miopenActivationMode_t *Mode, double *A, double *B, double *C) {
  const Activation &F = *static_cast<Activation *>(It);
  return *Mode = miopenActivationMode_t(F.Mode), *A = F.Numbers.at(0), *B = F.Numbers.at(1), *C = F.Numbers.at(2), Ok;
}
/// The value and the slope.
static std::pair<float, float> activate(miopenActivationDescriptor_t It, float X, float Y) {
  const Activation &F = *static_cast<Activation *>(It);
  const float A = F.Numbers[0], B = F.Numbers[1];
  switch (F.Mode) {
  case miopenActivationPASTHRU: return {X, 1};
  case miopenActivationLOGISTIC: return {1 / (1 + std::exp(-X)), Y * (1 - Y)};
  case miopenActivationTANH: return {B * std::tanh(A * X), A * (B - Y * Y / B)};
  case miopenActivationRELU: return {X * (X > 0), X > 0};
  case miopenActivationPOWER: return {A + B * X <= 1e-6f ? 0 : std::pow(A + B * X, float(F.Numbers[2])), NAN};
  case miopenActivationABS: return {std::abs(X), X > 0 ? 1 : -1};
  case miopenActivationCLIPPEDRELU: return {std::fmin(A, std::fmax(X, 0.f)), X > 0 && X <= A};
  case miopenActivationELU: return {X > 0 ? X : A * (std::exp(X) - 1), X > 0 ? 1 : Y + A};
  }
  abort();
}
miopenStatus_t miopenActivationForward(miopenHandle_t, miopenActivationDescriptor_t F, const void *Alpha, Shape XShape, const void *XData, const void *Beta, Shape YShape, void *YData) {
  const View X(XShape, XData), Y(YShape, YData);
  RECORD("");
  REFUSE_UNLESS(isPlain(Alpha, Beta));
  NEED(X.Strides == Y.Strides && (X.isNchw() || X.isNhwc()));
  for (Index I : all(Y.Dims))
    Y.set(I, activate(F, X[I], 0).first);
  return Ok;
}
miopenStatus_t miopenActivationBackward(miopenHandle_t, miopenActivationDescriptor_t F, const void *Alpha, Shape YShape, const void *YData, Shape DyShape, const void *DyData, Shape XShape, const void *XData, const void *Beta, Shape DxShape, void *DxData) {
  const View Y(YShape, YData), Dy(DyShape, DyData), X(XShape, XData), Dx(DxShape, DxData);
  REFUSE_UNLESS(isPlain(Alpha, Beta));
  NEED(X.Strides == Y.Strides && X.Strides == Dy.Strides && X.Strides == Dx.Strides && (X.isNchw() || X.isNhwc()));
  for (Index I : all(Y.Dims))
    Dx.set(I, Dy[I] * activate(F, X[I], Y[I]).second);
  return Ok;
}

struct Convolution : miopenConvolutionDescriptor {
  int Pads[3] = {}, Strides[3] = {1, 1, 1}, Dilations[3] = {1, 1, 1}, Groups = 1, Deterministic = 0;
};
using Conv = miopenConvolutionDescriptor_t;
OBJECT(Convolution, Convolution)
miopenStatus_t miopenInitConvolutionNdDescriptor(Conv It, int Rank, const int *Pads, const int *Strides, const int *Dilations, miopenConvolutionMode_t Mode) {
  Convolution &C = *static_cast<Convolution *>(It) = Convolution();
  NEED(Mode == miopenConvolution);
  return std::copy_n(Pads, Rank, C.Pads), std::copy_n(Strides, Rank, C.Strides), std::copy_n(Dilations, Rank, C.Dilations), Ok;
}
miopenStatus_t miopenSetConvolutionGroupCount(Conv It, int Groups) { return static_cast<Convolution *>(It)->Groups = Groups, Ok; }
miopenStatus_t miopenSetConvolutionAttribute(Conv It, miopenConvolutionAttrib_t Which, int Value) {
  return NEED(Which == MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC), static_cast<Convolution *>(It)->Deterministic = Value, Ok;
}
/// Solution 1 is the estimate, 2 is deterministic, and 3 is what a search finds.
static miopenConvSolution_t solution(uint64_t Id) { return {Id == 3 ? 0.25f : -1.f * Id, Id == 2 ? 0 : 100 * Id, Id, miopenConvolutionAlgoGEMM}; }
static void checkRoles(Conv It, const View &X, const View &W, const View &Y) {
  NEED(X.Dims[0] == Y.Dims[0] && W.Dims[0] == Y.Dims[1] && X.Dims[1] == W.Dims[1] * static_cast<Convolution *>(It)->Groups);
  NEED((X.isNchw() && W.isNchw() && Y.isNchw()) || (X.isNhwc() && W.isNhwc() && Y.isNhwc()));
}
static miopenStatus_t convolve(Conv It, const View &X, const View &W, const View &Y, const View &Out, void *Workspace, size_t Bytes, uint64_t Id) {
  const Convolution &C = *static_cast<Convolution *>(It);
  checkRoles(It, X, W, Y);
  NEED(Bytes >= solution(Id).workspace_size && !Workspace == !Bytes);
  if (Workspace)
    memset(Workspace, 0, Bytes);
  clear(Out);
  const std::vector<Index> Taps = all({1, W.Dims[1], W.Dims[2], W.Dims[3], W.Dims[4]});
  for (Index O : all(Y.Dims))
    for (Index F : Taps) {
      Index I{O[0], (F[0] = O[1]) / (Y.Dims[1] / C.Groups) * W.Dims[1] + F[1]};
      for (int Axis = 2; Axis < 5; ++Axis)
        I[Axis] = O[Axis] * C.Strides[Axis - 2] - C.Pads[Axis - 2] + F[Axis] * C.Dilations[Axis - 2];
      if (X.has(I))
        &Out == &Y ? Y.add(O, X[I] * W[F]) : &Out == &X ? X.add(I, W[F] * Y[O]) : W.add(F, X[I] * Y[O]);
    }
  return Ok;
}
// MIOpen's order of the tensors is A, B, Out; a search takes them as First, Second, Out.
#define DIRECTION(Name, A, B, Out, First, Second)                                                   \
  miopenStatus_t miopenConvolution##Name##GetSolution(miopenHandle_t, Shape A, Shape B, Conv It, Shape Out, size_t, size_t *Count, miopenConvSolution_t *To) { \
    RECORD("");                                                                                     \
    checkRoles(It, View(X, 0), View(W, 0), View(Y, 0));                                             \
    return *Count = 1, *To = solution(static_cast<Convolution *>(It)->Deterministic ? 2 : HasSearched ? 3 : 1), Ok; \
  }                                                                                                 \
  miopenStatus_t miopenConvolution##Name##GetWorkSpaceSize(miopenHandle_t, Shape A, Shape B, Conv It, Shape Out, size_t *Bytes) { \
    return checkRoles(It, View(X, 0), View(W, 0), View(Y, 0)), *Bytes = 300, Ok;                    \
  }                                                                                                 \
  miopenStatus_t miopenFindConvolution##Name##Algorithm(miopenHandle_t, Shape First, const void *First##Data, Shape Second, const void *Second##Data, Conv It, Shape Out, void *Out##Data, int, int *Count, miopenConvAlgoPerf_t *, void *Workspace, size_t Bytes, bool) { \
    const View XView(X, XData), WView(W, WData), YView(Y, YData);                                   \
    RECORD("");                                                                                     \
    return HasSearched = true, *Count = 1, convolve(It, XView, WView, YView, Out##View, Workspace, Bytes, 3); \
  }                                                                                                 \
  miopenStatus_t miopenConvolution##Name##Immediate(miopenHandle_t, Shape A, const void *A##Data, Shape B, const void *B##Data, Conv It, Shape Out, void *Out##Data, void *Workspace, size_t Bytes, uint64_t Id) { \
    const View XView(X, XData), WView(W, WData), YView(Y, YData);                                   \
    RECORD(" solution %d", int(Id));                                                                \
    return convolve(It, XView, WView, YView, Out##View, Workspace, Bytes, Id);                      \
  }
DIRECTION(Forward, W, X, Y, X, W)
DIRECTION(BackwardData, Y, W, X, Y, W)
DIRECTION(BackwardWeights, Y, X, W, Y, X)
miopenStatus_t miopenConvolutionBackwardBias(miopenHandle_t, const void *Alpha, Shape DyShape, const void *DyData, const void *Beta, Shape DbShape, void *DbData) {
  const View Dy(DyShape, DyData), Db(DbShape, DbData);
  REFUSE_UNLESS(isPlain(Alpha, Beta));
  NEED(Dy.isNchw() && Db.isNchw());
  clear(Db);
  for (Index I : all(Dy.Dims))
    Db.add(I, Dy[I]);
  return Ok;
}

struct Pooling : miopenPoolingDescriptor {
  miopenPoolingMode_t Mode;
  int Rank = 0, Window[3] = {1, 1, 1}, Pads[3] = {}, Strides[3] = {1, 1, 1};
  bool IsWide = false, CountsInImage = false;
  std::vector<Index> window(const View &X, Index O) const {
    std::vector<Index> Inside;
    for (Index I : all({1, 1, Window[0], Window[1], Window[2]})) {
      for (int Axis = 0; Axis < 5; ++Axis)
        I[Axis] += Axis < 2 ? O[Axis] : O[Axis] * Strides[Axis - 2] - Pads[Axis - 2];
      if (X.has(I))
        Inside.push_back(I);
    }
    return Inside;
  }
  float divisor(size_t Inside) const { return Mode == miopenPoolingAverage ? Inside : Window[0] * Window[1] * Window[2]; }
};
using Pool = miopenPoolingDescriptor_t;
OBJECT(Pooling, Pooling)
miopenStatus_t miopenSetNdPoolingDescriptor(Pool It, miopenPoolingMode_t Mode, int Rank, const int *Window, const int *Pads, const int *Strides) {
  Pooling &P = *static_cast<Pooling *>(It) = Pooling();
  return P.Mode = Mode, P.Rank = Rank, std::copy_n(Window, Rank, P.Window), std::copy_n(Pads, Rank, P.Pads), std::copy_n(Strides, Rank, P.Strides), Ok;
}
miopenStatus_t miopenGetNdPoolingDescriptor(Pool It, int Asked, miopenPoolingMode_t *Mode, int *Rank, int *Window, int *Pads, int *Strides) {
  const Pooling &P = *static_cast<Pooling *>(It);
  NEED(Asked <= P.Rank);
  return *Mode = P.Mode, *Rank = P.Rank, std::copy_n(P.Window, Asked, Window), std::copy_n(P.Pads, Asked, Pads), std::copy_n(P.Strides, Asked, Strides), Ok;
}
miopenStatus_t miopenSetPoolingIndexType(Pool It, miopenIndexType_t Type) { return static_cast<Pooling *>(It)->IsWide = Type == miopenIndexUint32, Ok; }
miopenStatus_t miopenSetPoolingWorkSpaceIndexMode(Pool It, miopenPoolingWorkspaceIndexMode_t Mode) { return static_cast<Pooling *>(It)->CountsInImage = Mode, Ok; }
miopenStatus_t miopenPoolingGetWorkSpaceSizeV2(Pool, Shape Y, size_t *Bytes) { return *Bytes = View(Y, 0).count() * sizeof(int), Ok; }
miopenStatus_t miopenPoolingForward(miopenHandle_t, Pool It, const void *Alpha, Shape XShape, const void *XData, const void *Beta, Shape YShape, void *YData, bool Saves, void *Indices, size_t) {
  const Pooling &P = *static_cast<Pooling *>(It);
  const View X(XShape, XData), Y(YShape, YData);
  RECORD(" saves %d", Saves);
  REFUSE_UNLESS(isPlain(Alpha, Beta) && X.isNchw() && Y.isNchw() && (!Saves || (Indices && P.IsWide && P.CountsInImage)));
  for (Index O : all(Y.Dims)) {
    const std::vector<Index> Inside = P.window(X, O);
    const Index Best = *std::max_element(Inside.begin(), Inside.end(), [&](Index A, Index B) { return X[A] < X[B]; });
    const float Sum = std::accumulate(Inside.begin(), Inside.end(), 0.f, [&](float Sum, Index I) { return Sum + X[I]; });
    Y.set(O, P.Mode == miopenPoolingMax ? X[Best] : Sum / P.divisor(Inside.size()));
    if (Saves)
      ((int *)Indices)[Y.offset(O)] = X.offset(Best);
  }
  return Ok;
}
miopenStatus_t miopenPoolingBackward(miopenHandle_t, Pool It, const void *Alpha, Shape, const void *, Shape DyShape, const void *DyData, Shape, const void *, const void *Beta, Shape DxShape, void *DxData, void *Indices) {
  const Pooling &P = *static_cast<Pooling *>(It);
  const View Dy(DyShape, DyData), Dx(DxShape, DxData);
  RECORD("");
  REFUSE_UNLESS(isPlain(Alpha, Beta) && Dy.isNchw() && Dx.isNchw());
  clear(Dx);
  for (Index O : all(Dy.Dims))
    for (Index I : P.window(Dx, O))
      Dx.add(I, P.Mode == miopenPoolingMax ? Dy[O] * (((int *)Indices)[Dy.offset(O)] == Dx.offset(I)) : Dy[O] / P.divisor(P.window(Dx, O).size()));
  return Ok;
}

/// The sum of Term over the elements that differ from I only in the dimensions that Axes marks.
template <class F> static float sumAround(const View &V, Index I, Index Axes, F Term) {
  float Sum = 0;
  Index Dims;
  for (int Axis = 0; Axis < 5; ++Axis)
    Dims[Axis] = Axes[Axis] ? V.Dims[Axis] : 1, I[Axis] *= !Axes[Axis];
  for (Index J : all(Dims))
    Sum += Term(Index{I[0] + J[0], I[1] + J[1], I[2] + J[2], I[3] + J[3], I[4] + J[4]});
  return Sum;
}
static bool isImage(const View &V) { return V.Rank == 4 && V.isNchw(); }
static Index softmaxAxes(miopenSoftmaxMode_t Mode) { return Mode == MIOPEN_SOFTMAX_MODE_CHANNEL ? Index{0, 1} : Index{0, 1, 1, 1}; }

miopenStatus_t miopenSoftmaxForward_V2(miopenHandle_t, const void *Alpha, Shape XShape, const void *XData, const void *Beta, Shape YShape, void *YData, miopenSoftmaxAlgorithm_t Algorithm, miopenSoftmaxMode_t Mode) {
  const View X(XShape, XData), Y(YShape, YData);
  NEED(isPlain(Alpha, Beta) && isImage(X) && isImage(Y));
  for (Index I : all(Y.Dims)) {
    const float Share = std::exp(X[I]) / sumAround(X, I, softmaxAxes(Mode), [&](Index J) { return std::exp(X[J]); });
    Y.set(I, Algorithm == MIOPEN_SOFTMAX_LOG ? std::log(Share) : Share);
  }
  return Ok;
}
miopenStatus_t miopenSoftmaxBackward_V2(miopenHandle_t, const void *Alpha, Shape YShape, const void *YData, Shape DyShape, const void *DyData, const void *Beta, Shape DxShape, void *DxData, miopenSoftmaxAlgorithm_t Algorithm, miopenSoftmaxMode_t Mode) {
  const View Y(YShape, YData), Dy(DyShape, DyData), Dx(DxShape, DxData);
  const bool IsLog = Algorithm == MIOPEN_SOFTMAX_LOG;
  NEED(isPlain(Alpha, Beta) && isImage(Y) && isImage(Dy) && isImage(Dx));
  for (Index I : all(Y.Dims)) {
    const float Dot = sumAround(Y, I, softmaxAxes(Mode), [&](Index J) { return Dy[J] * (IsLog ? 1 : Y[J]); });
    Dx.set(I, IsLog ? Dy[I] - std::exp(Y[I]) * Dot : Y[I] * (Dy[I] - Dot));
  }
  return Ok;
}

struct Lrn : miopenLRNDescriptor { int N; double Alpha, Beta, K; };
OBJECT(LRN, Lrn)
miopenStatus_t miopenSetLRNDescriptor(miopenLRNDescriptor_t It, miopenLRNMode_t Mode, unsigned N, double Alpha, double Beta, double K) {
  return NEED(Mode == miopenLRNCrossChannel), *static_cast<Lrn *>(It) = {{}, int(N), Alpha, Beta, K}, Ok;
}
miopenStatus_t miopenGetLRNDescriptor(miopenLRNDescriptor_t It, miopenLRNMode_t *, unsigned *N, double *Alpha, double *Beta, double *K) {
  const Lrn &L = *static_cast<Lrn *>(It);
  return *N = L.N, *Alpha = L.Alpha, *Beta = L.Beta, *K = L.K, Ok;
}
miopenStatus_t miopenLRNGetWorkSpaceSize(Shape Y, size_t *Bytes) { return *Bytes = View(Y, 0).count() * sizeof(float), Ok; }
static bool sees(const Lrn &L, Index I, Index J) { return J[1] >= I[1] - (L.N - 1) / 2 && J[1] <= I[1] + L.N / 2; }
miopenStatus_t miopenLRNForward(miopenHandle_t, miopenLRNDescriptor_t It, const void *Alpha, Shape XShape, const void *XData, const void *Beta, Shape YShape, void *YData, bool Saves, void *Scales) {
  const Lrn &L = *static_cast<Lrn *>(It);
  const View X(XShape, XData), Y(YShape, YData);
  NEED(isPlain(Alpha, Beta) && isImage(X) && isImage(Y));
  for (Index I : all(Y.Dims)) {
    const float Scale = L.K + L.Alpha / L.N * sumAround(X, I, {0, 1}, [&](Index J) { return sees(L, I, J) * X[J] * X[J]; });
    Y.set(I, X[I] * std::pow(Scale, -L.Beta));
    if (Saves)
      View(YShape, Scales).set(I, Scale);
  }
  return Ok;
}
miopenStatus_t miopenLRNBackward(miopenHandle_t, miopenLRNDescriptor_t It, const void *Alpha, Shape YShape, const void *YData, Shape DyShape, const void *DyData, Shape XShape, const void *XData, const void *Beta, Shape DxShape, void *DxData, const void *Scales) {
  const Lrn &L = *static_cast<Lrn *>(It);
  const View Y(YShape, YData), Dy(DyShape, DyData), X(XShape, XData), Dx(DxShape, DxData), Scale(YShape, Scales);
  NEED(isPlain(Alpha, Beta) && isImage(Y) && isImage(Dy) && isImage(X) && isImage(Dx));
  for (Index I : all(Y.Dims))
    Dx.set(I, Dy[I] * std::pow(Scale[I], -L.Beta) - 2 * L.Alpha * L.Beta / L.N * X[I] * sumAround(X, I, {0, 1}, [&](Index J) { return sees(L, J, I) * Dy[J] * Y[J] / Scale[J]; }));
  return Ok;
}

struct Batch {
  Index Axes;
  float Count, Mean, Variance;
  Batch(const View &X, miopenBatchNormMode_t Mode, Index I) : Axes(Mode == miopenBNSpatial ? Index{1, 0, 1, 1} : Index{1}) {
    Count = sumAround(X, I, Axes, [](Index) { return 1; });
    Mean = sumAround(X, I, Axes, [&](Index J) { return X[J]; }) / Count;
    Variance = sumAround(X, I, Axes, [&](Index J) { return (X[J] - Mean) * (X[J] - Mean); }) / Count;
  }
};
miopenStatus_t miopenBatchNormalizationForwardInference(miopenHandle_t, miopenBatchNormMode_t, void *Alpha, void *Beta, Shape XShape, const void *XData, Shape YShape, void *YData, Shape P, void *Scale, void *Bias, void *Mean, void *Variance, double Epsilon) {
  const View X(XShape, XData), Y(YShape, YData);
  REFUSE_UNLESS(isPlain(Alpha, Beta));
  NEED(isImage(X) && isImage(Y) && isImage(View(P, 0)));
  for (Index I : all(Y.Dims))
    Y.set(I, View(P, Scale)[I] * (X[I] - View(P, Mean)[I]) / std::sqrt(View(P, Variance)[I] + Epsilon) + View(P, Bias)[I]);
  return Ok;
}
miopenStatus_t miopenBatchNormalizationForwardTraining(miopenHandle_t Handle, miopenBatchNormMode_t Mode, void *Alpha, void *Beta, Shape XShape, const void *XData, Shape YShape, void *YData, Shape P, void *Scale, void *Bias, double Momentum, void *RunningMean, void *RunningVariance, double Epsilon, void *SavedMean, void *SavedInverse) {
  std::vector<float> Means(View(P, 0).count()), Variances(Means);
  for (Index I : all(View(P, 0).Dims)) {
    const Batch B(View(XShape, XData), Mode, I);
    View(P, Means.data()).set(I, B.Mean), View(P, Variances.data()).set(I, B.Variance);
    if (SavedMean)
      View(P, SavedMean).set(I, B.Mean), View(P, SavedInverse).set(I, 1 / std::sqrt(B.Variance + Epsilon));
    if (RunningMean) {
      View(P, RunningMean).add(I, Momentum * (B.Mean - View(P, RunningMean)[I]));
      View(P, RunningVariance).add(I, Momentum * (B.Variance * B.Count / (B.Count - 1) - View(P, RunningVariance)[I]));
    }
  }
  return miopenBatchNormalizationForwardInference(Handle, Mode, Alpha, Beta, XShape, XData, YShape, YData, P, Scale, Bias, Means.data(), Variances.data(), Epsilon);
}
miopenStatus_t miopenBatchNormalizationBackward(miopenHandle_t, miopenBatchNormMode_t Mode, const void *Alpha, const void *Beta, const void *Alpha2, const void *Beta2, Shape XShape, const void *XData, Shape DyShape, const void *DyData, Shape DxShape, void *DxData, Shape P, const void *Scale, void *Dscale, void *Dbias, double Epsilon, const void *SavedMean, const void *SavedInverse) {
  const View X(XShape, XData), Dy(DyShape, DyData), Dx(DxShape, DxData);
  REFUSE_UNLESS(isPlain(Alpha, Beta) && isPlain(Alpha2, Beta2));
  NEED(isImage(X) && isImage(Dy) && isImage(Dx) && isImage(View(P, 0)));
  for (Index I : all(X.Dims)) {
    const Batch B(X, Mode, I);
    const float Mean = SavedMean ? View(P, SavedMean)[I] : B.Mean;
    const float Inverse = SavedMean ? View(P, SavedInverse)[I] : 1 / std::sqrt(B.Variance + Epsilon);
    const float Sum = sumAround(X, I, B.Axes, [&](Index J) { return Dy[J]; });
    const float Dot = sumAround(X, I, B.Axes, [&](Index J) { return Dy[J] * (X[J] - Mean) * Inverse; });
    View(P, Dscale).set(I, Dot), View(P, Dbias).set(I, Sum);
    Dx.set(I, View(P, Scale)[I] * Inverse * (Dy[I] - (Sum + (X[I] - Mean) * Inverse * Dot) / B.Count));
  }
  return Ok;
}

struct Dropout : miopenDropoutDescriptor { float Rate; void *States; unsigned long long Seed; };
OBJECT(Dropout, Dropout)
miopenStatus_t miopenDropoutGetStatesSize(miopenHandle_t, size_t *Bytes) { return *Bytes = 96, Ok; }
miopenStatus_t miopenDropoutGetReserveSpaceSize(Shape X, size_t *Bytes) { return *Bytes = View(X, 0).count(), Ok; }
miopenStatus_t miopenRestoreDropoutDescriptor(miopenDropoutDescriptor_t It, miopenHandle_t, float Rate, void *States, size_t Bytes, unsigned long long Seed, bool UsesMask, bool, miopenRNGType_t) {
  return NEED(Bytes == 96 && !UsesMask), *static_cast<Dropout *>(It) = {{}, Rate, States, Seed}, Ok;
}
miopenStatus_t miopenSetDropoutDescriptor(miopenDropoutDescriptor_t, miopenHandle_t, float, void *States, size_t Bytes, unsigned long long Seed, bool, bool, miopenRNGType_t) {
  return std::generate_n((uint64_t *)States, Bytes / 8, std::mt19937_64(Seed)), Ok;
}
miopenStatus_t miopenDropoutBackward(miopenHandle_t, miopenDropoutDescriptor_t It, Shape Noise, Shape XShape, const void *XData, Shape YShape, void *YData, void *Mask, size_t) {
  const Dropout &D = *static_cast<Dropout *>(It);
  const View X(XShape, XData), Y(YShape, YData);
  REFUSE_UNLESS(View(Noise, 0).Dims == X.Dims);
  NEED(X.isNchw() && Y.isNchw() && D.Seed == 0); // each seed leaves a kernel behind
  for (Index I : all(Y.Dims))
    Y.set(I, ((char *)Mask)[Y.offset(I)] ? X[I] / (1 - D.Rate) : 0);
  return Ok;
}
/// As in MIOpen, the states do not advance.
miopenStatus_t miopenDropoutForward(miopenHandle_t Handle, miopenDropoutDescriptor_t It, Shape Noise, Shape X, const void *XData, Shape Y, void *YData, void *Mask, size_t Bytes) {
  const Dropout &D = *static_cast<Dropout *>(It);
  std::mt19937_64 Random(*(uint64_t *)D.States);
  std::generate_n((char *)Mask, View(X, 0).count(), [&] { return Random() % 1000 >= D.Rate * 1000; });
  return miopenDropoutBackward(Handle, It, Noise, X, XData, Y, YData, Mask, Bytes);
}
