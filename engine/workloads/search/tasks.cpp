// A round trip through two pipes costs far more than a small task. So a worker sends tasks ahead of
// their answers, and reads the answers of tiny ones in bulk.
#include "workloads/search/tasks.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <mutex>
#include <thread>

#include "core/text.hpp"
#include "workloads/search/witnesses.hpp"

namespace boardbench::search {
namespace {

using Seconds = std::chrono::duration<double>;

class ProgramTasks final : public TaskList {
 public:
  ProgramTasks(Launch launch, Declaration declaration, Audit audit)
      : launch_(std::move(launch)), declaration_(std::move(declaration)), audit_(audit) {}

  [[nodiscard]] std::uint64_t size() const override { return declaration_.tasks; }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override;
  /// A bound would be stale by the time that its task began.
  [[nodiscard]] bool looks_ahead() const override { return !declaration_.shared; }
  [[nodiscard]] bool runs_outside() const override { return true; }
  [[nodiscard]] double outside_cpu_s() const override { return cpu_s_; }

  [[nodiscard]] std::optional<Tally> bound() const override {
    if (!declaration_.shared) return std::nullopt;
    const std::scoped_lock lock(mutex_);
    return bound_;
  }

  void tighten(const Tally& found) const override {
    const std::optional<std::size_t> shared = declaration_.shared;
    const auto value = shared ? found.value(*shared) : std::nullopt;
    if (!shared || !value) return;
    const std::scoped_lock lock(mutex_);
    bound_.offer(*shared, declaration_.results[*shared].rule, *value);
  }

  [[nodiscard]] Witnesses witnesses() const override {
    const std::scoped_lock lock(mutex_);
    return witnesses_;
  }

 private:
  friend class ProgramWorker;

  void offer(const Witness& witness) const {
    const std::scoped_lock lock(mutex_);
    keep_best(witnesses_, {witness});
  }

  Launch launch_;
  Declaration declaration_;
  Audit audit_;
  mutable std::atomic<double> cpu_s_ = 0;
  mutable std::mutex mutex_;
  mutable Tally bound_;
  mutable Witnesses witnesses_;
};

/// The time from one answer to the next, of late.
class Pace {
 public:
  void note(std::size_t answers) {
    if (answers == 0) return;
    const auto before = std::exchange(last_, std::chrono::steady_clock::now());
    if (answers_ > 0) each_ += (Seconds(last_ - before) / answers - each_) / 4;
    answers_ += answers;
  }

  /// Infinite until there have been enough answers to tell.
  [[nodiscard]] Seconds each() const { return answers_ >= 32 ? each_ : Seconds(HUGE_VAL); }

 private:
  std::chrono::steady_clock::time_point last_;
  Seconds each_{};
  std::uint64_t answers_ = 0;
};

ProtocolError advice_on_bare_answer(std::uint64_t task, std::string_view line) {
  return ProtocolError{fmt::format(
      "wrote {0} on task {1}, but an answer starts with its task, as in \"task={1} {2}\". A "
      "program written for boardbench 2.0 needs one change: print task=NUMBER before the values, "
      "as in print(f\"task={{task}}\", value, flush=True). Then add --same-search to resume or "
      "audit its folder. Any other output belongs on standard error",
      in_quotes(line), task, trimmed(line, " \t\r"))};
}

class ProgramWorker final : public Worker {
 public:
  explicit ProgramWorker(const ProgramTasks& list)
      : list_(list), declaration_(list.declaration_), program_(list.launch_, list.cpu_s_) {}

  void start(const std::stop_token& stop) override {
    try {
      const std::optional<Declaration> said = program_.open(stop);
      is_started_ = said.has_value();
      if (!said || *said == declaration_) return;
      throw ProtocolError(fmt::format(
          "disagrees with its other copies about the tasks: it began with {}, and they with {}",
          in_quotes(said->text()), in_quotes(declaration_.text())));
    } catch (const ProtocolError& error) {
      throw TaskFault(program_.explain(error));
    }
  }

