// Lists of unknown length are made in two passes: the first counts what each will hold, and the
// second puts it there. In between, `make_room` turns the counts into places.
//
// Lists that must lie side by side share a row of a table. Its first entry says where the row's
// lists begin, and the others are one cursor for each list:
//
//   after counting    |   0 |   3 |   0 |   2 |
//   after make_room   | 100 | 100 | 103 | 103 |
//   after placing     | 100 | 103 | 103 | 105 |     List i runs from row[i] up to row[i + 1].

// A 64-bit sum. OpenCL promises atomics of only 32.
typedef struct {
  uint low, high;
} Sum;

// Returns the low word from before.
uint add_to(global Sum* sum, uint amount) {
  const uint before = atomic_add(&sum->low, amount);
  if (before + amount < before) atomic_inc(&sum->high);
  return before;
}

// What the host reads back: these four sums, and then each pairing's score. It does not wait for a
// length, so a buffer may prove too short. The kernels that follow then do nothing.
enum { OVERFLOWS, QUARTERS, HALVES, TILES, SCORES };

bool has_overflowed(global const Sum* ledger) { return ledger[OVERFLOWS].low != 0; }

// One item for each row of `width` lists. Their lengths add up in `ledger[total]`.
kernel void make_room(ulong first, ulong end, global uint* table, uint width, uint capacity,
                      global Sum* ledger, uint total) {
  const ulong item = first + get_global_id(0);
  if (item >= end) return;
  global uint* row = table + item * (width + 1);
  uint length = 0;
  for (uint list = 1; list <= width; ++list) length += row[list];
  if (length == 0) return;
  uint place = add_to(&ledger[total], length);
  if ((ulong)place + length > capacity) add_to(&ledger[OVERFLOWS], 1);
  for (uint list = 0; list <= width; ++list) {
    const uint count = row[list];
    row[list] = place;
    place += count;
  }
}
