#include "workloads/search/workload.hpp"

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/workload.hpp"
#include "workloads/programs/cases.hpp"
#include "workloads/programs/command_line.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/search/job.hpp"

namespace boardbench::search {
namespace {

using programs::mentions;
using programs::Param;
using programs::Params;

bool uses(const Search& search, const Values& values, std::string_view name) {
  return mentions(search.text, name) ||
         mentions(values.given<std::string>("expect").value_or(""), name);
}

std::vector<Search> searches_of(const Values& values) {
  const Words texts = programs::program_texts(values, "search");
  const auto names = values.given<Words>("name");
  std::vector<Search> searches;
  searches.reserve(texts.size());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    searches.push_back({.text = texts[index],
                        .name = names ? std::optional((*names)[index]) : std::nullopt,
                        .folder = values.given<std::string>("folder"),
                        .audit = {values.given<double>("audit").value_or(0)},
                        .time_limit = values.given<double>("time-limit"),
                        .may_be_missing = values.is_on("keep-going")});
  }
  return searches;
}

void check_text(const Search& search, const Values& values, const Params& params, JobSink& sink) {
  if (uses(search, values, "threads") || values.is_on("weak")) {
    throw InputError(
        "a search takes neither {{threads}} nor --weak: each worker has its own copy of the "
        "program, and the tasks are the same for any number of them");
  }
  for (const std::string name : {"size", "folder"}) {
    const bool is_param = std::ranges::count(params, name, &Param::name) > 0;
    if (!uses(search, values, name) || values.contains(name) || is_param) continue;
    throw InputError("run: {0} has {{{1}}}, so it needs --{1}", excerpt(search.text), name);
  }
  Words known = programs::placeholder_names(params);
  std::ranges::replace(known, std::string("threads"), std::string("folder"));
  for (const auto& warning : {programs::find_unknown_placeholder(search.text, known),
                              programs::find_shell_syntax(search.text, "run sh -c '...'")}) {
    if (warning) sink.warn(*warning);
  }
}

/// A job for each size, problem, program, combination of the params, and seed.
void add_jobs(Values& values, JobSink& sink) {
  // One spelling, whether it came from the command line, a config or a manifest.
  if (const auto folder = values.given<std::string>("folder")) {
    values["folder"] =
        std::filesystem::weakly_canonical(std::filesystem::absolute(*folder)).string();
  }
  const std::vector<Search> searches = searches_of(values);
  const Params params = programs::read_params(values);
  for (const Search& search : searches) check_text(search, values, params, sink);
  const auto add_job = [&](std::size_t index, const programs::Case& one) {
    Search search = searches[index];
    search.audit.seed = one.seed.value_or(values.seeds().empty() ? 0 : values.seeds().front());
    sink.add(make_job(search, one));
  };
  programs::for_each_case(
      values, params,
      [&](std::size_t index, auto name) { return uses(searches[index], values, name); }, sink,
      add_job);
}

constexpr const char* examples = R"(
  boardbench search --run 'python3 langford.py {size}' --size 8 --expect 150
  boardbench search --run './golomb 11' --threads 1..all --repeat 10 --out results/golomb
  boardbench search --run './mine {size} {depth}' --size 14 --param depth=2..4 --expect queens)";

Options options() {
  Options all{
      {"run", Kind::texts,
       "A program that speaks the line protocol, with its arguments, in which {size}, {seed}, "
       "{problem}, {folder} and each param are replaced. Give it once for each program"},
      {"name", Kind::texts, "A name for each --run (default: the command itself)"},
      {"size", Kind::numbers, "Values for {size}", "", 0, 1'000'000'000},
      seed_option("Values for {seed} (default: a fresh one), and the seed of the audit's sample"),
  };
  const Options own{
      {"folder", Kind::path, "The value of {folder}. In a config, it starts from the config's own"},
      {"expect", Kind::text,
       "The number that the first result must be, or `queens` for the size's published count"},
      quantity("audit", Kind::real, "Percentage of the tasks to run a second time", "", 0, 100),
      on_terminal({"same-search", Kind::flag,
                   "With --resume: carry on although the program or one of its files has changed. "
                   "Its witness tasks must still give the same answers"}),
  };
  for (const Options& more : {programs::case_options(), own}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

}  // namespace

const Workload& workload() {
  static const Workload search{
      .name = "search",
      .summary = "Run your own search, in any language, on the engine's workers",
      .examples = examples,
      .options = options(),
      .add_jobs = add_jobs,
      .idle_options = {"isa", "device", "weak", "revision"},
      .method_noun = "name",
      .run_columns =
          {{"name", Type::text, "The job's method"},
           {"startup_s", Type::seconds,
            "The time until every copy had written its first line, which is no part of `wall_s`",
            4}},
      .listed_columns = {{.name = "startup_s", .type = Type::seconds, .heading = "start-up"},
                         {"audited", Type::text}},
      .starts_programs = true,
      .pinned = Pinned::in_studies,
  };
  return search;
}

}  // namespace boardbench::search
