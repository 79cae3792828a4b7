#include "workloads/sudoku/race.hpp"

#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "exec/threads/deadline.hpp"
#include "exec/threads/driver.hpp"
#include "exec/threads/function_tasks.hpp"
#include "workloads/sudoku/search/recorder.hpp"
#include "workloads/sudoku/tables.hpp"

namespace boardbench::sudoku {
namespace {

/// Walker w is restart w of a search with this many for each puzzle.
constexpr std::uint64_t walkers_per_puzzle = exec::max_threads;

/// The race on one puzzle.
class Race {
 public:
  Race(const Search& search, std::uint64_t puzzle, const std::stop_token& stop)
      : search_(search), first_restart_(puzzle * walkers_per_puzzle), finish_(stop) {}

  exec::Times run(const exec::Team& team, const Clock& clock) {
    const exec::FunctionTasks walkers(team.threads, [this](Isa isa) {
      return [this, recorder = std::make_shared<Recorder>(search_, isa)](
                 std::uint64_t walker, const std::stop_token& stop) {
        return walk(*recorder, walker, stop);
      };
    });
    return exec::drive_all(walkers, team, finish_.token(), {}, clock);
  }

  std::atomic<bool> decided = false;
  Outcome outcome = Outcome::unsolved;
  std::optional<std::uint64_t> winner;
  Tally tally;  ///< Of the walker that decided it.

 private:
  std::optional<Tally> walk(Recorder& recorder, std::uint64_t walker, const std::stop_token& stop) {
    const std::uint64_t restart = first_restart_ + walker;
    Outcome own{};
    const auto found = recorder.run({restart, restart + 1}, /*curves=*/false, stop,
                                    [&](const Restart& ended) { own = ended.outcome; });
    if (!found || own == Outcome::unsolved || decided.exchange(true)) return found;
    finish_.stop();
    tally = *found;
    outcome = own;
    winner = only_if(own == Outcome::solved, walker);
    return found;
  }

  const Search& search_;
  std::uint64_t first_restart_;
  exec::Deadline finish_;
};

class RaceJob final : public SelfTimedJob {
 public:
  explicit RaceJob(Study study) : study_(std::move(study)) {
    study_.describe(*this);
    description += " race";
    label += {{"method", method + " race"}};
    random_time = true;
    detail_table = &races_table();
  }

  void check(const Setting& setting) const override {
    if (setting.ranks == 1) return;
    throw InputError("--race cannot work across MPI ranks: its walkers stop each other in memory");
  }

  [[nodiscard]] RunResult measure(const RunRequest& request) const override {
    Search search = study_.search;
    search.seed = seed_of(request.repeat);
    search.restarts = walkers_per_puzzle;

    const exec::Deadline deadline(request.interrupt, request.time_limit);
    RunResult result;
    RunRecord& record = result.record;
    record.threads_used = request.setting.threads;
    record.tasks = study_.puzzles;
    for (std::uint64_t puzzle = 0; puzzle < study_.puzzles; ++puzzle) {
      Race race(search, puzzle, deadline.token());
      const exec::Times times = race.run(exec::team_for(request.setting), request.clock);
      record.wall_s += times.wall_s;
      record.cpu_s += times.cpu_s;
      if (!race.decided && deadline.passed()) break;
      ++record.tasks_done;
      record.tally += race.tally;
      if (study_.puzzles == 1) record.detail = {{"winner", race.winner}};
      Csv(result.rows)
          .row(request.run, number, request.setting.threads, request.repeat, search.seed, puzzle,
               study_.line_of(puzzle), name_of(race.outcome), race.winner,
               only_if(race.winner.has_value(), read_totals(race.tally).steps),
               to_nanosecond(times.wall_s));
    }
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

  /// Every repeat is another sample.
  [[nodiscard]] Row summarise(const Findings& findings) const override {
    Tally sum;
    std::uint64_t races = 0;
    for (const RunRecord* run : findings.runs) {
      if (run->status != Status::ok) continue;
      sum += run->tally;
      races += study_.puzzles;
    }
    return races > 0 ? study_.list_totals(read_totals(sum), races) : Row{};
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
  /// Each repeat has a seed of its own, the same at every thread count.
  [[nodiscard]] std::uint64_t seed_of(int repeat) const {
    return mix(study_.search.seed, repeat) % drawn_seed_bound;
  }

  Study study_;
};

}  // namespace

std::unique_ptr<Job> make_race(Study study) { return std::make_unique<RaceJob>(std::move(study)); }

}  // namespace boardbench::sudoku
