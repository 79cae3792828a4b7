// A search's witness tasks: picking them out of a run's answers, and asking them again.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>

#include "core/fingerprint.hpp"
#include "workloads/search/conversation.hpp"
#include "workloads/search/protocol.hpp"

namespace boardbench::search {

/// An answer, with what a witness needs besides.
struct TimedAnswer {
  Answer answer;
  std::optional<std::int64_t> bound;
  double seconds = 0;
};

/// Picks candidates among one worker's answers: every slow one, and quick ones that are spread
/// evenly from its first on. Those grow ever rarer, so that tiny tasks pay almost nothing.
class WitnessPicker {
 public:
  explicit WitnessPicker(const Declaration& declaration) : declaration_(declaration) {}

  std::optional<Witness> consider(const TimedAnswer& given);
  /// A worker's last answer shows a change that came late in the run.
  [[nodiscard]] Witness last(const TimedAnswer& given) const;

 private:
  const Declaration& declaration_;
  std::array<std::uint64_t, 2> quick_answers_{};  // With values, and blank.
};

/// Has a fresh copy of the program answer the witnesses in order, and returns those that it
/// finished within `budget_s` of its first line. A fault ends the list early, and is thrown as
/// TaskFault only if no witness came before it.
Witnesses ask_witnesses(const Launch& launch, const Witnesses& asked, double budget_s,
                        const std::stop_token& stop);

}  // namespace boardbench::search