  void expect(std::span<const std::uint64_t> tasks) override {
    owed_.insert(owed_.end(), tasks.begin(), tasks.end());
    draw_size_ = tasks.size();
    if (is_started_ && 2 * unanswered_ < window_) send_more();
  }

  /// It holds at most one draw beyond the present one, and none of tasks so long that others might
  /// be left waiting for them.
  [[nodiscard]] bool wants_more() const override {
    constexpr Seconds long_task{0.01};
    const std::size_t enough = std::clamp<std::size_t>(draw_size_, 2, window_);
    return list_.looks_ahead() && pace_.each() < long_task && owed_.size() < enough;
  }

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    if (!is_started_) start(stop);
    if (owed_.empty()) owed_.push_back(task);
    try {
      const std::optional<std::string_view> line = await_answer(stop);
      if (!line) return std::nullopt;
      last_ = {check_answer(task, *line), bound_, std::exchange(waited_, {}).count()};
      owed_.pop_front();
      --sent_;
      if (sent_ == 0) refuse_surplus();
      if (const auto witness = picker_.consider(*last_)) list_.offer(*witness);
      return count_in(last_->answer);
    } catch (const ProtocolError& error) {
      throw TaskFault(fmt::format("on task {}, {}", task, explain(error, task)));
    }
  }

  void finish(const std::stop_token& stop) override {
    if (last_) list_.offer(picker_.last(*last_));
    try {
      program_.close(stop);
    } catch (const ProtocolError& error) {
      throw TaskFault(program_.explain(error));
    }
    if (!stop.stop_requested()) refuse_surplus();
  }

 private:
  std::optional<std::string_view> await_answer(const std::stop_token& stop) {
    if (sent_ == 0) send_more();
    for (;;) {
      if (const auto line = program_.take_line()) return line;
      send_more();
      const auto began = std::chrono::steady_clock::now();
      let_answers_gather();
      const std::optional<std::size_t> answers = program_.listen(stop);
      if (!answers) return std::nullopt;
      waited_ += std::chrono::steady_clock::now() - began;
      unanswered_ -= static_cast<std::ptrdiff_t>(*answers);
      pace_.note(*answers);
    }
  }

  [[nodiscard]] Answer check_answer(std::uint64_t task, std::string_view line) {
    if (!last_ && is_bare_answer(line, declaration_)) {
      throw OutdatedProgram(explain(advice_on_bare_answer(task, line), task));
    }
    const Answer answer = read_answer(line, declaration_);
    if (answer.task == task) return answer;
    refuse_untimely(line, fmt::format("it owed the answer to task {}", task));
  }

  [[nodiscard]] Tally count_in(const Answer& answer) const {
    Tally tally = answer.values;
    if (declaration_.shared) {
      list_.tighten(tally);
    } else if (list_.audit_.percent > 0 && list_.audit_.samples(answer.task, list_.size())) {
      tally.checksum = hash_of(answer.task, tally, declaration_);
    }
    return tally;
  }

  /// A program that has answered more than it was asked gets no more, so that this comes to light.
  void send_more() {
    if (unanswered_ < 0) return;
    if (declaration_.shared && sent_ == 0) {
      bound_ = list_.bound().value_or(Tally()).value(*declaration_.shared);
      bound_text_ = ' ' + value_text(bound_);
    }
    requests_.clear();
    const std::ptrdiff_t most = declaration_.shared ? 1 - sent_ : window_ - unanswered_;
    for (const auto end = std::min(sent_ + most, std::ssize(owed_)); sent_ < end; ++sent_) {
      requests_.append(fmt::format_int(owed_[sent_]).c_str()).append(bound_text_).push_back('\n');
      ++unanswered_;
    }
    program_.send(requests_);
  }

