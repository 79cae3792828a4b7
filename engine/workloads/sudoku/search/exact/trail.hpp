// The state of a search for an exact cover: which candidates are chosen or struck out, in what
// order, and why.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "workloads/sudoku/search/strategies/exact_cover.hpp"

namespace boardbench::sudoku::exact {

/// The number of a candidate.
using Variable = std::uint32_t;

/// The claim that a candidate is chosen, or that it is struck out.
using Literal = std::uint32_t;
constexpr Literal chosen(Variable variable) { return 2 * variable; }
constexpr Literal struck(Variable variable) { return 2 * variable + 1; }
constexpr Literal opposite(Literal literal) { return literal ^ 1; }
constexpr Variable variable_of(Literal literal) { return literal / 2; }

/// Why a literal holds.
struct Reason {
  enum class Kind : std::uint8_t {
    assumed,
    rival,   ///< The candidate `index` is chosen, and meets one of the same needs.
    need,    ///< The need `index` has no other candidate left.
    clause,  ///< Every other literal of the clause `index` is false.
  };
  Kind kind = Kind::assumed;
  std::uint32_t index = 0;
};

/// A literal that is false, and a reason why it must hold.
struct Conflict {
  Literal literal;
  Reason reason;
};

class Trail {
 public:
  /// Starts with every candidate of the cover open. A stop leaves the work half done.
  void load(const ExactCover& cover, const std::stop_token& stop);

  [[nodiscard]] Variable variables() const { return static_cast<Variable>(candidates_.size()); }
  [[nodiscard]] Candidate candidate(Variable variable) const { return candidates_[variable]; }
  /// Needs are numbered afresh, without gaps.
  [[nodiscard]] Need needs() const { return static_cast<Need>(open_.size()); }
  [[nodiscard]] const std::array<Need, 4>& needs_of(Variable variable) const {
    return needs_of_[variable];
  }
  [[nodiscard]] std::span<const Variable> variables_for(Need need) const {
    return {members_.data() + first_member_[need], members_.data() + first_member_[need + 1]};
  }
  /// How many candidates a need has left, or less than 0 once it is met.
  [[nodiscard]] int open(Need need) const { return open_[need]; }

  [[nodiscard]] bool holds(Literal literal) const { return holds_[literal] != 0; }
  [[nodiscard]] bool fails(Literal literal) const { return holds(opposite(literal)); }
  [[nodiscard]] Reason reason(Variable variable) const { return causes_[variable].reason; }
  [[nodiscard]] int level(Variable variable) const { return causes_[variable].level; }
  /// Those that hold, oldest first.
  [[nodiscard]] std::span<const Literal> literals() const { return literals_; }

  /// The number of guesses in force.
  [[nodiscard]] int depth() const { return static_cast<int>(guesses_.size()); }
  [[nodiscard]] Literal last_guess() const { return literals_[guesses_.back()]; }

  void guess(Literal literal);
  /// The literal must be open.
  void set(Literal literal, Reason reason);
  /// Undoes every guess but the first `kept`, and all that followed from them.
  void back_to(int kept);
  /// Makes every literal that holds an assumption, so that clauses may be renumbered.
  void forget_reasons();

  /// The oldest literal whose consequences have not been drawn, if any. It gives each once.
  std::optional<Literal> take_pending() {
    if (propagated_ == literals_.size()) return std::nullopt;
    return literals_[propagated_++];
  }

  /// Sets what follows from a literal because each need is met exactly once.
  std::optional<Conflict> propagate(Literal literal);

 private:
  struct Cause {
    Reason reason;
    int level = 0;
  };

  std::optional<Conflict> strike_rivals(Variable variable);
  std::optional<Conflict> choose_last_candidates(Variable variable);
  /// What a literal takes off the counts of its needs.
  static int weight_of(Literal literal) { return literal % 2 == 0 ? 2 * max_size : 1; }

  std::vector<Candidate> candidates_;
  std::vector<std::array<Need, 4>> needs_of_;
  std::vector<Variable> members_;  ///< Of each need in turn.
  std::vector<std::uint32_t> first_member_;

  std::vector<int> open_;
  std::vector<std::int16_t> holds_;  ///< By literal. Not bytes, which might alias anything.
  std::vector<Cause> causes_;
  std::vector<Literal> literals_;
  std::vector<std::size_t> guesses_;  ///< Their places among the literals.
  std::size_t propagated_ = 0;
};

}  // namespace boardbench::sudoku::exact
