// The solver for 9x9: a depth-first search in each lane of a pack. All lanes propagate together;
// between passes, those that need it guess, backtrack or take the next question.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "core/dispatch.hpp"
#include "core/random.hpp"
#include "workloads/sudoku/search/exact/cover_solver.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/sudoku/search/exact/lane_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/sudoku/search/exact/pack_inl.hpp"
#include "workloads/sudoku/search/exact/rating_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::sudoku::exact::HWY_NAMESPACE {
namespace {

/// Without learning, a search among few givens can meet one contradiction billions of times. So a
/// lane gives up after this many guesses, several times what the hardest proper puzzles take, and
/// earns some more with each solution.
constexpr std::uint64_t patience = 4096;
constexpr std::uint64_t patience_for_a_solution = 64;

constexpr auto candidates_of_given = [] {
  std::array<Digits, size + 1> candidates{every_digit};
  for (int digit = 1; digit <= size; ++digit)
    candidates[digit] = static_cast<Digits>(1 << (digit - 1));
  return candidates;
}();

constexpr auto digit_of_single = [] {
  std::array<Digit, every_digit + 1> digits{};
  for (Digit digit = 1; digit <= size; ++digit) digits[candidates_of_given[digit]] = digit;
  return digits;
}();

/// The search in one lane. Its board is in the pack.
class LaneSearch {
 public:
  void start(const Question& question, Pack& pack, int lane) {
    question_ = question;
    answer_ = {};
    random_ = Random(question.seed);
    depth_ = 0;
    const Digit* givens = question.givens->cells.data();
    load(pack, lane, [&](int cell) { return candidates_of_given[givens[cell]]; });
    if (const int cell = question.differs_at; question.known != nullptr) {
      pack.candidates[cell][lane] ^= candidates_of_given[question.known->cells[cell]];
    }
  }

  // Each of the next three returns whether the search goes on.

  bool backtrack(Pack& pack, int lane) {
    if (depth_ == 0) return false;
    const Board& board = alternatives_[--depth_];
    load(pack, lane, [&](int cell) { return board[cell]; });
    return true;
  }

  bool count_solution(Pack& pack, int lane) {
    if (answer_.solutions++ == 0 && question_.solution != nullptr) {
      Digit* digits = question_.solution->cells.data();
#pragma GCC unroll 81
      for (int cell = 0; cell < cells; ++cell) {
        digits[cell] = digit_of_single[pack.candidates[cell][lane]];
      }
    }
    return answer_.solutions < question_.limit && backtrack(pack, lane);
  }

  bool guess(Pack& pack, int lane, int rating) {
    const std::uint64_t gives_up_at = patience + answer_.solutions * patience_for_a_solution;
    answer_.out_of_guesses = answer_.guesses == std::min(question_.max_guesses, gives_up_at);
    if (answer_.out_of_guesses) return false;
    ++answer_.guesses;
    Board& other = alternatives_[depth_++];
#pragma GCC unroll 81
    for (int cell = 0; cell < cells; ++cell) other[cell] = pack.candidates[cell][lane];
    const int cell = rating != 0 ? rating % merit_unit : narrowest_open_cell(other);
    const Digits digit = pick(other[cell], cell);
    pack.candidates[cell][lane] = digit;
    other[cell] ^= digit;
    return true;
  }

  [[nodiscard]] const Question& question() const { return question_; }
  [[nodiscard]] const Answer& answer() const { return answer_; }

 private:
  using Board = std::array<Digits, cells>;

  template <typename CandidatesOf>
  static void load(Pack& pack, int lane, CandidatesOf candidates_of) {
#pragma GCC unroll 81
    for (int cell = 0; cell < cells; ++cell) pack.candidates[cell][lane] = candidates_of(cell);
    pack.progress[lane] = 0;
  }

  static int narrowest_open_cell(const Board& board) {
    // A cell with one candidate wraps round to the largest number.
    const auto width = [](Digits digits) { return std::popcount(digits) - 2U; };
    return static_cast<int>(std::ranges::min_element(board, {}, width) - board.begin());
  }

