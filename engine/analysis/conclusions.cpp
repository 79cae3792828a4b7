#include "analysis/conclusions.hpp"

#include "analysis/agreement.hpp"
#include "analysis/gate.hpp"
#include "analysis/tables.hpp"
#include "core/csv.hpp"

namespace boardbench::analysis {
namespace {

const Table& warnings_table() {
  static const Table table{"warnings.csv",
                           {{"kind", Type::text, "The kind of warning"},
                            job_identity_columns().front(),
                            tasks_table().columns.front(),
                            {"message", Type::text, "The warning and its remedy"}}};
  return table;
}

const Table& predictions_table() {
  static const Table table{"predictions.csv",
                           {{"series", Type::integer, "A series on one worker"},
                            setting_columns().back(),
                            {"workers", Type::integer, "A power of two, up to 1,024"},
                            {"speedup", Type::ratio, "What its tasks' times predict for so many"}}};
  return table;
}

/// The first seed stands for the others.
std::vector<Row> prediction_rows(const SummaryRow& row) {
  constexpr int most_workers = 1024;
  std::vector<Row> rows;
  if (!row.model || row.model->tasks() < 2 || row.is_weak() || row.job().place.replicate > 0)
    return rows;
  for (int workers = 1; workers <= most_workers; workers *= 2) {
    rows.push_back({{"series", row.number},
                    {"platform", row.platform},
                    {"workers", workers},
                    {"speedup", row.model->speedup_on(workers)}});
  }
  return rows;
}

Row warning_row(const plan::Warning& warning) {
  return {{"kind", warning.kind},
          {"job", only_if(warning.job > 0, warning.job)},
          {"run", only_if(warning.run > 0, warning.run)},
          {"message", warning.message}};
}

}  // namespace

Conclusions conclude(const plan::Plan& plan, const plan::History& history) {
  Conclusions found;
  found.summary = summarise(plan, history);
  found.rankings = rank(found.summary);
  found.advice = advise_searches(found.summary, history);
  found.regressions = find_regressions(found.rankings);
  if (history.last_round) found.ending = find_ending(found.summary, *history.last_round);
  found.warnings = history.warnings;
  found.warnings.merge(doubts_about(plan, history));
  for (const plan::Warning& warning : warnings_about(found.summary, found.ending)) {
    found.warnings.insert(warning);
  }
  for (const plan::Warning& warning : answer_warnings(found.summary)) {
    found.warnings.insert(warning);
  }
  return found;
}

std::vector<const Table*> conclusion_tables() {
  return {&summary_table(), &ranking_table(), &predictions_table(), &warnings_table(),
          &cutoffs_table()};
}

std::map<std::string, std::string> csv_files(const Conclusions& conclusions) {
  std::map<std::string, std::string> files;
  for (const Table* table : conclusion_tables()) files[table->file] = csv_header(table->columns);
  const auto add = [&](const Table& table, const Row& row) {
    files[table.file] += csv_line(table.columns, row);
  };
  for (const SummaryRow& row : conclusions.summary) add(summary_table(), summary_row(row));
  for (const SummaryRow& row : conclusions.summary) {
    for (const Row& predicted : prediction_rows(row)) add(predictions_table(), predicted);
  }
  for (const Ranking& ranking : conclusions.rankings) {
    for (const Standing& standing : ranking.standings) {
      add(ranking_table(), ranking_row(ranking, standing));
    }
  }
  for (const plan::Warning& warning : conclusions.warnings) {
    add(warnings_table(), warning_row(warning));
  }
  for (const SearchAdvice& search : conclusions.advice) add(cutoffs_table(), cutoffs_row(search));
  if (conclusions.advice.empty()) files.erase(cutoffs_table().file);
  return files;
}

}  // namespace boardbench::analysis