  /// Waking a reader for each line would cost the program more than a tiny task does.
  void let_answers_gather() const {
    constexpr Seconds tiny_task{1e-4};
    constexpr Seconds longest_nap{1e-3};
    constexpr std::ptrdiff_t fewest = 64;
    if (unanswered_ < fewest || pace_.each() > tiny_task) return;
    std::this_thread::sleep_for(std::min(longest_nap, pace_.each() * unanswered_ / 2));
  }

  void refuse_surplus() {
    const std::string_view unread = program_.unread();
    if (unread.empty()) return;
    refuse_untimely(unread.substr(0, unread.find('\n')), "it owed no answer");
  }

  [[noreturn]] void refuse_untimely(std::string_view line, std::string_view when) {
    const bool is_suspect = may_revise_an_answer(line);
    const ProtocolError error(
        fmt::format("wrote {} when {}{}", in_quotes(line), when,
                    is_suspect ? "; it may have given one task two answers, so no task of this run "
                                 "can be trusted"
                               : " (each task takes exactly one line, in the order of asking, and "
                                 "other output belongs on standard error)"));
    const auto earlier = is_suspect ? TaskFault::Earlier::suspect : TaskFault::Earlier::sound;
    if (sent_ == 0 && !last_) throw TaskFault(program_.explain(error), earlier);
    const std::uint64_t task = sent_ > 0 ? owed_.front() : last_->answer.task;
    throw TaskFault(
        fmt::format("{} task {}, {}", sent_ > 0 ? "on" : "after", task, explain(error, task)),
        earlier);
  }

  /// Whether the line may be a second, different answer to a task that has been counted.
  [[nodiscard]] bool may_revise_an_answer(std::string_view line) const {
    try {
      const Answer answer = read_answer(line, declaration_);
      if (!last_ || std::ranges::count(owed_, answer.task) > 0) return false;
      return answer.task != last_->answer.task || answer.values != last_->answer.values;
    } catch (const ProtocolError&) {
      return false;
    }
  }

  std::string explain(const ProtocolError& error, std::uint64_t task) {
    return program_.explain(error, fmt::format("{}{}", task, bound_text_));
  }

  /// So many of the longest answers, or requests, half fill a pipe of the usual size.
  static std::ptrdiff_t window_for(const Declaration& declaration) {
    constexpr std::ptrdiff_t half_a_pipe = 1 << 15;
    constexpr std::ptrdiff_t longest_value = 21;
    return half_a_pipe / (longest_value * (1 + std::ssize(declaration.results)));
  }

  const ProgramTasks& list_;
  const Declaration& declaration_;
  std::ptrdiff_t window_ = window_for(declaration_);
  Conversation program_;
  bool is_started_ = false;

  std::deque<std::uint64_t> owed_;  // The tasks that are expected, and have not been run.
  std::ptrdiff_t sent_ = 0;         // The first so many of them,
  std::ptrdiff_t unanswered_ = 0;   // less the lines that have come for those.
  std::size_t draw_size_ = 0;
  std::optional<TimedAnswer> last_;
  Seconds waited_{};  // For the next answer.
  WitnessPicker picker_{declaration_};
  std::optional<std::int64_t> bound_;  // The last that was sent.
  std::string bound_text_;             // As it follows a task's number.
  std::string requests_;
  Pace pace_;
};

std::unique_ptr<Worker> ProgramTasks::make_worker(Isa /*isa*/) const {
  return std::make_unique<ProgramWorker>(*this);
}

/// Each copy takes four descriptors, and the usual limit would not allow 256 of them.
void allow_many_copies() {
  constexpr rlim_t enough = 8192;
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= enough) return;
  files.rlim_cur = std::min(enough, files.rlim_max);
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace

std::unique_ptr<TaskList> make_tasks(Launch launch, Declaration declaration, Audit audit) {
  allow_many_copies();
  return std::make_unique<ProgramTasks>(std::move(launch), std::move(declaration), audit);
}

}  // namespace boardbench::search
