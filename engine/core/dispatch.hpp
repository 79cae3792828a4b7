// Picks a function's variant for an instruction set. Highway's own dispatch keeps one choice for
// the whole process; here the choice is an argument, so that runs of different ISAs can alternate.
#pragma once

#include <hwy/targets.h>

#include "core/isa.hpp"

#ifndef HWY_NEON_WITHOUT_AES  // Before Highway 1.0.4 there is one NEON target.
#define HWY_CHOOSE_NEON_WITHOUT_AES(function) nullptr
#endif

/// The variant of `function`, defined in HWY_NAMESPACE, for `isa`. Use it under HWY_ONCE.
#define BOARDBENCH_FOR_ISA(isa, function)                                                          \
  ::boardbench::choose_variant<decltype(HWY_CHOOSE_FALLBACK(function))>(                           \
      isa, HWY_CHOOSE_AVX3_DL(function), HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function),     \
      HWY_CHOOSE_SSE4(function), HWY_CHOOSE_NEON(function), HWY_CHOOSE_NEON_WITHOUT_AES(function), \
      HWY_CHOOSE_FALLBACK(function))

namespace boardbench {

template <typename Function>
Function choose_variant(Isa isa, Function avx3_dl, Function avx3, Function avx2, Function sse4,
                        Function neon, [[maybe_unused]] Function neon_without_aes,
                        Function scalar) {
  switch (isa.target) {
    case HWY_AVX3_DL:
      return avx3_dl;
    case HWY_AVX3:
      return avx3;
    case HWY_AVX2:
      return avx2;
    case HWY_SSE4:
      return sse4;
    case HWY_NEON:
      return neon;
#ifdef HWY_NEON_WITHOUT_AES
    case HWY_NEON_WITHOUT_AES:
      return neon_without_aes;
#endif
    default:
      return scalar;
  }
}

}  // namespace boardbench
