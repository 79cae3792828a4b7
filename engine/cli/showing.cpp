#include "cli/showing.hpp"

#include <map>

#include "cli/progress.hpp"
#include "cli/row_stream.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/system/log.hpp"
#include "exec/threads/deadline.hpp"
#include "run/runner.hpp"

namespace boardbench::cli {
namespace {

bool show_job(const Arguments& arguments, const plan::Plan& plan, const plan::Series& series,
              std::optional<RowStream>& rows, const std::stop_token& interrupt) {
  const exec::Deadline deadline(interrupt, series.time_limit);
  ShowRequest request{arguments.flags, series.setting, deadline.token(), print};
  if (rows) {
    request.print = [&](std::string_view text) { rows->print(text); };
    request.format_row = [&](const Row& row) { return rows->text_of(row); };
  }
  bool ready = false;
  {
    Progress progress(plan, {}, {}, arguments.quiet());
    ready = run::prepare(*series.job, series.setting.threads, deadline.token(), progress);
  }
  const bool right = !ready || series.job->parts.show(request);
  if (deadline.passed() && !interrupt.stop_requested()) {
    log::warn_even_if_quiet("the time limit cut this short");
  }
  return right;
}

}  // namespace

void check_show(const Arguments& arguments, const plan::Plan& plan, int ranks) {
  if (ranks > 1) throw InputError("--show cannot work across MPI ranks; run it without mpirun");
  if (plan.shard) throw InputError("--show cannot be used with --shard");
  const bool has_format = arguments.format() != Format::table;
  if (has_format && arguments.flags.is_on("one-line")) {
    throw InputError("--one-line is a format of its own, so it cannot have a --format");
  }
  for (const auto& job : plan.jobs) {
    if (!job->parts.show) {
      throw InputError("--show cannot be used with {}, which finds something else in each run",
                       job->description);
    }
    if (has_format && job->parts.shown_columns.empty()) {
      throw InputError("--show only draws {}, so it cannot have a --format", job->description);
    }
  }
}

bool show(const Arguments& arguments, const plan::Plan& plan, const std::stop_token& interrupt) {
  std::map<std::uint64_t, const plan::Series*> last_series;
  for (const plan::Series& series : plan.series) last_series[series.job->number] = &series;
  std::optional<RowStream> rows;
  if (arguments.format() != Format::table) {
    rows.emplace(plan.jobs.front()->parts.shown_columns, arguments.format());
  }
  bool right = true;
  for (const auto& [job, series] : last_series) {
    if (interrupt.stop_requested()) break;
    if (last_series.size() > 1) log::info("job {}: {}", job, series->job->description);
    right = show_job(arguments, plan, *series, rows, interrupt) && right;
  }
  if (rows) rows->finish();
  return right;
}

}  // namespace boardbench::cli
