// One search as a job: its tasks, the judging of its answer, and the means to notice a change.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/audit.hpp"
#include "core/job.hpp"

namespace boardbench::search {

/// One program with one value for each placeholder. Its texts are as they were typed.
struct Search {
  std::string text;
  std::optional<std::string> name{};
  std::optional<std::string> expect{};
  std::optional<std::string> folder{};
  std::optional<int> size{};
  Row params{};
  std::optional<Number> seed{};
  bool fresh_seed = false;

  Audit audit{};
  std::optional<double> time_limit{};
  bool may_be_missing = false;  ///< Its runs then fail, where the sweep would have been refused.
};

/// Throws InputError if what it expects is no number.
std::unique_ptr<Job> make_job(const Search& search);

}  // namespace boardbench::search
