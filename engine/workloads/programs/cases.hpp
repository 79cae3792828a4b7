// Multiplying a block's programs out by its sizes, params and seeds.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "core/workload.hpp"
#include "workloads/programs/params.hpp"

namespace boardbench::programs {

/// What sets one job of a program apart from another.
struct Case {
  std::optional<int> size;
  Row params;
  std::optional<Number> seed{};
  bool fresh_seed = false;
};

/// The texts of `--run`. Throws InputError if there is none, or `--name` has not one for each.
Words program_texts(const Values& values, std::string_view workload);

/// Whether the program at this index has `{name}` in any of its texts.
using Uses = std::function<bool(std::size_t program, std::string_view name)>;

/// A program runs once for all values of a param or a seed that only other programs use.
void for_each_case(const Values& values, const Params& params, const Uses& uses, JobSink& sink,
                   const std::function<void(std::size_t program, const Case&)>& add_job);

}  // namespace boardbench::programs
