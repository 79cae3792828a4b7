#include "workloads/search/job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/statistics.hpp"
#include "core/error.hpp"
#include "core/parts.hpp"
#include "core/text.hpp"
#include "exec/threads/function_tasks.hpp"
#include "workloads/programs/digests.hpp"
#include "workloads/programs/numbers.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/search/audit.hpp"
#include "workloads/search/conversation.hpp"
#include "workloads/search/tasks.hpp"
#include "workloads/search/witnesses.hpp"

namespace boardbench::search {
namespace {

/// Starts a copy to hear it. Throws InputError if there is no such program, and TaskFault if it
/// misbehaves.
std::string first_line_of(const Launch& launch) {
  programs::find_program(launch.line);
  std::atomic<double> cpu_s = 0;
  Conversation program(launch, cpu_s);
  try {
    return program.open({}).value().text();
  } catch (const ProtocolError& error) {
    throw TaskFault(program.explain(error));
  }
}

using programs::Case;

Row placeholders_of(const Search& search, const Case& one) {
  return Row{{"folder", search.folder}} + one.values();
}

std::optional<std::int64_t> expected_by(const Search& search, const Case& one) {
  const std::optional<std::string> text = one.right_answer(placeholders_of(search, one));
  if (!text) return std::nullopt;
  const auto number = programs::number_in<std::int64_t>(programs::canonical(trimmed(*text)));
  if (number) return number;
  if (one.answer) {
    throw InputError("answers: {} has the answer {}, but a search's result is a whole number",
                     printable(one.problem), excerpt(*text));
  }
  throw InputError("expect: {} is not allowed; give a whole number, or queens", excerpt(*text));
}

/// Starting is outside a run's time, so even a short limit leaves a while for it.
Launch launch_of(const Search& search, const Case& one) {
  constexpr double least_patience_s = 10;
  return {programs::split_command(search.text, placeholders_of(search, one)),
          only_if(search.time_limit.has_value(),
                  std::max(least_patience_s, search.time_limit.value_or(0)))};
}

class SearchJob final : public TaskJob {
 public:
  SearchJob(const Search& search, const Case& one)
      : search_(search), launch_(launch_of(search, one)), expected_(expected_by(search, one)) {
    method = search.name ? programs::fill_in(*search.name, one.params) : search.text;
    description = "search " + (one.size ? fmt::format("{} ", *one.size) : "") + method;
    one.label(*this);
    fixed_axes = {{"isa", Cell()}};
    job_cells += {{"command", search.text},
                  {"audit", only_if(search.audit.percent > 0, search.audit.percent)}};
    cure_for_long_tasks = "have the program declare more tasks";
    parts.digest_files = [this] { return digest_files(); };
    parts.task_program = {code_files(), [this] { return read_first_line(); },
                          std::bind_front(ask_witnesses, std::cref(launch_))};
    parts.audit = {search.audit, {}, [this] { return make_auditor(declared()); }};
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    if (!fingerprint.first_line.empty()) return make_tasks(launch_, declared(), search_.audit);
    return std::make_unique<exec::FunctionTasks>(
        0, [this](Isa) -> exec::FunctionTasks::Run { throw TaskFault(why_absent_); });
  }

