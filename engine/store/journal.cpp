#include "store/journal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/system/file.hpp"
#include "core/text.hpp"
#include "store/json.hpp"
#include "store/migration.hpp"

namespace boardbench::store {
namespace {

/// Each record's keys, once for writing and reading. They are part of the results format.
void visit_fields(RunRecord& run, const auto& field) {
  for (const Axis& axis : axes()) {
    std::visit([&](auto part) { field(axis.name().c_str(), run.setting.*part); }, axis.member);
  }
  field("platform", run.platform);
  field("revision", run.revision);
  field("threads_used", run.threads_used);
  field("status", run.status);
  field("timing", run.timing);
  field("tasks", run.tasks);
  field("tasks_done", run.tasks_done);
  field("wall_s", run.wall_s);
  field("cpu_s", run.cpu_s);
  field("tally", run.tally);
  field("nodes", run.tally.nodes);
  field("busy_s", run.load.busy_s);
  field("busiest_s", run.load.busiest_s);
  field("longest_s", run.load.longest_s);
  field("serial_s", run.load.serial_s);
  field("stretches_ns", run.load.stretches);
  field("waiting", run.waiting);
  field("startup_s", run.startup_s);
  field("stated_s", run.stated_s);
  field("answer", run.answer);
  field("detail", run.detail);
  field("results", run.results);
  field("witnesses", run.witnesses);
}

void visit_fields(plan::Checkpoint& checkpoint, const auto& field) {
  field("revision", checkpoint.revision);
  field("tasks", checkpoint.tasks);
  field("done", checkpoint.sum.done);
  field("tally", checkpoint.sum.tally);
  field("wall_s", checkpoint.wall_s);
  field("cpu_s", checkpoint.cpu_s);
  field("left_s", checkpoint.left_s);
  field("witnesses", checkpoint.witnesses);
}

void visit_fields(plan::PassRecord& pass, const auto& field) {
  field("revision", pass.revision);
  field("tasks_done", pass.tasks_done);
  field("tally", pass.tally);
  field("finished", pass.finished);
  field("timed_out", pass.timed_out);
  field("wrong", pass.wrong);
  field("failed", pass.failed);
}

Json encode(const auto& plain) { return plain; }
Json encode(Status status) { return name_of(status); }
Json encode(Timing timing) { return name_of(timing); }
Json encode(const Witnesses& witnesses) { return witnesses_json(witnesses); }

Json encode(Waiting waiting) { return {waiting.seconds, waiting.error_s}; }

Json encode(const std::vector<Stretch>& stretches) {
  Json pairs = Json::array();
  for (const Stretch& stretch : stretches) {
    pairs.push_back({std::llround(1e9 * stretch.total_s), std::llround(1e9 * stretch.longest_s)});
  }
  return pairs;
}

template <typename Value>
Json encode(const std::optional<Value>& known) {
  return known ? encode(*known) : Json();
}

/// Trailing zeros are left out. One of plain counters is just its slots.
Json encode(const Tally& tally) {
  std::vector<std::uint64_t> slots(tally.slots.begin(), tally.slots.end());
  while (!slots.empty() && slots.back() == 0) slots.pop_back();
  if (tally.rules == 0 && tally.checksum == 0) return slots;
  return {{"slots", slots}, {"rules", tally.rules}, {"checksum", tally.checksum}};
}

Json encode(const TaskSet& tasks) {
  Json ranges = Json::array();
  for (const Range range : tasks.ranges()) ranges.push_back({range.begin, range.end});
  return ranges;
}

Json encode(const Row& row) {
  Json cells = Json::object();
  for (const auto& [column, cell] : row.cells) {
    if (!cell.empty()) cells[column] = to_json(cell);
  }
  return cells;
}

template <typename Enum>
Enum named(const Json& name, const auto& names) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) throw std::out_of_range("unknown name");
  return static_cast<Enum>(found - names.begin());
}

void decode(const Json& json, auto& plain) { json.get_to(plain); }
void decode(const Json& json, Status& status) { status = named<Status>(json, status_names); }
void decode(const Json& json, Timing& timing) { timing = named<Timing>(json, timing_names); }
void decode(const Json& json, Witnesses& witnesses) { witnesses = to_witnesses(json); }

void decode(const Json& json, Waiting& waiting) { waiting = {json.at(0), json.at(1)}; }

void decode(const Json& json, std::vector<Stretch>& stretches) {
  for (const Json& pair : json) {
    stretches.push_back({pair.at(0).get<double>() / 1e9, pair.at(1).get<double>() / 1e9});
  }
}

template <typename Value>
void decode(const Json& json, std::optional<Value>& known) {
  if (!json.is_null()) decode(json, known.emplace());
}

void decode(const Json& json, Tally& tally) {
  const Json& slots = json.is_object() ? json.at("slots") : json;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) tally.slots.at(slot) = slots[slot];
  if (!json.is_object()) return;
  json.at("rules").get_to(tally.rules);
  json.at("checksum").get_to(tally.checksum);
}

