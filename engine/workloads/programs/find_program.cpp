#include <unistd.h>

#include <filesystem>

#include "core/error.hpp"
#include "core/system/installed.hpp"
#include "core/text.hpp"
#include "workloads/programs/command_line.hpp"
#include "workloads/programs/keeper.hpp"

namespace boardbench::programs {
namespace {

namespace fs = std::filesystem;

bool is_runnable(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && access(path.c_str(), X_OK) == 0;
}

std::string_view search_path(const CommandLine& line) {
  constexpr std::string_view assignment = "PATH=";
  const char* inherited = std::getenv("PATH");
  std::string_view path = inherited != nullptr ? inherited : "/bin:/usr/bin";
  for (const std::string_view variable : line.variables) {
    if (variable.starts_with(assignment)) path = variable.substr(assignment.size());
  }
  return path;
}

std::string why_not_runnable(const std::string& program) {
  std::error_code absent;
  const bool is_here = fs::exists(program, absent);
  if (!is_here && program.find_first_of("~$*?") != std::string::npos) {
    return "is not found, as no shell expands it; write out its path, or run sh -c '...'";
  }
  if (program.find('/') != std::string::npos) {
    return is_here ? "is not an executable file" : "is not found";
  }
  return "is not found on PATH" +
         (is_here ? "; for the file in this folder, write ./" + printable(program) : "");
}

}  // namespace

std::string find_program(const CommandLine& line) {
  if (!find_installed(keeper_name)) {
    throw InputError("this installation lacks {}; install boardbench again", keeper_name);
  }
  const std::string& program = line.words.front();
  const bool is_path = program.find('/') != std::string::npos;
  for (const std::string_view folder : split(is_path ? "" : search_path(line), ':')) {
    if (const fs::path file = fs::path(folder) / program; is_runnable(file)) return file;
  }
  throw InputError("run: the program {} {}", printable(program), why_not_runnable(program));
}

}  // namespace boardbench::programs
