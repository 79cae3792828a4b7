#include "workloads/command/files.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "workloads/programs/command_line.hpp"
#include "workloads/programs/placeholders.hpp"

namespace boardbench::command {

namespace fs = std::filesystem;

NamedFiles files_named_in(std::string_view text, const Row& values) {
  NamedFiles files;
  const auto add = [&](std::string_view word) {
    const std::string name = programs::fill_in(word, values);
    if (!name.empty()) files[name] = name;
  };
  // A file may follow the = of an option, or stand in the script of sh -c '...'.
  std::string plain(text);
  std::ranges::replace_if(
      plain,
      [](char c) { return std::string_view("\t\n'\"<>=|;&()").find(c) != std::string::npos; }, ' ');
  std::ranges::for_each(split(plain, ' '), add);
  if (files.empty()) return files;
  try {
    const programs::CommandLine line = programs::split_command(text, values);
    for (const std::string& word : line.words) files[word] = word;
    files[line.words.front()] = programs::find_program(line);
  } catch (const InputError&) {
    return files;  // It starts with a shell's own command, or with a program that is not built yet.
  }
  return files;
}

Stamps stamps_of(const NamedFiles& files) {
  Stamps stamps;
  for (const auto& [name, path] : files) {
    std::error_code absent;
    Stamp& stamp = stamps[name];
    if (!fs::is_regular_file(path, absent)) continue;
    stamp.emplace(fs::last_write_time(path, absent), fs::file_size(path, absent));
  }
  return stamps;
}

FileWatch::Changes FileWatch::note(const Stamps& before_scripts, const Stamps& before_run,
                                   const Stamps& after_run) {
  Changes changes;
  for (const auto& [name, now] : after_run) {
    if (outputs_.contains(name)) continue;
    const bool is_input = inputs_.contains(name);
    if (before_scripts.at(name) != before_run.at(name) ||
        (!is_input && before_run.at(name) != now)) {
      outputs_.insert(name);
      changes.new_outputs.push_back(name);
    } else if (now) {
      if (is_input && inputs_[name] != now) changes.changed_inputs.push_back(name);
      inputs_[name] = now;
    }
  }
  return changes;
}

}  // namespace boardbench::command
