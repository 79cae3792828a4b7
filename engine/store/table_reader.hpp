// Reading a table back, whatever has become of its line ends. No file is kept open, so that any
// number of tables can be read side by side.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/row.hpp"
#include "store/history.hpp"

namespace boardbench::store {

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
bool starts_with_extent(const std::filesystem::path& path, Extent extent);

/// The same for the lines that a LineReader gives.
bool starts_with_lines_of(const std::filesystem::path& path, Extent extent);

/// The rows that an extent covers, each with an empty field for any column newer than the file.
class RowReader {
 public:
  RowReader(const std::filesystem::path& path, const Table& table, Extent extent,
            std::size_t chunk = 1 << 16);

  [[nodiscard]] bool lacks_columns() const { return missing_columns_ > 0; }
  std::optional<std::string> next();

 private:
  std::optional<std::string> next_line();

  LineReader lines_;
  std::uint64_t left_;
  std::ptrdiff_t missing_columns_ = 0;
};

}  // namespace boardbench::store
