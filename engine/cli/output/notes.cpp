#include "cli/output/notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/output/fit.hpp"
#include "cli/output/rankings.hpp"
#include "core/text.hpp"
#include "plan/questions.hpp"

namespace boardbench::cli {
namespace {

using analysis::SummaryRow;

/// The three costliest causes, each in the series where most of the workers' time is lost to it. A
/// busy machine comes first, whatever it cost.
Words main_diagnoses(const analysis::Summary& summary) {
  constexpr std::size_t most = 3;
  std::vector<const SummaryRow*> rows;
  for (const SummaryRow& row : summary) {
    if (row.diagnosis) rows.push_back(&row);
  }
  std::ranges::stable_sort(rows, std::greater(), [](const SummaryRow* row) {
    return std::pair(row->diagnosis->cause == "busy",
                     row->diagnosis->loss * row->time->value * row->workers());
  });
  std::set<std::string> causes;
  Words sentences;
  for (const SummaryRow* row : rows) {
    if (sentences.size() == most || !causes.insert(row->diagnosis->cause).second) continue;
    const std::string scheduler = row->setting.scheduler == "steal" ? "" : row->setting.scheduler;
    sentences.push_back(fmt::format("{}{}: {}", row->job().description,
                                    scheduler.empty() ? "" : " under " + scheduler,
                                    row->diagnosis->sentence));
  }
  return sentences;
}

std::set<std::string> missing_verdicts(const std::vector<analysis::Ranking>& rankings) {
  std::set<std::string> sentences;
  for (const analysis::Ranking& ranking : rankings) {
    if (ranking.is_within_set()) continue;
    for (const analysis::Standing& standing : ranking.standings) {
      if (standing.lacks_replicates)
        sentences.insert(fmt::format("No winner yet: {}.", standing.reason));
    }
  }
  return sentences;
}

std::optional<std::string> missing_intervals(const analysis::Summary& summary) {
  // Over several seeds, the rankings have intervals without any rounds.
  const auto is_later_seed = [](const SummaryRow& row) { return row.job().place.replicate > 0; };
  if (std::ranges::any_of(summary, is_later_seed)) return std::nullopt;
  for (const SummaryRow& row : summary) {
    if (!row.job().problem.empty()) continue;  // A set has its problems for replicates.
    const bool is_compared =
        (row.scaling.speedup && row.workers() > 1) || (row.relative && row.first_method != &row);
    if (row.time && !row.time->interval && (is_compared || row.samples.size() > 1)) {
      return fmt::format("Too few rounds for a 95% interval: it takes {}; see --repeat.",
                         analysis::samples_needed(row.tail()));
    }
  }
  return std::nullopt;
}

/// For a sweep of one job.
std::string footnote(const analysis::Summary& summary) {
  if (summary.empty() || &summary.front().job() != &summary.back().job()) return {};
  const auto& breakdown = summary.front().job().parts.breakdown;
  const RunRecord* good = summary.front().good_run();
  return breakdown && good != nullptr ? breakdown->footnote(good->tally) : "";
}

/// A job of a set stands for its program on all the problems.
std::string name_of(const Job& job) {
  if (job.problem.empty()) return fmt::format("Job {} ({})", job.number, job.description);
  const std::string params = describe(plan::params_on_set(job));
  return printable(params.empty() ? job.method : job.method + ", " + params);
}

/// The remarks and the advice on the first few jobs. The first seed speaks for the others.
Words remarks(const analysis::Conclusions& conclusions) {
  constexpr std::size_t most = 4;
  const analysis::Summary& summary = conclusions.summary;
  std::map<const SummaryRow*, std::string> advice;
  for (const auto& search : conclusions.advice) advice[search.row] = sentence_of(search);
  Words sentences;
  const Job* last = nullptr;
  for (const SummaryRow& row : summary) {
    const Job& job = row.job();
    if (job.place.replicate > 0 || &job == last) continue;
    const std::string remark = job.parts.remark ? job.parts.remark() : advice[&row];
    if (remark.empty()) continue;
    last = &job;
    if (sentences.size() == most) {
      sentences.emplace_back("The report has such remarks on further jobs.");
      break;
    }
    const bool is_alone =
        summary.front().job().place.original == summary.back().job().place.original;
    sentences.push_back(is_alone ? remark : fmt::format("{}: {}", name_of(job), remark));
  }
  return sentences;
}

}  // namespace

Words notes_on(const analysis::Conclusions& conclusions, Format format) {
  const analysis::Summary& summary = conclusions.summary;
  Words sentences = ranking_notes(conclusions.rankings);
  std::ranges::move(remarks(conclusions), std::back_inserter(sentences));
  std::ranges::move(main_diagnoses(summary), std::back_inserter(sentences));
  std::ranges::copy(missing_verdicts(conclusions.rankings), std::back_inserter(sentences));
  if (conclusions.ending) sentences.push_back(conclusions.ending->sentence);
  if (const auto sentence = missing_intervals(summary)) sentences.push_back(*sentence);

  Words notes;
  if (const std::string line = footnote(summary); !line.empty()) notes.push_back(line);
  for (const std::string& sentence : sentences) {
    std::ranges::move(format == Format::table ? wrap(sentence) : Words{sentence},
                      std::back_inserter(notes));
  }
  return notes;
}

}  // namespace boardbench::cli
