#include "workloads/search/witnesses.hpp"

#include <fmt/format.h>

#include <bit>
#include <chrono>

#include "core/tasks.hpp"
#include "exec/threads/deadline.hpp"

namespace boardbench::search {
namespace {

constexpr int priority_of_first = 64;

/// A shared result that does not beat its bound says no more than `-` does.
std::optional<std::int64_t> telling_value(const TimedAnswer& given, const Declaration& declaration,
                                          std::size_t result) {
  const std::optional<std::int64_t> value = given.answer.values.value(result);
  if (!value || !given.bound) return value;
  const bool is_min = declaration.results[result].rule == Rule::min;
  return (is_min ? *value < *given.bound : *value > *given.bound) ? value : std::nullopt;
}

bool is_blank(const TimedAnswer& given, const Declaration& declaration) {
  for (std::size_t result = 0; result < declaration.results.size(); ++result) {
    if (!declaration.is_answer(result)) continue;
    if (telling_value(given, declaration, result).value_or(0) != 0) return false;
  }
  return true;
}

Witness witness_of(const TimedAnswer& given, const Declaration& declaration, int priority) {
  std::string text;
  for (std::size_t result = 0; result < declaration.results.size(); ++result) {
    if (!declaration.is_answer(result)) continue;
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", declaration.results[result].name,
                        value_text(telling_value(given, declaration, result)));
  }
  return {given.answer.task, given.bound, text, is_blank(given, declaration),
          given.seconds,     priority};
}

/// Asks witnesses one at a time, against the clock.
class Examination {
 public:
  Examination(const Launch& launch, double budget_s, const std::stop_token& stop)
      : launch_(launch), budget_s_(budget_s), deadline_(stop) {}

  /// Nothing if the time is up, or the witness is known to need more than is left.
  std::optional<Witness> ask(const Witness& asked) {
    if (deadline_.passed() || spent_s() + asked.seconds > budget_s_) return std::nullopt;
    std::string request;
    try {
      // A copy may remember the best value that it has found, and prune later tasks by it.
      if (!declaration_ || declaration_->shared) start_copy();
      if (!declaration_) return std::nullopt;
      request = fmt::to_string(asked.task);
      if (declaration_->shared) request += ' ' + value_text(asked.bound);
      const double began_s = spent_s();
      program_->send(request + '\n');
      const std::optional<Answer> answer = await_answer(asked.task);
      if (!answer) return std::nullopt;
      return witness_of({*answer, asked.bound, spent_s() - began_s}, *declaration_, 0);
    } catch (const ProtocolError& error) {
      throw TaskFault(
          fmt::format("on witness task {}, {}", asked.task, program_->explain(error, request)));
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  void start_copy() {
    declaration_ = program_.emplace(launch_, cpu_s_).open(deadline_.token());
    if (began_) return;
    began_ = Clock::now();
    deadline_.stop_after(budget_s_);
  }

  std::optional<Answer> await_answer(std::uint64_t task) {
    std::optional<std::string_view> line;
    while (!(line = program_->take_line())) {
      if (!program_->listen(deadline_.token())) return std::nullopt;
    }
    const Answer answer = read_answer(*line, *declaration_);
    if (answer.task == task) return answer;
    throw ProtocolError(fmt::format("wrote {}, which names another task", in_quotes(*line)));
  }

  [[nodiscard]] double spent_s() const {
    return began_ ? std::chrono::duration<double>(Clock::now() - *began_).count() : 0;
  }

  const Launch& launch_;
  double budget_s_;
  exec::Deadline deadline_;
  std::atomic<double> cpu_s_ = 0;
  std::optional<Conversation> program_;
  std::optional<Declaration> declaration_;
  std::optional<Clock::time_point> began_;
};

}  // namespace

std::optional<Witness> WitnessPicker::consider(const TimedAnswer& given) {
  if (given.seconds > Witness::quick_s) return witness_of(given, declaration_, 0);
  const std::uint64_t earlier = quick_answers_[is_blank(given, declaration_) ? 1 : 0]++;
  // Only counts with at most three significant bits qualify: ..., 8, 10, 12, 14, 16, 20, 24, ...
  const int roundness = std::countr_zero(earlier);
  if (roundness + 3 < static_cast<int>(std::bit_width(earlier))) return std::nullopt;
  return witness_of(given, declaration_, earlier == 0 ? priority_of_first : roundness);
}

Witness WitnessPicker::last(const TimedAnswer& given) const {
  return witness_of(given, declaration_, priority_of_first - 1);
}

Witnesses ask_witnesses(const Launch& launch, const Witnesses& asked, double budget_s,
                        const std::stop_token& stop) {
  Examination examination(launch, budget_s, stop);
  Witnesses answered;
  try {
    for (const Witness& witness : asked) {
      if (const auto answer = examination.ask(witness)) answered.push_back(*answer);
    }
  } catch (const TaskFault&) {
    if (answered.empty()) throw;
  }
  return answered;
}

}  // namespace boardbench::search
