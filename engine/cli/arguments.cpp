// CLI11 only splits the command line into words. It reads 010 as 8 and -1 as a huge number, so the
// values go to the same reader as a config's.
#include "cli/arguments.hpp"

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <deque>

#include "cli/output/series.hpp"
#include "cli/output/terminal.hpp"
#include "core/error.hpp"
#include "core/system/build_info.hpp"
#include "core/text.hpp"
#include "plan/inputs.hpp"
#include "store/folder.hpp"
#include "store/tables.hpp"

namespace boardbench::cli {
namespace {

constexpr const char* lists_help = R"(

A LIST is values or ranges between commas: 1,2,4 or 4..16 or 8..20:2 or 1..64:x2.
Every combination of the lists is run.
Exit status: 0 done, 1 wrong answer or other failure, 2 bad input, 130/143 signal.)";

constexpr const char* main_examples = R"(
  boardbench queens --size 15..17 --threads 1..all --repeat 10 --out results/first
  boardbench sudoku --strategy climb,scan --restarts 100000
  boardbench command --run './solver {size}' --size 12..14 --expect queens
  boardbench sweep configs/thread-scaling.toml

Each command has its own --help. To plot a results folder, give it to boardbench-report,
which is scripts/report.py in a checkout.)";

constexpr const char* sweep_examples = R"(
  boardbench sweep configs/board-sizes.toml --dry-run
  boardbench sweep study.toml --repeat 20 --out results/study --resume
  boardbench sweep results/study/manifest.json)";

constexpr const char* merge_examples = R"(
  boardbench queens --size 19 --shard 0/2 --out shards/0
  boardbench queens --size 19 --shard 1/2 --out shards/1
  boardbench merge shards --out results/19)";

constexpr const char* audit_examples = R"(
  boardbench audit results/22 --percent 0.1)";

constexpr const char* status_examples = R"(
  boardbench status results/22
  boardbench status shards)";

const Option estimate_flag = on_terminal(
    {"estimate", Kind::flag, "Time a sample of the tasks, print the cost, and write nothing"});
const Option dry_run_flag = on_terminal({"dry-run", Kind::flag, "List the runs, and start none"});
const Option allow_commands_flag =
    on_terminal({"allow-commands", Kind::flag, "Let the config start the programs that it names"});
const Option same_search_flag = on_terminal(
    {"same-search", Kind::flag, "Add to a search's earlier work although its files have changed"});
const Option percent_option = on_terminal(
    quantity("percent", Kind::real, "Percentage of the tasks to recount, in all", "", 0, 100));

const char* type_name(Kind kind) {
  switch (kind) {
    case Kind::number:
      return "N";
    case Kind::limit:
      return "[K]";
    case Kind::real:
      return "X";
    case Kind::text:
    case Kind::texts:
      return "TEXT";
    case Kind::named:
      return "NAME=TEXT";
    case Kind::path:
      return "DIR";
    case Kind::files:
      return "FILE";
    case Kind::patterns:
      return "PATTERN";
    case Kind::shard:
      return "I/K";
    default:
      return "LIST";
  }
}

std::string help_of(const Option& option) {
  std::string help = option.help;
  if (option.kind == Kind::names) help += ": " + plan::allowed(option);
  if (!option.fallback.empty()) help += " (default: " + option.fallback + ")";
  return help;
}

/// A count that goes on from a manifest takes `all` and `best` from this machine.
void leave_counts_to_machine(Arguments& arguments) {
  const std::vector<plan::Block>& recorded = arguments.order.manifest.value().blocks;
  for (std::size_t index = 0; index < recorded.size(); ++index) {
    if (!recorded[index].is_count()) continue;
    for (const std::string& name : recorded[index].left_to_machine) {
      arguments.order.request.blocks[index].values.erase(name);
    }
  }
}

/// An audit runs the plan that the folder recorded, on all of this machine's cores.
void read_folder_to_audit(Arguments& arguments) {
  const std::filesystem::path& folder = arguments.config;
  if (!store::holds_sweep(folder)) {
    throw InputError(
        "{} is not a results folder: it has no {}; if it holds shards, merge them first",
        folder.string(), store::manifest_file);
  }
  run::Order& order = arguments.order;
  order.manifest = store::read_manifest(folder / store::manifest_file, order.request.workloads);
  order.request = order.manifest->request;
  for (std::size_t index = 0; index < order.request.blocks.size(); ++index) {
    if (order.manifest->blocks[index].is_count())
      order.request.blocks[index].values.erase("threads");
  }
}