void decode(const Json& json, TaskSet& tasks) {
  for (const Json& range : json) tasks.insert({range.at(0), range.at(1)});
}

void decode(const Json& json, Row& row) {
  for (const auto& cell : json.items()) row.cells[cell.key()] = to_cell(cell.value());
}

/// Records under their numbers, which for runs are one more than their keys.
void write_records(Json& entry, const char* name, const auto& records, std::uint64_t offset) {
  for (auto [key, record] : records) {
    Json& object = entry[name][fmt::to_string(key + offset)];
    visit_fields(record,
                 [&](const char* field, const auto& value) { object[field] = encode(value); });
  }
}

/// A field that is absent keeps its default.
void read_records(const Json& entry, const char* name, auto& records, std::uint64_t offset) {
  if (!entry.contains(name)) return;
  for (const auto& item : entry.at(name).items()) {
    visit_fields(records[std::stoull(item.key()) - offset], [&](const char* field, auto& value) {
      if (item.value().contains(field)) decode(item.value().at(field), value);
    });
  }
}

plan::History read_entry(const Json& json) {
  plan::History entry;
  read_records(json, "runs", entry.runs, 1);
  read_records(json, "checkpoints", entry.checkpoints, 1);
  read_records(json, "passes", entry.passes, 0);
  for (const Json& warning : json.value("warnings", Json::array())) {
    entry.warnings.insert({warning.at(0), warning.at(1), warning.at(2), warning.at(3)});
  }
  const Json tables = json.value("tables", Json::object());
  for (const auto& table : tables.items()) {
    entry.extents[table.key()] = {table.value().at(0), table.value().at(1)};
  }
  if (json.contains("last_round")) entry.last_round = json.at("last_round").get<int>();
  entry.dropped = json.value("dropped", entry.dropped);
  entry.written = json.value("written", entry.written);
  entry.cleaned = json.value("cleaned", entry.cleaned);
  const Json samples = json.value("attempts", Json::object());
  for (const auto& job : samples.items()) {
    std::set<Attempt>& sample = entry.attempts[std::stoull(job.key())];
    for (const Json& row : job.value()) sample.insert({row.at(0), row.at(1), row.at(2), row.at(3)});
  }
  return entry;
}

std::string seal(std::string_view text) { return fmt::format("{:08x} {}", crc(text), text); }

/// The JSON on a line, unless the line is torn or damaged.
std::optional<Json> unseal(std::string_view line) {
  constexpr std::size_t prefix = 9;
  if (line.size() <= prefix || seal(line.substr(prefix)) != line) return std::nullopt;
  return Json::parse(line.substr(prefix));
}

}  // namespace

std::string journal_line(const plan::History& entry) {
  Json json = Json::object();
  if (entry.last_round) json["last_round"] = *entry.last_round;
  if (!entry.dropped.empty()) json["dropped"] = entry.dropped;
  if (!entry.written.empty()) json["written"] = entry.written;
  if (!entry.cleaned.empty()) json["cleaned"] = entry.cleaned;
  for (const auto& [job, sample] : entry.attempts) {
    Json& rows = json["attempts"][fmt::to_string(job)];
    for (const auto& [problem, number, cost, solved] : sample) {
      rows.push_back({problem, number, cost, solved});
    }
  }
  for (const plan::Warning& warning : entry.warnings) {
    json["warnings"].push_back({warning.kind, warning.job, warning.run, warning.message});
  }
  for (const auto& [file, extent] : entry.extents)
    json["tables"][file] = {extent.length, extent.crc};
  write_records(json, "runs", entry.runs, 1);
  write_records(json, "passes", entry.passes, 0);
  write_records(json, "checkpoints", entry.checkpoints, 1);
  return seal(dump(json)) + '\n';
}

std::string compact_journal(const plan::History& history) {
  std::string journal;
  for (const auto& run : history.runs) journal += journal_line({.runs = {run}});
  for (const auto& job : history.passes) journal += journal_line({.passes = {job}});
  journal += journal_line({.warnings = history.warnings,
                           .extents = history.extents,
                           .last_round = history.last_round,
                           .dropped = history.dropped,
                           .written = history.written,
                           .attempts = history.attempts});
  for (const auto& run : history.checkpoints) journal += journal_line({.checkpoints = {run}});
  return journal;
}

Replay replay(std::string_view journal) {
  Replay found;
  JournalMigration migration;
  const std::string plain = with_plain_line_ends(journal);
  for (const std::string_view line : split(plain, '\n')) {
    if (trimmed(line).empty()) continue;
    std::optional<Json> json = unseal(line);
    if (json && JournalMigration::is_outdated(*json)) {
      found.outdated = true;
      json = migration.upgrade(*json);
    }
    if (json) {
      found.history.apply(read_entry(*json));
      found.has_gap = found.damaged;
    } else {
      found.damaged = true;
    }
  }
  return found;
}

}  // namespace boardbench::store
