// Reads a program's output for `--expect`, `--answer` and `--metric`.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "core/job.hpp"
#include "workloads/command/lines.hpp"
#include "workloads/command/only_number.hpp"
#include "workloads/command/pattern.hpp"
#include "workloads/programs/tail.hpp"

namespace boardbench::command {

/// What is asked of a program's output. Its patterns are as they were typed.
struct Demands {
  std::optional<std::string> expected;  ///< The right answer of one job.
  std::optional<std::string> answer;
  std::map<std::string, std::string> metrics;  ///< By name.
  bool asks_for_threads = false;               ///< Its command has {threads}.
};

/// What one run's output showed.
struct Reading {
  std::string answer;  ///< The value that was picked out, in canonical spelling.
  std::string check;   ///< "checked" or "found", if the output is as expected.
  std::optional<std::string> fault;
  bool is_unclear = false;  ///< The fault is that several values could be the answer.
  Row metrics;
  std::vector<Notice> notices;
};

/// Reads the output of one run as it comes, in bounded memory and linear time.
class OutputReader {
 public:
  enum Source { output, errors };

  /// The values are those of the run's placeholders. Throws InputError for a malformed pattern.
  OutputReader(const Demands& demands, const Row& values);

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

  void read_lines(Source source, std::string_view block);
  void look_for_text(Stream& stream, std::string_view block);
  void read_answer(Reading& reading) const;
  void read_only_number(Reading& reading) const;
  void check(std::string_view answer, Reading& reading) const;
  void read_metric(const std::string& name, Reading& reading) const;
  [[nodiscard]] std::string ending() const;

  std::optional<std::string> expected_;
  bool reads_anything_;
  bool lacks_text_ = false;
  std::optional<OnlyNumber> number_;
  std::array<Stream, 2> streams_;
};

}  // namespace boardbench::command
