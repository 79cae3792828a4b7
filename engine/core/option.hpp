// An option is declared once: its flag, config key, help and place in the manifest all follow.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace boardbench {

using Number = std::uint64_t;
using Numbers = std::vector<Number>;
using Reals = std::vector<double>;
using Words = std::vector<std::string>;
using Value = std::variant<bool, Number, double, std::string, Numbers, Reals, Words>;

/// What an option takes, and the type of its value.
enum class Kind {
  flag,     ///< bool.
  number,   ///< Number; or std::string, if it is one of the option's `names`.
  limit,    ///< Number. It may be left out, and then is the option's `max`.
  real,     ///< double.
  numbers,  ///< Numbers, from a LIST.
  seeds,    ///< Number; or Numbers, from a LIST that has several.
  reals,    ///< Reals, from a LIST.
  counts,   ///< A LIST that may use the option's one name, such as `all`. Text until it is planned.
  names,    ///< Words, from among the option's `names`. One that ends in `:K` takes a number there.
  text,     ///< std::string, as typed.
  texts,    ///< Words, as typed: one for each use of the flag.
  named,    ///< Words, each NAME=TEXT. A config may also give them as a table.
  path,     ///< std::string.
  files,    ///< Words: input files, which the results folder keeps copies of.
  patterns,  ///< Words: files that stay where they are, by name or with wildcards.
  shard,     ///< std::string: I/K.
};

enum class Scope {
  job,       ///< It decides a block's jobs.
  measure,   ///< It decides how a block's jobs are run.
  sweep,     ///< It holds for all blocks.
  terminal,  ///< It is only ever a flag, and never comes from a file.
};

struct Option {
  std::string name;
  Kind kind = Kind::flag;
  std::string help;
  std::string fallback{};  ///< As it would be typed. If empty, the help says what happens.
  Number min = 0;
  Number max = 0;
  Words names{};
  double real_min = 0;
  double real_max = 0;
  Scope scope = Scope::job;
};

using Options = std::vector<Option>;

inline constexpr Number max_seed = std::numeric_limits<std::int64_t>::max();
/// Seeds that the program draws have at most 15 digits, so that a spreadsheet keeps them exact.
inline constexpr Number drawn_seed_bound = 1'000'000'000'000'000;

/// An option of Kind::names.
inline Option choice(std::string name, std::string help, std::string fallback, Words names) {
  return {std::move(name), Kind::names, std::move(help), std::move(fallback), 0, 0,
          std::move(names)};
}

/// An option of Kind::real or Kind::reals.
inline Option quantity(std::string name, Kind kind, std::string help, std::string fallback,
                       double min, double max) {
  return {std::move(name), kind, std::move(help), std::move(fallback), 0, 0, {}, min, max};
}

/// The same option, as a flag alone.
inline Option on_terminal(Option option) {
  option.scope = Scope::terminal;
  return option;
}

/// `--show [K]`, for a workload whose jobs can show what they find.
inline Option show_option(std::string help) {
  return on_terminal(
      {"show", Kind::limit, std::move(help), "", 1, std::numeric_limits<Number>::max(), {"all"}});
}

/// `--seed`, for a workload that takes it in its blocks.
inline Option seed_option(std::string help) {
  return {"seed", Kind::seeds, std::move(help), "", 0, max_seed};
}

/// The names of a registry's rows.
Words names_in(const auto& registry) {
  Words names;
  for (const auto& row : registry) names.emplace_back(row.name);
  return names;
}

/// Option values by name.
struct Values : std::map<std::string, Value, std::less<>> {
  template <typename Held>
  [[nodiscard]] std::optional<Held> given(std::string_view name) const {
    const auto found = find(name);
    return found == end() ? std::nullopt : std::optional(std::get<Held>(found->second));
  }

  template <typename Held>
  [[nodiscard]] Held get(std::string_view name) const {
    return given<Held>(name).value();
  }

  [[nodiscard]] bool is_on(std::string_view name) const {
    return given<bool>(name).value_or(false);
  }

  [[nodiscard]] Numbers seeds() const {
    const auto found = find("seed");
    if (found == end()) return {};
    const auto* one = std::get_if<Number>(&found->second);
    return one != nullptr ? Numbers{*one} : std::get<Numbers>(found->second);
  }
};

}  // namespace boardbench
