#include "plan/pairing.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"

namespace boardbench::plan {
namespace {

/// A bit for each axis, and then one for the seed.
using Followed = unsigned;
constexpr Followed seed_bit = 1U << 31;

/// A device is compared with the CPU, so that axis never keeps two series apart.
Followed followed_by(const Candidate& candidate) {
  Followed followed = candidate.job->place.replicate ? seed_bit : 0;
  for (std::size_t index = 0; index < axes().size(); ++index) {
    const Axis& axis = axes()[index];
    if (axis.needs != Axis::Needs::device && candidate.job->follows(axis, *candidate.setting)) {
      followed |= 1U << index;
    }
  }
  return followed;
}

/// All in which a first method and a later one must agree, given what each follows.
auto meeting_key(const Candidate& candidate, Followed by_first, Followed by_later) {
  const Followed by_both = by_first & by_later;
  Setting shared;
  for (std::size_t index = 0; index < axes().size(); ++index) {
    if ((by_both >> index & 1) != 0)
      axes()[index].set(shared, axes()[index].of(*candidate.setting));
  }
  const int replicate = (by_both & seed_bit) != 0 ? *candidate.job->place.replicate : 0;
  return std::tuple(std::string_view(candidate.job->question), candidate.platform, by_first,
                    by_later, shared, replicate);
}

/// In lower case, with single spaces between its words and around them.
std::string as_phrase(std::string_view text) {
  std::string phrase = " ";
  for (const char letter : lowered(text) + ' ') {
    const bool is_gap = std::string_view(" =,_-").find(letter) != std::string_view::npos;
    if (!is_gap || phrase.back() != ' ') phrase += is_gap ? ' ' : letter;
  }
  return phrase;
}

bool has_each_part(std::string_view text, const Candidate& candidate) {
  const Job& job = *candidate.job;
  const std::string known = as_phrase(job.description + ' ' +
                                      describe(job.label_cells + job.method_options +
                                               job.user_params + setting_row(*candidate.setting)));
  return std::ranges::all_of(split(text, ','), [&](std::string_view part) {
    return known.find(as_phrase(part)) != std::string::npos;
  });
}

bool compares_any_time(const Plan& plan, std::span<const Candidate> candidates) {
  const auto first = find_first_methods(candidates);
  std::map<std::tuple<std::string_view, int, int>, std::vector<Candidate>> rivals;
  const auto key_of = [](const Candidate& one) {
    return std::tuple(std::string_view(one.job->question), one.setting->ranks,
                      one.setting->threads);
  };
  for (const Candidate& candidate : candidates) rivals[key_of(candidate)].push_back(candidate);
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const Series& series = plan.series[index];
    if (!series.fail_above) continue;
    const std::vector<Candidate>& group = rivals[key_of(candidates[index])];
    if (first[index] != index) return true;
    if (series.baseline && group.size() > 1 && find_baseline(*series.baseline, group)) return true;
  }
  return false;
}

}  // namespace

void settle_questions(const std::vector<std::unique_ptr<Job>>& jobs) {
  std::map<std::optional<int>, std::map<std::string, std::uint64_t>> built_in;  // With their tries.
  for (const auto& job : jobs) {
    if (job->question.empty() || job->place.workload->starts_programs || job->place.workers)
      continue;
    built_in[job->size][job->question] = job->tries;
  }
  for (const auto& job : jobs) {
    const auto& questions = built_in[job->size];
    if (job->question.empty() && questions.size() == 1 && !job->place.workers) {
      std::tie(job->question, job->tries) = *questions.begin();
    } else if (job->question.empty()) {
      job->question = job->size ? fmt::format("size {}", *job->size) : "any answer";
    }
    if (job->place.workers) job->question += ", weak scaling";
  }
}

std::vector<std::optional<std::size_t>> find_first_methods(std::span<const Candidate> candidates) {
  std::set<Followed> kinds;
  for (const Candidate& candidate : candidates) kinds.insert(followed_by(candidate));

  std::map<decltype(meeting_key({}, 0, 0)), std::size_t> firsts;
  std::vector<std::optional<std::size_t>> found(candidates.size());
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const Candidate& candidate = candidates[index];
    if (!candidate.has_time) continue;
    const Followed own = followed_by(candidate);
    found[index] = index;
    for (const Followed kind : kinds) {
      const auto first = firsts.find(meeting_key(candidate, kind, own));
      if (first != firsts.end()) found[index] = std::min(*found[index], first->second);
    }
    if (found[index] != index) continue;
    for (const Followed kind : kinds) firsts.try_emplace(meeting_key(candidate, own, kind), index);
  }
  return found;
}

std::optional<std::size_t> find_baseline(std::string_view text,
                                         std::span<const Candidate> candidates) {
  auto found = std::ranges::find(candidates, text, [](auto& one) { return one.job->method; });
  if (found == candidates.end()) {
    found = std::ranges::find_if(candidates, [&](auto& one) { return has_each_part(text, one); });
  }
  return only_if<std::size_t>(found != candidates.end(), found - candidates.begin());
}

void check_comparisons(Plan& plan) {
  std::vector<Candidate> candidates;
  std::set<std::string> baselines;
  bool has_gate = false;
  for (const Series& series : plan.series) {
    candidates.push_back({series.job, &series.setting});
    if (series.baseline) baselines.insert(*series.baseline);
    has_gate = has_gate || series.fail_above;
  }
  for (const std::string& text : baselines) {
    if (find_baseline(text, candidates)) continue;
    throw InputError(
        "baseline: {} names no series; give a method, or parts of a setting between commas, such "
        "as "
        "\"{}, threads={}\"",
        excerpt(text), plan.jobs.front()->method, plan.series.front().setting.threads);
  }
  if (has_gate && !compares_any_time(plan, candidates)) {
    plan.warnings.insert(
        "--fail-above compares no time here, and fails only a wrong or missing answer: it takes "
        "two "
        "methods for one question in one setting, or a --baseline among several settings");
  }
}

}  // namespace boardbench::plan
