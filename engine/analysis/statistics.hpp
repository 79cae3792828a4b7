// Medians, ratios and their intervals, as pure functions. Run times are skewed and have outliers,
// so the estimators are chosen to bear both. docs/internals/estimators.md has the reasons.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace boardbench::analysis {

struct Interval {
  double low = 0;
  double high = 0;
};

struct Estimate {
  double value = 0;
  std::optional<Interval> interval{};  ///< None if there are too few samples for an honest one.

  /// Whether both ends of the interval are within this share of the value.
  [[nodiscard]] bool is_within(double precision) const;
  [[nodiscard]] bool excludes(double other) const;
  [[nodiscard]] Estimate times(double factor) const;
};

/// The chance that the truth lies beyond one end of a 95% interval.
inline constexpr double fixed_tail = 0.025;
/// The same where sampling stops once the interval is narrow. That favours the intervals that are
/// narrow by luck, so they are drawn at 99% to be worth 95%.
inline constexpr double sequential_tail = 0.005;

/// These need at least one sample.
double median(std::vector<double> samples);
double mean(const std::vector<double>& samples);
/// This needs two.
double variance(const std::vector<double>& samples);

/// The median, with the narrowest symmetric pair of order statistics that misses the true one on
/// either side with a chance of at most `tail`.
Estimate estimate_median(std::vector<double> samples, double tail = fixed_tail);

/// The fewest samples that give `estimate_median` an interval.
int samples_needed(double tail = fixed_tail);

/// Figures by round.
using Rounds = std::map<int, double>;

double median(const Rounds& rounds);

/// How closely each sample follows the one before, from -1 to 1, by their ranks.
double autocorrelation(const std::vector<double>& samples);

/// The sum of `population` positive values, from a random sample of two or more of them.
Estimate estimate_total(const std::vector<double>& samples, double population);

/// Samples whose modified z-score passes 3.5 (Iglewicz and Hoaglin, 1993), and which are also
/// beyond twice or half the median. An idle virtual machine has slow spells of nearly that much,
/// which widen an interval and are no cause for alarm.
std::size_t count_outliers(const std::vector<double>& samples);

/// The serial fraction that would explain a speed-up (Karp and Flatt, 1990), for 2 workers or more.
double karp_flatt(double speedup, int workers);

/// No ratio gets an interval from fewer pairs.
inline constexpr int fewest_pairs = 6;

/// The median of the ratios within rounds, in which the machine's drift cancels. Nothing if the two
/// share no round.
std::optional<Estimate> paired_ratio(const Rounds& numerator, const Rounds& denominator,
                                     double tail = fixed_tail);

/// What one try at a random search spent, and what that bought.
struct Effort {
  double seconds = 0;
  double successes = 0;

  Effort operator+(const Effort& other) const {
    return {seconds + other.seconds, successes + other.successes};
  }
  Effort operator-(const Effort& other) const {
    return {seconds - other.seconds, successes - other.successes};
  }
  /// The time for each success. No success at all counts as half of one.
  [[nodiscard]] double cost() const { return seconds / (successes > 1e-9 ? successes : 0.5); }
};

/// The ratio of two expected times for each success: all the time, over all the successes. The two
/// lists pair up. Nothing if either has no success. tests/data/ratios.json holds this and the
/// scripts' jackknife to the same digits.
std::optional<Estimate> ratio_of_costs(std::span<const Effort> numerator,
                                       std::span<const Effort> denominator,
                                       double tail = fixed_tail);

/// The same where one list has a deterministic program's rounds, and the other a random one's
/// seeds, so that nothing pairs up. Each side brings its own scatter.
std::optional<Estimate> unpaired_ratio_of_costs(std::span<const Effort> numerator,
                                                std::span<const Effort> denominator,
                                                double tail = fixed_tail);

/// The geometric mean of one ratio or more, with Student's interval for their logarithms.
Estimate geometric_mean(std::vector<double> ratios, double tail = fixed_tail);

}  // namespace boardbench::analysis
