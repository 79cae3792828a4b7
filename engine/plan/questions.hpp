// Names the question that each job answers, such as "size 12" or "problem a.cnf". Two jobs are
// compared only if their questions have the same name.
#pragma once

#include <memory>
#include <vector>

#include "core/job.hpp"

namespace boardbench::plan {

/// Completes each job's question with its size, its problem and its question params, and names the
/// sets of problems.
void settle_questions(const std::vector<std::unique_ptr<Job>>& jobs);

/// The job's params without its problem: those that it shares with the rest of its set.
Row params_on_set(const Job& job);

/// The user's params that make a variant of the job, and not another question.
Row variant_params(const Job& job);

}  // namespace boardbench::plan
