// Rows that are printed as they come, so that any number of them fits in memory.
#pragma once

#include <string>
#include <string_view>

#include "cli/listing.hpp"

namespace boardbench::cli {

/// For the formats that need no column's width, which is all but `table`.
class RowStream {
 public:
  /// Prints the heading.
  RowStream(Columns columns, Format format);

  /// Any thread may ask.
  [[nodiscard]] std::string text_of(const Row& row) const;
  /// Takes the texts of whole rows.
  void print(std::string_view rows);
  void finish() const;

 private:
  Columns columns_;
  Format format_;
  bool is_empty_ = true;
};

}  // namespace boardbench::cli
