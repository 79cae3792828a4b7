// Whether the variants of a question gave the same answer. If not, nobody knows which is wrong: no
// run is marked, but the question gets no verdict.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/summary.hpp"

namespace boardbench::analysis {

/// The different answers of the row's runs. A program that reads a seed has none to agree on.
Words answers_of(const SummaryRow& row);

/// The questions that were given more than one answer.
class Disputes {
 public:
  explicit Disputes(const Summary& summary);

  /// Such as: the answers differ: "2160" from a, "1080" from b. Empty if the job's question has
  /// just one answer.
  [[nodiscard]] std::string about(const Job& job) const;

 private:
  /// Under weak scaling, each number of workers has other work to do.
  using Question = std::pair<std::string_view, std::optional<int>>;

  /// The first row that gave each answer.
  std::map<Question, std::map<std::string, const SummaryRow*>> answers_;
};

/// One for each disputed question, and one for the problems on which exit statuses differ.
std::vector<plan::Warning> answer_warnings(const Summary& summary);

/// As in "a, b, c and 27 more".
std::string list_some(const Words& names);

}  // namespace boardbench::analysis
