#include "workloads/programs/cases.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace boardbench::programs {
namespace {

std::vector<std::optional<int>> sizes_of(const Values& values) {
  const auto sizes = values.given<Numbers>("size");
  if (!sizes) return {std::nullopt};
  return {sizes->begin(), sizes->end()};
}

/// Those that the program uses, and those that none does.
Params params_of(std::size_t program, std::size_t count, Params params, const Uses& uses,
                 JobSink& sink) {
  std::erase_if(params, [&](const Param& param) {
    for (std::size_t any = 0; any < count; ++any) {
      if (uses(any, param.name)) return !uses(program, param.name);
    }
    sink.warn(fmt::format("no program has {{{}}}, so all its values run the same", param.name));
    return false;
  });
  return params;
}

}  // namespace

Words program_texts(const Values& values, std::string_view workload) {
  const auto texts = values.given<Words>("run");
  if (!texts) throw InputError("{} needs --run, a program with its arguments", workload);
  if (const auto names = values.given<Words>("name"); names && names->size() != texts->size()) {
    throw InputError("name: there are {} for {} commands; give one for each, or none",
                     names->size(), texts->size());
  }
  return *texts;
}

void for_each_case(const Values& values, const Params& params, const Uses& uses, JobSink& sink,
                   const std::function<void(std::size_t program, const Case&)>& add_job) {
  const std::size_t count = values.get<Words>("run").size();
  for (const std::optional<int> size : sizes_of(values)) {
    for (std::size_t program = 0; program < count; ++program) {
      const bool is_seeded = uses(program, "seed");
      for (const Row& chosen : combinations_of(params_of(program, count, params, uses, sink))) {
        sink.for_each_copy(is_seeded ? Seeded::yes : Seeded::no, [&](const Copy& copy) {
          add_job(program, {size, chosen, only_if(is_seeded, copy.seed), copy.fresh_seed});
        });
      }
    }
  }
}

}  // namespace boardbench::programs
