#include "cli/output/progress.hpp"

#include <algorithm>
#include <utility>

#include "cli/output/terminal.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"

namespace boardbench::cli {
namespace {

constexpr std::chrono::milliseconds bar_interval{100};
/// During one run, plain lines come ever more rarely, so that the log of a long count stays short.
constexpr std::chrono::seconds first_line_interval{2};
constexpr std::chrono::seconds last_line_interval{600};

/// Spaces, not an escape code, so that it suits any terminal.
std::string wipe() { return '\r' + std::string(terminal_width(stderr) - 1, ' ') + '\r'; }

}  // namespace

Progress::Progress(const plan::Plan& plan, bool quiet)
    : plan_(plan),
      has_bar_(!quiet && is_terminal(stderr)),
      line_interval_(first_line_interval),
      due_(has_bar_ ? SteadyClock::now() : SteadyClock::now() + line_interval_) {
  if (has_bar_) log::start_lines_with(wipe());
}

void Progress::end() {
  if (!std::exchange(has_bar_, false)) return;
  std::fputs(wipe().c_str(), stderr);
  log::start_lines_with("");
}

void Progress::starting(const plan::History& history, const std::vector<std::size_t>& runs) {
  if (!history.runs.empty()) log::info("runs that are done already: {}", history.runs.size());
  forecast_.emplace(plan_, history, runs);
}

void Progress::warming_up(std::size_t run) {
  if (is_due()) show(share_of_sweep(run, 0), "warming up for " + label(run));
}

void Progress::running(std::size_t run, const run::RunProgress& progress) {
  if (!is_due()) return;
  const run::TimeLeft left = forecast_->during(run, progress);
  const std::string time =
      fmt::format("{}{} left, ", left.at_least ? "over " : "", readable_time(left.seconds));
  show(share_of_sweep(run, progress.share), (left.seconds < 0.1 ? "" : time) + label(run));
}

void Progress::finished(std::size_t run, const RunRecord& record) {
  forecast_->learn(run, record.wall_s);
  line_interval_ = first_line_interval;
  due_ = std::min(due_, SteadyClock::now() + line_interval_);
}

void Progress::working(std::string_view activity, const Job& job, double share) {
  if (is_due()) show(share, fmt::format("{} {}", activity, job.description));
}

/// With `--repeat auto` the end is not known, so it is the share of the round.
double Progress::share_of_sweep(std::size_t run, double share) const {
  const std::size_t runs =
      plan_.series_of(run).auto_repeat ? plan_.series.size() : plan_.runs.size();
  return (static_cast<double>(run % runs) + share) / static_cast<double>(runs);
}

std::string Progress::label(std::size_t run) const {
  const plan::Series& series = plan_.series_of(run);
  const Setting& setting = series.setting;
  std::string text = series.auto_repeat ? fmt::format("round {}", plan_.runs[run].repeat)
                                        : fmt::format("run {}/{}", run + 1, plan_.runs.size());
  text += ": " + series.job->description;
  if (!setting.on_cpu()) return text + ", " + setting.device;
  if (!setting.isa.empty()) text += ", " + setting.isa;
  return text + fmt::format(", {} thread{}", setting.threads, setting.threads == 1 ? "" : "s");
}

bool Progress::is_due() {
  const SteadyClock::time_point now = SteadyClock::now();
  if (now < due_) return false;
  line_interval_ = std::min<SteadyClock::duration>(line_interval_ * 5 / 4, last_line_interval);
  due_ = now + (has_bar_ ? bar_interval : line_interval_);
  return true;
}

void Progress::show(double share, const std::string& text) const {
  const auto percent = static_cast<int>(100 * share);
  if (!has_bar_) return log::info("{}% done, {}", percent, text);
  constexpr int cells = 12;
  const std::string filled(static_cast<std::size_t>(share * cells), '#');
  const std::string line =
      fmt::format("[{:.<{}}] {:3}% {}", filled, cells, percent, printable(text));
  std::fputs(fmt::format("\r{0:<{1}.{1}}", line, terminal_width(stderr) - 1).c_str(), stderr);
}

}  // namespace boardbench::cli
