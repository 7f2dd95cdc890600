// RUN: env CPATH="%S/../torch/in/torch/include" %check_port
//--- op.cu
#include <algorithm>
#include <torch/types.h>
constexpr long most = std::max({1l, 2l}) + ::std::min(3, 4) + std::min<int>(5, 6);
// CHECK: constexpr long most = (std::max)({1l, 2l}) + (::std::min)(3, 4) + std::min<int>(5, 6);
//--- host.cpp
#include <algorithm>
#include <torch/types.h>
constexpr long most = std::max(1, 2);
//--- plain.cu
#include <algorithm>
constexpr long most = std::max(1, 2);
// CHECK: constexpr long most = std::max(1, 2);
