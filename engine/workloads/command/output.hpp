// What is asked of a program's output: `--expect`, `--answer` and `--metric`.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "core/job.hpp"
#include "workloads/command/count_search.hpp"
#include "workloads/command/lines.hpp"
#include "workloads/command/pattern.hpp"
#include "workloads/programs/tail.hpp"

namespace boardbench::command {

struct Demands {
  std::optional<std::string> expect;
  std::optional<std::string> answer;
  std::map<std::string, std::string> metrics;  ///< Their patterns, by name.

  /// Throws InputError if they are malformed, or do not fit together.
  static Demands from(const Values& values);

  [[nodiscard]] bool expects_queens() const;
};

/// What one run's output showed.
struct Reading {
  std::optional<std::string> fault;
  Row metrics;
  std::vector<Notice> notices;
};

/// Reads the output of one run as it comes, in bounded memory and linear time.
class OutputReader {
 public:
  enum Source { output, errors };

  /// The values are those of the run's placeholders. Throws InputError for a malformed pattern, or
  /// a size with no published count.
  OutputReader(const Demands& demands, std::optional<int> size, const Row& values);

  void hear(Source source, std::string_view piece);
  Reading finish();

 private:
  struct Stream {
    programs::Tail tail;
    Lines lines;
    std::string window;  ///< The end so far, in which the expected text may have begun.
    std::optional<Pattern> answer;
    std::map<std::string, Pattern> metrics;
  };

  void look_for_text(Stream& stream, std::string_view piece);
  void read_lines(Stream& stream, std::string_view block);
  void check_answer(Reading& reading) const;
  void check_count(Reading& reading) const;
  void read_metric(const std::string& name, Reading& reading) const;
  [[nodiscard]] std::string ending() const;

  std::string expected_;
  bool lacks_text_ = false;
  std::optional<CountSearch> count_;
  std::array<Stream, 2> streams_;
};

}  // namespace boardbench::command
