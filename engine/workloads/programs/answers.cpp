#include "workloads/programs/answers.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"

namespace boardbench::programs {
namespace {

namespace fs = std::filesystem;

struct Record {
  std::size_t line = 1;
  Words cells;
  bool has_open_quote = false;
};

/// Without the spaces around it, among which a spreadsheet may leave no-break ones.
std::string bare(std::string_view cell) {
  constexpr std::string_view no_break_space = "\u00a0";
  for (;;) {
    cell = trimmed(cell);
    if (cell.starts_with(no_break_space)) {
      cell.remove_prefix(no_break_space.size());
    } else if (cell.ends_with(no_break_space)) {
      cell.remove_suffix(no_break_space.size());
    } else {
      return std::string(cell);
    }
  }
}

/// Reads CSV as RFC 4180 has it, but with any separator. Lines must end in a plain line feed.
std::vector<Record> read_records(std::string_view text, char separator) {
  std::vector<Record> records(1);
  std::size_t line = 1;
  std::string cell;
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = text[at];
    if (next == '\n') ++line;
    if (is_quoted && text.substr(at).starts_with("\"\"")) {
      cell += text[at++];
    } else if (next == '"' && (is_quoted || trimmed(cell).empty())) {
      is_quoted = !is_quoted;
    } else if (is_quoted || (next != separator && next != '\n')) {
      cell += next;
    } else {
      records.back().cells.push_back(bare(std::exchange(cell, "")));
      if (next == '\n') records.push_back({line, {}});
    }
  }
  records.back().cells.push_back(bare(cell));
  records.back().has_open_quote = is_quoted;
  return records;
}

/// The records below the header, and what the header says of them.
struct Sheet {
  std::vector<Record> rows;
  char separator = ',';
  std::size_t columns = 0;
  std::size_t problem = 0;
  std::size_t answer = 0;
};

std::optional<Sheet> sheet_with(std::string_view text, char separator, const InputFile& file) {
  const std::vector<Record> records = read_records(text, separator);
  for (auto record = records.begin(); record != records.end(); ++record) {
    Words names;
    std::ranges::transform(record->cells, std::back_inserter(names), lowered);
    const auto problems = std::ranges::count(names, "problem");
    const auto answers = std::ranges::count(names, "answer");
    if (problems == 0 || answers == 0) continue;
    if (problems + answers > 2) {
      throw InputError("{}:{}: two columns have the same name", file.label(), record->line);
    }
    const auto place_of = [&](const char* name) -> std::size_t {
      return std::ranges::find(names, name) - names.begin();
    };
    return Sheet{{record + 1, records.end()},
                 separator,
                 names.size(),
                 place_of("problem"),
                 place_of("answer")};
  }
  return std::nullopt;
}

Sheet read_sheet(const InputFile& file) {
  if (file.text.find('\0') != std::string::npos) {
    throw InputError("{} is not UTF-8 text, but UTF-16 or a workbook; save it as \"CSV UTF-8\"",
                     file.label());
  }
  std::string text = with_plain_line_ends(file.text);
  std::ranges::replace(text, '\r', '\n');
  for (const char separator : {',', ';', '\t', '|'}) {
    if (auto sheet = sheet_with(text, separator, file)) return std::move(*sheet);
  }
  throw InputError(
      "{} has no header with the columns `problem` and `answer`; rename its columns, or start it "
      "with the line problem,answer",
      file.label());
}

/// macOS writes é as e and an accent, and other systems as one character. This gives the latter.
std::string composed(const std::string& name) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> text(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return text ? reinterpret_cast<const char*>(text.get()) : name;
}

/// Finds the problem that a row names by its path, or by the end of it, such as its file name.
class ProblemIndex {
 public:
  explicit ProblemIndex(const Words& problems) {
    for (const std::string& problem : problems) {
      by_path_[fs::path(composed(problem)).lexically_normal()] = &problem;
      for (const std::string& end : ends_of(composed(problem))) by_end_[end].push_back(&problem);
    }
  }

  /// There may be none, or several.
  [[nodiscard]] std::vector<const std::string*> named(const fs::path& name) const {
    const Words ends = ends_of(name);
    if (const auto exact = by_path_.find(name.lexically_normal()); exact != by_path_.end()) {
      return {exact->second};
    }
    // An absolute name may end in a problem's relative path.
    for (const std::string& end : ends) {
      if (name.is_absolute() && by_path_.contains(end)) return {by_path_.at(end)};
    }
    if (ends.empty() || !by_end_.contains(ends.front())) return {};
    return by_end_.at(ends.front());
  }

 private:
  /// ../a/b.cnf gives a/b.cnf and b.cnf.
  static Words ends_of(const fs::path& path) {
    Words ends;
    const std::string normal = path.lexically_normal().relative_path();
    for (std::string_view end = normal; !end.empty();
         end.remove_prefix(std::min(end.find('/'), end.size() - 1) + 1)) {
      if (!end.starts_with("../")) ends.emplace_back(end);
    }
    return ends;
  }

  std::map<std::string, const std::string*> by_path_;
  std::map<std::string, std::vector<const std::string*>> by_end_;
};

void add_row(Record row, const Sheet& sheet, const ProblemIndex& index, Answers& answers) {
  constexpr std::size_t longest_path = 4096;
  if (row.has_open_quote) throw InputError("a quote is never closed");
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  if (row.cells.size() > sheet.columns) {
    throw InputError("it has more cells than the header; put quotes around a cell that has a {}",
                     excerpt({&sheet.separator, 1}));
  }
  row.cells.resize(sheet.columns);
  const std::string& name = row.cells[sheet.problem];
  const std::string& answer = row.cells[sheet.answer];
  const bool repeats_header = lowered(name) == "problem" && lowered(answer) == "answer";
  if (answer.empty() || repeats_header) return;

  const auto found = index.named(composed(name.substr(0, longest_path)));
  if (found.empty()) {
    throw InputError(
        "{} is none of the --problems; give its file name with the extension, remove its row, or "
        "add the file{}",
        excerpt(name), as_utf8(name) == name ? "" : ". This file must be saved as UTF-8");
  }
  if (found.size() > 1) {
    throw InputError("{} may be {} or {}; give more of its path", excerpt(name),
                     printable(*found[0]), printable(*found[1]));
  }
  if (const auto known = answers.emplace(*found[0], answer).first; known->second != answer) {
    throw InputError("{} has the answer {} here, and {} before", excerpt(name), excerpt(answer),
                     excerpt(known->second));
  }
}

}  // namespace

void read_answers(const InputFile& file, const Words& problems, Answers& answers) {
  const Sheet sheet = read_sheet(file);
  const ProblemIndex index(problems);
  for (const Record& row : sheet.rows) {
    try {
      add_row(row, sheet, index, answers);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", file.label(), row.line, error.what());
    }
  }
  if (answers.empty()) throw InputError("{} has no answer below its header", file.label());
}

}  // namespace boardbench::programs
