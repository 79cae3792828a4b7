// The order of all that answered one question with the same ranks and threads, on one platform.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/comparison.hpp"

namespace boardbench::analysis {

enum class Verdict {
  best,       ///< Certainly faster than every other.
  tied,       ///< One of several leaders that cannot be told apart.
  slower,     ///< Certainly slower than the first.
  undecided,  ///< It has too few replicates, no rival, or no measured time.
  disqualified,
};
inline constexpr std::array<std::string_view, 5> verdict_names{"best", "tied", "slower",
                                                               "undecided", "disqualified"};
constexpr std::string_view name_of(Verdict verdict) {
  return verdict_names[static_cast<int>(verdict)];
}

struct Standing {
  Entrant entrant;
  std::string setting{};       ///< What sets it apart here, besides its method.
  std::optional<int> place{};  ///< Those that cannot be told from the first of a place share it.
  std::optional<Estimate> ratio{};  ///< Against the ranking's baseline.
  Verdict verdict = Verdict::undecided;
  std::string reason{};
  bool lacks_replicates = false;  ///< That is why it is undecided.
};

struct Ranking {
  std::vector<Standing> standings;  ///< By place, and then those that have none.
  const SummaryRow* baseline = nullptr;
  bool is_named = false;  ///< `--baseline` chose the baseline. Otherwise it is the best.

  /// Any row stands for all in its question, ranks, threads and platform.
  [[nodiscard]] const SummaryRow& sample() const { return standings.front().entrant.first(); }
};

/// The chance of any false verdict in a ranking is at most one in twenty.
std::vector<Ranking> rank(const Summary& summary);

}  // namespace boardbench::analysis
