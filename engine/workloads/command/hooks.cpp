#include "workloads/command/hooks.hpp"

#include <fmt/format.h>

#include "workloads/programs/placeholders.hpp"
#include "workloads/programs/process.hpp"

namespace boardbench::command {
namespace {

/// The setup that ran last, with its values filled in. All blocks share it, as they do the machine.
std::string& setup_in_force() {
  static std::string script;
  return script;
}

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

Hooks::Hooks(Scripts scripts, Row values)
    : scripts_(std::move(scripts)), values_(std::move(values)) {}

std::optional<std::string> Hooks::before_run(const Row& values, const NamedFiles& files,
                                             const std::stop_token& stop, Notices& notices) {
  if (needs_setup()) set_up(files, stop, notices);
  has_begun_ = true;
  if (setup_fault_) return setup_fault_;
  return run_hook("prepare", scripts_.prepare, values, stop, notices);
}

void Hooks::after_run() {
  // Jobs may share a file that their runs write, such as a log.
  for (const auto& [name, stamp] : stamps_of(watched_)) {
    if (stamp == as_set_up_.at(name)) continue;
    watched_.erase(name);
    as_set_up_.erase(name);
  }
}

std::optional<std::string> Hooks::clean_up(bool is_owed) {
  if (!std::exchange(has_begun_, false) && !is_owed) return std::nullopt;
  Notices unheard;
  return run_hook("cleanup", scripts_.cleanup, values_, {}, unheard);
}

bool Hooks::needs_setup() const {
  if (scripts_.setup.empty() || setup_fault_) return false;
  return !has_begun_ || setup_in_force() != programs::fill_in(scripts_.setup, values_) ||
         stamps_of(watched_) != as_set_up_;
}

void Hooks::set_up(const NamedFiles& files, const std::stop_token& stop, Notices& notices) {
  setup_fault_ = run_hook("setup", scripts_.setup, values_, stop, notices);
  setup_in_force() = programs::fill_in(scripts_.setup, values_);
  watched_ = files;
  std::erase_if(watched_,
                [stamps = stamps_of(files)](const auto& file) { return !stamps.at(file.first); });
  as_set_up_ = stamps_of(watched_);
}

}  // namespace boardbench::command
