#include "plan/pairing.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "core/error.hpp"
#include "core/text.hpp"

namespace boardbench::plan {
namespace {

using Questions = std::set<std::string_view>;

/// The questions that more than one method answers.
Questions contested_questions(std::span<const Candidate> candidates) {
  std::map<std::string_view, std::string_view> first_methods;
  Questions contested;
  for (const Candidate& candidate : candidates) {
    const Job& job = candidate.job();
    if (first_methods.try_emplace(job.question, job.method).first->second != job.method) {
      contested.insert(job.question);
    }
  }
  return contested;
}

/// What a series depends on, so that its partner must agree in it if it depends on that too.
struct Followed {
  unsigned axis_bits = 0;
  bool seed = false;
  Words params{};

  bool operator==(const Followed&) const = default;
};

/// A device is compared with the CPU, so that axis never keeps two series apart. Nor do the params
/// of a lone program, since it is those that are being compared.
Followed followed_by(const Candidate& candidate, const Questions& contested) {
  const Job& job = candidate.job();
  Followed followed{.seed = job.place.replicate.has_value()};
  for (std::size_t index = 0; index < axes().size(); ++index) {
    const Axis& axis = axes()[index];
    if (axis.needs != Axis::Needs::device && job.follows(axis, *candidate.setting)) {
      followed.axis_bits |= 1U << index;
    }
  }
  if (!contested.contains(job.question)) return followed;
  for (const auto& [name, value] : job.user_params.cells) followed.params.push_back(name);
  return followed;
}

/// All that a series and a partner must agree in, given what each follows.
auto meeting_key(const Candidate& candidate, const Followed& own, const Followed& partner) {
  const Job& job = candidate.job();
  Setting shared;
  for (std::size_t index = 0; index < axes().size(); ++index) {
    if (((own.axis_bits & partner.axis_bits) >> index & 1) == 0) continue;
    axes()[index].set(shared, axes()[index].of(*candidate.setting));
  }
  Words values;
  for (const std::string& name : own.params) {
    if (std::ranges::count(partner.params, name) == 0) continue;
    values.push_back(job.user_params.at(name).text());
  }
  const int replicate = own.seed && partner.seed ? *job.place.replicate : 0;
  return std::tuple(std::string_view(job.question), candidate.platform, shared, replicate, values);
}

bool have_equal_params(const Job& first, const Job& second) {
  return std::ranges::all_of(first.user_params.cells, [&](const auto& param) {
    const auto other = second.user_params.cells.find(param.first);
    return other == second.user_params.cells.end() || other->second == param.second;
  });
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
  const Job& job = candidate.job();
  const std::string known = as_phrase(job.description + ' ' +
                                      describe(job.label_cells + job.method_options +
                                               job.user_params + setting_row(*candidate.setting)));
  return std::ranges::all_of(split(text, ','), [&](std::string_view part) {
    return known.find(as_phrase(part)) != std::string::npos;
  });
}

using Indices = std::vector<std::size_t>;

/// Those `among` the candidates that `--baseline` fits.
Indices named_by(std::string_view text, std::span<const Candidate> candidates,
                 const Indices& among) {
  Indices named;
  std::ranges::copy_if(among, std::back_inserter(named),
                       [&](std::size_t index) { return candidates[index].job().method == text; });
  if (!named.empty()) return named;
  std::ranges::copy_if(among, std::back_inserter(named),
                       [&](std::size_t index) { return has_each_part(text, candidates[index]); });
  return named;
}

/// Replaces the baseline of each of these rivals whose `--baseline` names one of them.
void take_named_baselines(std::span<const Candidate> candidates, const Indices& rivals,
                          bool is_contested, std::vector<std::optional<std::size_t>>& baselines) {
  std::map<std::string, Indices> by_text;
  for (const std::size_t index : rivals) {
    const std::optional<std::string>& text = candidates[index].series->baseline;
    if (!text) continue;
    if (!by_text.contains(*text)) by_text[*text] = named_by(*text, candidates, rivals);
    const Indices& named = by_text[*text];
    if (named.empty()) continue;
    const auto alike = std::ranges::find_if(named, [&](std::size_t other) {
      return is_contested && have_equal_params(candidates[index].job(), candidates[other].job());
    });
    baselines[index] = alike == named.end() ? named.front() : *alike;
  }
}

/// How often each job and each set of the plan is replicated.
struct Replication {
  explicit Replication(const Plan& plan) {
    for (const auto& job : plan.jobs) {
      int& count = seeds[job->place.original];
      count = std::max(count, job->place.replicate.value_or(-1) + 1);
      if (!job->problem.empty()) problems[job->problem_set].insert(job->problem);
    }
  }

