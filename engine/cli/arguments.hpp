#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/listing.hpp"
#include "plan/request.hpp"
#include "store/manifest.hpp"

namespace boardbench::cli {

enum class Command { workload, sweep, merge, audit, status, info };

struct Arguments {
  Command command = Command::info;
  std::vector<std::string> typed;  ///< The whole command line.
  plan::Request request;           ///< With the config read, and the flags laid over it.
  Values flags;                    ///< The options of Scope::terminal.
  std::filesystem::path config;
  std::optional<store::Manifest> manifest;  ///< If the config is one.
  std::vector<std::filesystem::path> folders;

  [[nodiscard]] std::optional<std::filesystem::path> out() const {
    return request.sweep_wide.given<std::string>("out");
  }
  [[nodiscard]] bool resume() const { return request.sweep_wide.is_on("resume"); }
  [[nodiscard]] bool quiet() const { return request.sweep_wide.is_on("quiet"); }
  [[nodiscard]] bool shows() const { return flags.contains("show"); }
  [[nodiscard]] bool runs_nothing() const {
    return flags.is_on("dry-run") || flags.is_on("estimate");
  }
  [[nodiscard]] Format format() const;
  [[nodiscard]] Words columns() const;
};

/// Nothing if help or the version was asked for, and has been printed. Throws InputError.
std::optional<Arguments> parse_arguments(int argc, char** argv, Workloads workloads);

}  // namespace boardbench::cli
