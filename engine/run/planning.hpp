// From what the user asked for to a checked plan, new or resumed. Nothing is written until
// everything is known to be in order.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "plan/plan.hpp"
#include "store/manifest.hpp"

namespace boardbench::run {

enum class Goal {
  measure,
  audit,     ///< Check more of a folder's finished counts, and measure nothing.
  estimate,  ///< Time a sample of the tasks.
  list,      ///< Start nothing: `--dry-run`.
};

/// What is to be done, and where its results go.
struct Order {
  Goal goal = Goal::measure;
  plan::Request request;
  std::optional<store::Manifest> manifest;  ///< If the request was read from one.
  std::string name;                         ///< Of the config, or else of the workload.

  std::optional<std::filesystem::path> folder;
  bool always_records = false;  ///< Without a folder, it makes a new one.
  bool resumes = false;
  std::optional<double> audit_percent;  ///< For Goal::audit.

  bool may_start_programs = false;
  ChangedFiles changed_files = ChangedFiles::refused;
};

/// Throws InputError for options that do not go together, or that differ from the sweep to resume.
plan::Plan plan_for(const Order& order, const exec::Cluster& cluster);

/// The runs that the order's folder lacks, or all of the plan's. It changes nothing.
std::vector<std::size_t> runs_ahead(const Order& order, const plan::Plan& plan);

}  // namespace boardbench::run
