// The file of a table: reading its rows back, whatever has become of its line ends, and replacing
// it in one step.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/row.hpp"
#include "core/system/file.hpp"
#include "plan/history.hpp"
#include "store/folder.hpp"

namespace boardbench::store {

/// Makes the extent cover these bytes too.
void extend(plan::Extent& extent, std::string_view bytes);

/// It keeps no file open, so that any number of tables can be read side by side.
class LineReader {
 public:
  explicit LineReader(std::filesystem::path path, std::size_t chunk = 1 << 16)
      : path_(std::move(path)), chunk_(chunk) {}

  /// The next line, with no byte order mark, and a plain newline at its end. Nothing after the
  /// last.
  std::optional<std::string> next();

 private:
  bool refill();

  std::filesystem::path path_;
  std::size_t chunk_;
  std::uint64_t offset_ = 0;
  std::string buffer_;
  std::size_t position_ = 0;
  bool is_first_ = true;
};

/// Whether the file begins with exactly the bytes that the extent covers.
bool starts_with_extent(const std::filesystem::path& path, plan::Extent extent);

/// The same for the lines that a LineReader gives.
bool starts_with_lines_of(const std::filesystem::path& path, plan::Extent extent);

/// The rows that an extent covers, each with an empty field for any column newer than the file.
class RowReader {
 public:
  RowReader(const std::filesystem::path& path, const Table& table, plan::Extent extent,
            std::size_t chunk = 1 << 16);

  [[nodiscard]] bool lacks_columns() const { return missing_columns_ > 0; }
  std::optional<std::string> next();

 private:
  std::optional<std::string> next_line();

  LineReader lines_;
  std::uint64_t left_;
  std::ptrdiff_t missing_columns_ = 0;
};

/// A new version of a logged table, written beside the old one.
class TableDraft {
 public:
  TableDraft(Folder& folder, std::string file);

  void append(std::string_view bytes);

  /// Makes it the table, and tells the journal and `history`. The journal comes first, so after a
  /// kill the extent that it holds says whether the draft or the old file is the table.
  void commit(plan::History& history);
  /// Makes it the table without a word to the journal, for a draft with the same rows.
  void install();

 private:
  static std::filesystem::path fresh_draft(const std::filesystem::path& table);

  Folder& folder_;
  std::string name_;
  File file_;
  std::string pending_;
  plan::Extent extent_;
};

}  // namespace boardbench::store
