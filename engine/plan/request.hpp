// A request is what the user asked for, as blocks of options, before it is multiplied out.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plan/options.hpp"
#include "plan/values.hpp"

namespace boardbench::plan {

/// One workload's options. Their lists multiply out into jobs and settings.
struct Block {
  const Workload* workload = nullptr;
  Values values;
  std::string origin{};     ///< File and line, for messages; empty on the command line.
  Words left_to_machine{};  ///< The options that were `all` or `best` before they were resolved.

  /// Gives its fixed default to each option that has one and is not set.
  void fill_defaults();

  // These need the block's defaults.

  /// Each setting is run once. A run that timed out enters no statistic, so it may be resumed.
  [[nodiscard]] bool is_single_round() const;
  /// One setting is run once. It is no study of times, so it may be sharded, or go on in another.
  [[nodiscard]] bool is_count() const { return why_no_count() == nullptr; }
  /// The first option that asks for several runs or settings, or null.
  [[nodiscard]] const Option* why_no_count() const;
};

/// What the user asked for, before defaults and the machine fill in the rest.
struct Request {
  Workloads workloads;  ///< All that the program has.
  std::vector<Block> blocks{};
  Values sweep_wide{};

  /// Sets the option of that name wherever there is one, over any earlier value. Workloads may
  /// differ in what they allow for it, so it is read for each. False if none has it.
  bool set(std::string_view name, const std::function<Value(const Option&)>& read);
};

/// Whether two lists of blocks may differ in this option of the block at this index.
using MayDiffer = std::function<bool(std::size_t block, const Option&)>;

/// The first difference of `second` from `first`, in words.
std::optional<std::string> find_difference(const std::vector<Block>& first,
                                           const std::vector<Block>& second,
                                           const MayDiffer& may_differ = nullptr);

}  // namespace boardbench::plan
