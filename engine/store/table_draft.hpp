#pragma once

#include <filesystem>
#include <string>

#include "core/system/file.hpp"
#include "store/folder.hpp"
#include "store/history.hpp"

namespace boardbench::store {

/// A new version of a logged table, written beside the old one.
class TableDraft {
 public:
  TableDraft(Folder& folder, std::string file);

  void append(std::string_view bytes);

  /// Makes it the table, and tells the journal and `history`. The journal comes first, so after a
  /// kill the extent that it holds says whether the draft or the old file is the table.
  void commit(History& history);
  /// Makes it the table without a word to the journal, for a draft with the same rows.
  void install();

 private:
  static std::filesystem::path fresh_draft(const std::filesystem::path& table);

  Folder& folder_;
  std::string name_;
  File file_;
  std::string pending_;
  Extent extent_;
};

}  // namespace boardbench::store
