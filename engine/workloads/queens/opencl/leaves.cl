// The third stage: only halves whose keys share no bit need to meet.
//
// A bottom half has the two parts of its key the other way round from a top half. Leaf (a, b) pairs
// the tops in row a whose lower part avoids b with the bottoms in row b whose lower part avoids a.
// So each pair whose keys fit meets in exactly one leaf, and no other pair meets at all.

// A walk along the halves of one row, through the buckets that avoid some bits. Buckets that differ
// only below the lowest such bit are neighbours, and are taken as one run.
typedef struct {
  global const uint* row;
  uint run;
  uint spare;  // The bits in which the runs differ.
  uint bucket;
  uint at, end;
} Walk;

// Rows are numbered through the whole table, so the lowest bits of a number are the row's own part.
Walk start_walk(global const uint* table, uint part_bits, uint row, uint other_row) {
  const uint width = 1u << part_bits;
  const uint avoided = other_row | -width;
  const uint run = avoided & -avoided;
  global const uint* places = table + row * (width + 1);
  const Walk walk = {places, run, ~avoided & -run, 0, places[0], places[run]};
  return walk;
}

bool next_run(Walk* walk) {
  if (walk->bucket == walk->spare) return false;
  walk->bucket = (walk->bucket - walk->spare) & walk->spare;
  walk->at = walk->at - walk->end + walk->row[walk->bucket];
  walk->end = walk->row[walk->bucket + walk->run];
  return true;
}

// Moves on by `steps` halves, and says whether there is one at `at`.
bool advance(Walk* walk, uint steps) {
  walk->at += steps;
  while (walk->at >= walk->end) {
    if (!next_run(walk)) return false;
  }
  return true;
}

uint length_of(Walk walk) {
  uint length = 0;
  do {
    length += walk.end - walk.row[walk.bucket];
  } while (next_run(&walk));
  return length;
}

bool is_empty(global const uint* table, uint part_bits, uint row) {
  const uint width = 1u << part_bits;
  return table[row * (width + 1)] == table[row * (width + 1) + width];
}

// Part of a leaf: a block of halves from one row, against a stretch of queries from the other.
typedef struct {
  uint block_row, query_row, first_blocked, first_query;
  uint columns;  // 1, 2 or 4: as few as hold the block.
} Tile;

#define BLOCK 512
#define COLUMN 128    // The halves that a query meets in one step.
#define STRETCH 8192  // The most queries in a tile, which bounds its time.

uint parts(uint length, uint part) { return (length + part - 1) / part; }

// Of the block that takes the first of these halves.
uint columns_for(uint length) { return length > 2 * COLUMN ? 4 : parts(length, COLUMN); }

// In steps. Fetching a query is worth about one, and preparing a block about 512.
ulong cost(uint blocked, uint queries) {
  const uint blocks = parts(blocked, BLOCK);
  const uint steps = blocked / BLOCK * 4 + columns_for(blocked % BLOCK);
  return (ulong)(steps + blocks) * queries + 512ul * blocks;
}

// One item for each leaf from `first_leaf`. It counts all of its tiles, and writes those that fit.
kernel void cut_tiles(ulong first, ulong end, uint first_leaf, global const uint* table,
                      uint part_bits, global Tile* tiles, uint capacity, global Sum* ledger) {
  const ulong item = first + get_global_id(0);
  if (item >= end || has_overflowed(ledger)) return;
  const uint leaf = first_leaf + item;
  const uint part = (1u << part_bits) - 1;
  const uint top_side = 2 * (leaf >> 2 * part_bits);
  const uint top = top_side << part_bits | (leaf >> part_bits & part);
  const uint bottom = (top_side + 1) << part_bits | (leaf & part);
  if (is_empty(table, part_bits, top) || is_empty(table, part_bits, bottom)) return;

  const uint tops = length_of(start_walk(table, part_bits, top, bottom));
  const uint bottoms = length_of(start_walk(table, part_bits, bottom, top));
  const bool blocks_tops = cost(tops, bottoms) < cost(bottoms, tops);
  const uint blocked = blocks_tops ? tops : bottoms;
  const uint blocks = parts(blocked, BLOCK);
  const uint count = blocks * parts(blocks_tops ? bottoms : tops, STRETCH);
  if (count == 0) return;
  const uint place = add_to(&ledger[TILES], count);
  for (uint number = 0; number < count && place + number < capacity; ++number) {
    const uint first_blocked = number % blocks * BLOCK;
    const Tile tile = {blocks_tops ? top : bottom, blocks_tops ? bottom : top, first_blocked,
                       number / blocks * STRETCH, columns_for(blocked - first_blocked)};
    tiles[place + number] = tile;
  }
}
