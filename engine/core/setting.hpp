// How a job is run. An axis is declared here, once: plans, columns, labels, the journal and the
// pairing of series all loop over the axes. Its option has the name of its column.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "core/row.hpp"

namespace boardbench {

inline constexpr std::string_view cpu_device = "cpu";

/// A job's answer never depends on this. A member is empty or 0 where it does not apply to the job,
/// and where merged shards differed in it.
struct Setting {
  std::string isa;
  int ranks = 1;  ///< In a plan, 0 means as many as were launched.
  int threads = 1;
  std::string scheduler{};
  std::uint64_t grain = 0;  ///< 0 leaves it to the scheduler.
  std::string device{cpu_device};
  bool pin = false;

  [[nodiscard]] bool on_cpu() const { return device == cpu_device; }
  [[nodiscard]] int workers() const { return ranks * threads; }
  /// The same on one worker.
  [[nodiscard]] Setting serial() const;
  auto operator<=>(const Setting&) const = default;
};

struct Axis {
  /// What a job must be or have for the axis to apply to it.
  enum class Needs { nothing, cpu, tasks, device };

  Column column;
  std::variant<std::string Setting::*, int Setting::*, std::uint64_t Setting::*> member;
  Needs needs = Needs::nothing;
  Cell usual{};  ///< A value that goes without saying.

  [[nodiscard]] const std::string& name() const { return column.name; }
  [[nodiscard]] Cell of(const Setting& setting) const;
  void set(Setting& setting, const Cell& value) const;
};

inline const auto& axes() {
  using enum Type;
  using enum Axis::Needs;
  static const auto all = std::to_array<Axis>({
      {{"isa", text, "The instruction set; empty for a command or a device"}, &Setting::isa, cpu},
      {{"ranks", integer, "The MPI ranks that took part"}, &Setting::ranks, nothing, 1},
      {{"threads", integer, "The threads of each rank"}, &Setting::threads, cpu},
      {{"scheduler", text, "`static`, `queue` or `steal`; empty for a job that times itself", 2},
       &Setting::scheduler,
       tasks,
       "steal"},
      {{"grain", integer, "The tasks that a thread takes on at once; empty if automatic", 2},
       &Setting::grain,
       tasks},
      {{"device", text, "`cpu`, or the device's own name", 2},
       &Setting::device,
       device,
       cpu_device},
  });
  return all;
}

Columns axis_columns();
Row setting_row(const Setting& setting);

}  // namespace boardbench
