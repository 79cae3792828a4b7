#include "plan/settings.hpp"

#include <algorithm>

namespace boardbench::plan {
namespace {

using Visit = std::function<void(const Setting&)>;

/// What the block lists for the axis. A name that is still there, such as `auto`, gives 0.
std::vector<Cell> listed_for(const Axis& axis, const Block& block) {
  const Value& value = block.values.at(axis.name());
  if (const auto* names = std::get_if<Words>(&value)) return {names->begin(), names->end()};
  const Numbers counts =
      std::holds_alternative<Numbers>(value)
          ? std::get<Numbers>(value)
          : expand_counts(*find_block_option(axis.name(), *block.workload), to_text(value), 0);
  return {counts.begin(), counts.end()};
}

void multiply(const Block& block, const Job& job, Setting setting,
              std::span<const Axis* const> left, const Visit& visit) {
  if (left.empty()) return visit(setting);
  const Axis& axis = *left.front();
  if (!job.follows(axis, setting)) {
    const Cell& fixed = job.fixed_axes.at(axis.name());
    if (!fixed.empty()) axis.set(setting, fixed);
    return multiply(block, job, setting, left.subspan(1), visit);
  }
  for (const Cell& value : listed_for(axis, block)) {
    axis.set(setting, value);
    multiply(block, job, setting, left.subspan(1), visit);
  }
}

}  // namespace

void for_each_setting(const Block& block, const Job& job, const Visit& visit) {
  std::vector<const Axis*> order;
  for (const Axis& axis : axes()) order.push_back(&axis);
  // The device comes first, since it decides which of the others apply.
  std::stable_partition(order.begin(), order.end(),
                        [](const Axis* axis) { return axis->needs == Axis::Needs::device; });
  multiply(block, job, {.isa = "", .pin = block.values.is_on("pin")}, order, visit);
}

}  // namespace boardbench::plan
