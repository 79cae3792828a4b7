// `--dry-run`: lists the runs of a plan, and the programs that it would start.
#include "cli/commands.hpp"
#include "cli/output/terminal.hpp"

namespace boardbench::cli {

int dry_run(const Arguments& arguments, const plan::Plan& plan) {
  Listing listing{{{"run"}, {"job"}, {"work", Type::text}}};
  std::ranges::copy(planned_axes(), std::back_inserter(listing.columns));
  listing.columns.insert(listing.columns.end(), {{"platform"},
                                                 {"repeat"},
                                                 {"warm-ups"},
                                                 {"command", Type::text},
                                                 {"note", Type::text},
                                                 {"seed"}});
  // With the command, these are all that --allow-commands lets a file do.
  for (const char* name : {"params", "setup", "prepare", "cleanup", "input"}) {
    listing.columns.push_back({name, Type::text});
  }
  for (std::size_t run = 0; run < plan.runs.size(); ++run) {
    const plan::Series& series = plan.series_of(run);
    const Job& job = *series.job;
    const int repeat = plan.runs[run].repeat;
    const bool may_go_on = series.auto_repeat && repeat == plan::AutoRepeat::fewest_rounds;
    const bool has_seeds = plan.blocks[job.place.block].values.seeds().size() > 1;
    if (series.auto_repeat && repeat > plan::AutoRepeat::fewest_rounds) continue;
    listing.rows.push_back(
        job.job_cells + setting_row(series.setting) +
        Row{{"run", run + 1},
            {"job", job.number},
            {"work", job.description},
            {"repeat", repeat},
            {"warm-ups", only_if(repeat == 1 && series.warmups > 0, series.warmups)},
            {"params", describe(job.user_params)},
            {"note", may_go_on ? "and more rounds as needed" : ""},
            {"seed", has_seeds ? job.job_cells.at("seed") : Cell()}});
  }
  hide_usual_settings(listing);
  print(render(listing, arguments.format()));
  return 0;
}

}  // namespace boardbench::cli
