// Each stage of `join` alone, on a typical pairing of size 20.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "check.hpp"
#include "workloads/queens/kernels/join/match.hpp"
#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/join/split.hpp"

namespace boardbench::queens::join {
namespace {

constexpr int size = 20;
constexpr int rows = size / 2;
constexpr int width = 2 * size - 2;
constexpr std::size_t capacity = 1 << 17;

const Pairing& pairing() {
  static const Plan plan(size);
  static const Pairing typical = plan.pairings(plan.size() / 2).back();
  return typical;
}

/// The halves with a lesser arm, as the scalar code lists them.
std::vector<Mask> halves_of(const HalfChoice& choice) {
  std::vector<Mask> masks;
  HalfLister(rows, capacity, scalar_isa()).list(choice, {}, [&](const Halves& halves) {
    masks.insert(masks.end(), halves.lesser.begin(), halves.lesser.end());
  });
  return masks;
}

std::uint64_t double_loop(std::span<const Mask> first, std::span<const Mask> second) {
  std::uint64_t pairs = 0;
  for (const Mask one : first) {
    pairs += std::ranges::count_if(second, [&](Mask other) { return (one & other) == 0; });
  }
  return pairs;
}

void set_rate(benchmark::State& state, const char* name, std::uint64_t per_iteration) {
  state.counters[name] = {static_cast<double>(per_iteration),
                          benchmark::Counter::kIsIterationInvariantRate};
}

/// Lists both left quarters of the pairing in turn, so that neither is remembered.
std::uint64_t count_quarters(Quarters& quarters) {
  std::uint64_t count = 0;
  for (const HalfChoice& choice : {pairing().top, pairing().bottom}) {
    quarters.choose(choice.layout->left, choice.left_columns);
    for (const Lines left_rows : choice.lesser_rows) {
      quarters.for_each_list(left_rows, [&](std::span<const Mask> list) {
        count += list.size();
        return true;
      });
    }
  }
  return count;
}

void list_quarters(benchmark::State& state, Isa isa) {
  Quarters quarters(rows, isa);
  std::uint64_t count = 0;
  while (state.KeepRunning()) count = count_quarters(quarters);
  set_rate(state, "quarters/s", count);
  Quarters scalar(rows, scalar_isa());
  bench::check_answer(state, count > 0 && count == count_quarters(scalar));
}

/// The quarters are remembered after the first iteration, so this times pairing them up.
void list_halves(benchmark::State& state, Isa isa) {
  HalfLister lister(rows, capacity, isa);
  std::span<const Mask> listed;
  while (state.KeepRunning()) {
    lister.list(pairing().top, {}, [&](const Halves& halves) { listed = halves.lesser; });
  }
  set_rate(state, "halves/s", listed.size());
  std::vector<Mask> sorted(listed.begin(), listed.end());
  std::vector<Mask> expected = halves_of(pairing().top);
  std::ranges::sort(sorted);
  std::ranges::sort(expected);
  bench::check_answer(state, sorted == expected);
}

/// A copy of some halves that vector code may read past.
struct Side {
  explicit Side(std::span<const Mask> halves) : buffer(halves.size()) {
    std::ranges::copy(halves, buffer.begin());
  }

  Buffer<Mask> buffer;
  std::span<const Mask> list{buffer.begin(), buffer.end()};
};

void split_and_match(benchmark::State& state, Isa isa) {
  static const Side tops(halves_of(pairing().top));
  static const Side bottoms(halves_of(pairing().bottom));
  static const std::uint64_t expected = double_loop(tops.list, bottoms.list);
  const auto counter = make_pair_counter(capacity, isa);
  const Mask contested = pairing().top.reach() & pairing().bottom.reach();
  PairCounts pairs;
  while (state.KeepRunning()) {
    pairs = counter->count({{}, tops.list}, {{}, bottoms.list}, contested, {});
  }
  set_rate(state, "pairs/s", tops.list.size() * bottoms.list.size());
  bench::check_answer(state, pairs.lesser == expected);
}

/// Lists of about the length at which splitting ends.
void match(benchmark::State& state, Isa isa) {
  constexpr std::size_t length = 1024;
  const Side tops(std::span<const Mask>(halves_of(pairing().top)).first(length));
  const Side bottoms(std::span<const Mask>(halves_of(pairing().bottom)).last(length));
  std::uint64_t pairs = 0;
  while (state.KeepRunning()) pairs = matcher<Mask>(isa)(tops.list, bottoms.list, width, {});
  set_rate(state, "pairs/s", length * length);
  bench::check_answer(state, pairs == double_loop(tops.list, bottoms.list));
}

const bool registered = [] {
  const std::array stages{std::pair{"quarters", &list_quarters}, std::pair{"halves", &list_halves},
                          std::pair{"split", &split_and_match}, std::pair{"match", &match}};
  for (const auto& [stage, function] : stages) {
    for (const Isa isa : available_isas()) {
      const std::string name = fmt::format("join/{}/{}", stage, isa.name);
      benchmark::RegisterBenchmark(name.c_str(), function, isa)->Unit(benchmark::kMicrosecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace boardbench::queens::join
