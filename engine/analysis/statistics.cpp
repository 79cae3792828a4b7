#include "analysis/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <utility>

namespace boardbench::analysis {
namespace {

/// The chance of exactly `heads` in `tosses` of a fair coin.
double coin_chance(double tosses, double heads) {
  return std::exp(std::lgamma(tosses + 1) - std::lgamma(heads + 1) -
                  std::lgamma(tosses - heads + 1) - tosses * std::log(2.0));
}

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

bool Estimate::is_within(double precision) const {
  return interval && std::max(value - interval->low, interval->high - value) <= precision * value;
}

bool Estimate::excludes(double other) const {
  return interval && (other < interval->low || other > interval->high);
}

Estimate Estimate::times(double factor) const {
  if (!interval) return {value * factor};
  return {value * factor, Interval{interval->low * factor, interval->high * factor}};
}

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return std::midpoint(samples[(samples.size() - 1) / 2], samples[samples.size() / 2]);
}

double mean(const std::vector<double>& samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

double variance(const std::vector<double>& samples) {
  const double average = mean(samples);
  double squares = 0;
  for (const double sample : samples) squares += (sample - average) * (sample - average);
  return squares / static_cast<double>(samples.size() - 1);
}

Estimate estimate_median(std::vector<double> samples, double tail) {
  // Each sample falls below the true median as a coin falls. The k-th smallest is above the median
  // only if fewer than k did.
  const auto count = static_cast<double>(samples.size());
  std::size_t rank = 0;
  for (double chance = coin_chance(count, 0); chance <= tail;) {
    chance += coin_chance(count, static_cast<double>(++rank));
  }
  std::ranges::sort(samples);
  if (rank == 0) return {median(samples)};
  return {median(samples), Interval{samples[rank - 1], samples[samples.size() - rank]}};
}

int samples_needed(double tail) { return static_cast<int>(std::ceil(-std::log2(tail))); }

double median(const Rounds& rounds) {
  std::vector<double> samples;
  for (const auto& [round, sample] : rounds) samples.push_back(sample);
  return median(std::move(samples));
}

double autocorrelation(const std::vector<double>& samples) {
  std::vector<double> sorted = samples;
  std::ranges::sort(sorted);
  double before = 0;
  double products = 0;
  double squares = 0;
  for (const double sample : samples) {
    const auto [from, to] = std::equal_range(sorted.begin(), sorted.end(), sample);
    const auto rank = static_cast<double>((from - sorted.begin()) - (sorted.end() - to));
    products += rank * std::exchange(before, rank);
    squares += rank * rank;
  }
  return squares > 0 ? products / squares : 0;
}

Estimate estimate_total(const std::vector<double>& samples, double population) {
  // A sample of skewed values tends to lack the rare large ones, so it understates both the mean
  // and the spread. Hence three standard errors for two, more if few, and on a logarithmic scale.
  const auto count = static_cast<double>(samples.size());
  const double errors = 3 + 30 / count;
  const double average = mean(samples);
  const double error = std::sqrt(variance(samples) / count * (1 - count / population));
  const double factor = average > 0 ? std::exp(errors * error / average) : 1;
  const double total = average * population;
  return {total, Interval{total / factor, total * factor}};
}

std::size_t count_outliers(const std::vector<double>& samples) {
  constexpr std::size_t fewest_samples = 5;
  constexpr double max_z_score = 3.5;
  constexpr double deviations_per_mad = 1.4826;
  if (samples.size() < fewest_samples) return 0;
  const double middle = median(samples);
  std::vector<double> distances(samples.size());
  std::ranges::transform(samples, distances.begin(),
                         [&](double sample) { return std::abs(sample - middle); });
  const double limit = max_z_score * deviations_per_mad * median(distances);
  return std::ranges::count_if(samples, [&](double sample) {
    return std::abs(sample - middle) > limit && (sample > 2 * middle || sample < middle / 2);
  });
}

double karp_flatt(double speedup, int workers) {
  return (1 / speedup - 1.0 / workers) / (1 - 1.0 / workers);
}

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
  if (above.successes == 0 || below.successes == 0 || !std::isfinite(whole)) return std::nullopt;
  if (numerator.size() < fewest_pairs) return Estimate{std::exp(whole)};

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
  // Where a few pairs take most of the time, only those count: Kish's effective sample size.
  const double freedom = std::max(2.0, 1 / squared_shares - 1);
  return Estimate{std::exp(whole), student_interval(pseudo_values, whole, freedom, caution * tail)};
}

}  // namespace boardbench::analysis
