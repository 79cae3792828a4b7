// The first stage: the ways to put queens in one quadrant, in one list for each set of rows.

// The lists of one quadrant and one set of columns. batch.hpp says what the members mean.
typedef struct {
  ulong first_item, columns, shared;
  uint cells, first_list, queens, stem_queens, stems, unused;
} Family;

global const Family* family_of(ulong item, global const Family* families, uint count) {
  while (count > 1) {
    const uint skipped = count / 2;
    if (families[skipped].first_item <= item) families += skipped;
    count -= skipped;
  }
  return families;
}

uint lowest(uint bits) { return 31 - clz(bits & -bits); }

// A depth-first search whose stack is four bits a queen, so that it stays in registers.
typedef struct {
  global const ulong* cells;
  ulong columns;  // In the order in which they are filled.
  ulong path;     // The rows of the queens so far, the latest in the lowest bits.
  ulong taken;
  uint open_rows;
  uint depth;
} Search;

ulong cell_at(const Search* search, uint row) {
  return search->cells[((uint)(search->columns >> 4 * search->depth) & 15) * 16 + row];
}

bool place(Search* search, uint row) {
  const ulong cell = cell_at(search, row);
  if (cell == 0 || (cell & search->taken) != 0) return false;
  search->taken |= cell;
  search->open_rows ^= 1u << row;
  search->path = search->path << 4 | row;
  ++search->depth;
  return true;
}

// Takes back the latest queen, and returns the rows that her column has yet to try.
uint take_back(Search* search) {
  const uint row = search->path & 15;
  --search->depth;
  search->path >>= 4;
  search->open_rows ^= 1u << row;
  search->taken ^= cell_at(search, row);
  return search->open_rows & (~1u << row);
}

// Each digit of `stem` picks one of the rows that are still open.
bool place_stem(Search* search, uint stem, uint queens) {
  while (search->depth < queens) {
    const uint choices = popcount(search->open_rows);
    uint rows = search->open_rows;
    for (uint skip = stem % choices; skip > 0; --skip) rows &= rows - 1;
    if (!place(search, lowest(rows))) return false;
    stem /= choices;
  }
  return true;
}

// One item for each stem of each list. Without `quarters`, it only counts.
kernel void list_quarters(ulong first, ulong end, global const Family* families, uint family_count,
                          global const ulong* cells, global const uint* row_sets,
                          global uint* lists, global ulong* quarters, global const Sum* ledger) {
  const ulong item = first + get_global_id(0);
  if (item >= end || has_overflowed(ledger)) return;
  const Family family = *family_of(item, families, family_count);
  const uint number = item - family.first_item;
  const uint list = family.first_list + number / family.stems;
  Search search = {cells + family.cells, family.columns, 0, 0, row_sets[list], 0};
  if (!place_stem(&search, number % family.stems, family.stem_queens)) return;

  global uint* cursor = &lists[2 * list + 1];
  uint found = 0;
  uint untried = search.open_rows;
  while (true) {
    if (search.open_rows == 0) {
      if (quarters) quarters[atomic_inc(cursor)] = search.taken & family.shared;
      ++found;
    }
    if (untried != 0) {
      untried = place(&search, lowest(untried)) ? search.open_rows : untried & (untried - 1);
    } else if (search.depth > family.stem_queens) {
      untried = take_back(&search);
    } else {
      break;
    }
  }
  if (!quarters && found > 0) atomic_add(cursor, found);
}
