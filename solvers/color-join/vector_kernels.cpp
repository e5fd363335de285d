// The kernel in Highway's portable SIMD. foreach_target.h includes this file again for each
// instruction set, and the code is the same for every width of vector.

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <numeric>
#include <utility>

#include "kernel.hpp"

#ifdef COLOR_JOIN_WITHOUT_HIGHWAY
std::vector<color_join::Kernel> color_join::vector_kernels() { return {}; }
#else

// SVE's vectors have no size, and so cannot stand in arrays.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace color_join::HWY_NAMESPACE {
namespace {

// clang-format off: each part builds on those above it
#include "vector/vectors-inl.hpp"
#include "vector/filter-inl.hpp"
#include "vector/step-inl.hpp"
#include "vector/join_lanes-inl.hpp"
#include "vector/join_bits-inl.hpp"
#include "vector/multiply-inl.hpp"
// clang-format on

constexpr Kernel kKernel{HWY_TARGET == HWY_AVX3_DL ? "avx512"
                         : HWY_TARGET == HWY_AVX2  ? "avx2"
                                                   : "neon",
                         filter,
                         join_lanes,
                         join_bits,
                         multiply,
                         interleave,
                         dot};

}  // namespace
}  // namespace color_join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace color_join {

// The features are asked for directly, since Highway's own test is in its shared library.
std::vector<Kernel> vector_kernels() {
  std::vector<Kernel> kernels;
#if HWY_TARGETS & HWY_AVX3_DL
  if (__builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vbmi2") &&
      __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vpopcntdq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq")) {
    kernels.push_back(N_AVX3_DL::kKernel);
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma"))
    kernels.push_back(N_AVX2::kKernel);
#endif
#if HWY_TARGETS & HWY_NEON
  kernels.push_back(N_NEON::kKernel);
#endif
  return kernels;
}

}  // namespace color_join
#endif
#endif
