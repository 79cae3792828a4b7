// The lines that a search's program writes, as docs/search.md gives them.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/tally.hpp"

namespace boardbench::search {

inline constexpr std::size_t max_line_bytes = 4096;
inline constexpr std::uint64_t max_tasks = 1'000'000'000'000'000;

/// What a program did wrong. The words go on from "the program ".
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Result {
  std::string name;
  Rule rule = Rule::sum;

  [[nodiscard]] bool measures_work() const { return name == "nodes"; }
  bool operator==(const Result&) const = default;
};

/// What a program's first line says.
struct Declaration {
  std::uint64_t tasks = 0;
  std::vector<Result> results;
  std::optional<std::size_t> shared;  ///< The result that is the bound.

  /// The line, with single spaces.
  [[nodiscard]] std::string text() const;
  /// Whether all runs must agree on it. Beside a bound, results depend on the order of the tasks.
  [[nodiscard]] bool is_answer(std::size_t result) const {
    return shared ? result == *shared : !results[result].measures_work();
  }
  /// The result that `--expect` checks.
  [[nodiscard]] std::size_t first_answer() const {
    return results.size() > 1 && results.front().measures_work() ? 1 : 0;
  }
  /// A sum of no values is 0. Nothing for a minimum or maximum of none, or after an overflow.
  [[nodiscard]] std::optional<std::int64_t> value_in(const Tally& tally, std::size_t result) const;
  bool operator==(const Declaration&) const = default;
};

/// Throws ProtocolError.
Declaration read_declaration(std::string_view line);

struct Answer {
  std::uint64_t task = 0;
  Tally values;
};

/// Reads a line such as `task=17 4 -35`. Throws ProtocolError.
Answer read_answer(std::string_view line, const Declaration& declaration);

/// Whether the line is a value for each result and nothing else, as answers were in version 2.0.
bool is_bare_answer(std::string_view line, const Declaration& declaration);

/// Of a task's answer, apart from its nodes.
std::uint64_t hash_of(std::uint64_t task, const Tally& answer, const Declaration& declaration);

/// As the protocol writes it: `-` for none.
std::string value_text(std::optional<std::int64_t> value);

/// For a message: in quotes, printable, and cut if it is long.
std::string in_quotes(std::string_view line);

}  // namespace boardbench::search
