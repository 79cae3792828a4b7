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

/// Sums of a few skewed times are not quite normal. So an interval that rests on Student's t uses
/// only this share of its chance of error.
constexpr double caution = 0.6;

/// The squared standard error of a logarithm, and its degrees of freedom.
struct Scatter {
  double variance = 0;
  double freedom = 0;
};

/// Student's interval about a logarithm, as a ratio.
Estimate student_estimate(double logarithm, Scatter scatter, double tail) {
  const double errors = quantile(complement(boost::math::students_t(scatter.freedom), tail));
  const double margin = errors * std::sqrt(scatter.variance);
  return {std::exp(logarithm),
          Interval{std::exp(logarithm - margin), std::exp(logarithm + margin)}};
}

Estimate student_mean_of_ratios(std::vector<double> ratios, double tail) {
  for (double& ratio : ratios) ratio = std::log(ratio);
  if (ratios.size() < fewest_pairs) return {std::exp(mean(ratios))};
  const auto count = static_cast<double>(ratios.size());
  return student_estimate(mean(ratios), {variance(ratios) / count, count - 1}, tail);
}

/// For a chance of error too small for order statistics of so few ratios. It holds all of them, and
/// so is never less sure than the sign test at its best.
Interval wide_interval(const std::vector<double>& ratios, double tail) {
  const auto [least, most] = std::ranges::minmax(ratios);
  const Interval student = student_mean_of_ratios(ratios, tail).interval.value();
  return {std::min(least, student.low), std::max(most, student.high)};
}

Effort total_of(std::span<const Effort> efforts) {
  return std::accumulate(efforts.begin(), efforts.end(), Effort{});
}

/// Nothing unless both have a time and a success.
std::optional<double> log_ratio_of(const Effort& above, const Effort& below) {
  const double logarithm = std::log(above.cost() / below.cost());
  if (above.successes == 0 || below.successes == 0 || !std::isfinite(logarithm)) return {};
  return logarithm;
}

/// Tukey's jackknife: what one side, or a ratio of two, would be without each replicate in turn.
struct Jackknife {
  explicit Jackknife(std::span<const Effort> efforts) {
    const Effort total = total_of(efforts);
    for (const Effort& effort : efforts) {
      logs_without.push_back(std::log((total - effort).cost()));
      time_shares.push_back(effort.seconds / total.seconds);
    }
  }

  void divide_by(const Jackknife& other) {
    for (std::size_t pair = 0; pair < logs_without.size(); ++pair) {
      logs_without[pair] -= other.logs_without[pair];
      time_shares[pair] = std::midpoint(time_shares[pair], other.time_shares[pair]);
    }
  }

  /// Where a few replicates take most of the time, only those count: Kish's effective sample size.
  [[nodiscard]] Scatter scatter() const {
    const auto count = static_cast<double>(logs_without.size());
    const double squared_shares =
        std::inner_product(time_shares.begin(), time_shares.end(), time_shares.begin(), 0.0);
    return {variance(logs_without) * (count - 1) * (count - 1) / count,
            std::max(2.0, 1 / squared_shares - 1)};
  }

  std::vector<double> logs_without;
  std::vector<double> time_shares;
};

/// Of the ratio between two independent sides, of which the `longer` has enough replicates.
///
/// A few skewed times tend to lack the long ones, and then understate both their mean and their
/// scatter. So the shorter side is taken to scatter as one replicate of the longer does. Once it
/// has enough replicates itself, that can at most double its standard error.
Scatter unpaired_scatter(std::span<const Effort> shorter, std::span<const Effort> longer) {
  std::vector<double> logs;
  logs.reserve(longer.size());
  for (const Effort& effort : longer) logs.push_back(std::log(effort.seconds));
  const Scatter known = Jackknife(longer).scatter();
  Scatter own = shorter.size() > 1 ? Jackknife(shorter).scatter() : Scatter{};
  if (shorter.size() < fewest_pairs) {
    return {known.variance + std::max(own.variance, variance(logs)), known.freedom};
  }
  own.variance = std::clamp(variance(logs), own.variance, 4 * own.variance);
  // The degrees of freedom are Welch's (1947).
  const double sum = known.variance + own.variance;
  if (sum == 0) return known;
  return {sum, 1 / (std::pow(known.variance / sum, 2) / known.freedom +
                    std::pow(own.variance / sum, 2) / own.freedom)};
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
  const auto whole = log_ratio_of(total_of(numerator), total_of(denominator));
  if (!whole) return std::nullopt;
  if (numerator.size() < fewest_pairs) return Estimate{std::exp(*whole)};
  Jackknife pairs(numerator);
  pairs.divide_by(Jackknife(denominator));
  return student_estimate(*whole, pairs.scatter(), caution * tail);
}

std::optional<Estimate> unpaired_ratio_of_costs(std::span<const Effort> numerator,
                                                std::span<const Effort> denominator, double tail) {
  const auto whole = log_ratio_of(total_of(numerator), total_of(denominator));
  if (!whole) return std::nullopt;
  const auto [shorter, longer] =
      std::minmax(numerator, denominator, [](auto a, auto b) { return a.size() < b.size(); });
  if (longer.size() < fewest_pairs) return Estimate{std::exp(*whole)};
  return student_estimate(*whole, unpaired_scatter(shorter, longer), caution * tail);
}

Estimate geometric_mean(std::vector<double> ratios, double tail) {
  return student_mean_of_ratios(std::move(ratios), caution * tail);
}

}  // namespace boardbench::analysis