/// Fills in what the command and its flags say about the order.
void complete_order(Arguments& arguments) {
  run::Order& order = arguments.order;
  const Values& flags = arguments.flags;
  const bool is_workload = arguments.command == Command::workload;
  order.name =
      is_workload ? order.request.blocks.front().workload->name : arguments.config.stem().string();
  order.folder = order.request.sweep_wide.given<std::string>("out");
  order.resumes = order.request.sweep_wide.is_on("resume");
  order.always_records = arguments.command == Command::sweep;
  order.may_start_programs = is_workload || flags.is_on("allow-commands");
  if (flags.is_on("same-search")) order.changed_files = ChangedFiles::trusted;
  if (flags.is_on("estimate")) order.goal = run::Goal::estimate;
  if (flags.is_on("dry-run")) order.goal = run::Goal::list;
  if (arguments.command != Command::audit) return;
  order.goal = run::Goal::audit;
  order.folder = arguments.config;
  order.resumes = true;
  order.audit_percent = flags.get<double>("percent");
}

/// A subcommand, with those of the engine's options that it takes.
class Subcommand {
 public:
  Subcommand(CLI::App& parent, Command command, const std::string& name, const std::string& about,
             const std::string& examples, const Workload* workload = nullptr)
      : app_(parent.add_subcommand(name, about)), command_(command), workload_(workload) {
    const bool measures = command == Command::workload || command == Command::sweep;
    footer_ = "Examples:" + examples + (measures ? lists_help : "");
    // Declaring the options of every command would add a millisecond to each start.
    if (measures) app_->preparse_callback([this](std::size_t) { take_options_to_measure(); });
  }

  CLI::App* operator->() const { return app_; }
  [[nodiscard]] const std::string& footer() const { return footer_; }

  /// Of two options with one name, the first gives the help.
  void take(const Option& option) {
    if (std::ranges::count(flags_, option.name,
                           [](const auto& flag) { return flag.first->name; }) == 0) {
      flags_.emplace_back(&option, add(option));
    }
  }

  void read_into(Arguments& arguments) const {
    arguments.command = command_;
    plan::Request& request = arguments.order.request;
    if (workload_ != nullptr) request.blocks = {{workload_, {}}};
    if (command_ == Command::audit) {
      read_folder_to_audit(arguments);
    } else if (command_ == Command::sweep && arguments.config.extension() == ".json") {
      arguments.order.manifest = store::read_manifest(arguments.config, request.workloads);
      request = arguments.order.manifest->request;
      if (app_->count("--resume") + app_->count("--shard") > 0) leave_counts_to_machine(arguments);
    } else if (command_ == Command::sweep) {
      request = plan::read_config(arguments.config, request.workloads);
    }
    for (const auto& [option, flag] : flags_) {
      refuse_flag_as_value(*option, *flag, arguments.typed);
      if (flag->count() > 0) lay_over(*option, *flag, arguments);
    }
  }

 private:
  void take_options_to_measure() {
    if (workload_ != nullptr) {
      for (const Option& option : workload_->options) take(option);
    }
    for (const Option& option : plan::general_options()) take(option);
    take(estimate_flag);
    take(dry_run_flag);
  }

  CLI::Option* add(const Option& option) {
    const std::string name = "--" + option.name;
    CLI::Option* flag = option.kind == Kind::flag
                            ? app_->add_flag(name)
                            : app_->add_option(name)->type_name(type_name(option.kind));
    flag->description(help_of(option));
    if (option.name == "format") flag->type_name("NAME");
    if (option.kind == Kind::limit) flag->expected(0, 1)->default_str(option.names.front());
    if (option.kind == Kind::texts || option.kind == Kind::named) flag->take_all();
    if (option.kind == Kind::files || option.kind == Kind::patterns) {
      flag->expected(1, -1)->allow_extra_args()->take_all();
    }
    if (option.scope == Scope::measure) flag->group("To measure");
    if (option.scope == Scope::sweep) flag->group("To record");
    if (workload_ != nullptr && std::ranges::count(workload_->idle_options, option.name) > 0) {
      flag->group("");
    }
    return flag;
  }

  /// In `--out $UNSET --dry-run`, the shell leaves `--dry-run` to be taken for the folder.
  void refuse_flag_as_value(const Option& option, const CLI::Option& flag,
                            const Words& typed) const {
    for (const std::string& value : flag.results()) {
      const std::string name = value.substr(0, value.find('='));
      const bool is_flag = name.starts_with("--") && app_->get_option_no_throw(name) != nullptr;
      if (!is_flag || std::ranges::count(typed, value) == 0) continue;
      throw InputError(
          "--{0} has no value, as {1} follows it; to give it that value, write --{0}={1}",
          option.name, value);
    }
  }

  static void lay_over(const Option& option, const CLI::Option& flag, Arguments& arguments) {
    const Words words =
        option.kind == Kind::flag ? Words{flag.as<bool>() ? "true" : "false"} : flag.results();
    const auto read = [&](const Option& as) {
      return plan::parse_value(as, words, "--" + as.name);
    };
    if (option.scope == Scope::terminal) {
      arguments.flags[option.name] = read(option);
    } else {
      arguments.order.request.set(option.name, read);
    }
  }

