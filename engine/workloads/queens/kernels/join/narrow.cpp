#include "workloads/queens/kernels/join/narrow.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "workloads/queens/kernels/join/cut.hpp"

namespace boardbench::queens::join {
namespace {

/// How many rounds may come before the last.
int long_rounds(int width) { return std::max(width - short_width - 1, 0) / most_key_bits; }

/// What a long round leaves for the next. Parts differ in length, and some will want more.
constexpr int cuts_left_over = 8;

/// Fewer cuts are cheaper to make one by one.
constexpr int cuts_worth_a_round = 4;

template <typename Word>
Share share_of(const Buckets<Word>& buckets, Pattern pattern, Mask bit) {
  return {.all = static_cast<float>(buckets.count(pattern)),
          .with = static_cast<float>(buckets.count(pattern.taking(bit)))};
}

/// Cuts on each bit of the key below `bits`, and adds up what `count` says of the parts.
template <typename Word>
PairCounts count_parts(const std::array<Buckets<Word>, 2>& buckets, const Patterns& patterns,
                       int bits, const auto& count) {
  if (bits == 0) return count(patterns);
  const Mask bit = Mask{1} << (bits - 1);
  const Share first = share_of(buckets[0], patterns[0], bit);
  const Share second = share_of(buckets[1], patterns[1], bit);
  if (first.all == 0 || second.all == 0) return {};
  const auto [one, other] = cut(patterns, cheaper_to_part(first, second), bit);
  return count_parts(buckets, one, bits - 1, count) + count_parts(buckets, other, bits - 1, count);
}

}  // namespace

Narrower::Narrower(std::size_t capacity, int width, Isa isa)
    : passes_(isa),
      short_buckets_{Buckets<ShortMask>(capacity), Buckets<ShortMask>(capacity)},
      short_lists_{Buffer<ShortMask>(capacity), Buffer<ShortMask>(capacity)},
      splitter_(make_splitter(capacity, isa)) {
  for (int round = 0; round < long_rounds(width); ++round) {
    long_buckets_.push_back({Buckets<Mask>(capacity), Buckets<Mask>(capacity)});
  }
}

std::uint64_t Narrower::memory(std::size_t capacity, int width) {
  return long_rounds(width) * (sizeof(BothBuckets<Mask>) + 2 * Buffer<Mask>::memory(capacity)) +
         4 * Buffer<ShortMask>::memory(capacity) + splitter_memory(capacity);
}

PairCounts Narrower::count(const Lists& lists, Mask contested, const std::stop_token& stop) {
  if (lists[0].size() == 0 || lists[1].size() == 0 || stop.stop_requested()) return {};
  const int width = std::popcount(contested);
  const int excess = std::max(width - short_width, 0);
  if (excess <= passes_.cuts_worth_filtering) {
    const Mask cuts = passes_.busiest_bits(lists[0].masks, lists[1].masks, contested, excess);
    return filter(lists, {}, cuts, contested ^ cuts, stop);
  }
  const int cuts = cuts_by_rounds(lists, width);
  const bool one_round_suffices =
      width - most_key_bits <= short_width && cuts < most_key_bits + cuts_worth_a_round;
  if (one_round_suffices || rounds_under_way_ == long_buckets_.size()) {
    return last_round(lists, contested, std::min(cuts, most_key_bits), stop);
  }
  return long_round(lists, contested, std::min(cuts - cuts_left_over, most_key_bits), stop);
}

// A round costs the same however wide its key. So rounds make the cuts that the masks need to get
// short, and all others that leave parts of a few blocks.
int Narrower::cuts_by_rounds(const Lists& lists, int width) const {
  constexpr double halvings_per_cut = 1.4;  // Of the pairs in a part.
  const auto part = static_cast<double>(splitter_->least_worth_splitting());
  const auto pairs = static_cast<double>(lists[0].size() * lists[1].size());
  const auto worthwhile = static_cast<int>(std::log2(pairs / (part * part)) / halvings_per_cut);
  return std::max(worthwhile, width - short_width);
}

// Once the lists are in buckets, their room holds the parts.
PairCounts Narrower::long_round(const Lists& lists, Mask contested, int key_bits,
                                const std::stop_token& stop) {
  const Mask rest = (Mask{1} << (std::popcount(contested) - key_bits)) - 1;
  BothBuckets<Mask>& buckets = long_buckets_[rounds_under_way_++];
  sort(lists, contested, key_bits, buckets);
  const PairCounts pairs = count_parts(buckets, {}, key_bits, [&](const Patterns& patterns) {
    if (stop.stop_requested()) return PairCounts{};
    return count({buckets[0].gather(patterns[0], lists[0].masks.data()),
                  buckets[1].gather(patterns[1], lists[1].masks.data())},
                 rest, stop);
  });
  --rounds_under_way_;
  return pairs;
}

PairCounts Narrower::last_round(const Lists& lists, Mask contested, int key_bits,
                                const std::stop_token& stop) {
  const int width = std::popcount(contested) - key_bits;
  assert(width <= short_width);
  sort(lists, contested, key_bits, short_buckets_);
  return count_parts(short_buckets_, {}, key_bits, [&](const Patterns& patterns) {
    if (stop.stop_requested()) return PairCounts{};
    return splitter_->count(short_buckets_[0].gather(patterns[0], short_lists_[0].begin()),
                            short_buckets_[1].gather(patterns[1], short_lists_[1].begin()), width,
                            stop);
  });
}

// Each part is copied out of the whole lists, of which a bit that is decided leaves about half.
PairCounts Narrower::filter(const Lists& lists, const Patterns& patterns, Mask cuts, Mask kept,
                            const std::stop_token& stop) {
  if (cuts == 0) {
    return splitter_->count(passes_.shorten(lists[0], patterns[0], kept, short_lists_[0].begin()),
                            passes_.shorten(lists[1], patterns[1], kept, short_lists_[1].begin()),
                            std::popcount(kept), stop);
  }
  const auto length = [&](int side) {
    return lists[side].size() >> std::popcount(patterns[side].taken | patterns[side].vacant);
  };
  const Mask bit = cuts & -cuts;
  const auto [one, other] = cut(patterns, length(0) > length(1) ? 0 : 1, bit);
  return filter(lists, one, cuts ^ bit, kept, stop) + filter(lists, other, cuts ^ bit, kept, stop);
}

template <typename Word>
void Narrower::sort(const Lists& lists, Mask contested, int key_bits,
                    BothBuckets<Word>& buckets) const {
  const Mask key = passes_.busiest_bits(lists[0].masks, lists[1].masks, contested, key_bits);
  for (const int side : {0, 1}) {
    passes_.add_keys(lists[side].masks, key, contested ^ key);
    buckets[side].fill(lists[side], key_bits);
  }
}

}  // namespace boardbench::queens::join
