#include "workloads/queens/kernels/join/counter.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "workloads/queens/kernels/join/cut.hpp"

namespace boardbench::queens::join {
namespace {

/// By bit: about how many halves a choice has, and how many of them have that bit.
using Shares = std::array<Share, 64>;

/// Lists the halves on a few evenly spaced sets of rows, and looks at a few of each list.
Shares estimate(HalfLister& lister, const HalfChoice& choice, const std::stop_token& stop) {
  constexpr std::size_t sets_sampled = 32;
  constexpr std::size_t halves_sampled = 64;
  const std::size_t sets = choice.lesser_rows.size() + choice.tied_rows.size();
  const std::size_t samples = std::min(sets, sets_sampled);
  Shares shares{};
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const std::size_t set = (2 * sample + 1) * sets / (2 * samples);
    HalfChoice narrowed = choice;
    narrowed.tied_rows = {};
    narrowed.lesser_rows = set < choice.lesser_rows.size()
                               ? choice.lesser_rows.subspan(set, 1)
                               : choice.tied_rows.subspan(set - choice.lesser_rows.size(), 1);
    const std::span<const Mask> halves = lister.list(narrowed, stop).halves.masks;
    const std::size_t stride = halves.size() / halves_sampled + 1;
    const float weight = static_cast<float>(stride * sets) / static_cast<float>(samples);
    for (std::size_t at = stride / 2; at < halves.size(); at += stride) {
      for (std::size_t bit = 0; bit < shares.size(); ++bit) {
        shares[bit].all += weight;
        shares[bit].with += static_cast<float>(halves[at] >> bit & 1) * weight;
      }
    }
  }
  return shares;
}

/// The bit among `eligible` that the most pairs share.
int busiest_bit(const Shares& first, const Shares& second, Mask eligible) {
  if (eligible == 0) throw std::logic_error("more equal halves than a worker can hold");
  const auto pairs = [&](int bit) { return (first[bit].with + 1) * (second[bit].with + 1); };
  int busiest = std::countr_zero(eligible);
  for (; eligible != 0; eligible &= eligible - 1) {
    if (pairs(std::countr_zero(eligible)) > pairs(busiest)) busiest = std::countr_zero(eligible);
  }
  return busiest;
}

int rows_of_half(int size) { return (size + 1) / 2; }
int crossing_diagonals(int size) { return 2 * size - 2; }

}  // namespace

// Up to size 22 that is enough for nearly every task. More would hardly make large ones faster.
std::size_t Counter::usual_capacity(int size) {
  return std::size_t{1} << std::clamp(size <= 20 ? size - 3 : size - 2, 13, 21);
}

Counter::Counter(int size, std::size_t capacity, Isa isa)
    : capacity_(capacity),
      listers_{HalfLister(rows_of_half(size), capacity, isa),
               HalfLister(rows_of_half(size), capacity, isa)},
      narrower_(capacity, crossing_diagonals(size), isa) {}

std::uint64_t Counter::memory(int size, std::size_t capacity) {
  return sizeof(Counter) + 2 * HalfLister::memory(rows_of_half(size), capacity) +
         Narrower::memory(capacity, crossing_diagonals(size));
}

std::uint64_t Counter::solutions(const Pairing& pairing, const std::stop_token& stop) {
  const Choices choices{pairing.top, pairing.bottom};
  const std::optional<PairCounts> whole = count_whole(choices, stop);
  const PairCounts pairs = whole ? *whole : count_in_parts(choices, stop);
  return pairs.lesser * pairing.weight + pairs.tied * (pairing.weight / 2);
}

/// Gives nothing if the halves do not fit.
std::optional<PairCounts> Counter::count_whole(const Choices& choices,
                                               const std::stop_token& stop) {
  const auto tops = listers_[0].list(choices[0], stop);
  if (tops.overflowed) return std::nullopt;
  const auto bottoms = listers_[1].list(choices[1], stop);
  if (bottoms.overflowed) return std::nullopt;
  return narrower_.count({tops.halves, bottoms.halves}, choices[0].reach() & choices[1].reach(),
                         stop);
}

PairCounts Counter::count_in_parts(const Choices& choices, const std::stop_token& stop) {
  if (stop.stop_requested()) return {};
  const Shares tops = estimate(listers_[0], choices[0], stop);
  const Shares bottoms = estimate(listers_[1], choices[1], stop);
  if (std::max(tops[0].all, bottoms[0].all) < 0.9F * static_cast<float>(capacity_)) {
    if (const auto pairs = count_whole(choices, stop)) return *pairs;
  }
  const int parted = tops[0].all > bottoms[0].all ? 0 : 1;
  const int bit =
      busiest_bit(tops, bottoms, choices[parted].reach() & ~choices[parted].pattern.taken);
  PairCounts pairs;
  for (const auto& patterns :
       cut({choices[0].pattern, choices[1].pattern}, parted, Mask{1} << bit)) {
    Choices part = choices;
    part[0].pattern = patterns[0];
    part[1].pattern = patterns[1];
    pairs = pairs + count_in_parts(part, stop);
  }
  return pairs;
}

}  // namespace boardbench::queens::join
