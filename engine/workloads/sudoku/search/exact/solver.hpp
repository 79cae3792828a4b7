// A complete solver. It works on several questions at once, one in each of its lanes, and asks for
// another whenever a lane falls idle. An answer depends on its question alone.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/isa.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku::exact {

/// How many solutions has this puzzle? The grids must last until the answer.
struct Question {
  const Grid* givens = nullptr;
  std::uint64_t limit = 1;  ///< The search ends at this many solutions.
  std::uint64_t max_guesses = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t seed = 0;    ///< Orders the guesses.
  Grid* solution = nullptr;  ///< If not null, gets the first solution.
  /// If not null, a solution counts only if it differs from this one in the blank `differs_at`.
  const Grid* known = nullptr;
  int differs_at = 0;
};

struct Answer {
  std::uint64_t solutions = 0;
  std::uint64_t guesses = 0;
  bool out_of_guesses = false;  ///< Then there may be more solutions.
};

/// What a solver works for.
class Client {
 public:
  virtual ~Client() = default;

  /// A question for an idle lane, or nothing to leave it idle for good.
  virtual std::optional<Question> ask(int lane) = 0;
  virtual void take(int lane, const Answer& answer) = 0;
};

inline constexpr int max_lanes = 32;

class Solver {
 public:
  virtual ~Solver() = default;

  /// Answers questions until there are no more. Returns false if it was stopped.
  virtual bool serve(Client& client, const std::stop_token& stop) = 0;
};

/// The one shape whose solver has more than one lane.
inline constexpr Shape lane_shape{3, 3};

/// The fastest solver for the shape.
std::unique_ptr<Solver> make_solver(Shape shape, Isa isa);

}  // namespace boardbench::sudoku::exact
