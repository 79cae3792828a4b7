// Cuts two lists on a busy bit, and each part again, until matching it is cheaper. The highest bit
// moves into the place of the one that was cut, so masks get narrower and need fewer tables.
#include "workloads/queens/kernels/join/split.hpp"

#include <utility>

#include "core/dispatch.hpp"
#include "workloads/queens/kernels/join/cut.hpp"
#include "workloads/queens/kernels/join/match.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/join/split.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/join/costs_inl.hpp"
#include "workloads/queens/kernels/join/sample_inl.hpp"
#include "workloads/queens/kernels/join/sift_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {
namespace {

/// The most room between two lists on the stack: it pads the first and aligns the second.
constexpr std::size_t list_spacing = 2 * largest_vector;

/// Holds the parts of parts, which shrink geometrically. Should it ever be full, lists are matched
/// without further splitting.
constexpr std::size_t stack_capacity(std::size_t capacity) { return 3 * capacity; }

struct Cut {
  int bit;
  bool parts_first;
};

/// A cut on the busiest bit. The masks without it in the list that is not parted go into both
/// parts, so they had better be few.
HWY_NOINLINE Cut choose_cut(std::span<const ShortMask> first, std::span<const ShortMask> second,
                            int width) {
  const BitSample in_first(first);
  const BitSample in_second(second);
  const int bit = BusyBits(in_first, in_second, ~ShortMask{0} >> (short_width - width)).next();
  const auto without = [&](const BitSample<ShortMask>& sample) {
    const Share share = sample.share(bit);
    return share.all - share.with;
  };
  return {.bit = bit, .parts_first = without(in_second) < without(in_first)};
}

/// Its lists come and go on a stack.
class StackSplitter final : public Splitter {
 public:
  StackSplitter(std::size_t capacity, Isa isa)
      : stack_(stack_capacity(capacity)), match_(matcher(isa)) {}

  PairCounts count(ShortHalves first, ShortHalves second, int width,
                   const std::stop_token& stop) override {
    if (first.size() == 0 || second.size() == 0 || stop.stop_requested()) return {};
    if (width == 0 || !cut_pays(first.size(), second.size()) ||
        !has_room(first.size() + second.size())) {
      if (match_cost(second.size(), first.size()) < match_cost(first.size(), second.size()))
        std::swap(first, second);
      return match_(first, second, width, stop);
    }
    const Cut cut = choose_cut(first.masks, second.masks, width);
    if (!cut.parts_first) std::swap(first, second);
    return count_parts(first, second, {.from = width - 1, .to = cut.bit}, stop);
  }

  [[nodiscard]] std::size_t least_worth_splitting() const override { return costs.least_part; }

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
