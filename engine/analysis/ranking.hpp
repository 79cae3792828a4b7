// Orders all that answered one question with the same ranks and threads, on one platform, and says
// which differences are certain. A set of problems is ranked as a whole too.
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
  undecided,  ///< The standing's reason says why.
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

  std::string dispute{};  ///< Why there is no verdict, if the question got several answers.
  Words disputed{};       ///< The problems that the ranking of a set leaves out.

  [[nodiscard]] bool is_of_set() const { return standings.front().entrant.score.has_value(); }
  /// Whether it ranks just one problem of a set.
  [[nodiscard]] bool is_within_set() const {
    return !is_of_set() && !sample().job().problem.empty();
  }
  [[nodiscard]] const std::string& question() const {
    return is_of_set() ? sample().job().problem_set : sample().job().question;
  }
  /// Any row stands for all in its question, ranks, threads and platform.
  [[nodiscard]] const SummaryRow& sample() const { return standings.front().entrant.first(); }
};

/// The rankings of whole sets come first. The chance of any false verdict in a ranking is at most
/// one in twenty.
std::vector<Ranking> rank(const Summary& summary);

}  // namespace boardbench::analysis
