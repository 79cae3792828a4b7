#include "workloads/command/hooks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "workloads/programs/process.hpp"

namespace boardbench::command {
namespace {

namespace fs = std::filesystem;

/// Returns why it failed, if it did.
std::optional<std::string> run_hook(std::string_view option, const std::string& script,
                                    const Row& values, const std::stop_token& stop,
                                    Notices& notices) {
  if (script.empty()) return std::nullopt;
  programs::Process process(programs::shell_command(script, values), {.discards_output = true},
                            stop);
  const programs::Outcome& outcome = process.wait();
  if (outcome.left_work) {
    notices.push_back(
        {"leftover", fmt::format("had a --{} that left work running, which was ended", option)});
  }
  if (!outcome.killed && programs::exit_status_of(outcome) == 0) return std::nullopt;
  return fmt::format("its --{} failed: {}", option,
                     programs::explain_ending(outcome, process.errors()));
}

}  // namespace

Hooks::Hooks(Scripts scripts, Row values, Words names)
    : scripts_(std::move(scripts)), values_(std::move(values)), names_(std::move(names)) {}

std::optional<std::string> Hooks::before_run(int threads, const std::stop_token& stop,
                                             Notices& notices) {
  if (!has_begun_ || std::ranges::any_of(inputs_, has_changed)) set_up(stop, notices);
  if (setup_fault_) return setup_fault_;
  return run_hook("prepare", scripts_.prepare, values_ + Row{{"threads", threads}}, stop, notices);
}

void Hooks::after_run() { std::erase_if(inputs_, has_changed); }

std::optional<std::string> Hooks::clean_up(bool is_owed) {
  if (!std::exchange(has_begun_, false) && !is_owed) return std::nullopt;
  Notices unheard;
  return run_hook("cleanup", scripts_.cleanup, values_, {}, unheard);
}

void Hooks::set_up(const std::stop_token& stop, Notices& notices) {
  has_begun_ = true;
  inputs_.clear();
  setup_fault_ = run_hook("setup", scripts_.setup, values_, stop, notices);
  if (scripts_.setup.empty() || setup_fault_) return;
  for (const std::string& name : names_) {
    if (std::error_code absent; fs::is_regular_file(name, absent)) inputs_[name] = stamp_of(name);
  }
}

Hooks::Stamp Hooks::stamp_of(const std::string& file) {
  std::error_code absent;
  return {fs::last_write_time(file, absent), fs::file_size(file, absent)};
}

bool Hooks::has_changed(const std::pair<const std::string, Stamp>& file) {
  return stamp_of(file.first) != file.second;
}

}  // namespace boardbench::command
