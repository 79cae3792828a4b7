// Cuts two lists on a busy bit, and each part again, until matching it is cheaper. The highest bit
// moves into the place of the one that was cut, so masks get narrower and need fewer tables.
#include "workloads/queens/kernels/join/split.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/dispatch.hpp"
#include "workloads/queens/kernels/join/cut.hpp"
#include "workloads/queens/kernels/join/match.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/join/split.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/join/sample_inl.hpp"
#include "workloads/queens/kernels/join/sift_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {
namespace {

constexpr int block_size = 64 * hn::MaxLanes(hn::ScalableTag<std::uint64_t>());

/// The most room between two lists on the stack: it pads the first and aligns the second.
constexpr std::size_t list_spacing = 2 * largest_vector;

/// Holds the parts of parts, which shrink geometrically. Should it ever be full, lists are matched
/// without further splitting.
constexpr std::size_t stack_capacity(std::size_t capacity) { return 3 * capacity; }

// Costs, in units of one query against one block.
constexpr float block_cost = 150;  // To transpose a block and fill its tables.

/// Blocks twice as long make all else about 1.6 times as cheap, in these units.
constexpr float scale = block_size > 256    ? 0.63F
                        : block_size == 256 ? 1
                        : block_size == 128 ? 1.6F
                                            : 2.5F;

HWY_INLINE float match_cost(float blocked, float queries) {
  const int blocks = (static_cast<int>(blocked) + block_size - 1) / block_size;
  return static_cast<float>(blocks) * (block_cost + queries);
}

HWY_INLINE float cheaper_match_cost(float first, float second) {
  return std::min(match_cost(first, second), match_cost(second, first));
}

HWY_INLINE float further_cost(float first, float second) {
  return scale * splitting_cost(first, second);
}

float least_cost(float first, float second) {
  return std::min(cheaper_match_cost(first, second), further_cost(first, second));
}

HWY_INLINE float cut_cost(Share parted, Share other) {
  const float sifting = scale * (0.15F * parted.all + 0.1F * other.all);
  return sifting + cost_after_cut(parted, other, least_cost);
}

struct Cut {
  int bit;
  bool parts_first;
};

/// The cheaper cut on the busiest bit, unless matching is cheaper still.
HWY_NOINLINE std::optional<Cut> choose_cut(std::span<const ShortMask> first,
                                           std::span<const ShortMask> second, int width) {
  const auto first_length = static_cast<float>(first.size());
  const auto second_length = static_cast<float>(second.size());
  const float matching = cheaper_match_cost(first_length, second_length);
  if (width == 0 || matching < further_cost(first_length, second_length)) return std::nullopt;

  constexpr std::size_t samples = 128;
  const BitSample in_first(first, samples);
  const BitSample in_second(second, samples);
  const int bit = BusyBits(in_first, in_second, ~ShortMask{0} >> (short_width - width)).next();
  const float parting_first = cut_cost(in_first.share(bit), in_second.share(bit));
  const float parting_second = cut_cost(in_second.share(bit), in_first.share(bit));
  if (matching < std::min(parting_first, parting_second)) return std::nullopt;
  return Cut{.bit = bit, .parts_first = parting_first < parting_second};
}

/// Its lists come and go on a stack.
class StackSplitter final : public Splitter {
 public:
  StackSplitter(std::size_t capacity, Isa isa)
      : stack_(stack_capacity(capacity)), match_(matcher(isa)) {}

  PairCounts count(ShortHalves first, ShortHalves second, int width,
                   const std::stop_token& stop) override {
    if (first.size() == 0 || second.size() == 0 || stop.stop_requested()) return {};
    const std::optional<Cut> cut = choose_cut(first.masks, second.masks, width);
    if (!cut || !has_room(first.size() + second.size())) return match(first, second, width, stop);
    if (!cut->parts_first) std::swap(first, second);
    return count_parts(first, second, {.from = width - 1, .to = cut->bit}, stop);
  }

  [[nodiscard]] std::size_t least_worth_splitting() const override { return 3 * block_size + 256; }

 private:
  HWY_INLINE PairCounts count_parts(ShortHalves parted, ShortHalves other, BitMove move,
                                    const std::stop_token& stop) {
    ShortMask* const base = top_;
    const ShortHalves with = keep(move_those_with(parted, move, top_));
    const ShortHalves without = keep(copy_those_without(other, move, top_));
    const PairCounts pairs = count(with, without, move.from, stop);
    top_ = base;
    return pairs + count(parted, other, move.from, stop);
  }

  [[nodiscard]] PairCounts match(const ShortHalves& first, const ShortHalves& second, int width,
                                 const std::stop_token& stop) const {
    const auto first_length = static_cast<float>(first.size());
    const auto second_length = static_cast<float>(second.size());
    return match_cost(first_length, second_length) <= match_cost(second_length, first_length)
               ? match_(first, second, width, stop)
               : match_(second, first, width, stop);
  }

  /// Whether two more lists fit that hold this many masks together.
  [[nodiscard]] bool has_room(std::size_t masks) const {
    return static_cast<std::ptrdiff_t>(masks + 2 * list_spacing) <= stack_.end() - top_;
  }

  /// Keeps a list that was written to the top of the stack.
  ShortHalves keep(const ShortHalves& list) {
    top_ += list.size() / largest_vector * largest_vector + list_spacing;
    return list;
  }

  Buffer<ShortMask> stack_;
  ShortMask* top_ = stack_.begin();
  Match match_;
};

std::unique_ptr<Splitter> make_stack_splitter(std::size_t capacity, Isa isa) {
  return std::make_unique<StackSplitter>(capacity, isa);
}

}  // namespace
}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::join {

std::unique_ptr<Splitter> make_splitter(std::size_t capacity, Isa isa) {
  return BOARDBENCH_FOR_ISA(isa, make_stack_splitter)(capacity, isa);
}

std::uint64_t splitter_memory(std::size_t capacity) {
  return Buffer<ShortMask>::memory(HWY_NAMESPACE::stack_capacity(capacity));
}

}  // namespace boardbench::queens::join
#endif
