#include "workloads/programs/command_line.hpp"

#include <gtest/gtest.h>

#include "core/error.hpp"
#include "workloads/programs/cases.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/programs/process.hpp"

namespace boardbench::programs {
namespace {

std::string output_of(const CommandLine& line) {
  std::string output;
  Process(line, {}).wait([&](std::string_view piece) { output += piece; });
  return output;
}

Params params_of(const Words& texts) {
  Values values;
  values["param"] = texts;
  return read_params(values);
}

Words values_of(const std::string& list) {
  const Params params = params_of({"x=" + list});
  Words values;
  for (const Cell& value : params.front().values) values.push_back(value.text());
  return values;
}

TEST(CommandLine, SplitsAsAShellDoes) {
  for (const std::string arguments :
       {R"(a 'b c' "d \" \e" f\ g '' h=i)", "a \\\n b\\\nc \"d\\\ne\" 'f\\\ng'", R"("a'"'"b'\\)"}) {
    const std::string text = "printf '[%s]' " + arguments;
    EXPECT_EQ(output_of(split_command(text)), output_of(shell_command(text))) << text;
  }
  EXPECT_EQ(output_of(split_command("A=1 B='{x} 2' printenv A B", {{"x", "y"}})), "1\ny 2\n");
  EXPECT_THROW(split_command("a 'b"), InputError);
  EXPECT_THROW(split_command("A=1"), InputError);
}

TEST(CommandLine, AValueStaysOneWordOfText) {
  const std::string value = R"(a  'b' "c" $(echo d) `echo e`; * \ {x})";
  for (const std::string place : {"{x}", "'{x}'", R"("{x}")", R"(''{x}"")"}) {
    const std::string text = "printf '[%s]' " + place;
    EXPECT_EQ(output_of(split_command(text, {{"x", value}})), "[" + value + "]");
    for (const std::string& script :
         {text, "printf %s \"$(" + text + ")\"", "# it's\n: \\' \"'\"; " + text}) {
      EXPECT_EQ(output_of(shell_command(script, {{"x", value}})), "[" + value + "]") << script;
    }
  }
  EXPECT_EQ(output_of(shell_command("echo $(({x} * 2))", {{"x", 21}})), "42\n");
}

TEST(Placeholders, OnlyLikelyMistakesAreWarnedOf) {
  const Words known = placeholder_names({});
  for (const char* text : {"a {sise}", "{size*threads}", "{size} { size }", "{SIZE}"}) {
    EXPECT_TRUE(find_unknown_placeholder(text, known)) << text;
  }
  for (const char* text : {"{size}", "{} {1..3} {a,b}", "${HOME}", "{print $1}", R"({"size":1})"}) {
    EXPECT_FALSE(find_unknown_placeholder(text, known)) << text;
  }
}

TEST(Params, TakeNumbersRangesAndWords) {
  EXPECT_EQ(values_of("1..8:x2,8,3,"), (Words{"1", "2", "4", "8", "3"}));
  EXPECT_EQ(values_of("-0.1..0.3:0.2"), (Words{"-0.1", "0.1", "0.3"}));
  EXPECT_EQ(values_of("010,1.50,1e-3,nan"), (Words{"010", "1.50", "1e-3", "nan"}));
  EXPECT_EQ(values_of(R"(Fast, ../a b, c\,d, -O2)"), (Words{"Fast", "../a b", "c,d", "-O2"}));
  for (const char* text : {"x", "=1", "x=", "x=1,,2", "a b=1", "size=1", "x=3..1", "x=1..99999"}) {
    EXPECT_THROW(params_of({text}), InputError) << text;
  }
  EXPECT_THROW(params_of({"x=1", "x=2"}), InputError);
}

TEST(Params, MultiplyOut) {
  Words seen;
  for (const Row& row : combinations_of(params_of({"b=1,2", "a=x,y"}))) {
    seen.push_back(fill_in("{b}{a}", row));
  }
  EXPECT_EQ(seen, (Words{"1x", "1y", "2x", "2y"}));
  EXPECT_THROW(combinations_of(params_of({"a=1..200", "b=1..200"})), InputError);
}

}  // namespace
}  // namespace boardbench::programs
