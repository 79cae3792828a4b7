// Speaks the protocol of `boardbench search`. Copy this file beside your program; it needs C++17.
//
//   int main() {
//     boardbench_search::serve(100, "total=sum largest=max", [](std::int64_t task) {
//       return boardbench_search::Answer{task, task * task};
//     });
//   }
//
// In a program that includes it, all that is printed goes to standard error, so no stray line can
// be taken for an answer.
#pragma once

#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace boardbench_search {

/// Empty where a task has no value for a `min` or a `max`, or where there is no bound yet.
using Value = std::optional<std::int64_t>;
/// A value for each result.
using Answer = std::vector<Value>;

namespace detail {

/// The real standard output, which is set aside before `main` begins.
inline std::FILE* const engine = [] {
  std::FILE* const output = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}();

inline void say(const std::string& line) {
  std::fputs(line.c_str(), engine);
  std::fputc('\n', engine);
  std::fflush(engine);
}

/// Reads a number from the text and moves past it. Empty for `-`, and at the end of the line.
inline Value take_value(char*& text) {
  const char* const start = text;
  const std::int64_t number = std::strtoll(start, &text, 10);
  return text == start ? Value() : number;
}

}  // namespace detail

/// Answers tasks, numbered from 0 to `tasks - 1`, until the engine has no more. `results` names
/// each result and its rule, as in "solutions=sum best=min". `solve(task)` returns an Answer. With
/// a rule such as "best=min,shared", write `solve(task, bound)`: the bound is the best Value
/// that any task has found so far.
template <typename Solve>
void serve(std::uint64_t tasks, const std::string& results, Solve solve) {
  detail::say("tasks=" + std::to_string(tasks) + ' ' + results);
  for (std::array<char, 64> request{}; std::fgets(request.data(), request.size(), stdin);) {
    char* rest = request.data();
    const Value number = detail::take_value(rest);
    if (!number) continue;
    const std::int64_t task = *number;
    Answer answer;
    if constexpr (std::is_invocable_v<Solve, std::int64_t, Value>) {
      answer = solve(task, detail::take_value(rest));
    } else {
      answer = solve(task);
    }
    std::string line = "task=" + std::to_string(task);
    for (const Value& value : answer) line += ' ' + (value ? std::to_string(*value) : "-");
    detail::say(line);
  }
}

}  // namespace boardbench_search
