// From the bytes that a program prints to lines of plain text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace boardbench::command {

/// Turns a stream of any length into blocks of whole lines, in bounded memory. A carriage return
/// ends a line too. A line of more than a mebibyte is cut between words. The blocks are valid
/// UTF-8, and have no colour codes or other escape sequences.
class Lines {
 public:
  using Reader = std::function<void(std::string_view block)>;

  void add(std::string_view piece, const Reader& read);
  /// Passes on a last line that has no end.
  void finish(const Reader& read) { add("\n", read); }

 private:
  std::string pending_;
};

}  // namespace boardbench::command
