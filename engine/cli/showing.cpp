#include "cli/showing.hpp"

#include <fmt/ranges.h>

#include <map>
#include <string>
#include <string_view>

#include "cli/output/json.hpp"
#include "cli/output/listing.hpp"
#include "cli/output/progress.hpp"
#include "cli/output/terminal.hpp"
#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/option.hpp"
#include "core/system/log.hpp"
#include "exec/threads/deadline.hpp"
#include "run/runner.hpp"

namespace boardbench::cli {
namespace {

/// For the formats that need no column's width, which is all but `table`.
class RowStream {
 public:
  /// Prints the heading.
  RowStream(Columns columns, Format format);

  /// Any thread may ask.
  [[nodiscard]] std::string text_of(const Row& row) const;
  /// Takes the texts of whole rows.
  void print(std::string_view rows);
  void finish() const;

 private:
  Columns columns_;
  Format format_;
  bool is_empty_ = true;
};

RowStream::RowStream(Columns columns, Format format)
    : columns_(std::move(columns)), format_(format) {
  Row headings;
  std::string rule;
  std::string sides;
  for (const Column& column : columns_) {
    headings.cells[column.name] = heading_of(column);
    rule += column.type == Type::text ? "| --- " : "| --: ";
    sides += column.type == Type::text ? 'l' : 'r';
  }
  if (format == Format::csv) cli::print(csv_header(columns_));
  if (format == Format::json) cli::print("[");
  if (format == Format::markdown) cli::print(text_of(headings) + rule + "|\n");
  if (format == Format::latex) {
    cli::print("\\begin{tabular}{" + sides + "}\n\\hline\n" + text_of(headings) + "\\hline\n");
  }
}

std::string RowStream::text_of(const Row& row) const {
  if (format_ == Format::csv) return csv_line(columns_, row);
  if (format_ == Format::json) return ",\n  " + as_json(columns_, row);
  Words cells;
  for (const Column& column : columns_) {
    cells.push_back(as_text_in(format_, readable(row.at(column.name), column.type)));
  }
  return format_ == Format::latex ? fmt::format("{} \\\\\n", fmt::join(cells, " & "))
                                  : fmt::format("| {} |\n", fmt::join(cells, " | "));
}

void RowStream::print(std::string_view rows) {
  if (rows.empty()) return;
  const bool has_spare_comma = std::exchange(is_empty_, false) && format_ == Format::json;
  cli::print(rows.substr(has_spare_comma ? 1 : 0));
}

void RowStream::finish() const {
  if (format_ == Format::json) cli::print("\n]\n");
  if (format_ == Format::latex) cli::print("\\hline\n\\end{tabular}\n");
}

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
    Progress progress(plan, arguments.quiet());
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