  /// Why the ratio of the two series would have no interval, and the cure.
  [[nodiscard]] std::optional<std::string> shortfall(const Series& one, const Series& other) const {
    if (!one.job->problem.empty()) {
      return only_if(problems.at(one.job->problem_set).size() < fewest_replicates,
                     fmt::format("{} problems; give more to --problems", fewest_replicates));
    }
    const auto [fewer, more] =
        std::minmax(seeds.at(one.job->place.original), seeds.at(other.job->place.original));
    const bool is_same_work =
        one.job->place.original == other.job->place.original || (fewer == more && more <= 1);
    if (is_same_work) {
      return only_if(std::min(one.repeats, other.repeats) * std::max(more, 1) < fewest_replicates,
                     fmt::format("{0} rounds; add --repeat {0}, or more", fewest_replicates));
    }
    return only_if((fewer > 0 ? fewer : more) < fewest_replicates,
                   fmt::format("{0} seeds; add --seed 1..{0}, or more", fewest_replicates));
  }

  std::map<std::uint64_t, int> seeds;  ///< By original job; 0 if it reads no seed.
  std::map<std::string_view, std::set<std::string_view>> problems;  ///< By set.
};

void check_gate(const Plan& plan, std::span<const Candidate> candidates) {
  const Replication replication(plan);
  const auto baselines = find_gate_baselines(candidates);
  bool compares_any = false;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (!baselines[index]) continue;
    compares_any = true;
    const Series& series = *candidates[index].series;
    if (const auto needed = replication.shortfall(series, *candidates[*baselines[index]].series)) {
      throw InputError("--fail-above cannot tell a slow-down from noise in fewer than {}", *needed);
    }
  }
  if (compares_any) return;
  throw InputError(
      "--fail-above compares no time here. It needs two methods that answer one question (with the "
      "same size and --expect) in one setting, or a --baseline among several settings");
}

}  // namespace

std::vector<std::optional<std::size_t>> find_first_methods(std::span<const Candidate> candidates) {
  const Questions contested = contested_questions(candidates);
  std::vector<Followed> kinds;
  Indices kind_of;
  for (const Candidate& candidate : candidates) {
    Followed own = followed_by(candidate, contested);
    kind_of.push_back(std::ranges::find(kinds, own) - kinds.begin());
    if (kind_of.back() == kinds.size()) kinds.push_back(std::move(own));
  }

  // A first method is filed once for each kind of partner: by its own kind, that kind, and the key.
  using Key = decltype(meeting_key({}, {}, {}));
  std::map<std::tuple<std::size_t, std::size_t, Key>, std::size_t> firsts;
  std::vector<std::optional<std::size_t>> found(candidates.size());
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (!candidates[index].has_time) continue;
    const std::size_t own = kind_of[index];
    const auto key = [&](std::size_t kind) {
      return meeting_key(candidates[index], kinds[own], kinds[kind]);
    };
    found[index] = index;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      const auto first = firsts.find({kind, own, key(kind)});
      if (first != firsts.end()) found[index] = std::min(*found[index], first->second);
    }
    if (found[index] != index) continue;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      firsts.try_emplace({own, kind, key(kind)}, index);
    }
  }
  return found;
}

std::optional<std::size_t> find_baseline(std::string_view text,
                                         std::span<const Candidate> candidates) {
  Indices all(candidates.size());
  std::iota(all.begin(), all.end(), 0);
  const Indices named = named_by(text, candidates, all);
  return named.empty() ? std::nullopt : std::optional(named.front());
}

std::vector<std::optional<std::size_t>> find_gate_baselines(std::span<const Candidate> candidates) {
  auto baselines = find_first_methods(candidates);
  std::map<std::tuple<std::string_view, int, int, int>, Indices> rivals;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const Candidate& one = candidates[index];
    if (!one.has_time) continue;
    rivals[{one.job().question, one.setting->ranks, one.setting->threads, one.platform}].push_back(
        index);
  }
  const Questions contested = contested_questions(candidates);
  for (const auto& [key, group] : rivals) {
    take_named_baselines(candidates, group, contested.contains(std::get<0>(key)), baselines);
  }
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    if (baselines[index] == index || !candidates[index].series->fail_above)
      baselines[index].reset();
  }
  return baselines;
}

void check_comparisons(const Plan& plan) {
  std::vector<Candidate> candidates;
  std::set<std::string> baselines;
  bool has_gate = false;
  for (const Series& series : plan.series) {
    candidates.push_back({&series, &series.setting});
    if (series.baseline) baselines.insert(*series.baseline);
    has_gate = has_gate || series.fail_above;
  }
  for (const std::string& text : baselines) {
    if (find_baseline(text, candidates)) continue;
    throw InputError(
        "baseline: {} names no series; give a method, or parts of a setting between commas, such "
        "as \"{}, threads={}\"",
        excerpt(text), plan.jobs.front()->method, plan.series.front().setting.threads);
  }
  // A folder of format 3 may have a gate that was not refused then, and must still open.
  if (!has_gate || plan.environment.format < 4) return;
  std::erase_if(candidates, [](const Candidate& one) { return one.job().place.replicate > 0; });
  check_gate(plan, candidates);
}

}  // namespace boardbench::plan
