#pragma once

#include <stop_token>

#include "workloads/sudoku/search/propagation.hpp"
#include "workloads/sudoku/search/search.hpp"
#include "workloads/sudoku/search/searcher.hpp"

namespace boardbench::sudoku {

/// Consecutive restarts of one puzzle that propagation has not refuted.
struct Batch : Block {
  const Grid& givens;
  const Candidates& candidates;
};

/// A local search takes one puzzle at a time, and leaves it to propagation to refute one.
class LocalSearcher : public Searcher {
 public:
  explicit LocalSearcher(const Search& search);

  bool run(const Block& block, const std::stop_token& stop, const Visitor& visit) final;

  /// Like `run`.
  virtual bool run_batch(const Batch& batch, const std::stop_token& stop, const Visitor& visit) = 0;

 private:
  Givens givens_;
  Propagator propagator_;
};

}  // namespace boardbench::sudoku
