#include "workloads/search/planning.hpp"

#include <algorithm>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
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
  return mentions(search.text, name) || mentions(search.name.value_or(""), name) ||
         mentions(search.expect.value_or(""), name);
}

std::vector<Search> searches_of(const Values& values) {
  const auto texts = values.given<Words>("run");
  if (!texts) throw InputError("search needs --run, a program with its arguments");
  const auto names = values.given<Words>("name");
  if (names && names->size() != texts->size()) {
    throw InputError("name: there are {} for {} programs; give one for each, or none",
                     names->size(), texts->size());
  }
  std::vector<Search> searches;
  searches.reserve(texts->size());
  for (std::size_t index = 0; index < texts->size(); ++index) {
    searches.push_back({.text = (*texts)[index],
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

/// A program runs once for all values of a param that only other programs use.
std::vector<Row> combinations_for(const Search& search, const std::vector<Search>& all,
                                  Params params, JobSink& sink) {
  std::erase_if(params, [&](const Param& param) {
    const auto is_user = [&](const Search& any) { return uses(any, param.name); };
    if (std::ranges::any_of(all, is_user)) return !is_user(search);
    sink.warn(fmt::format("no program has {{{}}}, so all its values run the same", param.name));
    return false;
  });
  return programs::combinations_of(params);
}

void add_copies(Search search, const Values& values, JobSink& sink) {
  const bool is_seeded = uses(search, "seed");
  sink.for_each_copy(is_seeded ? Seeded::yes : Seeded::no, [&](const Copy& copy) {
    search.seed = only_if(is_seeded, copy.seed);
    search.fresh_seed = copy.fresh_seed;
    search.audit.seed = is_seeded || values.seeds().empty() ? copy.seed : values.seeds().front();
    sink.add(make_job(search));
  });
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
  const auto sizes = values.given<Numbers>("size");
  for (const Number size : sizes.value_or(Numbers{0})) {
    for (Search search : searches) {
      search.size = only_if(sizes.has_value(), static_cast<int>(size));
      for (const Row& combination : combinations_for(search, searches, params, sink)) {
        search.params = combination;
        add_copies(search, values, sink);
      }
    }
  }
}

}  // namespace boardbench::search
