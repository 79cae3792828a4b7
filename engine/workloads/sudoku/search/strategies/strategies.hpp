// What each strategy's file gives the registry.
#pragma once

#include <cstdint>
#include <memory>

#include "workloads/sudoku/search/search.hpp"
#include "workloads/sudoku/search/searcher.hpp"

namespace boardbench::sudoku {

Budgets climb_budgets(Shape shape);
std::unique_ptr<Searcher> make_climb(const Search& search, Isa isa);

Budgets scan_budgets(Shape shape);
std::uint64_t scan_shortest_block(const Search& search);
std::unique_ptr<Searcher> make_scan(const Search& search, Isa isa);

Budgets anneal_budgets(Shape shape);
std::unique_ptr<Searcher> make_anneal(const Search& search, Isa isa);

Budgets tabu_budgets(Shape shape);
std::unique_ptr<Searcher> make_tabu(const Search& search, Isa isa);

Budgets exact_budgets(Shape shape);
std::uint64_t exact_shortest_block(const Search& search);
std::unique_ptr<Searcher> make_exact(const Search& search, Isa isa);

}  // namespace boardbench::sudoku
