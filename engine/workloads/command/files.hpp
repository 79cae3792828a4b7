// The files that a command names, and whether they change.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/option.hpp"
#include "core/row.hpp"

namespace boardbench::command {

/// Paths, by the words that name them. The two differ for a program that is found through PATH.
using NamedFiles = std::map<std::string, std::string>;

/// The program and all other words of a command or a script, as far as they can be told without a
/// shell. Most of them name no file.
NamedFiles files_named_in(std::string_view text, const Row& values);

/// When a file was last written, and its size. Nothing if there is no such file.
using Stamp = std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
using Stamps = std::map<std::string, Stamp>;  // By name.

Stamps stamps_of(const NamedFiles& files);

/// Tells the inputs of a block's programs from their outputs. A file is an output if a script
/// changes it, or the first run that names it does. Any other is an input, and should not change.
class FileWatch {
 public:
  struct Changes {
    Words new_outputs;
    Words changed_inputs;
  };

  /// Takes the stamps of the same files at three moments of one run.
  Changes note(const Stamps& before_scripts, const Stamps& before_run, const Stamps& after_run);

 private:
  std::set<std::string> outputs_;
  Stamps inputs_;
};

}  // namespace boardbench::command
