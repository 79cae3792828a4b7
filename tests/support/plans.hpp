#pragma once

#include <string>

#include "cli/app.hpp"
#include "plan/inputs.hpp"
#include "plan/plan.hpp"
#include "store/manifest.hpp"
#include "store/store.hpp"
#include "support/temp_folder.hpp"

namespace boardbench::testing {

/// The plan of a config, on a machine with two ISAs.
inline plan::Plan plan_of(const std::string& config,
                          Workloads workloads = cli::built_in_workloads(), int cores = 6) {
  const TempFolder folder;
  folder.write("study.toml", config);
  return make_plan(plan::read_config(folder.path() / "study.toml", workloads),
                   {cores, 1, {std::string(best_isa().name), "scalar"}, 99}, {});
}

/// A results folder that is set up for the plan.
struct PlanFolder {
  explicit PlanFolder(const plan::Plan& plan) : folder(temp.path(), false, plan.workloads) {
    const exec::Machine machine = exec::inspect_machine();
    set_up(folder, plan, {}, store::manifest_text(plan, exec::combine_machines({&machine, 1})));
  }

  TempFolder temp;
  store::Folder folder;
};

}  // namespace boardbench::testing
