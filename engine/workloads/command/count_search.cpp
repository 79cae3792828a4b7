#include "workloads/command/count_search.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "workloads/command/numbers.hpp"

namespace boardbench::command {
namespace {

constexpr std::string_view field_separators = ",_'";
constexpr std::size_t most_tables = 1000;

/// The length of the digits that start the text, with any single marks between them.
std::size_t length_of_run(std::string_view text) {
  const auto digit_at = [&](std::size_t at) { return at < text.size() && is_digit(text[at]); };
  const auto is_mark = [](char c) {
    return c == '.' || field_separators.find(c) != std::string::npos;
  };
  std::size_t length = 0;
  while (digit_at(length) || (digit_at(length + 1) && is_mark(text[length]))) ++length;
  return length;
}

/// As in 352 000. No number of its own starts with a zero.
bool goes_on_after_space(std::string_view line, std::string_view number) {
  const std::string_view rest = line.substr(number.data() + number.size() - line.data());
  return rest.starts_with(" 0") && length_of_run(rest.substr(1)) == 3 && is_digit(rest[2]);
}

}  // namespace

CountSearch::CountSearch(int size, std::uint64_t count)
    : size_(std::to_string(size)), spellings_{std::to_string(count)} {
  if (count < 1000) return;
  for (const std::string_view separator : thousands_separators) {
    const bool is_loose = field_separators.find(separator) == std::string_view::npos;
    (is_loose ? loose_spellings_ : spellings_).push_back(grouped(spellings_.front(), separator));
  }
}

void CountSearch::read(std::string_view block) {
  for (const std::string_view line : split(block, '\n')) {
    if (is_found_ && has_other_numbers_) return;
    if (may_matter(line) && !read_loose_spelling(line)) read_line(line);
  }
}

bool CountSearch::is_found() const {
  return is_found_ || (is_found_loosely_ && !has_other_numbers_) ||
         !std::ranges::includes(tables_with_size_, tables_with_count_elsewhere_);
}

/// A quick test, so that a program which prints much is not held up.
bool CountSearch::may_matter(std::string_view line) const {
  const std::string_view rest(std::ranges::find_if(line, is_digit), line.end());
  if (rest.empty() || !has_other_numbers_) return !rest.empty();
  return rest.starts_with(size_) || rest.find(last_group()) != std::string_view::npos;
}

std::string_view CountSearch::last_group() const {
  const std::string_view digits = spellings_.front();
  return digits.substr(std::max<std::size_t>(digits.size(), 3) - 3);
}

bool CountSearch::read_loose_spelling(std::string_view line) {
  if (has_other_numbers_) return false;
  return std::ranges::any_of(loose_spellings_, [&](const std::string& spelling) {
    const std::size_t at = line.find(spelling);
    if (at == std::string_view::npos) return false;
    const std::size_t end = at + spelling.size();
    const bool follows_digit = at > 0 && is_digit(line[at - 1]);
    if (follows_digit || length_of_run(line.substr(end - 1)) > 1) return false;
    is_found_loosely_ = true;
    read_line(line.substr(0, at));
    read_line(line.substr(end));
    return true;
  });
}

void CountSearch::read_line(std::string_view line) {
  const Fields numbers = numbers_in(line);
  bool has_count = false;
  for (const std::string_view number : numbers) {
    if (is_count(number) && !goes_on_after_space(line, number)) {
      has_count = true;
    } else if (number != size_ && number.find('.') == std::string_view::npos) {
      has_other_numbers_ = true;
    }
  }
  if (has_count && (numbers.size() == 1 || numbers.front() == size_)) {
    is_found_ = true;
  } else if (numbers.size() > 1 && (has_count || numbers.front() == size_)) {
    note_row(line, numbers, has_count);
  }
}

void CountSearch::note_row(std::string_view line, const Fields& numbers, bool has_count) {
  std::string words(line.substr(0, numbers[1].data() - line.data()));
  std::erase_if(words, [](char c) { return is_digit(c) || c == ' ' || c == '\t'; });
  std::set<std::size_t>& tables = has_count ? tables_with_count_elsewhere_ : tables_with_size_;
  if (tables.size() < most_tables) tables.insert(std::hash<std::string>{}(words));
}

CountSearch::Fields CountSearch::numbers_in(std::string_view line) const {
  Fields numbers;
  while (!line.empty()) {
    const std::size_t length = is_digit(line.front()) ? length_of_run(line) : 0;
    if (length > 0) add_fields(line.substr(0, length), field_separators, numbers);
    line.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return numbers;
}

/// 1,352,000 is one number, and 8,92,0.5 is three. At size 9, so is 9,352,100.
void CountSearch::add_fields(std::string_view run, std::string_view separators,
                             Fields& numbers) const {
  if (run.find_first_of(separators) == std::string_view::npos || is_count(run)) {
    return numbers.push_back(run);
  }
  const std::string_view separator = separators.substr(0, 1);
  const Fields fields = split(run, separator.front());
  const bool starts_with_size = fields.size() > 1 && fields.front() == size_;
  const auto is_padded = [](std::string_view field) { return field.starts_with('0'); };
  if (starts_with_size && is_count(run.substr(size_.size() + 1))) {
    numbers.insert(numbers.end(), {fields.front(), run.substr(size_.size() + 1)});
  } else if (ungrouped(run, separator) != run &&
             (!starts_with_size || std::ranges::any_of(fields, is_padded))) {
    numbers.push_back(run);
  } else {
    for (const std::string_view field : fields) add_fields(field, separators.substr(1), numbers);
  }
}

bool CountSearch::is_count(std::string_view number) const {
  return std::ranges::count(spellings_, number) > 0;
}

}  // namespace boardbench::command
