#include "run/follower.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "exec/mpi/task_client.hpp"
#include "plan/inputs.hpp"
#include "run/fingerprints.hpp"
#include "run/recording.hpp"
#include "run/runner.hpp"
#include "store/manifest.hpp"

namespace boardbench::run {

auto fields_of(exec::Is<CopyCheck> auto& check) {
  return std::tie(check.change, check.is_witnessed);
}

namespace {

using exec::leader_rank;
using exec::Tag;
using exec::Unpacker;

/// The jobs whose programs the followers are to start, and to compare with the leader's.
std::vector<std::uint64_t> jobs_to_compare(const Order& order, const plan::Plan& plan) {
  std::vector<std::uint64_t> numbers;
  if (order.goal != Goal::measure && order.goal != Goal::audit) return numbers;
  for (const auto& job : plan.jobs) {
    if (job->parts.task_program && !job->fingerprint.empty()) numbers.push_back(job->number);
  }
  return numbers;
}

std::set<const Job*> jobs_to_measure(const Order& order, const plan::Plan& plan) {
  std::set<const Job*> jobs;
  if (order.goal != Goal::measure) return jobs;
  for (const std::size_t run : runs_ahead(order, plan)) jobs.insert(&plan.job_of(run));
  return jobs;
}

class Follower {
 public:
  Follower(exec::Transport& transport, const plan::Request& request)
      : transport_(transport), request_(request) {}

  bool serve() {
    greet_leader(transport_, shard_asked(request_));
    for (;;) {
      const exec::Packet packet = await(transport_).value();
      Unpacker order(packet.bytes);
      switch (tag_of(packet)) {
        case Tag::setup:
          adopt_plan(order);
          break;
        case Tag::run:
          run(order);
          break;
        case Tag::record:
          record(order.next<RecordOrder>());
          break;
        case Tag::attempts: {
          const Job& job = *plan_.jobs.at(order.next<std::uint64_t>() - 1);
          send(transport_, leader_rank, Tag::attempts, job.parts.attempt_log->noted());
          break;
        }
        case Tag::dismiss:
        case Tag::work_alone:
          transport_.finish();
          return tag_of(packet) == Tag::work_alone;
        default:  // A grant, a bound or a stop that crossed this rank's last message.
          break;
      }
    }
  }

 private:
  void adopt_plan(Unpacker& setup) {
    std::string manifest_text;
    Words texts;
    std::vector<std::uint64_t> compared_jobs;
    ChangedFiles changed_files = ChangedFiles::refused;
    setup.into(place_on_host_, manifest_text, texts, compared_jobs, changed_files);
    const store::Manifest manifest = store::parse_manifest(manifest_text, "", request_.workloads);
    std::vector<InputFile> inputs = plan::list_inputs(manifest.request.blocks);
    for (std::size_t index = 0; index < inputs.size(); ++index)
      inputs[index].text = texts.at(index);
    plan_ = plan::make_plan(manifest.request, manifest.environment, std::move(inputs));
    plan_.shard = manifest.shard;
    std::vector<CopyCheck> checks;
    checks.reserve(compared_jobs.size());
    for (const std::uint64_t job : compared_jobs) {
      checks.push_back(check_copy(*plan_.jobs.at(job - 1), changed_files));
    }
    send(transport_, leader_rank, Tag::plan, store::blocks_text(request_.blocks),
         shard_asked(request_), checks);
  }

  void run(Unpacker& order) {
    const plan::Series& series = plan_.series.at(order.next<std::size_t>());
    exec::Team team = exec::team_for(series.setting);
    team.ranks = order.next<int>();
    team.first_cpu = place_on_host_ * team.threads;
    prepare(*series.job, team.threads, {}, nobody_);
    const Device* device = devices_.of(series);

    const double cpu_before = exec::process_cpu();
    const auto tasks = tasks_of(*series.job, device, plan_.share());
    work_for_leader(transport_, *tasks, team, exec::process_cpu() - cpu_before);
  }

  void record(const RecordOrder& order) {
    const plan::Series& series = plan_.series.at(order.series);
    if (std::exchange(recorded_job_, series.job) != series.job) {
      prepare(*series.job, order.threads, {}, nobody_);
      pass_ = series.job->parts.pass.make(plan_.share(), devices_.of(series));
    }
    pass_->learn(order.timed);
    const std::stop_source stop;
    const auto listen = [&] {
      if (transport_.poll()) stop.request_stop();
    };
    const Recording part = record_wave(*pass_, order.wave, pass_team(series, order.threads),
                                       stop.get_token(), {exec::message_interval, listen});
    send(transport_, leader_rank, Tag::recording, part.tasks, part.tally, part.rows, part.faults,
         part.failure);
  }

  exec::Transport& transport_;
  const plan::Request& request_;
  plan::Plan plan_;
  int place_on_host_ = 0;
  Devices devices_;
  Observer nobody_;
  const Job* recorded_job_ = nullptr;
  std::unique_ptr<Pass> pass_;
};

}  // namespace

bool follow(exec::Transport& transport, const plan::Request& request) {
  return Follower(transport, request).serve();
}

void share_plan(const exec::Leader& leader, const Order& order, plan::Plan& plan) {
  const plan::Request& request = order.request;
  const int ranks = leader.cluster().ranks;
  if (ranks == 1) return;
  leader.check_releases();
  const std::string manifest = store::manifest_text(plan, leader.cluster());
  Words texts;
  for (const InputFile& input : plan.inputs) texts.push_back(input.text);
  const std::vector<std::uint64_t> compared_jobs = jobs_to_compare(order, plan);
  for (int rank = 1; rank < ranks; ++rank) {
    send(leader.transport(), rank, Tag::setup, leader.place_on_host(rank), manifest, texts,
         compared_jobs, order.changed_files);
  }

  const std::set<const Job*> measured = jobs_to_measure(order, plan);
  // Ranks may know one file by different paths.
  const auto is_file = [](std::size_t, const Option& option) { return option.kind == Kind::files; };
  for (const auto& [rank, packet] : leader.gather(ranks - 1)) {
    Unpacker reply(packet.bytes);
    const auto theirs = store::parse_blocks(reply.next<std::string>(), request.workloads);
    auto difference = plan::find_difference(request.blocks, theirs, is_file);
    if (reply.next<std::string>() != shard_asked(request)) difference = "the shard differs";
    if (difference) throw InputError("ranks differ in plan: on rank {}, {}", rank, *difference);
    const auto checks = reply.next<std::vector<CopyCheck>>();
    for (std::size_t index = 0; index < checks.size(); ++index) {
      Job& job = *plan.jobs[compared_jobs[index] - 1];
      if (!checks[index].change.empty()) {
        throw InputError("ranks differ in their copies of {}: from rank 0 to rank {}, {}",
                         job.description, rank, checks[index].change);
      }
      if (checks[index].is_witnessed || !measured.contains(&job)) continue;
      job.fingerprint.unwitnessed = true;
      plan.environment.fingerprints[job.number] = job.fingerprint;
    }
  }
}

std::string shard_asked(const plan::Request& request) {
  return request.sweep_wide.given<std::string>("shard").value_or("");
}

exec::Team pass_team(const plan::Series& series, int threads) {
  const auto timed = std::ranges::find(available_isas(), series.setting.isa, &Isa::name);
  const bool as_timed =
      series.job->parts.pass.kind == PassKind::check && timed != available_isas().end();
  return {threads, as_timed ? *timed : best_isa()};
}

}  // namespace boardbench::run
