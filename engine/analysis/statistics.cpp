#include "analysis/statistics.hpp"

#include <algorithm>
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

}  // namespace boardbench::analysis
