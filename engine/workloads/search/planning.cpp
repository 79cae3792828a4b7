#include "workloads/search/planning.hpp"

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
#include "workloads/programs/cases.hpp"
#include "workloads/programs/command_line.hpp"
#include "workloads/programs/params.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/search/job.hpp"

namespace boardbench::search {
namespace {

using programs::mentions;
using programs::Param;
using programs::Params;

bool uses(const Search& search, std::string_view name) {
  return mentions(search.text, name) || mentions(search.expect.value_or(""), name);
}

std::vector<Search> searches_of(const Values& values) {
  const Words texts = programs::program_texts(values, "search");
  const auto names = values.given<Words>("name");
  std::vector<Search> searches;
  searches.reserve(texts.size());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    searches.push_back({.text = texts[index],
                        .name = names ? std::optional((*names)[index]) : std::nullopt,
                        .expect = values.given<std::string>("expect"),
                        .folder = values.given<std::string>("folder"),
                        .audit = {values.given<double>("audit").value_or(0)},
                        .time_limit = values.given<double>("time-limit"),
                        .may_be_missing = values.is_on("keep-going")});
  }
  return searches;
}

void check_text(const Search& search, const Values& values, const Params& params, JobSink& sink) {
  if (uses(search, "threads") || values.is_on("weak")) {
    throw InputError(
        "a search takes neither {{threads}} nor --weak: each worker has its own copy of the "
        "program, and the tasks are the same for any number of them");
  }
  for (const std::string name : {"size", "folder"}) {
    const bool is_param = std::ranges::count(params, name, &Param::name) > 0;
    if (!uses(search, name) || values.contains(name) || is_param) continue;
    throw InputError("run: {0} has {{{1}}}, so it needs --{1}", excerpt(search.text), name);
  }
  Words known = programs::placeholder_names(params);
  std::ranges::replace(known, std::string("threads"), std::string("folder"));
  for (const auto& warning : {programs::find_unknown_placeholder(search.text, known),
                              programs::find_shell_syntax(search.text, "run sh -c '...'")}) {
    if (warning) sink.warn(*warning);
  }
}

}  // namespace

void add_jobs(Values& values, JobSink& sink) {
  // The manifest would take a relative path to start from its own folder.
  if (const auto folder = values.given<std::string>("folder")) {
    values["folder"] =
        std::filesystem::weakly_canonical(std::filesystem::absolute(*folder)).string();
  }
  const std::vector<Search> searches = searches_of(values);
  const Params params = programs::read_params(values);
  for (const Search& search : searches) check_text(search, values, params, sink);
  const auto add_job = [&](std::size_t index, const programs::Case& one) {
    Search search = searches[index];
    search.size = one.size;
    search.params = one.params;
    search.seed = one.seed;
    search.fresh_seed = one.fresh_seed;
    search.audit.seed = one.seed.value_or(values.seeds().empty() ? 0 : values.seeds().front());
    sink.add(make_job(search));
  };
  programs::for_each_case(
      values, params, [&](std::size_t index, auto name) { return uses(searches[index], name); },
      sink, add_job);
}

}  // namespace boardbench::search
