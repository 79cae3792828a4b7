#include "analysis/agreement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace boardbench::analysis {
namespace {

/// A SAT solver exits with 10 or 20 to give its answer, so two statuses hint at two answers.
std::optional<plan::Warning> find_different_statuses(const Summary& summary) {
  std::map<std::string_view, std::set<std::string>> statuses;
  Words problems;
  bool has_answers = true;
  for (const SummaryRow& row : summary) {
    if (row.job().problem.empty()) continue;
    std::set<std::string>& seen = statuses[row.job().question];
    for (const RunRecord* run : row.runs) {
      const Cell& status = run->detail.at("exit_status");
      if (run->status != Status::ok || status.empty()) continue;
      if (seen.insert(status.text()).second && seen.size() == 2) {
        has_answers = has_answers && !run->answer.empty();
        problems.push_back(fmt::format("{} ({})", row.job().problem, fmt::join(seen, " and ")));
      }
    }
  }
  if (problems.empty()) return std::nullopt;
  return plan::Warning{
      "exit_statuses", 0, 0,
      fmt::format("runs on one problem ended with different exit statuses, so "
                  "their answers may differ: {}{}",
                  list_some(problems), has_answers ? "" : "; compare them with --answer")};
}

}  // namespace

Words answers_of(const SummaryRow& row) {
  Words answers;
  if (row.job().place.replicate) return answers;
  for (const RunRecord* run : row.runs) {
    if (run->status != Status::ok) continue;
    std::string answer = row.job().yield_of(*run).answer;
    if (!answer.empty() && std::ranges::count(answers, answer) == 0) {
      answers.push_back(std::move(answer));
    }
  }
  return answers;
}

Disputes::Disputes(const Summary& summary) {
  for (const SummaryRow& row : summary) {
    for (const std::string& answer : answers_of(row)) {
      answers_[{row.job().question, row.job().place.workers}].try_emplace(answer, &row);
    }
  }
  std::erase_if(answers_, [](const auto& question) { return question.second.size() < 2; });
}

std::string Disputes::about(const Job& job) const {
  const auto found = answers_.find({job.question, job.place.workers});
  if (found == answers_.end()) return {};
  Words given;
  for (const auto& [answer, row] : found->second) {
    given.push_back(fmt::format("{} from {}", excerpt(answer), row->job().description));
  }
  return "the answers differ: " + list_some(given);
}

std::vector<plan::Warning> answer_warnings(const Summary& summary) {
  const Disputes disputes(summary);
  std::set<std::string_view> told;
  std::vector<plan::Warning> warnings;
  for (const SummaryRow& row : summary) {
    const Job& job = row.job();
    const std::string dispute = disputes.about(job);
    if (dispute.empty() || !told.insert(job.question).second) continue;
    const std::string message =
        job.problem.empty()
            ? fmt::format(
                  "there is no verdict, since {}; if a param is meant to change the answer, name "
                  "it with --question",
                  dispute)
            : fmt::format(
                  "{} is left out of the ranking, since {}; give the right one with --answers",
                  job.problem, dispute);
    warnings.push_back({"disagreement", job.number, 0, message});
  }
  if (const auto warning = find_different_statuses(summary)) warnings.push_back(*warning);
  return warnings;
}

std::string list_some(const Words& names) {
  constexpr std::ptrdiff_t most = 5;
  const std::ptrdiff_t shown = std::min(most, std::ssize(names));
  std::string list = fmt::format("{}", fmt::join(names.begin(), names.begin() + shown, ", "));
  if (shown < std::ssize(names)) list += fmt::format(" and {} more", std::ssize(names) - shown);
  return list;
}

}  // namespace boardbench::analysis
