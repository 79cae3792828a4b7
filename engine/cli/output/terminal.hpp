// Writing to standard output, and finding out what kind of terminal it is, if any.
#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
#include <string>
#include <string_view>

namespace boardbench::cli {

/// Thrown when whoever read stdout has stopped reading, as `head` does. It is no failure.
struct ReaderLeft : std::exception {};

/// Writes to stdout at once.
void print(std::string_view text);

bool is_terminal(std::FILE* stream);
bool wants_colour(std::FILE* stream);
int terminal_width(std::FILE* stream);

/// Three digits and a unit: "412 us", "1.30 s", "2.5 h".
std::string readable_time(double seconds);
/// "950", "15.6 k", "1.42 M".
std::string readable_count(double count);

}  // namespace boardbench::cli
