// The passes over a list of long masks that narrowing is made of.
#pragma once

#include <span>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/mask.hpp"

namespace boardbench::queens::join {

/// Each works in whole vectors, so its lists must lie in a `Buffer`. To squeeze some bits is to
/// bring them together at the low end, in an order that depends only on which they are.
struct KeyPasses {
  explicit KeyPasses(Isa isa);

  /// The `count` among the `eligible` bits that most pairs seem to share. No list is empty.
  Mask (*busiest_bits)(std::span<const Mask> first, std::span<const Mask> second, Mask eligible,
                       int count);

  /// Makes each mask a keyed one, with `key` and `rest` both squeezed. `rest` must fit below the
  /// key.
  void (*add_keys)(std::span<Mask> list, Mask key, Mask rest);

  /// Copies the masks that follow the pattern with `kept` squeezed, which must fit a short mask.
  ShortHalves (*shorten)(const LongHalves& list, Pattern pattern, Mask kept, ShortMask* out);

  /// Up to this many cuts, a `shorten` for each part is cheaper than sorting into buckets.
  int cuts_worth_filtering;
};

}  // namespace boardbench::queens::join
