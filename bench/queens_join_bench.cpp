// Each stage of `join` alone, on a typical pairing of size 20.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "check.hpp"
#include "workloads/queens/kernels/join/halves.hpp"
#include "workloads/queens/kernels/join/match.hpp"
#include "workloads/queens/kernels/join/narrow.hpp"
#include "workloads/queens/kernels/join/plan.hpp"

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

/// The halves as the scalar code lists them.
std::vector<Mask> halves_of(const HalfChoice& choice) {
  HalfLister lister(rows, capacity, scalar_isa());
  const std::span<const Mask> masks = lister.list(choice, {}).halves.masks;
  return {masks.begin(), masks.end()};
}

std::uint64_t double_loop(const auto& first, const auto& second) {
  std::uint64_t pairs = 0;
  for (const auto one : first) {
    pairs += std::ranges::count_if(second, [&](auto other) { return (one & other) == 0; });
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
    quarters.choose({&choice.layout->left, choice.left_columns});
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
  while (state.KeepRunning()) listed = lister.list(pairing().top, {}).halves.masks;
  set_rate(state, "halves/s", listed.size());
  std::vector<Mask> sorted(listed.begin(), listed.end());
  std::vector<Mask> expected = halves_of(pairing().top);
  std::ranges::sort(sorted);
  std::ranges::sort(expected);
  bench::check_answer(state, sorted == expected);
}

/// A copy of some halves that vector code may read past.
template <typename Word>
Halves<Word> copy_to(const Buffer<Word>& buffer, std::span<const Mask> halves) {
  const auto narrowed = [](Mask half) { return static_cast<Word>(half); };
  return {{buffer.begin(), std::ranges::transform(halves, buffer.begin(), narrowed).out}};
}

/// Narrowing, splitting and matching. They overwrite the lists, so the time includes copying them.
void count_pairs(benchmark::State& state, Isa isa) {
  static const std::vector<Mask> tops = halves_of(pairing().top);
  static const std::vector<Mask> bottoms = halves_of(pairing().bottom);
  static const std::uint64_t expected = double_loop(tops, bottoms);
  const Buffer<Mask> first(capacity);
  const Buffer<Mask> second(capacity);
  Narrower narrower(capacity, width, isa);
  const Mask contested = pairing().top.reach() & pairing().bottom.reach();
  PairCounts pairs;
  while (state.KeepRunning()) {
    pairs = narrower.count({copy_to(first, tops), copy_to(second, bottoms)}, contested, {});
  }
  set_rate(state, "pairs/s", tops.size() * bottoms.size());
  bench::check_answer(state, pairs.lesser == expected);
}

/// Lists of about the length and width at which splitting ends.
void match(benchmark::State& state, Isa isa) {
  constexpr std::size_t length = 1024;
  constexpr int bits = 28;
  const auto some_of = [](const HalfChoice& choice) {
    std::vector<Mask> halves = halves_of(choice);
    halves.resize(length);
    for (Mask& half : halves) half &= (Mask{1} << bits) - 1;
    return halves;
  };
  const Buffer<ShortMask> first(length);
  const Buffer<ShortMask> second(length);
  const ShortHalves tops = copy_to(first, some_of(pairing().top));
  const ShortHalves bottoms = copy_to(second, some_of(pairing().bottom));
  PairCounts pairs;
  while (state.KeepRunning()) pairs = matcher(isa)(tops, bottoms, bits, {});
  set_rate(state, "pairs/s", length * length);
  bench::check_answer(state, pairs.lesser == double_loop(tops.masks, bottoms.masks));
}

const bool registered = [] {
  const std::array stages{std::pair{"quarters", &list_quarters}, std::pair{"halves", &list_halves},
                          std::pair{"pairs", &count_pairs}, std::pair{"match", &match}};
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
