// Reading the command line into an order for the engine, and the options that only affect printing.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/output/listing.hpp"
#include "run/planning.hpp"

namespace boardbench::cli {

enum class Command { workload, sweep, merge, audit, status, info };

struct Arguments {
  Command command = Command::info;
  std::vector<std::string> typed;  ///< The whole command line.
  run::Order order;                ///< With the config read, and the flags laid over it.
  Values flags;                    ///< The options of Scope::terminal.
  std::filesystem::path config;
  std::vector<std::filesystem::path> folders;

  [[nodiscard]] bool quiet() const { return order.request.sweep_wide.is_on("quiet"); }
  [[nodiscard]] bool shows() const { return flags.contains("show"); }
  [[nodiscard]] Format format() const;
  [[nodiscard]] Words columns() const;
};

/// Nothing if help or the version was asked for, and has been printed. Throws InputError.
std::optional<Arguments> parse_arguments(int argc, char** argv, Workloads workloads);

}  // namespace boardbench::cli
