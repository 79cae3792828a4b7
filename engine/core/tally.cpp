#include "core/tally.hpp"

namespace boardbench {
namespace {

/// A signed number of 128 bits.
struct Wide {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  static Wide of(std::int64_t value) {
    return {static_cast<std::uint64_t>(value), value < 0 ? ~std::uint64_t{0} : 0};
  }
  [[nodiscard]] std::int64_t narrowed() const { return static_cast<std::int64_t>(low); }
};

Wide wide_in(const Tally& tally, std::size_t result) {
  return {tally[2 * result], tally[2 * result + 1]};
}

std::optional<Rule> rule_in(const Tally& tally, std::size_t result) {
  const std::uint32_t bits = tally.rules >> (2 * result) & 3U;
  return bits != 0 ? std::optional(static_cast<Rule>(bits)) : std::nullopt;
}

Wide combined(Rule rule, Wide first, Wide second) {
  if (rule == Rule::sum) {
    const std::uint64_t low = first.low + second.low;
    return {low, first.high + second.high + (low < first.low ? 1 : 0)};
  }
  return (first.narrowed() < second.narrowed()) == (rule == Rule::min) ? first : second;
}

void add(Tally& tally, std::size_t result, Rule rule, Wide value) {
  if (rule_in(tally, result)) value = combined(rule, wide_in(tally, result), value);
  tally[2 * result] = value.low;
  tally[2 * result + 1] = value.high;
  tally.rules |= static_cast<std::uint32_t>(rule) << (2 * result);
}

}  // namespace

void Tally::offer(std::size_t result, Rule rule, std::int64_t value) {
  add(*this, result, rule, Wide::of(value));
}

std::optional<std::int64_t> Tally::value(std::size_t result) const {
  if (!rule_in(*this, result) || overflows(result)) return std::nullopt;
  return wide_in(*this, result).narrowed();
}

bool Tally::overflows(std::size_t result) const {
  const Wide whole = wide_in(*this, result);
  return Wide::of(whole.narrowed()).high != whole.high;
}

Tally& Tally::combine_results(const Tally& other) {
  for (std::size_t result = 0; result < max_results; ++result) {
    if (const auto rule = rule_in(other, result)) add(*this, result, *rule, wide_in(other, result));
  }
  return *this;
}

}  // namespace boardbench
