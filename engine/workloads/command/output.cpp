#include "workloads/command/output.hpp"

#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"
#include "workloads/command/numbers.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/queens/kernels/published.hpp"

namespace boardbench::command {
namespace {

constexpr std::size_t max_metrics = 64;
constexpr const char* how_to_point =
    R"(point at the count with --answer, as in --answer 'Total: ([\d,. ]*\d)')";

void add_metric(std::string_view text, Demands& demands) {
  const std::size_t equals = text.find('=');
  const std::string name(trimmed(text.substr(0, equals)));
  if (equals >= text.size() - 1 || !programs::is_identifier(name)) {
    throw InputError(
        "metric: {} is not allowed; give NAME=REGEX, with a name of letters, digits and _",
        excerpt(text));
  }
  if (!demands.metrics.emplace(name, text.substr(equals + 1)).second) {
    throw InputError("metric: {} is given twice", name);
  }
  if (demands.metrics.size() > max_metrics) {
    throw InputError("metric: there may be at most {}", max_metrics);
  }
}

std::uint64_t published_count(std::optional<int> size) {
  if (const auto total = queens::published_total(size.value_or(0))) return *total;
  throw InputError("expect: queens needs a size that has a published count, from 1 to 27");
}

}  // namespace

Demands Demands::from(const Values& values) {
  Demands demands{values.given<std::string>("expect"), values.given<std::string>("answer"), {}};
  for (const std::string& text : values.given<Words>("metric").value_or(Words{})) {
    add_metric(text, demands);
  }
  if (demands.answer && !demands.expect) {
    throw InputError("answer: give --expect to check it against; --metric only records a number");
  }
  return demands;
}

bool Demands::expects_queens() const { return expect && lowered(*expect) == "queens"; }

OutputReader::OutputReader(const Demands& demands, std::optional<int> size, const Row& values)
    : expected_(demands.expects_queens() ? std::to_string(published_count(size))
                                         : programs::fill_in(demands.expect.value_or(""), values)) {
  if (demands.answer) {
    streams_[output].answer.emplace(*demands.answer, values, "answer");
  } else if (demands.expects_queens()) {
    count_.emplace(size.value(), published_count(size));
  } else {
    lacks_text_ = demands.expect.has_value();
  }
  for (const auto& [name, text] : demands.metrics) {
    streams_[output].metrics.try_emplace(name, text, values, "metric " + name);
  }
  streams_[errors] = streams_[output];
}

void OutputReader::hear(Source source, std::string_view piece) {
  Stream& stream = streams_.at(source);
  stream.tail.add(piece);
  if (lacks_text_) look_for_text(stream, piece);
  if (count_ || stream.answer || !stream.metrics.empty()) {
    stream.lines.add(piece, [&](std::string_view block) { read_lines(stream, block); });
  }
}

void OutputReader::look_for_text(Stream& stream, std::string_view piece) {
  std::string& window = stream.window;
  window += piece;
  lacks_text_ = memmem(window.data(), window.size(), expected_.data(), expected_.size()) == nullptr;
  window.erase(0, window.size() - std::min(expected_.size(), window.size()));
}

void OutputReader::read_lines(Stream& stream, std::string_view block) {
  if (count_) count_->read(block);
  if (stream.answer) stream.answer->read(block);
  for (auto& [name, pattern] : stream.metrics) pattern.read(block);
}

Reading OutputReader::finish() {
  for (Stream& stream : streams_) {
    stream.lines.finish([&](std::string_view block) { read_lines(stream, block); });
  }
  Reading reading;
  if (lacks_text_)
    reading.fault = fmt::format("its output lacks {}{}", excerpt(expected_), ending());
  if (count_) check_count(reading);
  if (streams_[output].answer) check_answer(reading);
  if (reading.fault) return reading;
  for (const auto& [name, pattern] : streams_[output].metrics) read_metric(name, reading);
  return reading;
}

void OutputReader::check_count(Reading& reading) const {
  if (!count_->is_found()) {
    reading.fault = fmt::format("its output lacks {} as its count{}", excerpt(expected_), ending());
    if (ending().find(count_->last_group()) != std::string::npos) {
      *reading.fault += fmt::format("; if it is there, {}", how_to_point);
    }
  } else if (count_->has_other_numbers()) {
    reading.notices.push_back(
        {"answer",
         fmt::format("printed other numbers beside the right one, so its answer may be wrong; {}",
                     how_to_point)});
  }
}

void OutputReader::check_answer(Reading& reading) const {
  for (const Stream& stream : streams_) {
    const std::optional<std::string> answer = stream.answer->last_value();
    if (!answer) continue;
    if (!spells(*answer, expected_)) {
      reading.fault = fmt::format("its output has the answer {}, not {}{}", excerpt(*answer),
                                  excerpt(expected_), ending());
    } else if (stream.answer->first_value() != answer) {
      reading.notices.push_back({"answer",
                                 "printed different answers, of which the last was checked; narrow "
                                 "--answer to one line"});
    }
    return;
  }
  reading.fault = fmt::format("its output has no line that matches --answer{}", ending());
}

void OutputReader::read_metric(const std::string& name, Reading& reading) const {
  std::optional<std::string> text = streams_[output].metrics.at(name).last_value();
  if (!text) text = streams_[errors].metrics.at(name).last_value();
  if (!text) {
    reading.notices.push_back(
        {"metric", fmt::format("printed no line that matches --metric {}", name)});
  } else if (const Cell number = read_number(*text); !number.empty()) {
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
