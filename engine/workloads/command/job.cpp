#include "workloads/command/job.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "workloads/programs/digests.hpp"
#include "workloads/programs/placeholders.hpp"

namespace boardbench::command {
namespace {

using programs::fill_in;

Row as_typed(const Program& program) {
  const Scripts& scripts = program.scripts;
  return {{"command", program.text},
          {"setup", scripts.setup},
          {"prepare", scripts.prepare},
          {"cleanup", scripts.cleanup},
          {"input", program.input}};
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
    timed_by_metric = program_->time_from.has_value();
    fixed_axes = {{"isa", Cell()}};
    job_cells += as_typed(*program_);
    parts.digest_files = [this] { return digest_files(); };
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

    const FileWatch::Changes changes = files_->note(before_scripts, before_run, stamps_of(files));
    for (const std::string& name : changes.new_outputs) result.written.push_back(printable(name));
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
    demands.expected = case_.right_answer(values_for(threads));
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

  [[nodiscard]] Digests digest_files() const {
    Digests digests;
    for (const Number count : program_->threads) {
      const int threads = static_cast<int>(count);
      for (const auto& [name, path] : with_script_files(files_for(threads), threads)) {
        programs::add_digest(digests, name, path);
      }
    }
    return digests;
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
