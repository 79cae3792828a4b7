#include "workloads/queens/kernels/join/arms.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

namespace boardbench::queens::join {

Arms::Arms(int length, Ranking ranking) : length_(length), ranking_(ranking), by_size_(length + 1) {
  for (Lines arm = 0; arm < line(length); ++arm) by_size_[std::popcount(arm)].push_back(arm);
  for (auto& arms : by_size_) {
    std::ranges::stable_sort(arms, {}, [&](Lines arm) { return rank(arm); });
  }
}

Lines Arms::rank(Lines arm) const {
  return ranking_ == Ranking::plain ? arm : std::min(arm, complement(arm));
}

std::span<const Lines> Arms::below(int size, Lines bound) const {
  const std::span<const Lines> arms = all(size);
  return {arms.begin(),
          std::ranges::partition_point(arms, [&](Lines arm) { return rank(arm) < bound; })};
}

std::span<const Lines> Arms::tied(int size, Lines bound) const {
  return below(size, bound + 1).subspan(below(size, bound).size());
}

ArmChoices::ArmChoices(const Arms& arms, int group_size) : arms_(arms) {
  lefts_.reserve(line(arms.length()));  // The groups point into it.
  for (int size = 0; size <= arms.length(); ++size) {
    std::size_t grouped = lefts_.size();
    std::ranges::copy_if(arms.all(size), std::back_inserter(lefts_),
                         [&](Lines arm) { return arms.rank(arm) == arm; });
    while (grouped < lefts_.size()) {
      const std::size_t count = std::min<std::size_t>(group_size, lefts_.size() - grouped);
      const std::span<const Lines> lefts(&lefts_[grouped], count);
      groups_.push_back({size_, lefts, arms.below(arms.length() - size, lefts.back() + 1)});
      size_ += groups_.back().rights.size();
      grouped += count;
    }
  }
}

ArmChoice ArmChoices::operator[](std::uint64_t number) const {
  const Group& group = *(std::ranges::upper_bound(groups_, number, {}, &Group::first_number) - 1);
  const Lines right = group.rights[number - group.first_number];
  return {{std::ranges::lower_bound(group.lefts, arms_.rank(right)), group.lefts.end()}, right};
}

}  // namespace boardbench::queens::join
