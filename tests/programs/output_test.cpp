#include "workloads/command/output.hpp"

#include <gtest/gtest.h>

#include <regex>

#include "core/error.hpp"
#include "core/random.hpp"
#include "workloads/programs/numbers.hpp"

namespace boardbench::command {
namespace {

using programs::canonical;

/// Checks that it makes no difference how the output is cut into pieces.
Reading reading_of(const Demands& demands, int size, std::string_view output,
                   std::string_view errors = "") {
  std::vector<Reading> readings;
  for (const std::size_t length : {output.size() + 1, std::size_t{1}, std::size_t{3}}) {
    OutputReader reader(demands, {{"size", size}, {"word", "a.b"}, {"threads", 2}});
    for (std::size_t at = 0; at < output.size(); at += length) {
      reader.hear(OutputReader::output, output.substr(at, length));
    }
    reader.hear(OutputReader::errors, errors);
    readings.push_back(reader.finish());
    EXPECT_EQ(readings.back().fault.has_value(), readings.front().fault.has_value()) << output;
    EXPECT_EQ(readings.back().answer, readings.front().answer) << output;
    EXPECT_EQ(readings.back().metrics, readings.front().metrics) << output;
    EXPECT_EQ(readings.back().notices.size(), readings.front().notices.size()) << output;
  }
  return readings.front();
}

Demands expecting(const std::string& value, std::optional<std::string> pattern = {}) {
  return {value, std::move(pattern), {}};
}

/// The size, the expected answer and the output.
using Outputs = std::vector<std::tuple<int, std::string, std::string>>;

Cell metric_in(const std::string& pattern, std::string_view output) {
  return reading_of({{}, {}, {{"it", pattern}}}, 8, output).metrics.at("it");
}

TEST(Number, IsCheckedWhereItIsTheOnlyOneThatWasNotGiven) {
  for (const auto& [size, expected, output] :
       Outputs{{1, "1", "1"},
               {1, "1", "1 queens: 1"},
               {2, "0", "0\n"},
               {4, "2", "4 queens: 2 solutions"},
               {8, "92", "Q(8)=92.\r\n"},
               {8, "92", "8-queens on 2 threads: 92 solutions in 0.01 s, or 1e-2, on x86 v1.2.3"},
               {8, "92", "8,92,0.5"},
               {8, "92", "solving...92\n92"},
               {8, "92", "\x1b[1;32m92\x1b(B\x1b[m\x1b]0;title 7\a"},
               {8, "-35", "best: -35"},
               {12, "14200", "14,200"},
               {12, "14,200", "12,14_200,0.5"},
               {14, "365596", "365\u202f596"}}) {
    const Reading reading = reading_of(expecting(expected), size, output, "7 on stderr");
    EXPECT_EQ(reading.fault, std::nullopt) << output;
    EXPECT_EQ(reading.check, "checked") << output;
  }
}

TEST(Number, IsWrongIfItIsAnotherOrPartOfOne) {
  for (const char* output : {"", "1920", "0.92", ".92", "92.5", "-92", "92k", "92e3", "1,092",
                             "x92", "8 queens: 8", "\x1b[92m91\x1b[0m"}) {
    const Reading reading = reading_of(expecting("92"), 8, output, "92");
    EXPECT_TRUE(reading.fault && !reading.is_unclear && reading.check.empty()) << output;
  }
  EXPECT_EQ(reading_of(expecting("8"), 8, "size 8: 91").answer, "91");
}

TEST(Number, AmongOthersIsUnclearAndEachSuggestedPatternPicksWhatItSays) {
  const std::regex suggestion("--answer '([^']*)' picks ([-0-9,]*[0-9])");
  for (const auto& [size, first_pick, output] :
       Outputs{{8, "91", "solutions: 91\ntook 92 ms"},
               {8, "92", "took 15ms\n92 solutions"},
               {8, "92", "8 8 92"},
               {8, "92", "| N | count |\n| 7 |    40 |\n| 8 |    92 |"},
               {8, "1,448", "[0.5 s] (found*) 1,448 in 3 ms"},
               {8, "92", "wanted 92 but found 184"}}) {
    const Reading reading = reading_of(expecting("92"), size, output);
    ASSERT_TRUE(reading.is_unclear) << output;
    const std::string& fault = reading.fault.value();
    std::sregex_iterator match(fault.begin(), fault.end(), suggestion);
    ASSERT_NE(match, std::sregex_iterator()) << fault;
    EXPECT_EQ(match->str(2), first_pick) << fault;
    for (; match != std::sregex_iterator(); ++match) {
      EXPECT_EQ(reading_of(expecting(match->str(2), match->str(1)), size, output).check, "checked");
    }
  }
}

TEST(Number, HasOneSpellingAtAnyLength) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::string digits = "7";
    for (auto more = random.below(40); more > 0; --more)
      digits += static_cast<char>('0' + random.below(10));
    std::string grouped = digits;
    for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) grouped.insert(at, ",");
    const std::string scientific =
        "7." + digits.substr(1) + "e" + std::to_string(digits.size() - 1);
    for (const std::string& text : {grouped, scientific, "+" + digits + ".00"}) {
      EXPECT_EQ(canonical(text), digits) << text;
    }
  }
  EXPECT_EQ(canonical("-.50e-2"), "-0.005");
  EXPECT_EQ(canonical("-0.0"), "0");
  for (const char* text : {"1,5", "1.2.3", "-", ".", "e5", "SAT"}) EXPECT_EQ(canonical(text), text);
}

