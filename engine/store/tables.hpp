// The files of a results folder that belong to no workload, and the rows of those that the plan and
// the journal can always give again.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "exec/threads/accumulator.hpp"
#include "plan/history.hpp"

namespace boardbench::store {

inline constexpr std::string_view manifest_file = "manifest.json";
inline constexpr std::string_view journal_file = "journal.log";
inline constexpr std::string_view jobs_file = "jobs.csv";
/// The files that every sweep hands to the store, which does not know their columns.
inline constexpr auto conclusion_files = std::to_array<std::string_view>(
    {"summary.csv", "ranking.csv", "predictions.csv", "warnings.csv", "cutoffs.csv"});

Table jobs_table(Workloads workloads);
Table runs_table(const Workload& workload);

/// Every table that the store itself writes.
std::vector<Table> all_tables(Workloads workloads);

/// The plan's tables whose rows are not in the journal, which holds only their lengths and
/// checksums: the detail of runs, and what recording passes write.
std::vector<const Table*> logged_tables(const plan::Plan& plan);

/// The whole text of the tables that follow from the plan and the runs, by file name, as a
/// release of that format version writes them.
std::map<std::string, std::string> derived_tables(const plan::Plan& plan,
                                                  const plan::History& history,
                                                  int version = format_version);

/// Gives `add` what one run adds to those. `runs` is its run table.
void derive_rows(const plan::Plan& plan, std::size_t run, const RunRecord& record,
                 const Table& runs, bool is_first_answer,
                 const std::function<void(const Table&, std::string_view)>& add);

Row job_row(const Job& job);
Row run_row(const plan::Plan& plan, std::size_t run, const RunRecord& record);
std::string task_rows(const plan::Plan& plan, std::size_t run,
                      const std::vector<exec::TimeSlice>& timeline);

}  // namespace boardbench::store
