#include "workloads/queens/kernels/join/quarters.hpp"

#include <algorithm>

#include "core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/join/quarters.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using queens::HWY_NAMESPACE::are_disjoint;
using queens::HWY_NAMESPACE::Pack;
using Tag = hn::ScalableTag<Mask>;
constexpr Tag tag;

/// Writes the masks that fit `queens`, with those added, and returns the end of what it wrote.
HWY_INLINE Mask* extend(std::span<const Mask> list, Mask queens, Mask* out) {
  const auto added = hn::Set(tag, queens);
  std::size_t at = 0;
  do {
    const auto masks = hn::LoadU(tag, list.data() + at);
    const auto fits = are_disjoint(masks, added);
    const Pack<Tag> pack(
        hn::And(fits, hn::FirstN(tag, std::min(list.size() - at, hn::Lanes(tag)))));
    pack.store(hn::Or(masks, added), out);
    out += pack.count();
    at += hn::Lanes(tag);
  } while (at < list.size());
  return out;
}

/// Makes the list for `rows` from those for one row fewer.
HWY_INLINE void append_list(QuarterLists& lists, Lines rows) {
  QuarterLists::Place* const places = lists.places.data();
  const auto& cells = lists.columns[std::popcount(rows) - 1];
  Mask* const masks = lists.masks.begin();
  Mask* end = masks + lists.used;
  for (Lines untried = rows; untried != 0; untried &= untried - 1) {
    const int row = lowest(untried);
    const auto [begin, size] = places[rows ^ line(row)];
    if (cells[row] != 0) end = extend({masks + begin, size}, cells[row], end);
  }
  const auto used = static_cast<std::uint32_t>(end - masks);
  places[rows] = {lists.used, used - lists.used};
  lists.used = used;
}

void make_list(QuarterLists& lists, Lines rows) {
  for (Lines untried = rows; untried != 0; untried &= untried - 1) {
    const Lines others = rows ^ line(lowest(untried));
    if (lists.places[others].size == QuarterLists::Place::missing) make_list(lists, others);
  }
  append_list(lists, rows);
}

/// The next larger number with as many bits set: HAKMEM item 175, by Bill Gosper.
HWY_INLINE Lines next_set(Lines set) {
  const Lines carried = set + (set & -set);
  const std::uint64_t changed = set ^ carried;
  return carried | static_cast<Lines>(changed >> (lowest(set) + 2));
}

/// Makes every list for up to `queens` rows. Going level by level is several times as fast as going
/// on demand: branches repeat, and no list is read straight after it is written.
void make_short_lists(QuarterLists& lists, int queens) {
  for (int level = 1; level <= queens; ++level) {
    for (Lines rows = lines_below(level); rows < lists.places.size(); rows = next_set(rows)) {
      append_list(lists, rows);
    }
  }
}

}  // namespace
}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::join {
namespace {

/// Room for every list of a quadrant up to size 22.
std::size_t capacity(int rows) { return rows <= 10 ? 1 << 17 : 1 << 18; }

/// Even in the largest quadrant, all lists of this many queens fill only a tenth of the room.
constexpr int queens_in_short_lists = 4;

}  // namespace

Quarters::Quarters(int rows, Isa isa)
    : lists_{.places = std::vector<QuarterLists::Place>(line(rows)),
             .masks = Buffer<Mask>(capacity(rows))},
      make_list_(BOARDBENCH_FOR_ISA(isa, make_list)),
      make_short_lists_(BOARDBENCH_FOR_ISA(isa, make_short_lists)),
      extend_(BOARDBENCH_FOR_ISA(isa, extend)) {}

std::uint64_t Quarters::memory(int rows) {
  return sizeof(Quarters) + line(rows) * sizeof(QuarterLists::Place) +
         Buffer<Mask>::memory(capacity(rows)) + Buffer<Mask>::memory(longest_list);
}

void Quarters::choose(const QuarterChoice& choice) {
  if (choice == choice_) return;
  choice_ = choice;
  queens_ = 0;
  const Mask vacant = choice.vacant & choice.quadrant->shared;
  for_each_line(choice.columns, [&](int column) {
    std::ranges::replace_copy_if(
        choice.quadrant->cells[column], lists_.columns[queens_++].begin(),
        [&](Mask cell) { return (cell & vacant) != 0; }, Mask{0});
  });
  start_afresh();
}

void Quarters::start_afresh() {
  std::ranges::fill(lists_.places, QuarterLists::Place{});
  *lists_.masks.begin() = 0;  // The list for no rows holds the empty quarter.
  lists_.places[0] = {.begin = 0, .size = 1};
  lists_.used = 1;
  make_short_lists_(lists_, std::min(queens_ - 1, queens_in_short_lists));
}

void Quarters::make(Lines rows) {
  // A list for k rows and all the shorter ones behind it hold fewer than e * k! quarters.
  if (lists_.masks.capacity() - lists_.used < 3 * longest_list) start_afresh();
  make_list_(lists_, rows);
}

}  // namespace boardbench::queens::join
#endif
