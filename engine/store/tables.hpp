// The files of a results folder that belong to no workload, and the rows of those that the plan and
// the journal can always give again.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "store/history.hpp"
#include "store/summary.hpp"

namespace boardbench::store {

inline constexpr std::string_view manifest_file = "manifest.json";
inline constexpr std::string_view journal_file = "journal.log";
inline constexpr std::string_view jobs_file = "jobs.csv";

Table jobs_table(Workloads workloads);
Table runs_table(const Workload& workload);
const Table& tasks_table();
const Table& summary_table();
const Table& warnings_table();

/// Every table that a folder can hold.
std::vector<Table> all_tables(Workloads workloads);

/// The table that takes the timeline or other detail of the job's runs, or null.
const Table* detail_table_of(const Job& job);

/// The plan's tables whose rows are not in the journal, which holds only their lengths and
/// checksums: the detail of runs, and what recording passes write.
std::vector<const Table*> logged_tables(const plan::Plan& plan);

/// The whole text of jobs.csv, the run tables and the jobs' answer tables, by file name, as a
/// release of that format version writes them.
std::map<std::string, std::string> derived_tables(const plan::Plan& plan, const History& history,
                                                  int version = format_version);

Row job_row(const Job& job);
Row setting_row(const Setting& setting);
Row run_row(const plan::Plan& plan, std::size_t run, const RunRecord& record);
Row summary_row(const SummaryRow& row);
std::string task_rows(const plan::Plan& plan, std::size_t run,
                      const std::vector<exec::TimeSlice>& timeline);

}  // namespace boardbench::store
