#include "plan/questions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/workload.hpp"

namespace boardbench::plan {
namespace {

/// What the job's question has besides a problem, in words.
Words question_parts(const Job& job) {
  Words parts;
  // With a problem, the workload's own question may hold that problem's expected answer.
  if (!job.question.empty() && job.problem.empty()) {
    parts.push_back(job.question);
  } else if (job.size) {
    parts.push_back(fmt::format("size {}", *job.size));
  }
  for (const auto& [name, value] : job.user_params.cells) {
    if (std::ranges::count(job.question_params, name) == 0) continue;
    parts.push_back(fmt::format("{} {}", name, value.text()));
  }
  if (job.place.workers) parts.emplace_back("weak scaling");
  return parts;
}

/// By block. Blocks that have the same problems share a set.
std::map<std::size_t, std::string> name_sets(const std::vector<std::unique_ptr<Job>>& jobs) {
  std::map<std::size_t, std::set<std::string_view>> problems;
  for (const auto& job : jobs) {
    if (!job->problem.empty()) problems[job->place.block].insert(job->problem);
  }
  std::map<std::set<std::string_view>, std::size_t> first_blocks;
  for (const auto& [block, own] : problems) first_blocks.try_emplace(own, block);
  std::map<std::size_t, std::string> names;
  for (const auto& [block, own] : problems) {
    names[block] = first_blocks.size() == 1
                       ? "problems"
                       : fmt::format("problems of block {}", first_blocks.at(own) + 1);
  }
  return names;
}

/// A time from `--time-from` leaves out starting the process, as a kernel's does. So it cannot be
/// held against a program whose whole process is timed.
void part_the_clocks(const std::vector<std::unique_ptr<Job>>& jobs) {
  std::set<std::string> timed_whole;
  for (const auto& job : jobs) {
    const bool is_process = job->place.workload->starts_programs && job->as_tasks() == nullptr;
    if (is_process && !job->timed_by_metric) timed_whole.insert({job->question, job->problem_set});
  }
  for (const auto& job : jobs) {
    for (std::string* question : {&job->question, &job->problem_set}) {
      if (job->timed_by_metric && !question->empty() && timed_whole.contains(*question)) {
        *question += ", by its own clock";
      }
    }
  }
}

}  // namespace

void settle_questions(const std::vector<std::unique_ptr<Job>>& jobs) {
  const std::map<std::size_t, std::string> sets = name_sets(jobs);
  for (const auto& job : jobs) {
    const std::string rest = fmt::format("{}", fmt::join(question_parts(*job), ", "));
    if (job->problem.empty()) {
      job->question = rest.empty() ? "any answer" : rest;
      continue;
    }
    const std::string suffix = rest.empty() ? "" : ", " + rest;
    job->question = fmt::format("problem {}{}", job->problem, suffix);
    job->problem_set = sets.at(job->place.block) + suffix;
  }
  part_the_clocks(jobs);
}

Row params_on_set(const Job& job) {
  Row params = job.user_params;
  if (!job.problem.empty()) params.cells.erase("problem");
  return params;
}

Row variant_params(const Job& job) {
  Row params = params_on_set(job);
  for (const std::string& name : job.question_params) params.cells.erase(name);
  return params;
}

}  // namespace boardbench::plan
