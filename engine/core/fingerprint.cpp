#include "core/fingerprint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/random.hpp"

namespace boardbench {
namespace {

auto* find_same_task(auto& witnesses, const Witness& wanted) {
  const auto found = std::ranges::find_if(witnesses, [&](const Witness& witness) {
    return witness.task == wanted.task && witness.bound == wanted.bound;
  });
  return found != witnesses.end() ? &*found : nullptr;
}

}  // namespace

void keep_best(Witnesses& kept, const Witnesses& candidates) {
  constexpr int most_with_values = 6;
  constexpr int most_blank = 2;
  Witnesses all = std::move(kept);
  for (const Witness& candidate : candidates) {
    if (Witness* known = find_same_task(all, candidate)) {
      known->priority = std::max(known->priority, candidate.priority);
    } else {
      all.push_back(candidate);
    }
  }
  std::ranges::sort(all, {}, [](const Witness& witness) {
    return std::tuple(witness.is_blank, std::max(witness.seconds, Witness::quick_s),
                      -witness.priority, mix(witness.task));
  });
  kept.clear();
  for (Witness& witness : all) {
    const auto like_it = std::ranges::count(kept, witness.is_blank, &Witness::is_blank);
    if (like_it < (witness.is_blank ? most_blank : most_with_values)) {
      kept.push_back(std::move(witness));
    }
  }
}

/// One task from each of 32 equal stretches. They are visited in strides, so that the first few are
/// spread too, and each is a pseudo-random task of its stretch, so that no period lines up.
Witnesses spread_witnesses(std::uint64_t tasks) {
  constexpr std::uint64_t stretches = 32;
  constexpr std::uint64_t stride = 13;
  Witnesses spread;
  for (std::uint64_t step = 0; step < stretches; ++step) {
    const std::uint64_t stretch = (step + 1) * stride % stretches;
    const std::uint64_t begin = tasks * stretch / stretches;
    const std::uint64_t end = tasks * (stretch + 1) / stretches;
    if (begin < end) spread.push_back({.task = begin + mix(step, tasks) % (end - begin)});
  }
  return spread;
}

bool overlap(const Witnesses& first, const Witnesses& second) {
  return std::ranges::any_of(
      second, [&](const Witness& witness) { return find_same_task(first, witness) != nullptr; });
}

std::optional<std::string> find_changed_file(const Digests& before, const Digests& now) {
  for (const auto& [name, digest] : before) {
    if (!now.contains(name) || now.at(name) != digest) return name;
  }
  return std::nullopt;
}

std::optional<std::string> find_changed_answer(const Witnesses& before, const Witnesses& now) {
  for (const Witness& witness : now) {
    const Witness* earlier = find_same_task(before, witness);
    if (earlier == nullptr || earlier->answer == witness.answer) continue;
    return fmt::format(
        "the answer to witness task {}{} has changed from {} to {}, so the program or something "
        "that it uses is not the same",
        witness.task, witness.bound ? fmt::format(", with the bound {},", *witness.bound) : "",
        earlier->answer, witness.answer);
  }
  return std::nullopt;
}

std::optional<std::string> find_change(const Fingerprint& before, const Fingerprint& now,
                                       ChangedFiles files) {
  const bool knows_both = !before.first_line.empty() && !now.first_line.empty();
  if (knows_both && before.first_line != now.first_line) {
    return fmt::format(R"(the first line has changed from "{}" to "{}")", before.first_line,
                       now.first_line);
  }
  if (auto change = find_changed_answer(before.witnesses, now.witnesses)) return change;
  const auto file = find_changed_file(before.files, now.files);
  if (!file || files == ChangedFiles::trusted) return std::nullopt;
  return fmt::format(
      "the contents of {} have changed, so the results would mix two versions; if the change "
      "alters no result, add --same-search",
      *file);
}

}  // namespace boardbench