  /// The first candidate from a random digit on, going round. Another solution is most likely to be
  /// found near a known one, so with that it starts from the known digit.
  Digits pick(unsigned digits, int cell) {
    const unsigned start =
        question_.known != nullptr ? question_.known->cells[cell] - 1 : random_.below(size);
    const int distance = std::countr_zero((digits | digits << size) >> start);
    return static_cast<Digits>(1 << (start + distance) % size);
  }

  Question question_;
  Answer answer_;
  Random random_{0};
  int depth_ = 0;
  /// For each guess in force, the board as it was, less that guess.
  std::array<Board, cells> alternatives_{};
};

/// Removes a set's first lane, and returns it.
HWY_INLINE int take_first(LaneSet& set) {
  return std::countr_zero(std::exchange(set, set & (set - 1)));
}

HWY_INLINE LaneSet lane_if(bool condition, int lane) { return LaneSet{condition} << lane; }

class LaneSolver final : public Solver {
 public:
  bool serve(Client& client, const std::stop_token& stop) override {
    busy_ = 0;
    for (int lane = 0; lane < lanes; ++lane) refill(lane, client);
    while (busy_ != 0 && !stop.stop_requested()) {
      LaneSet ended = advance();
      busy_ &= ~ended;
      while (ended != 0) {
        const int lane = take_first(ended);
        const Answer answer = final_answer(searches_[lane], stop);
        if (stop.stop_requested()) return false;
        client.take(lane, answer);
        refill(lane, client);
      }
    }
    return busy_ == 0;
  }

 private:
  void refill(int lane, Client& client) {
    const std::optional<Question> question = client.ask(lane);
    if (question) searches_[lane].start(*question, pack_, lane);
    busy_ |= lane_if(question.has_value(), lane);
  }

  /// Makes a pass and acts on it. Returns the lanes whose search has ended.
  LaneSet advance() {
    const Verdicts verdicts = make_pass(pack_);
    LaneSet ended = 0;
    if (LaneSet stuck = verdicts.stuck & busy_; stuck != 0) {
      for (const Plane ratings = Rating(pack_).best(); stuck != 0;) {
        const int lane = take_first(stuck);
        ended |= lane_if(!searches_[lane].guess(pack_, lane, ratings[lane]), lane);
      }
    }
    for (LaneSet refuted = verdicts.refuted & busy_; refuted != 0;) {
      const int lane = take_first(refuted);
      ended |= lane_if(!searches_[lane].backtrack(pack_, lane), lane);
    }
    for (LaneSet solved = verdicts.solved & busy_; solved != 0;) {
      const int lane = take_first(solved);
      ended |= lane_if(!searches_[lane].count_solution(pack_, lane), lane);
    }
    return ended;
  }

  /// If the lane gave up, the solver that learns starts over with the guesses that are left.
  Answer final_answer(const LaneSearch& search, const std::stop_token& stop) {
    const Answer& first = search.answer();
    if (!first.out_of_guesses || first.guesses == search.question().max_guesses) return first;
    Question rest = search.question();
    rest.max_guesses -= first.guesses;
    Answer second = learner_.answer(rest, stop);
    second.guesses += first.guesses;
    second.solutions = std::max(second.solutions, first.solutions);
    return second;
  }

  Pack pack_{};
  LaneSet busy_ = 0;
  std::array<LaneSearch, lanes> searches_;
  CoverSolver learner_{lane_shape};
};

std::unique_ptr<Solver> make_lane_solver() { return std::make_unique<LaneSolver>(); }

}  // namespace
}  // namespace boardbench::sudoku::exact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::sudoku::exact {

std::unique_ptr<Solver> make_solver(Shape shape, Isa isa) {
  if (shape != lane_shape) return std::make_unique<CoverSolver>(shape);
  return BOARDBENCH_FOR_ISA(isa, make_lane_solver)();
}

}  // namespace boardbench::sudoku::exact
#endif
