// The untimed scripts around a job's runs: `--setup`, `--prepare` and `--cleanup`.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include "core/job.hpp"

namespace boardbench::command {

using Notices = std::vector<Notice>;

/// Each is empty if it was not given.
struct Scripts {
  std::string setup;
  std::string prepare;
  std::string cleanup;
};

/// Jobs take turns, so one job's setup may overwrite what another's has made, as when both compile
/// to one name. The hooks therefore watch the files that a job names and its own runs leave alone,
/// and set it up again if one has changed.
class Hooks {
 public:
  /// `names` are all that may be the name of a file which the job reads.
  Hooks(Scripts scripts, Row values, Words names);

  /// Returns why the run cannot go ahead, if it cannot.
  std::optional<std::string> before_run(int threads, const std::stop_token& stop, Notices& notices);
  void after_run();
  /// Does nothing if no run was begun. Returns why it failed, if it did.
  std::optional<std::string> clean_up(bool is_owed);

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static Stamp stamp_of(const std::string& file);
  static bool has_changed(const std::pair<const std::string, Stamp>& file);
  void set_up(const std::stop_token& stop, Notices& notices);

  Scripts scripts_;
  Row values_;
  Words names_;
  bool has_begun_ = false;
  std::optional<std::string> setup_fault_;
  std::map<std::string, Stamp> inputs_;
};

}  // namespace boardbench::command
