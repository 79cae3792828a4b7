#include "cli/listings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/terminal.hpp"
#include "workloads/queens/kernels/answer.hpp"

namespace boardbench::cli {
namespace {

using sweep::RunRecord;
using sweep::Status;
using sweep::SummaryRow;
using Row = std::vector<TextTable::Cell>;

constexpr auto left = TextTable::Align::left;

template <typename Value>
std::string text_if(bool known, const Value& value) {
  return known ? fmt::to_string(value) : "";
}

std::string decimals(std::optional<double> value, int digits) {
  return value ? fmt::format("{:.{}f}", *value, digits) : "";
}

/// A run that has totals, or null.
const RunRecord* good_run(const SummaryRow& row) {
  const auto found = std::ranges::find(row.runs, Status::ok, &RunRecord::status);
  return found == row.runs.end() ? nullptr : *found;
}

/// Why runs are missing from the statistics.
std::string note_on(const SummaryRow& row) {
  std::map<std::string_view, int> counts;
  for (const RunRecord* run : row.runs) {
    if (run->status != Status::ok) {
      ++counts[name_of(run->status)];
    } else if (run->timing != sweep::Timing::measured) {
      ++counts[name_of(run->timing)];
    }
  }
  std::vector<std::string> notes;
  notes.reserve(counts.size());
  for (const auto& [what, count] : counts) {
    notes.push_back(row.runs.size() == 1 ? std::string(what) : fmt::format("{} {}", count, what));
  }
  return fmt::format("{}", fmt::join(notes, ", "));
}

Row setting_cells(const SummaryRow& row, bool several_ranks) {
  const RunRecord& run = row.first();
  return {{"isa", run.isa, left},
          {"ranks", text_if(several_ranks && run.ranks > 0, run.ranks)},
          {"threads", text_if(run.threads > 0, run.threads)}};
}

Row time_cells(const SummaryRow& row) {
  const auto time = [](std::optional<double> seconds) {
    return seconds ? readable_time(*seconds) : "";
  };
  const bool scaled = row.karp_flatt.has_value();
  return {{"runs", text_if(row.runs.size() > 1, row.runs.size())},
          {"median", time(row.median_s)},
          {"95% interval",
           row.interval ? time(row.interval->low) + " to " + time(row.interval->high) : ""},
          {"mean", row.job->is_race() ? time(row.mean_s) : ""},
          {"speed-up", scaled ? decimals(row.speedup, 2) : ""},
          {"efficiency", scaled ? decimals(row.efficiency, 2) : ""},
          {"Karp-Flatt", decimals(row.karp_flatt, 3)},
          {"note", note_on(row), left}};
}

Row join(std::initializer_list<Row> parts) {
  Row row;
  for (const Row& part : parts) row.insert(row.end(), part.begin(), part.end());
  return row;
}

Row queens_row(const SummaryRow& row, bool several_ranks) {
  const queens::Problem& job = *row.job->queens();
  const RunRecord* good = good_run(row);
  const queens::Answer answer = queens::read_answer(job, good ? good->tally : Tally{});
  return join({{{"size", fmt::to_string(job.size)},
                {"kernel", std::string(job.kernel->name), left},
                {"depth", text_if(job.kernel->has_depth, job.split_depth)}},
               setting_cells(row, several_ranks),
               {{"solutions", text_if(good, answer.solutions)},
                {"distinct", text_if(good && job.distinct, answer.distinct.value_or(0))}},
               time_cells(row)});
}

Row sudoku_row(const SummaryRow& row, bool several_ranks) {
  const sweep::SudokuWork& work = *row.job->sudoku();
  const RunRecord* good = good_run(row);
  // Every repeat of a race is another sample; those of other jobs are all the same.
  Tally tally = good && !work.race ? good->tally : Tally{};
  std::uint64_t tries = work.race ? 0 : work.all_restarts();
  for (const RunRecord* run : row.runs) {
    if (!work.race || run->status != Status::ok) continue;
    tally += run->tally;
    tries += work.puzzles;
  }
  const sudoku::Totals totals = sudoku::read_totals(tally);
  const double rate = static_cast<double>(totals.solved) / row.median_s.value_or(1);
  const sudoku::Policy policy = work.job.policy;
  return join({{{"size", fmt::to_string(row.job->size())},
                {"strategy", std::string(row.job->method()) + (work.race ? " race" : ""), left},
                {"instance", text_if(work.job.puzzles != nullptr, work.instance), left},
                {"policy", text_if(policy != sudoku::Policy::none, sweep::name_of(policy)), left},
                {"seed", fmt::to_string(work.job.seed)}},
               setting_cells(row, several_ranks),
               {{"solved", text_if(good, fmt::format("{}/{}", totals.solved, tries))},
                {"unsolvable", text_if(totals.unsolvable > 0, totals.unsolvable)},
                {"mean steps", text_if(totals.restarts > 0,
                                       totals.steps / std::max<std::uint64_t>(1, totals.restarts))},
                {"grids/s", text_if(row.median_s && !work.race, readable_count(rate))}},
               time_cells(row)});
}

/// For a sweep of a single queens job.
std::string first_row_line(const std::vector<SummaryRow>& rows) {
  if (rows.empty() || rows.front().job != rows.back().job) return {};
  const queens::Problem* job = rows.front().job->queens();
  const RunRecord* good = good_run(rows.front());
  if (job == nullptr || good == nullptr || !job->kernel->counts_first_row) return {};
  return fmt::format("\nBy first-row column: {}\n",
                     fmt::join(queens::read_answer(*job, good->tally).first_row, " "));
}

}  // namespace

std::string list_results(const std::vector<SummaryRow>& rows) {
  const bool several_ranks =
      std::ranges::any_of(rows, [](const SummaryRow& row) { return row.first().ranks > 1; });
  TextTable queens;
  TextTable sudoku;
  for (const SummaryRow& row : rows) {
    if (row.job->queens()) {
      queens.add_row(queens_row(row, several_ranks));
    } else {
      sudoku.add_row(sudoku_row(row, several_ranks));
    }
  }
  const std::string first = queens.render();
  const std::string second = sudoku.render();
  return first + (first.empty() || second.empty() ? "" : "\n") + second + first_row_line(rows);
}

std::string list_runs(const sweep::Plan& plan) {
  TextTable table;
  for (std::size_t run = 0; run < plan.runs.size(); ++run) {
    const sweep::Setting& setting = plan.setting_of(run);
    const sweep::Job& job = plan.job_of(run);
    const int repeat = plan.runs[run].repeat;
    table.add_row({{"run", fmt::to_string(run + 1)},
                   {"job", fmt::to_string(job.number)},
                   {"work", describe(job), left},
                   {"isa", setting.isa, left},
                   {"ranks", text_if(setting.ranks.has_value(), setting.ranks.value_or(0))},
                   {"threads", fmt::to_string(setting.threads)},
                   {"repeat", fmt::to_string(repeat)},
                   {"warm-ups", text_if(repeat == 1 && setting.warmups > 0, setting.warmups)}});
  }
  return table.render();
}

}  // namespace boardbench::cli
