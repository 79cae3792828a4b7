// The last stage: counts the pairs in a tile that share no bit.
//
// The block's 512 masks are turned into planes: one for each bit, which says what masks have it.
// Each slice of five bits then gets a table, whose entry for a value says what masks fit that
// value. So a query meets the whole block in six look-ups.
//
// Local memory sets the pace. It serves eight neighbouring items at once if they read different
// 16-byte columns of a 128-byte line. A line therefore holds two entries, and each item starts
// on a column of its own:
//
//   column            0   1   2   3       4   5   6   7
//   line 32 s + v   | slice s, value v  | slice s + 3, value v |
//
// A column stands for 128 masks. A block of only one or two columns is repeated across all four, so
// an item meets the whole of it in one or two steps, wherever it starts.
//
// No barrier stands in a loop or a branch, which PoCL's compiler may get wrong.

#define WORDS (BLOCK / 32)  // Of a plane or an entry.

// Puts one mask where `transpose` takes it into each column.
void store_masks(uint4 own, uint columns, local uint* masks) {
  if (columns < 2) own.y = own.x;
  if (columns < 4) own.zw = own.xy;
  local uint* place = masks + get_local_id(0) / WORDS * 4 * WORDS + get_local_id(0) % WORDS;
  place[0] = own.x;
  place[WORDS] = own.y;
  place[2 * WORDS] = own.z;
  place[3 * WORDS] = own.w;
}

// Gives this item's word of four planes, eight bits apart, from 32 masks.
uint4 transpose(local const uint4* masks, uint bit) {
  uint4 bytes = 0;
#pragma unroll
  for (uint i = 0; i < 8; ++i) bytes |= (masks[i * WORDS] >> bit & 0x01010101u) << i;
  return as_uint4(as_uchar16(bytes).s048c159d26ae37bf);
}

// Fills one word of each of a slice's 32 entries. An entry is an earlier one, less one plane.
void fill_table(local const uint* planes, uint slice, uint word, local uint* lines) {
  uint entries[32];
  entries[0] = planes[30 * WORDS + word];  // PRESENT
#pragma unroll
  for (uint value = 1; value < 32; ++value) {
    const uint bit = 31 - clz(value);
    entries[value] = entries[value ^ 1u << bit] & ~planes[(5 * slice + bit) * WORDS + word];
  }
#pragma unroll
  for (uint value = 0; value < 32; ++value) {
    lines[(slice % 3 * 32 + value) * 32 + slice / 3 * WORDS + word] = entries[value];
  }
}

// The masks in one column that fit the three slices at the low end of `bits`.
uint4 look_up(local const uint4* lines, uint bits, uint column) {
  return lines[(bits & 31) * 8 + column] & lines[256 + (bits >> 5 & 31) * 8 + column] &
         lines[512 + (bits >> 10 & 31) * 8 + column];
}

uint count_bits(uint4 words) {
  const uint4 counts = popcount(words);
  return counts.x + counts.y + counts.z + counts.w;
}

// Scores every MATCH_GROUP-th query: 2 for a pair of lesser halves, and 1 for any other that fits.
// Few halves are tied and few pairs fit, so the bits of tied pairs seldom need counting.
uint score_queries(Walk walk, const Tile* tile, global const uint* halves,
                   local const uint4* planes, local const uint4* lines) {
  const uint id = get_local_id(0);
  const uint column = id % 8;
  const uint shift = column < 4 ? 0 : 15;
  uint4 lesser[4];
#pragma unroll
  for (uint step = 0; step < 4; ++step) lesser[step] = planes[31 * 4 + (column ^ step) % 4];

  uint score = 0;
  uint stride = tile->first_query + id;
  for (uint at = id; at < STRETCH && advance(&walk, stride); at += MATCH_GROUP) {
    const uint query = halves[walk.at];
    uint fits = 0;
    uint tied_fits = 0;
#pragma unroll
    for (uint step = 0; step < 4; ++step) {
      if (step == tile->columns) break;
      const uint4 fit = look_up(lines, query >> shift, column ^ step) &
                        look_up(lines, query >> (15 - shift), column ^ step ^ 4);
      fits += count_bits(fit);
      const uint4 tied = fit & ~lesser[step];
      if ((tied.x | tied.y | tied.z | tied.w) != 0) tied_fits += count_bits(tied);
    }
    score += (query & LESSER) != 0 ? 2 * fits - tied_fits : fits;
    stride = MATCH_GROUP;
  }
  return score;
}

uint sum_of(local const uint* item_scores) {
  uint sum = 0;
#pragma unroll
  for (uint id = 0; id < MATCH_GROUP; ++id) sum += item_scores[id];
  return sum;
}

// One group of 128 for each tile.
kernel __attribute__((reqd_work_group_size(MATCH_GROUP, 1, 1))) void match_tiles(
    ulong first, ulong end, global const Tile* tiles, global const uint* table, uint part_bits,
    global const uint* halves, global Sum* ledger) {
  local uint4 masks[BLOCK / 4], planes[32 * WORDS / 4], lines[3 * 32 * 8];
  local uint item_scores[MATCH_GROUP];
  const uint id = get_local_id(0);
  const bool has_work = first + get_global_id(0) < end;
  Tile tile = {0, 0, 0, 0, 0};
  uint4 own = 0;  // Where the block is not full, its masks lack PRESENT.
  if (has_work) {
    tile = tiles[first / MATCH_GROUP + get_group_id(0)];
    Walk walk = start_walk(table, part_bits, tile.block_row, tile.query_row);
    if (advance(&walk, tile.first_blocked + id)) own.x = halves[walk.at];
    if (advance(&walk, MATCH_GROUP)) own.y = halves[walk.at];
    if (advance(&walk, MATCH_GROUP)) own.z = halves[walk.at];
    if (advance(&walk, MATCH_GROUP)) own.w = halves[walk.at];
  }
  store_masks(own, tile.columns, (local uint*)masks);
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint4 words = transpose(masks + id % WORDS, id / WORDS);
  local uint* plane_words = (local uint*)planes;
  plane_words[id] = words.x;
  plane_words[id + 8 * WORDS] = words.y;
  plane_words[id + 16 * WORDS] = words.z;
  plane_words[id + 24 * WORDS] = words.w;
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint slice = id / 32 + id / WORDS % 2 * 3;
  if (id < 6 * WORDS) fill_table(plane_words, slice, id % WORDS, (local uint*)lines);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (has_work) {
    const Walk walk = start_walk(table, part_bits, tile.query_row, tile.block_row);
    item_scores[id] = score_queries(walk, &tile, halves, planes, lines);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint pairing = tile.block_row >> (part_bits + 1);
  if (has_work && id == 0) add_to(&ledger[SCORES + pairing], sum_of(item_scores));
}
