#include "workloads/command/output.hpp"

#include <fmt/ranges.h>

#include <cstring>

#include "core/system/file.hpp"
#include "core/text.hpp"
#include "workloads/programs/numbers.hpp"

namespace boardbench::command {
namespace {

using programs::canonical;
using programs::is_digit;

constexpr std::size_t longest_character = 4;

bool starts_with_word(std::string_view text) {
  return !text.empty() && is_word_character(take_character(text));
}

bool ends_with_word(std::string_view text) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xc0) != 0x80; };
  const auto last = std::find_if(text.rbegin(), text.rend(), starts_character);
  return last != text.rend() && starts_with_word({last.base() - 1, text.end()});
}

/// Whether a cut between the two texts would split a word, or a number such as 92.5 or -92.
bool is_inside_word(std::string_view left, std::string_view right) {
  const auto digit_at = [](std::string_view text, std::size_t at) {
    return at < text.size() && is_digit(text[at]);
  };
  const bool point_follows = right.starts_with('.') || right.starts_with(',');
  const bool follows_point = left.ends_with('.') || left.ends_with(',');
  return (ends_with_word(left) && starts_with_word(right)) ||
         (digit_at(left, left.size() - 1) && point_follows && digit_at(right, 1)) ||
         (digit_at(left, left.size() - 2) && follows_point && digit_at(right, 0)) ||
         (left.ends_with('-') && digit_at(right, 0) &&
          !ends_with_word(left.substr(0, left.size() - 1)));
}

/// Every run records its answer, so a checksum stands for the rest of a very long one.
std::string shortened(std::string answer) {
  constexpr std::size_t longest = 1000;
  if (answer.size() <= longest) return answer;
  return fmt::format("{}... ({} bytes, CRC-32 {:08x})", as_utf8(answer.substr(0, longest)),
                     answer.size(), crc(answer));
}

}  // namespace

OutputReader::OutputReader(const Demands& demands, const Row& values)
    : expected_(demands.expected),
      reads_anything_(demands.expected || demands.answer || !demands.metrics.empty()) {
  if (demands.answer) {
    streams_[output].answer.emplace(*demands.answer, values, "answer");
  } else if (expected_ && programs::is_whole_number(*expected_)) {
    number_.emplace(values, demands.asks_for_threads);
  } else {
    lacks_text_ = expected_.has_value();
  }
  if (expected_) expected_ = as_utf8(*expected_);
  for (const auto& [name, text] : demands.metrics) {
    streams_[output].metrics.try_emplace(name, text, values, "metric " + name);
  }
  streams_[errors] = streams_[output];
}

void OutputReader::hear(Source source, std::string_view piece) {
  if (!reads_anything_) return;
  streams_.at(source).lines.add(piece, [&](std::string_view block) { read_lines(source, block); });
}

void OutputReader::read_lines(Source source, std::string_view block) {
  Stream& stream = streams_.at(source);
  stream.tail.add(block);
  if (lacks_text_) look_for_text(stream, block);
  if (number_ && source == output) number_->read(block);
  if (stream.answer) stream.answer->read(block);
  for (auto& [name, pattern] : stream.metrics) pattern.read(block);
}

void OutputReader::look_for_text(Stream& stream, std::string_view block) {
  const std::string& text = expected_.value();
  // A match that lies wholly in the last block has been seen.
  std::size_t from = stream.window.size() - std::min(stream.window.size(), text.size() - 1);
  const std::string_view window = stream.window += block;
  const auto is_cut = [&](std::size_t at) {
    return is_inside_word(window.substr(0, at), window.substr(at));
  };
  while (const void* match =
             memmem(window.data() + from, window.size() - from, text.data(), text.size())) {
    const std::size_t at = static_cast<const char*>(match) - window.data();
    lacks_text_ = is_cut(at) || is_cut(at + text.size());
    if (!lacks_text_) return;
    from = at + 1;
  }
  stream.window.erase(0, window.size() - std::min(text.size() + longest_character, window.size()));
}

Reading OutputReader::finish() {
  for (const Source source : {output, errors}) {
    streams_.at(source).lines.finish([&](std::string_view block) { read_lines(source, block); });
  }
  Reading reading;
  if (streams_[output].answer) {
    read_answer(reading);
  } else if (number_) {
    read_only_number(reading);
  } else if (lacks_text_) {
    reading.fault =
        fmt::format("its output lacks {} as whole words{}", excerpt(expected_.value()), ending());
  } else if (expected_) {
    reading.check = "found";
  }
  for (const auto& [name, pattern] : streams_[output].metrics) read_metric(name, reading);
  return reading;
}

void OutputReader::read_answer(Reading& reading) const {
  for (const Stream& stream : streams_) {
    const std::optional<std::string> answer = stream.answer->last_value();
    if (!answer) continue;
    if (answer->empty()) break;
    if (stream.answer->first_value() != answer) {
      reading.notices.push_back({"answer",
                                 "printed different answers, of which the last was taken; narrow "
                                 "--answer to one line"});
    }
    return check(*answer, reading);
  }
  reading.fault = fmt::format("its output has no line in which --answer picks a value{}", ending());
}

void OutputReader::read_only_number(Reading& reading) const {
  const std::string expected = canonical(expected_.value());
  const std::set<std::string> candidates = number_->candidates();
  if (candidates.size() == 1) return check(*candidates.begin(), reading);
  if (number_->has_only_given() && !candidates.contains(expected)) {
    reading.fault = fmt::format(
        "its output lacks {} as a whole number on stdout{}; if it is there in another form, pick "
        "it with --answer",
        expected, ending());
    return;
  }
  Words advice = number_->suggestions(expected);
  if (advice.empty()) advice.emplace_back(R"(give a pattern such as --answer 'Total: (\d+)')");
  reading.is_unclear = true;
  reading.fault = fmt::format("its output has several whole numbers{}; say which is the answer: {}",
                              ending(), fmt::join(advice, ", and "));
}

void OutputReader::check(std::string_view answer, Reading& reading) const {
  const bool is_right = expected_ && programs::spells(answer, *expected_);
  reading.answer = shortened(canonical(is_right ? *expected_ : answer));
  if (is_right) {
    reading.check = "checked";
  } else if (expected_) {
    reading.fault = fmt::format("its output has the answer {}, not {}{}", excerpt(answer),
                                excerpt(*expected_), ending());
  }
}

void OutputReader::read_metric(const std::string& name, Reading& reading) const {
  std::optional<std::string> text = streams_[output].metrics.at(name).last_value();
  if (!text) text = streams_[errors].metrics.at(name).last_value();
  if (!text) {
    reading.notices.push_back(
        {"metric", fmt::format("printed no line that matches --metric {}", name)});
  } else if (const Cell number = programs::read_number(*text); !number.empty()) {
    reading.metrics.cells[name] = number;
  } else {
    reading.notices.push_back(
        {"metric", fmt::format("printed {} for --metric {}, which is no number; put the pattern's "
                               "first ( ) around it",
                               excerpt(*text), name)});
  }
}

std::string OutputReader::ending() const {
  for (const Stream& stream : streams_) {
    const std::string lines = stream.tail.last_lines();
    if (!lines.empty()) return fmt::format(", and ends \"{}\"", lines);
  }
  return ", and is empty";
}

}  // namespace boardbench::command
