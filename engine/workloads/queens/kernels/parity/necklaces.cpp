#include "workloads/queens/kernels/parity/necklaces.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace boardbench::queens::parity {

Necklaces::Necklaces(int length) : length_(length) {
  std::vector<Lines> least_rotation(line(length), ~Lines{0});
  for (Lines first = 0; first < line(length); ++first) {
    if (least_rotation[first] < first) continue;
    Necklace& necklace = necklaces_.emplace_back();
    for (Lines set = first; least_rotation[set] != first; set = rotated(set)) {
      least_rotation[set] = first;
      necklace.sets.push_back(set);
    }
  }

  const auto least_image = [&](Lines set) {
    return std::min(least_rotation[set], least_rotation[reversed(set)]);
  };
  std::ranges::sort(necklaces_, {}, [&](const Necklace& necklace) {
    const Lines set = necklace.sets.front();
    const bool is_own_mirror = least_rotation[reversed(set)] == set;
    return std::tuple(std::popcount(set), is_own_mirror,
                      std::min(least_image(set), least_image(complement(set))), least_image(set),
                      set);
  });

  std::vector<int> number_of(line(length));
  for (int number = 0; const Necklace& necklace : necklaces_) {
    for (const Lines set : necklace.sets) number_of[set] = number;
    ++number;
  }
  for (Necklace& necklace : necklaces_) {
    const Lines set = necklace.sets.front();
    necklace.mirror = number_of[reversed(set)];
    necklace.complement = number_of[complement(set)];
    necklace.family = std::min(number_of[set], necklace.mirror);
  }
}

int Necklaces::first_of_size(int size) const {
  const auto is_smaller = [&](const Necklace& necklace) {
    return std::popcount(necklace.sets.front()) < size;
  };
  return static_cast<int>(std::ranges::partition_point(necklaces_, is_smaller) -
                          necklaces_.begin());
}

Lines Necklaces::rotated(Lines set) const {
  const Lines moved = set << 1;
  return (moved | moved >> length_) & lines_below(length_);
}

Lines Necklaces::reversed(Lines set) const {
  Lines image = 0;
  for_each_line(set, [&](int index) { image |= line(length_ - 1 - index); });
  return image;
}

}  // namespace boardbench::queens::parity
