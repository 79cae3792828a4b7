#include "analysis/ratios.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace boardbench::analysis {
namespace {

/// Student's interval for the mean of `logs`, moved to lie about `centre`, as a ratio.
Interval student_interval(const std::vector<double>& logs, double centre, double freedom,
                          double tail) {
  const double errors = quantile(complement(boost::math::students_t(freedom), tail));
  const double margin = errors * std::sqrt(variance(logs) / static_cast<double>(logs.size()));
  return {std::exp(centre - margin), std::exp(centre + margin)};
}

/// For a chance of error too small for order statistics of so few ratios. It holds all of them, and
/// so is never less sure than the sign test at its best.
Interval wide_interval(std::vector<double> ratios, double tail) {
  const auto [least, most] = std::ranges::minmax(ratios);
  for (double& ratio : ratios) ratio = std::log(ratio);
  const Interval student =
      student_interval(ratios, mean(ratios), static_cast<double>(ratios.size() - 1), tail);
  return {std::min(least, student.low), std::max(most, student.high)};
}

}  // namespace

std::optional<Estimate> paired_ratio(const Rounds& numerator, const Rounds& denominator,
                                     double tail) {
  std::vector<double> ratios;
  for (const auto& [round, time] : numerator) {
    const auto partner = denominator.find(round);
    if (partner == denominator.end() || partner->second <= 0 || time <= 0) continue;
    ratios.push_back(time / partner->second);
  }
  if (ratios.empty()) return std::nullopt;
  Estimate ratio = estimate_median(ratios, tail);
  if (!ratio.interval && ratios.size() >= fewest_pairs)
    ratio.interval = wide_interval(ratios, tail);
  return ratio;
}

std::optional<Estimate> ratio_of_costs(std::span<const Effort> numerator,
                                       std::span<const Effort> denominator, double tail) {
  // Sums of a few skewed times are not quite normal, so the interval is drawn a little wider.
  constexpr double caution = 0.6;
  const Effort above = std::accumulate(numerator.begin(), numerator.end(), Effort{});
  const Effort below = std::accumulate(denominator.begin(), denominator.end(), Effort{});
  const double whole = std::log(above.cost() / below.cost());
  if (!std::isfinite(whole)) return std::nullopt;

  // Tukey's jackknife: each pair's pseudo-value shows how far the logarithm moves without it.
  std::vector<double> pseudo_values;
  double squared_shares = 0;
  for (std::size_t pair = 0; pair < numerator.size(); ++pair) {
    const double rest =
        std::log((above - numerator[pair]).cost() / (below - denominator[pair]).cost());
    pseudo_values.push_back(static_cast<double>(numerator.size() - 1) * (whole - rest));
    squared_shares += std::pow(std::midpoint(numerator[pair].seconds / above.seconds,
                                             denominator[pair].seconds / below.seconds),
                               2);
  }
  if (numerator.size() < fewest_pairs || !std::isfinite(mean(pseudo_values))) {
    return Estimate{std::exp(whole)};
  }
  // Where a few pairs take most of the time, it is they that count: Kish's effective sample size.
  const double freedom = std::max(2.0, 1 / squared_shares - 1);
  return Estimate{std::exp(whole), student_interval(pseudo_values, whole, freedom, caution * tail)};
}

}  // namespace boardbench::analysis
