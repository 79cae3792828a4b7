#include "workloads/command/job.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/question.hpp"

namespace boardbench::command {
namespace {

using programs::fill_in;

bool expects_queens(const Program& program) {
  return lowered(program.expect.value_or("")) == "queens";
}

std::optional<std::string> expected_answer(const Program& program, const programs::Case& one,
                                           const Row& values) {
  if (!program.expect) return one.answer;
  if (!expects_queens(program)) return fill_in(*program.expect, values);
  if (const auto total = queens::published_total(one.size.value_or(0)))
    return std::to_string(*total);
  throw InputError("expect: queens needs a size that has a published count, from 1 to 27");
}

std::string question_of(const Program& program, const programs::Case& one) {
  if (!program.expect) return "";
  if (expects_queens(program)) return queens::question_of(one.size.value());
  return fmt::format("{}expecting {}", one.size ? fmt::format("size {}, ", *one.size) : "",
                     fill_in(*program.expect, one.shared_values()));
}

Row as_typed(const Program& program) {
  const Scripts& scripts = program.scripts;
  return {{"command", program.text},    {"expect", program.expect},   {"setup", scripts.setup},
          {"prepare", scripts.prepare}, {"cleanup", scripts.cleanup}, {"input", program.input}};
}

class CommandJob final : public SelfTimedJob {
 public:
  CommandJob(std::shared_ptr<const Program> program, const programs::Case& one,
             std::shared_ptr<Hooks> hooks, std::shared_ptr<FileWatch> files)
      : program_(std::move(program)),
        case_(one),
        hooks_(std::move(hooks)),
        files_(std::move(files)) {
    std::ignore = reader_for(1);
    method = fill_in(program_->name, program_->name == program_->text ? Row{} : one.params);
    description = "command " + (one.size ? fmt::format("{} ", *one.size) : "") + method;
    one.label(*this);
    question = question_of(*program_, one);
    timed_by_metric = program_->time_from.has_value();
    label_cells = {{"seed", one.seed}};
    fixed_axes = {{"isa", Cell()}};
    job_cells = label_cells + as_typed(*program_) +
                Row{{"fresh_seed", only_if(one.seed.has_value(), one.fresh_seed)}};
    parts.clean_up = [this](bool is_owed) { return hooks_->clean_up(is_owed); };
  }

  [[nodiscard]] Row answer(const RunRecord& /*run*/, int /*repeat*/) const override {
    return {{"name", method}, {"threads_used", Cell()}};
  }

  void check(const Setting& setting) const override {
    if (setting.ranks > 1) throw InputError("command cannot work across MPI ranks");
    programs::check_problem(problem);
    program_->check(values_for(setting.threads));
  }

  [[nodiscard]] RunResult measure(const RunRequest& request) const override {
    const int threads = request.setting.threads;
    const NamedFiles own_files = files_for(threads);
    const NamedFiles files = with_script_files(own_files, threads);
    const Stamps before_scripts = stamps_of(files);
    Notices notices;
    const auto fault =
        hooks_->before_run(values_for(threads), own_files, request.interrupt, notices);
    const Stamps before_run = stamps_of(files);
    RunResult result =
        fault ? failure(*fault) : program_->run(values_for(threads), reader_for(threads), request);
    result.notices.insert(result.notices.end(), notices.begin(), notices.end());
    hooks_->after_run();

    FileWatch::Changes changes = files_->note(before_scripts, before_run, stamps_of(files));
    result.written = std::move(changes.new_outputs);
    for (const std::string& name : changes.changed_inputs) {
      result.notices.push_back(
          {"changed", fmt::format("found {} changed since an earlier run, so the sweep may mix two "
                                  "versions of it; measure again",
                                  name)});
    }
    return result;
  }

  /// The tree's memory where that is known, and else its largest process's.
  [[nodiscard]] Row summarise(const Findings& findings) const override {
    std::optional<std::uint64_t> peak;
    for (const RunRecord* run : findings.runs) {
      for (const char* column : {"peak_memory_bytes", "tree_memory_bytes"}) {
        const auto* bytes = std::get_if<std::uint64_t>(&run->detail.at(column).value);
        if (bytes != nullptr && *bytes > peak.value_or(0)) peak = *bytes;
      }
    }
    return {{"peak_memory_bytes", peak}};
  }

 private:
  [[nodiscard]] Row values_for(int threads) const {
    return case_.values() + Row{{"threads", threads}};
  }

  [[nodiscard]] OutputReader reader_for(int threads) const {
    Demands demands = program_->demands;
    demands.expected = expected_answer(*program_, case_, values_for(threads));
    return {demands, values_for(threads)};
  }

  /// Those that the command names, with its input and its problem.
  [[nodiscard]] NamedFiles files_for(int threads) const {
    NamedFiles files = files_named_in(program_->text, values_for(threads));
    for (const std::string& path : {fill_in(program_->input, values_for(threads)), problem})
      files[path] = path;
    return files;
  }

  /// The same, with those that its setup and its prepare name.
  [[nodiscard]] NamedFiles with_script_files(NamedFiles files, int threads) const {
    for (const std::string& script : {program_->scripts.setup, program_->scripts.prepare}) {
      files.merge(files_named_in(script, values_for(threads)));
    }
    return files;
  }

  std::shared_ptr<const Program> program_;
  programs::Case case_;
  std::shared_ptr<Hooks> hooks_;
  std::shared_ptr<FileWatch> files_;
};

}  // namespace

std::unique_ptr<Job> JobMaker::make(std::shared_ptr<const Program> program,
                                    const programs::Case& one) {
  // Jobs that differ only in their problem share a setup and a cleanup that do not name it.
  const Scripts& scripts = program->scripts;
  programs::Case shared = one;
  if (!programs::mentions(scripts.setup + scripts.cleanup, "problem")) shared.problem.clear();
  std::shared_ptr<Hooks>& hooks = hooks_[{program.get(), describe(shared.values())}];
  if (!hooks) hooks = std::make_shared<Hooks>(scripts, shared.values());
  return std::make_unique<CommandJob>(std::move(program), one, hooks, files_);
}

}  // namespace boardbench::command
