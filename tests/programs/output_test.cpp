#include "workloads/command/output.hpp"

#include <gtest/gtest.h>

#include "core/error.hpp"

namespace boardbench::command {
namespace {

/// Checks that it makes no difference how the output is cut into pieces.
Reading reading_of(const Demands& demands, int size, std::string_view output,
                   std::string_view errors = "") {
  std::vector<Reading> readings;
  for (const std::size_t length : {output.size() + 1, std::size_t{1}, std::size_t{3}}) {
    OutputReader reader(demands, size, {{"size", size}, {"word", "a.b"}});
    for (std::size_t at = 0; at < output.size(); at += length) {
      reader.hear(OutputReader::output, output.substr(at, length));
    }
    reader.hear(OutputReader::errors, errors);
    readings.push_back(reader.finish());
    EXPECT_EQ(readings.back().fault, readings.front().fault) << output;
    EXPECT_EQ(readings.back().metrics, readings.front().metrics) << output;
    EXPECT_EQ(readings.back().notices.size(), readings.front().notices.size()) << output;
  }
  return readings.front();
}

using Outputs = std::vector<std::pair<int, std::string>>;

const Demands queens{"queens", {}, {}};

Demands queens_at(const std::string& pattern) { return {"queens", pattern, {}}; }

Cell metric_in(const std::string& pattern, std::string_view output) {
  return reading_of({{}, {}, {{"it", pattern}}}, 8, output).metrics.at("it");
}

TEST(Count, IsAcceptedWithoutAWordWhereItStandsAlone) {
  for (const auto& [size, output] : Outputs{{1, "1"},
                                            {2, "0\n"},
                                            {8, "Q(8)=92.\r\n"},
                                            {8, "8 queens: 92 solutions in 0.01 s"},
                                            {8, "8,92,0.5"},
                                            {9, "9,352"},
                                            {12, "14,200"},
                                            {12, "12,14,200"},
                                            {12, "12,14_200,0.5"},
                                            {12, "14'200"},
                                            {12, "14.200"},
                                            {12, "N = 12: 14 200 in 0.3 s"},
                                            {14, "365\u202f596"}}) {
    const Reading reading = reading_of(queens, size, output);
    EXPECT_EQ(reading.fault, std::nullopt) << output;
    EXPECT_TRUE(reading.notices.empty()) << output;
  }
}

TEST(Count, IsAcceptedWithAWarningAmongOtherNumbers) {
  for (const auto& [size, output] : Outputs{{12, "92 352 724 2680 14200"},
                                            {6, "4 2\n5 10\n6 4\n7 40\n"},
                                            {6, "N=6 threads=2\nsolutions=4 ms=17\n"},
                                            {6, "6 queens, 2 threads\n4 solutions in 1 ms\n"},
                                            {6, "2 4 6 1 3 5\n6 2 4 1 3 5\n4\n"},
                                            {9, "9,352,100"},
                                            {9, "352 100"},
                                            {8, "run_3_92"}}) {
    const Reading reading = reading_of(queens, size, output);
    EXPECT_EQ(reading.fault, std::nullopt) << output;
    EXPECT_EQ(reading.notices.size(), 1) << output;
  }
}

TEST(Count, IsNoPartOfALongerNumberOrOfAnotherRow) {
  for (const auto& [size, output] : Outputs{{8, ""},
                                            {8, "920 192 0.92 92.5 092"},
                                            {9, "1,352,000"},
                                            {9, "9,352,000"},
                                            {9, "1_352 352'100 1.352.000 1 352 000"},
                                            {6, "4 2\n5 10\n6 5\n"},
                                            {6, "| 6 |  3 | 0.1 |\n| 10 | 4 | 0.2 |\n"},
                                            {6, "N=4: 2\nN=6: 3\n"},
                                            {12, "14,200,000"},
                                            {12, "114 200"},
                                            {11, "2679 solutions in 2.680 s"}}) {
    EXPECT_TRUE(reading_of(queens, size, output).fault) << output;
  }
}

TEST(Text, IsFoundInEitherStreamAndAcrossLines) {
  const Demands text{"a\nn={size}", {}, {}};
  EXPECT_FALSE(reading_of(text, 5, "aa\nn=55").fault);
  EXPECT_FALSE(reading_of(text, 5, "", "a\nn=5").fault);
  EXPECT_EQ(reading_of(text, 5, "b\nn=5\n").fault,
            R"(its output lacks "a\nn=5", and ends "b\nn=5")");
}

TEST(Answer, IsTheOneNumberThatIsChecked) {
  const Demands total = queens_at("^Total: (.*)$");
  for (const std::string count : {"14200", "14,200", "14.200", "14 200", "14200.0", "1.42e4"}) {
    EXPECT_FALSE(reading_of(total, 12, "7\r\nTotal: " + count + "\r\n8").fault) << count;
  }
  for (const std::string count : {"14199", "14.2", "14,200,000", "-14200", "142,00", "x", ""}) {
    EXPECT_TRUE(reading_of(total, 12, "14200\nTotal: " + count, "Total: 14200").fault) << count;
  }
  EXPECT_FALSE(reading_of(total, 12, "no match", "Total: 14200").fault);
  EXPECT_EQ(reading_of(total, 12, "Total: 1\nTotal: 14200\n").notices.size(), 1);
  EXPECT_TRUE(reading_of(queens_at(R"(\d+)"), 27, "234907967154122529").fault);
  EXPECT_FALSE(reading_of({"UNSAT", "^s (.*)", {}}, 1, "s UNSAT").fault);
  EXPECT_TRUE(reading_of({"SAT", "^s (.*)", {}}, 1, "s UNSAT").fault);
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
