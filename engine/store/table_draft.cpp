#include "store/table_draft.hpp"

#include <utility>

#include "store/journal.hpp"

namespace boardbench::store {

namespace fs = std::filesystem;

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
  extent_.extend(bytes);
  pending_ += bytes;
  if (pending_.size() >= chunk) file_.append(std::exchange(pending_, {}));
}

void TableDraft::commit(History& history) {
  file_.append(std::exchange(pending_, {}));
  file_.sync();
  sync_folder(folder_.path());
  const History entry{.extents = {{name_, extent_}}};
  folder_.append_to_journal(journal_line(entry));
  history.apply(entry);
  install();
}

void TableDraft::install() {
  file_.append(std::exchange(pending_, {}));
  file_.rename(folder_.path() / name_);
}

}  // namespace boardbench::store
