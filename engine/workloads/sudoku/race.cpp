// A race: one walker on each thread, all on one puzzle, until the first solves it. Which walker
// that is depends on the machine, so this is the one result that a seed does not fix.
#include <cmath>
#include <mutex>
#include <thread>

#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "exec/threads/deadline.hpp"
#include "exec/threads/driver.hpp"
#include "exec/threads/function_tasks.hpp"
#include "workloads/sudoku/job.hpp"
#include "workloads/sudoku/search/runner.hpp"
#include "workloads/sudoku/tables.hpp"

namespace boardbench::sudoku {
namespace {

/// Walker w is restart w of a search with this many for each puzzle.
constexpr std::uint64_t walkers_per_puzzle = exec::max_threads;

/// How the race on one puzzle ended.
struct Finish {
  Outcome outcome = Outcome::unsolved;
  std::optional<std::uint64_t> winner;
  Totals totals;  ///< Of the walker that decided it.
  exec::Times times;
};

std::optional<Tally> run_walker(Runner& runner, std::uint64_t puzzle, std::uint64_t walker,
                                const std::stop_token& stop) {
  const std::uint64_t restart = puzzle * walkers_per_puzzle + walker;
  return runner.run({restart, restart + 1}, /*curves=*/false, stop, nullptr);
}

Finish race(const Search& search, std::uint64_t puzzle, const RunRequest& request,
            const std::stop_token& deadline) {
  Finish finish;
  std::atomic<bool> decided = false;
  exec::Deadline over(deadline);
  const auto walk = [&](Runner& runner, std::uint64_t walker, const std::stop_token& stop) {
    const auto tally = run_walker(runner, puzzle, walker, stop);
    const Totals totals = read_totals(tally.value_or(Tally{}));
    if (totals.solved + totals.unsolvable == 0 || decided.exchange(true)) return tally;
    over.stop();
    finish.outcome = totals.solved > 0 ? Outcome::solved : Outcome::unsolvable;
    finish.winner = only_if(totals.solved > 0, walker);
    finish.totals = totals;
    return tally;
  };
  const exec::FunctionTasks walkers(request.setting.threads, [&](Isa isa) {
    return [&, runner = std::make_shared<Runner>(search, isa)](std::uint64_t walker,
                                                               const std::stop_token& stop) {
      return walk(*runner, walker, stop);
    };
  });
  finish.times =
      exec::drive_all(walkers, exec::team_for(request.setting), over.token(), {}, request.clock);
  return finish;
}

/// The first to finish need not have the fewest steps, least of all where walkers share cores. So
/// the others run again, untimed, each only as far as the best so far.
std::uint64_t fewest_steps(const Search& search, std::uint64_t puzzle, const Finish& finish,
                           const RunRequest& request) {
  if (finish.outcome == Outcome::unsolved) return search.max_steps;
  std::uint64_t fewest = finish.totals.steps;
  exec::Team team = exec::team_for(request.setting);
  if (team.threads == 1 || fewest == 0) return fewest;
  std::mutex mutex;
  const exec::FunctionTasks walkers(team.threads, [&](Isa isa) {
    return [&, isa](std::uint64_t walker, const std::stop_token& stop) -> std::optional<Tally> {
      Search shorter = search;
      std::unique_lock lock(mutex);
      shorter.max_steps = fewest;
      lock.unlock();
      if (walker == finish.winner || shorter.max_steps == 0) return Tally{};
      Runner runner(shorter, isa);
      const auto tally = run_walker(runner, puzzle, walker, stop);
      lock.lock();
      if (tally) fewest = std::min(fewest, read_totals(*tally).steps);
      return tally;
    };
  });
  team.threads = std::min(team.threads, static_cast<int>(std::jthread::hardware_concurrency()));
  exec::drive_all(walkers, team, request.interrupt);
  return fewest;
}

class RaceJob final : public SelfTimedJob {
 public:
  explicit RaceJob(Study study) : study_(std::move(study)) {
    study_.describe(*this);
    description += " race";
    label_cells += {{"method", method + " race"}};
    random_time = true;
    detail_table = &races_table();
  }

  void check(const Setting& setting) const override {
    if (setting.ranks == 1) return;
    throw InputError("--race cannot work across MPI ranks: its walkers stop each other in memory");
  }

