#include "workloads/queens/kernels/published.hpp"

#include <array>

namespace boardbench::queens {
namespace {

struct Counts {
  std::uint64_t total;
  std::uint64_t distinct;
};

constexpr int largest_published = 27;

constexpr std::array<Counts, largest_published> from_size_one{{
    {1, 1},
    {0, 0},
    {0, 0},
    {2, 1},
    {10, 2},
    {4, 1},
    {40, 6},
    {92, 12},
    {352, 46},
    {724, 92},
    {2680, 341},
    {14200, 1787},
    {73712, 9233},
    {365596, 45752},
    {2279184, 285053},
    {14772512, 1846955},
    {95815104, 11977939},
    {666090624, 83263591},
    {4968057848, 621012754},
    {39029188884, 4878666808},
    {314666222712, 39333324973},
    {2691008701644, 336376244042},
    {24233937684440, 3029242658210},
    {227514171973736, 28439272956934},
    {2207893435808352, 275986683743434},
    {22317699616364044, 2789712466510289},
    {234907967154122528, 29363495934315694},
}};

bool is_published(int size) { return size >= 1 && size <= largest_published; }

}  // namespace

std::optional<std::uint64_t> published_total(int size) {
  if (!is_published(size)) return std::nullopt;
  return from_size_one[size - 1].total;
}

std::optional<std::uint64_t> published_distinct(int size) {
  if (!is_published(size)) return std::nullopt;
  return from_size_one[size - 1].distinct;
}

}  // namespace boardbench::queens
