// One search as a job: its tasks, the judging of its answer, and the means to notice a change.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/audit.hpp"
#include "core/job.hpp"
#include "workloads/programs/cases.hpp"

namespace boardbench::search {

/// One of the programs that `search` is given. Its texts are as they were typed.
struct Search {
  std::string text;
  std::optional<std::string> name{};
  std::optional<std::string> folder{};
  Audit audit{};
  std::optional<double> time_limit{};
  bool may_be_missing = false;  ///< Its runs then fail, where the sweep would have been refused.
};

/// Throws InputError if what it expects is no number.
std::unique_ptr<Job> make_job(const Search& search, const programs::Case& one);

}  // namespace boardbench::search
