#include "store/table_file.hpp"

#include <algorithm>
#include <utility>

#include "core/system/file.hpp"
#include "core/text.hpp"
#include "store/journal.hpp"

namespace boardbench::store {

namespace fs = std::filesystem;

void extend(plan::Extent& extent, std::string_view bytes) {
  extent.length += bytes.size();
  extent.crc = crc(bytes, extent.crc);
}

std::optional<std::string> LineReader::next() {
  std::string line;
  while (!line.ends_with('\n') && (position_ < buffer_.size() || refill())) {
    const std::size_t end = std::min(buffer_.find('\n', position_), buffer_.size() - 1) + 1;
    line.append(buffer_, position_, end - position_);
    position_ = end;
  }
  if (std::exchange(is_first_, false)) line = std::string(without_byte_order_mark(line));
  if (line.empty()) return std::nullopt;
  line.erase(line.find_last_not_of("\r\n") + 1);
  line += '\n';
  return line;
}

bool LineReader::refill() {
  File file(path_, File::Mode::read);
  file.seek(offset_);
  buffer_ = file.read(chunk_);
  offset_ += buffer_.size();
  position_ = 0;
  return !buffer_.empty();
}

bool starts_with_extent(const fs::path& path, plan::Extent extent) {
  constexpr std::uint64_t chunk = 1 << 20;
  if (!fs::is_regular_file(path) || length_of(path) < extent.length) return false;
  File file(path, File::Mode::read);
  plan::Extent found;
  for (std::uint64_t at = 0; at < extent.length; at += chunk) {
    extend(found, file.read(std::min(chunk, extent.length - at)));
  }
  return found == extent;
}

bool starts_with_lines_of(const fs::path& path, plan::Extent extent) {
  if (!fs::is_regular_file(path)) return false;
  LineReader lines(path);
  plan::Extent found;
  for (std::optional<std::string> line; found.length < extent.length && (line = lines.next());) {
    extend(found, *line);
  }
  return found == extent;
}

RowReader::RowReader(const fs::path& path, const Table& table, plan::Extent extent,
                     std::size_t chunk)
    : lines_(path, chunk), left_(extent.length) {
  if (const auto header = next_line()) {
    missing_columns_ = std::ssize(table.columns) - 1 - std::ranges::count(*header, ',');
  }
}

std::optional<std::string> RowReader::next() {
  std::optional<std::string> row = next_line();
  if (row && lacks_columns()) row->insert(row->size() - 1, missing_columns_, ',');
  return row;
}

std::optional<std::string> RowReader::next_line() {
  if (left_ == 0) return std::nullopt;
  std::string line = lines_.next().value();
  left_ -= std::min<std::uint64_t>(left_, line.size());
  return line;
}

TableDraft::TableDraft(Folder& folder, std::string file)
    : folder_(folder),
      name_(std::move(file)),
      file_(fresh_draft(folder.path() / name_), File::Mode::append) {}

fs::path TableDraft::fresh_draft(const fs::path& table) {
  fs::remove(draft_of(table));
  return draft_of(table);
}

void TableDraft::append(std::string_view bytes) {
  constexpr std::size_t chunk = 1 << 20;
  extend(extent_, bytes);
  pending_ += bytes;
  if (pending_.size() >= chunk) file_.append(std::exchange(pending_, {}));
}

void TableDraft::commit(plan::History& history) {
  file_.append(std::exchange(pending_, {}));
  file_.sync();
  sync_folder(folder_.path());
  const plan::History entry{.extents = {{name_, extent_}}};
  folder_.append_to_journal(journal_line(entry));
  history.apply(entry);
  install();
}

void TableDraft::install() {
  file_.append(std::exchange(pending_, {}));
  file_.rename(folder_.path() / name_);
}

}  // namespace boardbench::store
