// Makes a case for each program of a block with each size, problem, choice of params and seed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/option.hpp"
#include "core/row.hpp"
#include "core/workload.hpp"
#include "workloads/programs/params.hpp"

namespace boardbench::programs {

/// `--param`, `--question`, `--problems` and `--answers`.
Options case_options();

/// The names that may stand in braces: size, threads, seed, problem and the params.
Words placeholder_names(const Params& params);

/// What sets one job of a program apart from another.
struct Case {
  std::optional<int> size;
  Row params;
  Words question_params{};
  std::string problem{};                ///< The path of a file. Empty without `--problems`.
  std::optional<std::string> answer{};  ///< The problem's, from `--answers`.
  std::optional<std::string> expect{};  ///< `--expect`, as it was typed.
  std::optional<Number> seed{};
  bool fresh_seed = false;

  /// The values of all placeholders but {threads}.
  [[nodiscard]] Row values() const;
  /// The right answer: `--expect` with the values filled in, or else the problem's from
  /// `--answers`. Throws InputError if it is to be a count of queens that nobody has published.
  [[nodiscard]] std::optional<std::string> right_answer(const Row& values) const;
  /// Gives the job its size, question, params, problem and seed. Its description must be set.
  void label(Job& job) const;
};

/// Throws InputError unless the problem is empty, or a file that can be read.
void check_problem(const std::string& problem);

/// The texts of `--run`. Throws InputError if there is none, or `--name` has not one for each.
Words program_texts(const Values& values, std::string_view workload);

/// Whether the program at this index has `{name}` in any of its texts.
using Uses = std::function<bool(std::size_t program, std::string_view name)>;

/// A program runs once for all values of a param or a seed that only other programs use. Throws
/// InputError for a fault in `--question`, `--problems` or `--answers`.
void for_each_case(Values& values, const Params& params, const Uses& uses, JobSink& sink,
                   const std::function<void(std::size_t program, const Case&)>& add_job);

}  // namespace boardbench::programs
