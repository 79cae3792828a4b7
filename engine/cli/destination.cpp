#include "cli/destination.hpp"

#include "core/system/installed.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"

namespace boardbench::cli {

namespace fs = std::filesystem;

fs::path new_folder_for(const Arguments& arguments) {
  const std::string study = arguments.config.empty()
                                ? arguments.request.blocks.front().workload->name
                                : arguments.config.stem().string();
  const std::string name = fmt::format("results/{}-{}", study, store::utc_now("%Y%m%dT%H%M%SZ"));
  std::string unused = name;
  for (int nth = 2; fs::exists(unused); ++nth) unused = fmt::format("{}-{}", name, nth);
  return unused;
}

std::optional<fs::path> folder_for(const Arguments& arguments) {
  if (arguments.out() || arguments.command != Command::sweep) return arguments.out();
  return new_folder_for(arguments);
}

std::string resume_command(const Arguments& arguments, const fs::path& folder, int ranks) {
  std::string command = ranks > 1 ? fmt::format("mpirun -n {} --bind-to none ", ranks) : "";
  for (const std::string& word : arguments.typed) command += shell_word(word) + ' ';
  if (!arguments.out()) command += "--out " + shell_word(folder.string()) + ' ';
  if (!arguments.resume()) command += "--resume ";
  command.pop_back();
  return command;
}

void announce_results(const fs::path& folder) {
  // A build folder has a link of this name, which leads to the checkout's script.
  const auto link = find_installed("boardbench-report");
  const fs::path script = link ? fs::canonical(*link) : "boardbench-report";
  const fs::path near = fs::proximate(script);
  const bool is_near = near.has_parent_path() && *near.begin() != "..";
  log::info("results are in {}", folder.string());
  log::info("to make their report: {} {}", shell_word((is_near ? near : script).string()),
            shell_word((folder.native().starts_with('-') ? "." / folder : folder).string()));
}

}  // namespace boardbench::cli
