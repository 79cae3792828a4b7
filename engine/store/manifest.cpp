#include "store/manifest.hpp"

#include <ctime>
#include <iomanip>
#include <sstream>

#include "core/error.hpp"
#include "core/system/build_info.hpp"
#include "core/system/file.hpp"
#include "core/text.hpp"
#include "plan/inputs.hpp"
#include "store/json.hpp"
#include "store/migration.hpp"
#include "store/tables.hpp"

namespace boardbench::store {
namespace {

namespace fs = std::filesystem;

constexpr int max_nesting = 16;

Json blocks_json(const std::vector<plan::Block>& blocks) {
  Json array = Json::array();
  for (const plan::Block& block : blocks) {
    Json& object = array.emplace_back(Json{{"workload", block.workload->name}});
    for (const auto& entry : block.values) {
      std::visit([&](const auto& value) { object[entry.first] = value; }, entry.second);
    }
  }
  return array;
}

bool is_path(const plan::Block& block, const std::string& key) {
  return plan::find_block_option(key, *block.workload)->kind == Kind::path;
}

std::vector<plan::Block> with_paths_from(const fs::path& home, std::vector<plan::Block> blocks) {
  if (home.empty()) return blocks;
  for (plan::Block& block : blocks) {
    for (auto& [key, value] : block.values) {
      if (!is_path(block, key)) continue;
      value =
          fs::proximate(fs::absolute(std::get<std::string>(value)), fs::absolute(home)).string();
    }
  }
  return blocks;
}

Json environment_json(const plan::Plan& plan) {
  std::vector<int> revisions;
  revisions.reserve(plan.jobs.size());
  for (const auto& job : plan.jobs) revisions.push_back(job->revision);
  std::vector<Words> left_to_machine;
  left_to_machine.reserve(plan.blocks.size());
  for (const plan::Block& block : plan.blocks) left_to_machine.push_back(block.left_to_machine);
  const plan::Environment& environment = plan.environment;
  return {{"cores", environment.cores},
          {"ranks", environment.ranks},
          {"isas", environment.isas},
          {"seed", environment.seed},
          {"seed_is_fresh", environment.seed_is_fresh},
          {"format", environment.format},
          {"revisions", revisions},
          {"left_to_machine", left_to_machine}};
}

Json fingerprints_json(const plan::Environment& environment) {
  Json array = Json::array();
  for (const auto& [job, known] : environment.fingerprints) {
    array.push_back({{"job", job},
                     {"first_line", known.first_line},
                     {"files", known.files},
                     {"witnesses", witnesses_json(known.witnesses)},
                     {"unwitnessed", known.unwitnessed},
                     {"unverified", known.unverified}});
  }
  return array;
}

Json machine_json(const exec::Cluster& cluster) {
  const exec::Machine& machine = cluster.machine;
  return {{"cpu", machine.cpu},
          {"os", machine.os},
          {"usable_cores", machine.usable_cores},
          {"cores", machine.topology.cores},
          {"hardware_threads", machine.topology.cpus.size()},
          {"numa_nodes", machine.topology.numa_nodes},
          {"memory_bytes", machine.memory_bytes},
          {"isas", machine.isas},
          {"load", machine.load},
          {"thread_variables", machine.thread_variables},
          {"ranks", cluster.ranks},
          {"total_cores", cluster.total_cores}};
}

/// Virtual machines give several generations of processor one name, which the ISAs tell apart.
Json platform_json(const exec::Machine& machine) {
  const BuildInfo& build = build_info();
  return {{"version", build.version}, {"commit", build.commit}, {"compiler", build.compiler},
          {"flags", build.flags},     {"cpu", machine.cpu},     {"isas", machine.isas}};
}

Json manifest_json(const plan::Plan& plan, const exec::Cluster& cluster, const fs::path& home) {
  const BuildInfo& build = build_info();
  Json root{
      {"format_version", format_version},
      {"version", build.version},
      {"commit", build.commit},
      {"started", utc_now("%Y-%m-%dT%H:%M:%SZ")},
      {"plan",
       {{"seed", plan.order_seed}, {"blocks", blocks_json(with_paths_from(home, plan.blocks))}}},
      {"planned_runs", plan.runs.size()},
      {"build",
       {{"type", build.type},
        {"compiler", build.compiler},
        {"flags", build.flags},
        {"libraries", build.libraries}}},
      {"machine", machine_json(cluster)},
      {"platforms", Json::array({platform_json(cluster.machine)})},
      {"environment", environment_json(plan)}};
  for (const Axis& axis : axes()) root["axes"] += axis.name();
  for (const InputFile& input : plan.inputs)
    root["inputs"][input.copy] = input_checksum(input.text);
  if (!plan.environment.fingerprints.empty()) {
    root["fingerprints"] = fingerprints_json(plan.environment);
  }
  if (plan.environment.later_audit > 0) root["later_audit"] = plan.environment.later_audit;
  if (plan.shard) root["shard"] = plan::to_text(*plan.shard);
  return root;
}

std::string as_file(const Json& root) { return dump(root, 2) + "\n"; }

void note(const fs::path& folder, const char* key, const Json& value) {
  Json root = Json::parse(read_file(folder / manifest_file));
  if (std::exchange(root[key], value) == value) return;
  replace_file(folder / manifest_file, as_file(root));
}

Words words_of(const Json& value) {
  Words words;
  for (const Json& item : value) {  // A scalar iterates as itself.
    words.push_back(item.is_string() ? item.get<std::string>() : item.dump());
  }
  return words;
}

plan::Block read_block(const Json& object, const std::string& origin, Workloads workloads) {
  const auto name = object.at("workload").get<std::string>();
  plan::Block block{plan::find_workload(name, workloads), {}, origin};
  if (block.workload == nullptr) throw InputError("{}: unknown workload {}", origin, excerpt(name));
  for (const auto& item : object.items()) {
    if (item.key() == "workload") continue;
    const Option* option = plan::find_block_option(item.key(), *block.workload);
    if (option == nullptr) throw InputError("{}: unknown key {}", origin, excerpt(item.key()));
    block.values[item.key()] =
        plan::parse_value(*option, words_of(item.value()), origin + ": " + item.key());
  }
  return block;
}

void read_plan(const Json& json, const fs::path& path, Manifest& manifest) {
  for (const Json& object : json.at("blocks")) {
    plan::Block block = read_block(object, path.string(), manifest.request.workloads);
    manifest.blocks.emplace_back(block).fill_defaults();  // For options newer than the manifest.
    for (auto& [name, value] : block.values) {
      value = plan::anchor_paths(*plan::find_block_option(name, *block.workload), value, path);
      if (!is_path(block, name)) continue;
      value = fs::weakly_canonical(fs::absolute(std::get<std::string>(value))).string();
      manifest.blocks.back().values[name] = value;
    }
    manifest.request.blocks.push_back(block);
  }
  manifest.request.sweep_wide["seed"] = json.at("seed").get<Number>();
}

Manifest from_json(Json root, const fs::path& path, Workloads workloads) {
  const int version = root.at("format_version");
  if (version > format_version) {
    throw InputError("{} has format version {}, and this boardbench reads up to {}; upgrade it",
                     path.string(), version, format_version);
  }
  Manifest manifest;
  upgrade_manifest(root, path.parent_path());
  if (version < format_version) manifest.upgraded_text = as_file(root);

  manifest.request.workloads = workloads;
  read_plan(root.at("plan"), path, manifest);
  const Json& environment = root.at("environment");
  manifest.environment = {environment.at("cores"),         environment.at("ranks"),
                          environment.at("isas"),          environment.at("seed"),
                          environment.at("seed_is_fresh"), environment.at("format"),
                          environment.at("revisions")};
  for (const Json& known : root.value("fingerprints", Json::array())) {
    manifest.environment.fingerprints[known.at("job")] = {
        known.at("first_line"), known.at("files"),
        to_witnesses(known.value("witnesses", Json::array())), known.value("unwitnessed", false),
        known.value("unverified", false)};
  }
  manifest.environment.later_audit = root.value("later_audit", 0.0);
  const Json left_to_machine = environment.value("left_to_machine", Json::array());
  for (std::size_t block = 0; block < std::min(left_to_machine.size(), manifest.blocks.size());
       ++block) {
    left_to_machine.at(block).get_to(manifest.blocks[block].left_to_machine);
  }
  if (manifest.blocks.empty() || manifest.environment.isas.empty()) {
    throw InputError("{} holds no plan", path.string());
  }
  manifest.former_defaults = former_defaults(manifest.environment.format);
  manifest.shard = plan::parse_shard(root.value("shard", ""));
  if (root.contains("inputs")) root.at("inputs").get_to(manifest.input_checksums);
  const Json& machine = root.at("machine");
  manifest.machine_json = dump(machine);
  manifest.environment.total_cores =
      only_if(machine.contains("total_cores"), machine.value("total_cores", 0));
  if (machine.contains("thread_variables")) {
    machine.at("thread_variables").get_to(manifest.thread_variables.emplace());
  }
  for (const Json& platform : root.at("platforms"))
    manifest.platforms_json.push_back(dump(platform));
  return manifest;
}

}  // namespace

std::string manifest_text(const plan::Plan& plan, const exec::Cluster& cluster,
                          const fs::path& home) {
  return as_file(manifest_json(plan, cluster, home));
}

std::string merged_manifest_text(const plan::Plan& plan, const Words& machines,
                                 const Words& platforms, const fs::path& home) {
  Json root = manifest_json(plan, {}, home);
  root["machine"] = Json::parse(machines.front());
  root["platforms"] = Json::array();
  for (const std::string& platform : platforms) root["platforms"] += Json::parse(platform);
  for (const std::string& machine : machines) root["merged_from"] += Json::parse(machine);
  return as_file(root);
}

Manifest parse_manifest(const std::string& text, const fs::path& path, Workloads workloads) {
  const auto limit_nesting = [&](int depth, Json::parse_event_t, Json&) {
    if (depth <= max_nesting) return true;
    throw InputError("{} is nested more than {} deep", path.string(), max_nesting);
  };
  try {
    return from_json(Json::parse(text, limit_nesting), path, workloads);
  } catch (const Json::exception& error) {
    throw InputError("{} is damaged, or is not a boardbench manifest: {}", path.string(),
                     error.what());
  }
}

Manifest read_manifest(const fs::path& path, Workloads workloads) {
  return parse_manifest(plan::read_input(path), path, workloads);
}

std::string blocks_text(const std::vector<plan::Block>& blocks) {
  return dump(blocks_json(blocks));
}

std::vector<plan::Block> parse_blocks(const std::string& text, Workloads workloads) {
  std::vector<plan::Block> blocks;
  for (const Json& object : Json::parse(text)) blocks.push_back(read_block(object, "", workloads));
  return blocks;
}

int register_platform(const fs::path& folder, const exec::Machine& machine) {
  Json root = Json::parse(read_file(folder / manifest_file));
  Json& platforms = root.at("platforms");
  // A tool that sorts a manifest's keys makes no other platform.
  const nlohmann::json here = platform_json(machine);
  for (int index = 0; index < std::ssize(platforms); ++index) {
    if (nlohmann::json(platforms[index]) == here) return index + 1;
  }
  platforms += platform_json(machine);
  replace_file(folder / manifest_file, as_file(root));
  return static_cast<int>(platforms.size());
}

void note_last_round(const fs::path& folder, int round, std::string_view ended_by) {
  note(folder, "rounds", {{"count", round}, {"ended_by", ended_by}});
}

void note_planned_runs(const fs::path& folder, std::size_t runs) {
  note(folder, "planned_runs", runs);
}

void note_fingerprints(const fs::path& folder, const plan::Environment& environment) {
  if (!environment.fingerprints.empty())
    note(folder, "fingerprints", fingerprints_json(environment));
}

void note_later_audit(const fs::path& folder, double percent) {
  note(folder, "later_audit", percent);
}

std::uint32_t input_checksum(std::string_view text) {
  return crc(trimmed(with_plain_line_ends(text), "\n"));
}

std::string utc_now(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm fields{};
  std::ostringstream text;
  text << std::put_time(gmtime_r(&now, &fields), format);
  return text.str();
}

}  // namespace boardbench::store
