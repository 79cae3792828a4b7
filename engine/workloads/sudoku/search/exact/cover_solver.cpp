#include "workloads/sudoku/search/exact/cover_solver.hpp"

#include <algorithm>

namespace boardbench::sudoku::exact {
namespace {

constexpr std::uint64_t conflicts_of_an_attempt = 100;
constexpr std::size_t first_clause_limit = 2000;
constexpr std::size_t clause_limit_step = 200;

}  // namespace

bool CoverSolver::serve(Client& client, const std::stop_token& stop) {
  while (const std::optional<Question> question = client.ask(0)) {
    const Answer found = answer(*question, stop);
    if (stop.stop_requested()) return false;
    client.take(0, found);
  }
  return true;
}

Answer CoverSolver::answer(const Question& question, const std::stop_token& stop) {
  question_ = question;
  answer_ = {};
  if (load(stop)) {
    while (!stop.stop_requested() && advance()) continue;
  }
  return answer_;
}

/// Returns whether there is anything to search.
bool CoverSolver::load(const std::stop_token& stop) {
  if (!propagator_.propagate(*question_.givens, stop)) return false;
  if (const int cell = question_.differs_at; question_.known != nullptr) {
    if (!propagator_.strike_out(cell, question_.known->cells[cell], stop)) return false;
  }
  cover_.load(propagator_.candidates(), stop);
  if (stop.stop_requested()) return false;
  trail_.load(cover_, stop);
  guesser_.load(trail_, question_.known != nullptr ? *question_.known : *question_.givens,
                question_.seed);
  clauses_.clear();
  clause_limit_ = first_clause_limit;
  attempts_ = {Policy::luby, conflicts_of_an_attempt};
  conflicts_left_ = attempts_.next();
  floor_ = 0;
  return true;
}

/// Propagates and acts on what that shows. Returns whether the search goes on.
bool CoverSolver::advance() {
  if (const std::optional<Conflict> conflict = propagate()) {
    if (trail_.depth() == floor_) return leave_branch();
    learn(*conflict);
  } else if (conflicts_left_ == 0 || clauses_.size() >= clause_limit_) {
    start_attempt();
  } else if (const std::optional<Variable> variable = guesser_.pick(trail_)) {
    answer_.out_of_guesses = answer_.guesses == question_.max_guesses;
    if (answer_.out_of_guesses) return false;
    ++answer_.guesses;
    trail_.guess(chosen(*variable));
  } else {
    if (answer_.solutions++ == 0 && question_.solution != nullptr) write(*question_.solution);
    return answer_.solutions < question_.limit && leave_branch();
  }
  return true;
}

std::optional<Conflict> CoverSolver::propagate() {
  while (const std::optional<Literal> literal = trail_.take_pending()) {
    const Variable variable = variable_of(*literal);
    if (*literal == chosen(variable)) guesser_.note_choice(trail_.candidate(variable));
    if (const auto conflict = trail_.propagate(*literal)) return conflict;
    if (const auto conflict = clauses_.propagate(*literal, trail_)) return conflict;
  }
  return std::nullopt;
}

/// Jumps back to where the new clause has one open literal, and sets that.
void CoverSolver::learn(Conflict conflict) {
  analysis_.analyse(conflict, trail_, clauses_);
  guesser_.note_conflict(analysis_.involved(), trail_);
  conflicts_left_ -= conflicts_left_ > 0;
  const std::span<const Literal> clause = analysis_.clause();
  if (clause.size() == 1) {
    trail_.back_to(floor_);
    trail_.set(clause[0], {});
  } else {
    trail_.back_to(std::max(floor_, trail_.level(variable_of(clause[1]))));
    trail_.set(clause[0], {Reason::Kind::clause, clauses_.add(clause, analysis_.levels())});
  }
}

/// Every solution under the last guess is counted, so it assumes the opposite. No clause records
/// that, so no jump may undo it. Then each solution is counted once, without being stored, as in
/// the answer set solver clasp. Returns false if there was no guess.
bool CoverSolver::leave_branch() {
  if (trail_.depth() == 0) return false;
  const Literal guess = trail_.last_guess();
  floor_ = trail_.depth() - 1;
  trail_.back_to(floor_);
  trail_.set(opposite(guess), {});
  return true;
}

/// Takes back the guesses, and keeps the weights and the best of the clauses.
void CoverSolver::start_attempt() {
  trail_.back_to(floor_);
  conflicts_left_ = attempts_.next();
  if (clauses_.size() < clause_limit_) return;
  trail_.forget_reasons();
  clauses_.halve();
  clause_limit_ += clause_limit_step;
}

void CoverSolver::write(Grid& grid) const {
  std::ranges::transform(propagator_.candidates(), grid.cells.begin(), &DigitSet::lowest);
  for (const Literal literal : trail_.literals()) {
    if (literal != chosen(variable_of(literal))) continue;
    const Candidate candidate = trail_.candidate(variable_of(literal));
    grid.cells[candidate.cell] = static_cast<Digit>(candidate.digit);
  }
}

}  // namespace boardbench::sudoku::exact
