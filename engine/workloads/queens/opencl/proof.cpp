#include "workloads/queens/opencl/proof.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/join/recount.hpp"

namespace boardbench::queens::opencl {
namespace {

/// One program serves every size. This is the smallest board that needs all of it: both kinds of
/// middle, a key, every stored bit, masks of over 32 bits, and leaves of several blocks.
constexpr int size = 17;
constexpr int cuts = 1;
constexpr std::size_t recount_batch = 1 << 16;

struct KnownPairings {
  KnownPairings() {
    // In hundredths of the list: two tasks with a crossed middle, and two with tied halves.
    for (const std::uint64_t place : {25, 80, 42, 91}) {
      pairings.push_back(plan.pairings(plan.size() * place / 100).back());
      solutions.push_back(join::recount(size, pairings.back().top, recount_batch, {}));
    }
  }

  join::Plan plan{size, cuts};
  std::vector<join::Pairing> pairings;
  std::vector<std::uint64_t> solutions;
};

/// Nothing if the lists overflow, which those of so few pairings never should.
std::optional<std::vector<std::uint64_t>> count_once(const Setup& setup,
                                                     std::span<const join::Pairing> pairings) {
  Pipeline pipeline(setup);
  pipeline.warm_up();
  const bool fits = pipeline.list({pairings, setup.key_bits}) && pipeline.wait({}) &&
                    pipeline.match({}) == Pipeline::Fit::yes && pipeline.wait({});
  if (!fits) return std::nullopt;
  std::vector<std::uint64_t> solutions(pairings.size());
  std::ranges::transform(pairings, pipeline.scores(), solutions.begin(), solutions_of);
  return solutions;
}

void check(Setup setup, int key_bits, std::size_t at_once) {
  static const KnownPairings known;
  setup.key_bits = key_bits;
  const auto counted = count_once(setup, std::span(known.pairings).first(at_once));
  const auto expected = std::span(known.solutions).first(at_once);
  if (counted && std::ranges::equal(*counted, expected)) return;
  throw std::runtime_error(fmt::format(
      "it miscounts: on known tasks it found {} solutions where the CPU finds {}; try another "
      "driver",
      counted ? fmt::to_string(fmt::join(*counted, ", ")) : "too many", fmt::join(expected, ", ")));
}

}  // namespace

void prove(const Setup& setup) {
  check(setup, least_key_bits(size), 4);
  if (setup.key_bits > least_key_bits(size)) check(setup, setup.key_bits, 1);
}

}  // namespace boardbench::queens::opencl
