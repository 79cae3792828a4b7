// When a search that has not solved its puzzle gives up its grid and makes a fresh attempt.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

namespace boardbench::sudoku {

enum class Policy { none, fixed, luby };
inline constexpr std::array<std::string_view, 3> policy_names{"none", "fixed", "luby"};

/// The lengths of one restart's attempts, in steps.
class AttemptSchedule {
 public:
  AttemptSchedule(Policy policy, std::uint64_t unit) : policy_(policy), unit_(unit) {}

  std::uint64_t next() {
    if (policy_ == Policy::none || unit_ == 0) return endless;
    const std::uint64_t units = policy_ == Policy::luby ? next_luby() : 1;
    return units > endless / unit_ ? endless : units * unit_;
  }

 private:
  static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

  /// 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman, 1993), by Knuth's reluctant doubling:
  /// the k-th climb doubles from 1 up to the lowest set bit of k.
  std::uint64_t next_luby() {
    const std::uint64_t term = term_;
    if (term_ == (climb_ & -climb_)) {
      ++climb_;
      term_ = 1;
    } else {
      term_ *= 2;
    }
    return term;
  }

  Policy policy_;
  std::uint64_t unit_;
  std::uint64_t climb_ = 1;
  std::uint64_t term_ = 1;
};

}  // namespace boardbench::sudoku