  CLI::App* app_;
  Command command_;
  const Workload* workload_;
  std::string footer_;
  std::vector<std::pair<const Option*, CLI::Option*>> flags_;
};

std::deque<Subcommand> declare_commands(CLI::App& app, Workloads workloads, std::string& config,
                                        Words& folders) {
  std::deque<Subcommand> commands;
  for (const Workload* workload : workloads) {
    commands.emplace_back(app, Command::workload, workload->name, workload->summary,
                          workload->examples, workload);
  }
  Subcommand& sweep = commands.emplace_back(
      app, Command::sweep, "sweep", "Run the study in a config; flags override it", sweep_examples);
  sweep->add_option("CONFIG", config, "A TOML config, or a manifest.json to repeat")->required();
  sweep.take(allow_commands_flag);
  sweep.take(same_search_flag);

  Subcommand& merge = commands.emplace_back(app, Command::merge, "merge",
                                            "Make one results folder from shards", merge_examples);
  merge->add_option("DIR", folders, "The folder of every shard, or their parent")->required();
  for (const char* name : {"out", "format", "columns", "quiet"})
    merge.take(*plan::find_sweep_option(name));
  merge.take(same_search_flag);

  Subcommand& audit = commands.emplace_back(
      app, Command::audit, "audit", "Recount a sample of a finished count's tasks", audit_examples);
  audit->add_option("DIR", config, "The results folder")->required();
  audit.take(percent_option);
  audit->get_option("--percent")->required();
  for (const Option& option : plan::general_options()) {
    const Words taken{"threads", "isa", "device", "format", "columns", "quiet"};
    if (std::ranges::count(taken, option.name) > 0) audit.take(option);
  }
  audit.take(allow_commands_flag);
  audit.take(same_search_flag);

  Subcommand& status = commands.emplace_back(app, Command::status, "status",
                                             "Show what is done, what is left, and how to continue",
                                             status_examples);
  status->add_option("DIR", folders, "Results folders, or their parent")->required();
  status.take(*plan::find_sweep_option("format"));

  commands.emplace_back(app, Command::info, "info", "List the CPU, ISAs, devices and methods",
                        "\n  boardbench info");
  return commands;
}

/// The examples are not given to CLI11, whose later releases wrap them so that they cannot be
/// pasted.
void print_help(const CLI::App& app, const std::deque<Subcommand>& commands) {
  std::string footer = std::string("Examples:") + main_examples;
  for (const Subcommand& command : commands) {
    if (command->parsed()) footer = command.footer();
  }
  print(fmt::format("{}\n\n{}\n", trimmed(app.help(), "\n"), footer));
}

void check_flags(Arguments& arguments) {
  if (arguments.flags.is_on("one-line")) {
    arguments.flags.try_emplace("show", std::numeric_limits<Number>::max());
  }
  if (arguments.order.folder == "-") {
    throw InputError("--out takes a folder, not -; to print the results as CSV, use --format csv");
  }
  if (arguments.command == Command::workload && !arguments.order.folder) {
    const Values& values = arguments.order.request.blocks.front().values;
    if (lowered(values.given<std::string>("output").value_or("")) == "keep") {
      throw InputError("--output keep needs --out, the folder to keep it in");
    }
  }
  const auto formats = arguments.order.request.sweep_wide.given<Words>("format");
  if (formats && formats->size() > 1) throw InputError("--format takes one format, not a list");
  check_columns(arguments.columns(), arguments.order.request);
}

}  // namespace

Format Arguments::format() const {
  return format_named(
      order.request.sweep_wide.given<Words>("format").value_or(Words{"table"}).front());
}

Words Arguments::columns() const {
  Words names;
  for (const std::string& list :
       order.request.sweep_wide.given<Words>("columns").value_or(Words{})) {
    for (const std::string_view name : split(list, ',')) {
      std::ranges::replace(names.emplace_back(lowered(trimmed(name))), '-', '_');
    }
  }
  return names;
}

std::optional<Arguments> parse_arguments(int argc, char** argv, Workloads workloads) {
  CLI::App app("Benchmarks of parallel search: N-queens, Sudoku and programs of your own.",
               "boardbench");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "boardbench " + release());
  std::string config;
  Words folders;
  const std::deque<Subcommand> commands = declare_commands(app, workloads, config, folders);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print_help(app, commands);
    return std::nullopt;
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; see --help", error.what());
  }

  Words names;
  for (const Subcommand& command : commands) {
    names.push_back(command->get_name());
    if (!command->parsed()) continue;
    Arguments arguments;
    arguments.typed.assign(argv, argv + argc);
    arguments.order.request.workloads = workloads;
    arguments.config = config;
    arguments.folders.assign(folders.begin(), folders.end());
    command.read_into(arguments);
    complete_order(arguments);
    check_flags(arguments);
    return arguments;
  }
  throw InputError("give a command: {}; see --help", fmt::join(names, ", "));
}

}  // namespace boardbench::cli