  void check(const Setting& /*setting*/) const override {
    programs::check_problem(problem);
    if (!search_.may_be_missing) programs::find_program(launch_.line);
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const override {
    const Declaration declaration = declared();
    const std::vector<Result>& results = declaration.results;
    for (std::size_t index = 0; index < results.size(); ++index) {
      if (!tally.overflows(index)) continue;
      return fmt::format("the sum of {} overflows a signed 64-bit integer", results[index].name);
    }
    const std::size_t first = declaration.first_answer();
    const std::optional<std::int64_t> found = declaration.value_in(tally, first);
    if (!expected_ || found == expected_) return std::nullopt;
    return fmt::format("{} is {}, not the expected {}", results[first].name, value_text(found),
                       *expected_);
  }

  [[nodiscard]] std::optional<std::string> disagreement(const Tally& tally,
                                                        const Tally& earlier) const override {
    const Declaration declaration = declared();
    for (std::size_t index = 0; index < declaration.results.size(); ++index) {
      if (!declaration.is_answer(index) || tally.value(index) == earlier.value(index)) continue;
      return fmt::format("it disagrees with an earlier run of the job: {} is {}, and was {}",
                         declaration.results[index].name, value_text(tally.value(index)),
                         value_text(earlier.value(index)));
    }
    if (tally.checksum == earlier.checksum) return std::nullopt;
    return "it disagrees with an earlier run of the job about a task in the audit's sample";
  }

  [[nodiscard]] Row answer(const RunRecord& /*run*/, int /*repeat*/) const override {
    return {{"name", method}};
  }

  [[nodiscard]] Yield yield_of(const RunRecord& run) const override {
    const Declaration declaration = declared();
    Yield yield;
    for (std::size_t index = 0; index < declaration.results.size(); ++index) {
      yield.results.cells[declaration.results[index].name] = declaration.value_in(run.tally, index);
    }
    const std::size_t agreed = declaration.shared.value_or(declaration.first_answer());
    if (declaration.is_answer(agreed)) {
      yield.answer = value_text(declaration.value_in(run.tally, agreed));
    }
    yield.nodes = yield.results.at("nodes").number();
    if (declaration.shared && !yield.nodes && run.setting.workers() > 1) {
      yield.caveat =
          "its workers share a bound, so their number changes the work; have the program report "
          "nodes=sum, which tells that from a loss or gain of speed";
    }
    return yield;
  }

  [[nodiscard]] Row summarise(const Findings& findings) const override {
    std::vector<double> startups;
    for (const RunRecord* run : findings.runs) {
      if (run->startup_s) startups.push_back(*run->startup_s);
    }
    Row row;
    if (!startups.empty()) row += {{"startup_s", analysis::median(startups)}};
    if (findings.pass != nullptr) {
      row += {{"audited", describe_audit(*findings.pass, findings.runs.front()->tasks)}};
    }
    return row;
  }

 private:
  [[nodiscard]] Declaration declared() const {
    try {
      return read_declaration(fingerprint.first_line);
    } catch (const ProtocolError&) {
      throw InputError("the manifest is damaged: it lacks the first line of {}", description);
    }
  }

  /// A file's name in the manifest, which must not reveal where the user's folder lies.
  [[nodiscard]] std::string recorded_name(std::string name) const {
    const std::string folder = printable(search_.folder.value_or("")) + '/';
    const std::size_t start = search_.folder ? name.find(folder) : std::string::npos;
    return start == std::string::npos ? name : name.replace(start, folder.size(), "{folder}/");
  }

  [[nodiscard]] Digests digest_files() const {
    Digests digests;
    for (const auto& [name, digest] : programs::digest_files(launch_.line)) {
      digests[recorded_name(name)] = digest;
    }
    programs::add_digest(digests, problem, problem);
    return digests;
  }

  /// The program and, unless that is the user's own, the first argument: an interpreter's script.
  [[nodiscard]] Words code_files() const {
    const Words& words = launch_.line.words;
    Words names{recorded_name(printable(words.front()))};
    const bool is_own =
        !names.front().starts_with('/') && names.front().find('/') != std::string::npos;
    if (!is_own && words.size() > 1) names.push_back(recorded_name(printable(words[1])));
    return names;
  }

  std::string read_first_line() {
    programs::check_problem(problem);
    try {
      return first_line_of(launch_);
    } catch (const TaskFault& fault) {
      if (!search_.may_be_missing) throw TaskFault(description + ": " + fault.what());
      why_absent_ = fault.what();
    } catch (const InputError& error) {
      if (!search_.may_be_missing) throw;
      why_absent_ = error.what();
    }
    return {};
  }

  Search search_;
  Launch launch_;
  std::optional<std::int64_t> expected_;
  std::string why_absent_ = "the program could not be started";
};

}  // namespace

std::unique_ptr<Job> make_job(const Search& search, const Case& one) {
  return std::make_unique<SearchJob>(search, one);
}

}  // namespace boardbench::search
