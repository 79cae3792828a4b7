#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/option.hpp"

namespace boardbench::command {

/// Looks for the count of a size in output of unknown form. It must be a number of its own, and in
/// a table that has a row for the size, it must be in that row.
class CountSearch {
 public:
  CountSearch(int size, std::uint64_t count);

  void read(std::string_view block);

  [[nodiscard]] bool is_found() const;
  /// Whether the output has a whole number that is neither the size nor the count.
  [[nodiscard]] bool has_other_numbers() const { return has_other_numbers_; }
  /// The count's last three digits, which all its spellings have.
  [[nodiscard]] std::string_view last_group() const;

 private:
  using Fields = std::vector<std::string_view>;

  [[nodiscard]] bool may_matter(std::string_view line) const;
  void read_line(std::string_view line);
  bool read_loose_spelling(std::string_view line);
  void note_row(std::string_view line, const Fields& numbers, bool has_count);
  [[nodiscard]] Fields numbers_in(std::string_view line) const;
  void add_fields(std::string_view run, std::string_view separators, Fields& numbers) const;
  [[nodiscard]] bool is_count(std::string_view number) const;

  std::string size_;
  Words spellings_;  ///< 14200 and 14,200, for example.
  /// 14.200 and 14 200, which might be a time, or two numbers. They hold only where there is no
  /// other number.
  Words loose_spellings_;

  bool is_found_ = false;
  bool is_found_loosely_ = false;
  bool has_other_numbers_ = false;
  // Lines belong to one table if they have the same words up to their second number.
  std::set<std::size_t> tables_with_size_;
  std::set<std::size_t> tables_with_count_elsewhere_;
};

}  // namespace boardbench::command
