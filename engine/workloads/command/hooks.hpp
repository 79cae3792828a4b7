// The untimed scripts around a job's runs: `--setup`, `--prepare` and `--cleanup`.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "core/job.hpp"
#include "workloads/command/files.hpp"

namespace boardbench::command {

using Notices = std::vector<Notice>;

/// Each is empty if it was not given.
struct Scripts {
  std::string setup;
  std::string prepare;
  std::string cleanup;
};

/// Jobs take turns, and nothing shows what a setup has changed. So a job is set up again whenever a
/// different setup has run since its own, or a file that its command names has been overwritten.
class Hooks {
 public:
  /// The values are those of the placeholders in the setup and the cleanup.
  Hooks(Scripts scripts, Row values);

  /// The values and the files are those of the run. Returns why it cannot go ahead, if it cannot.
  std::optional<std::string> before_run(const Row& values, const NamedFiles& files,
                                        const std::stop_token& stop, Notices& notices);
  void after_run();
  /// Does nothing if no run was begun. Returns why it failed, if it did.
  std::optional<std::string> clean_up(bool is_owed);

 private:
  [[nodiscard]] bool needs_setup() const;
  void set_up(const NamedFiles& files, const std::stop_token& stop, Notices& notices);

  Scripts scripts_;
  Row values_;
  bool has_begun_ = false;
  std::optional<std::string> setup_fault_;
  NamedFiles watched_;
  Stamps as_set_up_;  // Of the watched files.
};

}  // namespace boardbench::command
