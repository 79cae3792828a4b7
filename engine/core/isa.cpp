#include "core/isa.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

namespace boardbench {
namespace {

constexpr std::array known_isas{
    Isa{"avx512", HWY_AVX3_DL},
    Isa{"avx512", HWY_AVX3},
    Isa{"avx2", HWY_AVX2},
    Isa{"sse4", HWY_SSE4},
    Isa{"neon", HWY_NEON},
#ifdef HWY_NEON_WITHOUT_AES
    Isa{"neon", HWY_NEON_WITHOUT_AES},
#endif
    Isa{"scalar", HWY_SCALAR},
};

std::int64_t runnable_targets() {
  std::int64_t targets = (hwy::SupportedTargets() & HWY_TARGETS) | HWY_SCALAR;
#if HWY_ARCH_X86
  // Our code for this target also needs GFNI, which a virtual machine may hide.
  if (!__builtin_cpu_supports("gfni")) targets &= ~HWY_AVX3_DL;
#endif
  return targets;
}

}  // namespace

std::span<const Isa> isa_variants() {
  static const std::vector<Isa> variants = [] {
    const std::int64_t runnable = runnable_targets();
    std::vector<Isa> found;
    std::ranges::copy_if(known_isas, std::back_inserter(found),
                         [&](const Isa& isa) { return (isa.target & runnable) != 0; });
    return found;
  }();
  return variants;
}

std::span<const Isa> available_isas() {
  static const std::vector<Isa> best_of_each_name = [] {
    std::vector<Isa> found;
    std::ranges::unique_copy(isa_variants(), std::back_inserter(found), {}, &Isa::name);
    return found;
  }();
  return best_of_each_name;
}

Isa isa_named(std::string_view name) {
  const auto found = std::ranges::find(available_isas(), name, &Isa::name);
  if (found == available_isas().end()) {
    throw std::invalid_argument("this processor lacks " + std::string(name));
  }
  return *found;
}

}  // namespace boardbench
