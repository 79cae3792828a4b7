#include "plan/settings.hpp"

#include <span>

namespace boardbench::plan {
namespace {

using Visit = std::function<void(const Setting&)>;

/// Gives a setting each value of one member in turn.
using Axis = std::function<void(Setting, const Visit&)>;

template <typename Member, typename Item>
Axis axis(Member Setting::*member, const std::vector<Item>& values) {
  return [member, values](Setting setting, const Visit& visit) {
    for (const Item& value : values) {
      setting.*member = static_cast<Member>(value);
      visit(setting);
    }
  };
}

void multiply(const Setting& setting, std::span<const Axis> axes, const Visit& visit) {
  if (axes.empty()) return visit(setting);
  axes.front()(setting, [&](const Setting& next) { multiply(next, axes.subspan(1), visit); });
}

std::vector<Axis> axes_of(const Block& block, const Job& job, bool on_cpu) {
  const Values& values = block.values;
  std::vector<Axis> axes;
  if (on_cpu && !block.workload->starts_programs) {
    axes.push_back(
        axis(&Setting::isa, job.vectorised ? values.get<Words>("isa") : Words{"scalar"}));
  }
  const auto* ranks = std::get_if<Numbers>(&values.at("ranks"));
  axes.push_back(axis(&Setting::ranks, ranks != nullptr ? *ranks : Numbers{0}));
  if (on_cpu) axes.push_back(axis(&Setting::threads, values.get<Numbers>("threads")));
  if (!job.times_itself) {
    const Option& grain = *find_block_option("grain", *block.workload);
    axes.push_back(axis(&Setting::scheduler, values.get<Words>("scheduler")));
    axes.push_back(
        axis(&Setting::grain, expand_counts(grain, values.get<std::string>("grain"), 0)));
  }
  return axes;
}

}  // namespace

void for_each_setting(const Block& block, const Job& job, const Visit& visit) {
  const Words devices =
      job.uses_devices() ? block.values.get<Words>("device") : Words{std::string(cpu_device)};
  for (const std::string& device : devices) {
    const Setting first{.isa = "", .device = device, .pin = block.values.is_on("pin")};
    multiply(first, axes_of(block, job, first.on_cpu()), visit);
  }
}

}  // namespace boardbench::plan
