// How the engine notices that a user's program has changed between two pieces of one job's work:
// before a resumed run, on another rank, or in another shard.
//
// Digests of files cannot show it alone, since a program may import others. So the pieces also
// answer a few witness tasks, untimed, and must agree on them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace boardbench {

/// A digest of each file's contents, by the file's name.
using Digests = std::map<std::string, std::string>;

/// A task, and the answer that a program gave to it.
struct Witness {
  /// Tasks shorter than this all count as equally quick.
  static constexpr double quick_s = 0.1;

  std::uint64_t task = 0;
  std::optional<std::int64_t> bound{};  ///< The shared bound that the task was given.
  std::string answer{};                 ///< Such as "solutions=4 best=-".
  bool is_blank = false;  ///< Every value is 0 or absent, as it would be from many programs.
  double seconds = 0;
  int priority = 0;  ///< Among equally quick tasks, the highest is kept.
};

using Witnesses = std::vector<Witness>;

/// Adds the candidates, and keeps the few that are best to repeat: the quickest that are not blank,
/// in that order, and then the quickest that are.
void keep_best(Witnesses& kept, const Witnesses& candidates);

/// Unanswered witnesses, spread over a list of so many tasks. Every rank and shard gets the same.
/// The choice is part of the results format, since shards of different releases must share some.
Witnesses spread_witnesses(std::uint64_t tasks);

/// Whether both lists hold an answer to the same task under the same bound.
bool overlap(const Witnesses& first, const Witnesses& second);

/// What a job rests on besides its options. Work is added only to work with the same fingerprint.
struct Fingerprint {
  std::string first_line{};  ///< In which its program declares its tasks. Empty if it is not known.
  Digests files{};
  Witnesses witnesses{};  ///< The `spread_witnesses` that ended in time, if it has ranks or shards.
  bool unwitnessed = false;  ///< Pieces of work were added that had no witness in common.
  bool unverified = false;   ///< It was merged from a shard that may hold shifted answers.

  [[nodiscard]] bool empty() const { return first_line.empty() && files.empty(); }
};

/// Whether the user vouches, with `--same-search`, that changed files give the same results.
enum class ChangedFiles { refused, trusted };

/// The first file of `before` that is gone or different. One that has appeared since then is taken
/// for an output.
std::optional<std::string> find_changed_file(const Digests& before, const Digests& now);

/// Describes the first witness to which the two lists give different answers.
std::optional<std::string> find_changed_answer(const Witnesses& before, const Witnesses& now);

/// Why work by a program with the fingerprint `now` cannot be added to the earlier work.
std::optional<std::string> find_change(const Fingerprint& before, const Fingerprint& now,
                                       ChangedFiles files);

}  // namespace boardbench
