#include "store/migration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/system/file.hpp"
#include "core/text.hpp"
#include "store/tables.hpp"

namespace boardbench::store {
namespace {

namespace fs = std::filesystem;

/// The one scheduler that version 1 had.
constexpr const char* scheduler_of_version_1 = "queue";

std::string text_if_present(const fs::path& path) {
  return fs::is_regular_file(path) ? with_plain_line_ends(read_file(path)) : "";
}

std::optional<std::uint64_t> number_at_start(std::string_view text) {
  std::uint64_t number = 0;
  const bool found = std::from_chars(text.begin(), text.end(), number).ec == std::errc{};
  return only_if(found, number);
}

Json upgrade_checkpoint(Json checkpoint) {
  checkpoint["tally"] = Json(checkpoint.at("account").at("tally"));
  Json done = Json::array();
  for (const Json& range : checkpoint.at("account").at("done")) {
    done.push_back({range.at("begin"), range.at("end")});
  }
  checkpoint["done"] = done;
  return checkpoint;
}

void upgrade_manifest_of_version_1(Json& manifest, const fs::path& folder) {
  for (Json& block : manifest.at("plan").at("blocks")) {
    block["scheduler"] = Json::array({scheduler_of_version_1});
  }

  // In jobs.csv, fresh_seed follows seed.
  Json& environment = manifest.at("environment");
  const std::string fresh = fmt::format(",{},1,", environment.at("seed").dump());
  environment["seed_is_fresh"] =
      text_if_present(folder / jobs_file).find(fresh) != std::string::npos;
  environment["format"] = 1;
  environment["revisions"] = Json::array({1});

  const Json platform{{"version", manifest.at("version")},
                      {"commit", manifest.at("commit")},
                      {"compiler", manifest.at("build").at("compiler")},
                      {"flags", manifest.at("build").at("flags")},
                      {"cpu", manifest.at("machine").at("cpu")},
                      {"isas", manifest.at("machine").at("isas")}};
  manifest["platforms"] = Json::array({platform});
}

/// Version 2 kept only what `all` and `best` came to, so a value that equals that is taken for it.
void upgrade_manifest_of_version_2(Json& manifest) {
  manifest["axes"] = {"isa", "ranks", "threads", "scheduler", "grain", "device"};
  const Json resolved{{"threads", manifest.at("environment").at("cores")},
                      {"isa", manifest.at("environment").at("isas").at(0)}};
  for (const Json& block : manifest.at("plan").at("blocks")) {
    Words names;
    for (const auto& item : resolved.items()) {
      if (block.value(item.key(), Json()) == Json::array({item.value()}))
        names.push_back(item.key());
    }
    manifest["environment"]["left_to_machine"] += names;
  }
}

/// Version 3 pinned every study of a search, and did not say so.
void upgrade_manifest_of_version_3(Json& manifest) {
  for (Json& block : manifest.at("plan").at("blocks")) {
    if (block.at("workload") != "search") continue;
    const auto is_list = [&](const Axis& axis) {
      const Json value = block.value(axis.name(), Json());
      const std::string text = value.dump();
      return value.size() > 1 || text.find(',') != text.npos || text.find("..") != text.npos;
    };
    if (block.at("repeat") != 1 || std::ranges::any_of(axes(), is_list)) block["pin"] = true;
  }
}

}  // namespace

void upgrade_manifest(Json& manifest, const fs::path& folder) {
  const int version = manifest.at("format_version");
  if (version < 2) upgrade_manifest_of_version_1(manifest, folder);
  if (version < 3) upgrade_manifest_of_version_2(manifest);
  if (version < 4) upgrade_manifest_of_version_3(manifest);
  manifest["format_version"] = format_version;
}

Values former_defaults(int version) {
  Values values;
  if (version == 1) values["scheduler"] = Words{scheduler_of_version_1};
  return values;
}

bool writes_rows_before_commits(std::string_view run_header) {
  return run_header.find("scheduler") == std::string_view::npos;
}

std::optional<Json> JournalMigration::upgrade(const Json& record) {
  if (record.at("after") != commits_) return std::nullopt;
  const std::string run = fmt::to_string(runs_ + 1);
  Json entry;
  if (record.contains("checkpoint")) {
    entry["checkpoints"][run] = last_checkpoint_ = upgrade_checkpoint(record.at("checkpoint"));
    return entry;
  }

  ++commits_;
  entry["tables"] = record.at("tables");
  if (const Json& commit = record.at("commit"); commit.contains("pass")) {
    entry["passes"][commit.at("pass").at("job").dump()] = commit.at("pass");
  } else {
    ++runs_;
    entry["runs"][run] = commit.at("run");
    entry["runs"][run]["scheduler"] = scheduler_of_version_1;
    const bool timed_out = commit.at("run").at("status") == "timeout";
    if (timed_out && !last_checkpoint_.is_null()) entry["checkpoints"][run] = last_checkpoint_;
  }
  last_checkpoint_ = nullptr;
  return entry;
}

void complete_runs(plan::History& history, const plan::Plan& plan, const fs::path& folder) {
  for (auto& [run, record] : history.runs) {
    if (plan.job_of(run).as_tasks() == nullptr) record.setting.scheduler.clear();
  }
  // A race's winner was the last field of its row, and nowhere else.
  const std::string table = text_if_present(folder / "sudoku_runs.csv");
  for (const std::string_view row : split(table, '\n')) {
    const auto record = history.runs.find(number_at_start(row).value_or(0) - 1);
    const auto winner = number_at_start(row.substr(row.rfind(',') + 1));
    if (winner && record != history.runs.end() &&
        plan.job_of(record->first).as_tasks() == nullptr) {
      record->second.detail.cells["winner"] = *winner;
    }
  }
}

}  // namespace boardbench::store
