#include "workloads/puzzles/workload.hpp"

#include "core/error.hpp"
#include "workloads/puzzles/generator/generator.hpp"
#include "workloads/puzzles/job.hpp"
#include "workloads/sudoku/shapes.hpp"

namespace boardbench::puzzles {
namespace {

constexpr Number max_count = 1'000'000'000;

constexpr const char* examples = R"(
  boardbench puzzles --show 1 --difficulty medium --symmetry half-turn
  boardbench puzzles --count 100000 --one-line > puzzles.txt
  boardbench puzzles --show 10 --difficulty easy,hard --format csv
  boardbench puzzles --size 6,9,12 --count 200 --out results/puzzles)";

Options options() {
  using enum Kind;
  Words difficulties{difficulty_names.begin(), difficulty_names.end()};
  difficulties.emplace_back(any_difficulty);
  return {
      {"size", numbers, "Grid sizes, not prime (default: 9, or that of the box)", "",
       sudoku::min_size, max_size},
      sudoku::box_option(),
      {"count", number, "Puzzles to make", "1000", 1, max_count},
      seed_option("Seeds of all randomness (default: a fresh one, printed and recorded)"),
      choice("symmetry", "Symmetries of the pattern of givens", "none",
             {symmetry_names.begin(), symmetry_names.end()}),
      choice("difficulty", "Keep only puzzles of these grades", std::string(any_difficulty),
             difficulties),
      show_option("Print the puzzles, or the first K, in place of the table"),
      on_terminal({"one-line", flag, "Show each puzzle on one line, and nothing else"}),
  };
}

template <typename Named>
std::optional<Named> find_named(const auto& names, std::string_view name) {
  const auto index = std::ranges::find(names, name) - names.begin();
  return only_if(index < std::ssize(names), static_cast<Named>(index));
}

/// Minimal puzzles grow harder with size, and less so the larger a symmetry's orbits are. Past this
/// size, too few have the grade to find one in reasonable time.
int largest_size(Difficulty difficulty, Symmetry symmetry) {
  if (difficulty == Difficulty::hard || symmetry == Symmetry::quarter_turn) return max_size;
  const bool is_easy = difficulty == Difficulty::easy;
  if (symmetry == Symmetry::none) return is_easy ? 12 : 14;
  return is_easy ? 14 : max_size;
}

void check_difficulty(const Recipe& recipe) {
  if (!recipe.difficulty) return;
  const int size = recipe.shape.size();
  const std::string_view grade = name_of(*recipe.difficulty);
  if (size == 4 && recipe.difficulty != Difficulty::easy) {
    throw InputError(
        "difficulty: no 4x4 puzzle is {}, since singles solve them all; ask for easy, or for size "
        "6 or more",
        grade);
  }
  if (const int largest = largest_size(*recipe.difficulty, recipe.symmetry); size > largest) {
    throw InputError(
        "difficulty: {} minimal puzzles with symmetry {} are too rare to find above "
        "size {}; ask for a smaller size, a harder grade or symmetry quarter-turn",
        grade, name_of(recipe.symmetry), largest);
  }
}

void add_jobs(Values& values, JobSink& sink) {
  const std::optional<sudoku::Shape> box = sudoku::read_box(values);
  if (box && box->size() > max_size) {
    throw InputError("box: it is for size {}, but puzzles are made up to size {}", box->size(),
                     max_size);
  }
  values.try_emplace("size", sudoku::default_sizes(box));

  Recipe recipe;
  for (const sudoku::Shape shape : sudoku::shapes_for(values.get<Numbers>("size"), box)) {
    for (const std::string& symmetry : values.get<Words>("symmetry")) {
      for (const std::string& difficulty : values.get<Words>("difficulty")) {
        recipe.shape = shape;
        recipe.symmetry = find_named<Symmetry>(symmetry_names, symmetry).value();
        recipe.difficulty = find_named<Difficulty>(difficulty_names, difficulty);
        check_difficulty(recipe);
        sink.for_each_copy(Seeded::yes, [&](const Copy& copy) {
          recipe.seed = copy.seed;
          recipe.count = values.get<Number>("count") * copy.workers;
          if (recipe.count > max_count) {
            throw InputError("count: with --weak, {} puzzles pass the limit of {}", recipe.count,
                             max_count);
          }
          sink.add(make_job(recipe, copy.fresh_seed));
        });
      }
    }
  }
}

Columns job_columns() {
  using enum Type;
  return {{"seed", integer, "The seed of all the job's randomness"},
          {"fresh_seed", integer, "1 if the program drew the seed"},
          sudoku::box_column(),
          {"count", integer, "The number of puzzles to generate", 2},
          {"symmetry", text, "The symmetry of their givens", 2},
          {"difficulty", text, "The grade that was asked for, or `any`", 2}};
}

Columns run_columns() {
  using enum Type;
  return {{"seed", integer, "The job's seed"},
          {"count", integer, "The job's number of puzzles"},
          {"checksum", text, "`h` and 16 hex digits: a sum of hashes of the numbered puzzles"}};
}

Columns listed_columns() {
  Columns columns{{"count"}, {.name = "mean_givens", .type = Type::real, .heading = "mean givens"}};
  for (const std::string_view grade : difficulty_names) columns.push_back({std::string(grade)});
  columns.push_back({.name = "puzzles_per_s", .type = Type::rate, .heading = "puzzles/s"});
  return columns;
}

}  // namespace

const Workload& workload() {
  static const Workload puzzles{
      .name = "puzzles",
      .summary = "Generate Sudoku puzzles that have one solution",
      .examples = examples,
      .options = options(),
      .add_jobs = add_jobs,
      .idle_options = {"device", "keep-going", "no-pin"},
      .methods = {{std::string(method_name), generator_revision,
                   "Fills a grid, then removes givens while the solution stays unique"}},
      .job_columns = job_columns(),
      .run_columns = run_columns(),
      .listed_columns = listed_columns(),
      .tables = {&puzzles_table()},
  };
  return puzzles;
}

}  // namespace boardbench::puzzles