TEST(Text, IsFoundAsWholeWordsInEitherStreamAndAcrossLines) {
  const Demands text = expecting("a\nn=5");
  EXPECT_EQ(reading_of(text, 5, "a a\nn=5.").check, "found");
  EXPECT_EQ(reading_of(text, 5, "", "a\nn=5").check, "found");
  for (const char* output : {"aa\nn=5", "éa\nn=5", "a\nn=55", "a\nn=5.5", "b\nn=5"}) {
    EXPECT_TRUE(reading_of(text, 5, output).fault) << output;
  }
  const Demands satisfiable = expecting("SATISFIABLE");
  EXPECT_EQ(reading_of(satisfiable, 5, "s UNSATISFIABLE\n").fault,
            R"(its output lacks "SATISFIABLE" as whole words, and ends "s UNSATISFIABLE")");
  EXPECT_FALSE(reading_of(satisfiable, 5, "UNSATISFIABLE \x1b[32mSATISFIABLE\x1b[0m✓").fault);
  for (const char* output : {"-0.5", "10.5", "1.0.5"}) {
    EXPECT_TRUE(reading_of(expecting("0.5"), 5, output).fault) << output;
  }
}

TEST(Answer, IsTheOneValueThatIsChecked) {
  const Demands total = expecting("14200", "^Total: (.*)$");
  for (const std::string count : {"14200", "14,200", "14.200", "14 200", "14200.0", "1.42e4"}) {
    const Reading reading = reading_of(total, 12, "7\r\nTotal: " + count + "\r\n8");
    EXPECT_EQ(reading.check + reading.answer, "checked14200") << count;
  }
  for (const std::string count : {"14199", "14.2", "14,200,000", "-14200", "142,00", "x", ""}) {
    EXPECT_TRUE(reading_of(total, 12, "14200\nTotal: " + count, "Total: 14200").fault) << count;
  }
  EXPECT_FALSE(reading_of(total, 12, "no match", "Total: 14200").fault);
  EXPECT_EQ(reading_of(total, 12, "Total: 1\nTotal: 14200\n").notices.size(), 1);
  EXPECT_TRUE(
      reading_of(expecting("234907967154122528", R"(\d+)"), 27, "234907967154122529").fault);
  EXPECT_FALSE(reading_of(expecting("UNSAT", "^s (.*)"), 1, "s UNSAT").fault);
  EXPECT_TRUE(reading_of(expecting("SAT", "^s (.*)"), 1, "s UNSAT").fault);
}

TEST(Answer, IsMatchedInEachLineOfPlainText) {
  for (const auto& [pattern, output] : std::vector<std::pair<const char*, const char*>>{
           {R"(Solutions: (\d+))", "Solutions: \x1b[32m92\x1b[0m"},
           {R"(\Atotal (\d+)\z)", "first\ntotal 92\nlast"},
           {R"(^.*: (\d+))", "L\xf6sungen: 92"}}) {
    EXPECT_EQ(reading_of(expecting("92", pattern), 8, output).check, "checked") << pattern;
  }
}

TEST(Answer, IsRecordedButNotCheckedIfNothingIsExpected) {
  const Reading reading = reading_of({{}, "is (.*)", {}}, 8, "it is 352,000");
  EXPECT_EQ(reading.answer, "352000");
  EXPECT_EQ(reading.check, "");
  EXPECT_FALSE(reading.fault);
}

TEST(Metric, IsTheNumberOnTheLastLineThatMatches) {
  EXPECT_EQ(metric_in(R"(n=(\S+))", "n=1\nn=1,234,567 n=3\nend"), Cell(1'234'567));
  EXPECT_EQ(metric_in(R"(n=(\S+))", "n=18446744073709551615"), Cell(~std::uint64_t{0}));
  EXPECT_EQ(metric_in(R"(n=(\S+))", "\xff n=-1.250"), Cell(-1.25));
  EXPECT_EQ(metric_in(R"({word} \d{2} (\d))", "a.b 10 1\naxb 10 2"), Cell(1));
  for (const char* output : {"n=1,5", "n=0,125", "n=nan", "n=1e999", "n=12k", "n=\n1"}) {
    EXPECT_TRUE(metric_in(R"(n=\s*(\S+))", output).empty()) << output;
  }
  EXPECT_THROW(metric_in("(a", ""), InputError);
}

TEST(Lines, ALongOneIsCutBetweenWords) {
  Lines lines;
  std::size_t total = 0;
  const auto read = [&](std::string_view block) {
    EXPECT_LT(block.size(), 1'100'000);
    EXPECT_TRUE(block.starts_with("12345 "));
    total += block.size();
  };
  lines.add("123", read);
  for (int count = 0; count < 400'000; ++count) lines.add("45 123", read);
  lines.finish(read);
  EXPECT_EQ(total, 3 + 6 * 400'000 + 1);
}

}  // namespace
}  // namespace boardbench::command