  [[nodiscard]] RunResult measure(const RunRequest& request) const override {
    RunResult result;
    Search search = study_.search;
    search.seed = seed_of(request.repeat);
    search.restarts = walkers_per_puzzle;

    const std::vector<Finish> finishes = race_in_turn(search, request, result.record);
    RunRecord& record = result.record;
    std::uint64_t all_fewest = 0;
    for (std::uint64_t puzzle = 0; const Finish& finish : finishes) {
      const std::uint64_t fewest = fewest_steps(search, puzzle, finish, request);
      all_fewest += fewest;
      Csv(result.rows)
          .row(request.run, number, request.setting.threads, request.repeat, search.seed, puzzle,
               study_.line_of(puzzle), name_of(finish.outcome), finish.winner,
               only_if(finish.winner.has_value(), finish.totals.steps),
               to_nanosecond(finish.times.wall_s), fewest);
      ++puzzle;
    }
    if (finishes.size() == study_.puzzles) record.detail = {{"fewest_steps", all_fewest}};
    if (study_.puzzles == 1 && !finishes.empty()) record.detail += {{"winner", finishes[0].winner}};
    if (const auto fault = find_invalid_grids(read_totals(record.tally))) {
      record.status = Status::wrong;
      result.fault = *fault;
    }
    return result;
  }

  [[nodiscard]] Row answer(const RunRecord& run, int repeat) const override {
    return study_.answer(run) + Row{{"seed", seed_of(repeat)},
                                    {"restarts", study_.puzzles * run.setting.threads},
                                    {"checksum", Cell()}};
  }

  /// Every repeat is another sample. A lost race counts with its whole budget. The steps of one
  /// that timed out are not known, and a mean without them would flatter.
  [[nodiscard]] Row summarise(const Findings& findings) const override {
    Tally sum;
    double fewest = 0;
    bool all_ended = true;
    for (const RunRecord* run : findings.runs) {
      sum += run->tally;
      fewest += run->detail.at("fewest_steps").number().value_or(NAN);
      all_ended = all_ended && run->status == Status::ok;
    }
    if (findings.good == nullptr) return {};
    const Totals totals = read_totals(sum);
    const std::uint64_t races = findings.runs.size() * study_.puzzles;
    const double lost =
        static_cast<double>(races - totals.restarts) * static_cast<double>(study_.search.max_steps);
    const auto mean = [&](double steps) {
      if (!all_ended || std::isnan(steps)) return Cell();
      return Cell(std::llround(steps / static_cast<double>(races)));
    };
    return study_.list_totals(totals, races) +
           Row{{"mean_steps", mean(static_cast<double>(totals.steps) + lost)},
               {"mean_fewest_steps", mean(fewest)}};
  }

  [[nodiscard]] Yield yield_of(const RunRecord& run) const override {
    const Totals totals = read_totals(run.tally);
    Yield yield{.successes = totals.solved + totals.unsolvable};
    if (totals.restarts < run.tasks) {
      yield.caveat = "nobody won some races, so their mean time is too low; raise --max-steps";
    }
    return yield;
  }

 private:
  /// Those that ended within the time limit.
  std::vector<Finish> race_in_turn(const Search& search, const RunRequest& request,
                                   RunRecord& record) const {
    const exec::Deadline deadline(request.interrupt, request.time_limit);
    std::vector<Finish> finishes;
    record.threads_used = request.setting.threads;
    record.tasks = study_.puzzles;
    for (; record.tasks_done < record.tasks; ++record.tasks_done) {
      const Finish finish = race(search, record.tasks_done, request, deadline.token());
      record.wall_s += finish.times.wall_s;
      record.cpu_s += finish.times.cpu_s;
      if (const auto& waiting = finish.times.waiting) {
        record.waiting = record.waiting.value_or(Waiting{}) + *waiting;
      }
      if (finish.outcome == Outcome::unsolved && deadline.passed()) break;
      record.tally += to_tally(finish.totals);
      finishes.push_back(finish);
    }
    return finishes;
  }

  /// Each repeat has a seed of its own, the same at every thread count.
  [[nodiscard]] std::uint64_t seed_of(int repeat) const {
    return mix(study_.search.seed, repeat) % drawn_seed_bound;
  }

  Study study_;
};

}  // namespace

std::unique_ptr<Job> make_race(Study study) { return std::make_unique<RaceJob>(std::move(study)); }

}  // namespace boardbench::sudoku
