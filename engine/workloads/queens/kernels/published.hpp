// Published counts, known up to size 27. They only ever check an answer.
#pragma once

#include <cstdint>
#include <optional>

namespace boardbench::queens {

/// The number of solutions: OEIS A000170.
std::optional<std::uint64_t> published_total(int size);

/// The number of solutions up to symmetry: OEIS A002562.
std::optional<std::uint64_t> published_distinct(int size);

}  // namespace boardbench::queens
