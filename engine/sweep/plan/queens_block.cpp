#include <fmt/format.h>

#include <algorithm>

#include "sweep/plan/blocks.hpp"

namespace boardbench::sweep {
namespace {

int usable_depth(const queens::Kernel& kernel, int size, Number asked, BlockContext& context) {
  const int wanted = std::min(static_cast<int>(asked), size);
  const auto [entry, is_new] =
      context.usable_depths.try_emplace({std::string(kernel.name), size, wanted});
  int& depth = entry->second;
  if (is_new) depth = queens::usable_split_depth(kernel, size, wanted);
  if (depth < wanted) {
    context.warnings.insert(
        fmt::format("split depth is lowered to {} for {} at size {}: a job has at most {} tasks",
                    depth, kernel.name, size, queens::max_tasks));
  }
  return depth;
}

std::vector<int> split_depths(const Values& values, const queens::Kernel& kernel, int size,
                              BlockContext& context) {
  if (!kernel.has_depth) return {0};
  const auto asked = values.given<Numbers>("split-depth");
  if (!asked) return {queens::default_split_depth(kernel, size)};
  std::vector<int> depths;
  for (const Number depth : *asked) depths.push_back(usable_depth(kernel, size, depth, context));
  return depths;
}

}  // namespace

void expand_queens(const Values& values, BlockContext& context) {
  for (const Number size : values.get<Numbers>("size")) {
    for (const std::string& name : values.get<Words>("kernel")) {
      queens::Problem job;
      job.size = static_cast<int>(size);
      job.kernel = &*std::ranges::find(queens::kernels(), name, &queens::Kernel::name);
      job.distinct = values.is_on("distinct");
      for (const int depth : split_depths(values, *job.kernel, job.size, context)) {
        job.split_depth = depth;
        context.add_job({0, job, {}});
      }
    }
  }
}

}  // namespace boardbench::sweep
