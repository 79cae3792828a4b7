// The second stage: a half is a left and a right quarter that share no row or diagonal.
//
// The lowest bits of a half's mask are its key, in two parts of `part_bits` each, and choose its
// bucket. Buckets with the same upper part share a row. What is stored is the rest of the mask:
//
//   31        30         29 .. 0
//   LESSER    PRESENT    the diagonals outside the key

#define LESSER (1u << 31)
#define PRESENT (1u << 30)

// The top or the bottom of a pairing. batch.hpp says what the members mean.
typedef struct {
  uint left_family, right_family, row_sets;
} Source;

typedef struct {
  ulong taken, vacant;
  Source lesser, tied;
} Side;

// Where a side's halves go. Its cursors are in local memory if they fit, as that is far faster.
typedef struct {
  bool is_local;
  local uint* local_cursors;
  global uint* cursors;
  global uint* halves;
  ulong crossing;
  uint part_bits;
} Buckets;

void add_half(const Buckets* buckets, ulong mask, uint flags) {
  const uint key = (uint)mask & ((1u << 2 * buckets->part_bits) - 1);
  const uint cursor = key + (key >> buckets->part_bits) + 1;
  const uint at = buckets->is_local ? atomic_inc(buckets->local_cursors + cursor)
                                    : atomic_inc(buckets->cursors + cursor);
  const uint rest = (mask & buckets->crossing) >> 2 * buckets->part_bits;
  if (buckets->halves) buckets->halves[at] = rest | flags;
}

// The items of a team share out the longer list, and all read the same quarter of the shorter.
void pair_up(uint2 left, uint2 right, global const ulong* quarters, const Side* side, uint flags,
             const Buckets* buckets) {
  const bool left_is_longer = left.y - left.x > right.y - right.x;
  const uint2 longer = left_is_longer ? left : right;
  const uint2 shorter = left_is_longer ? right : left;
  for (uint one = longer.x + get_local_id(0) % TEAM; one < longer.y; one += TEAM) {
    const ulong mask = quarters[one];
    if ((mask & side->vacant) != 0) continue;
    const ulong decided = mask | side->vacant | side->taken;
    const ulong wanted = side->taken & ~mask;
    for (uint other = shorter.x; other < shorter.y; ++other) {
      if ((quarters[other] & decided) == wanted) add_half(buckets, mask | quarters[other], flags);
    }
  }
}

// `shares` groups for each side, and one team for each set of rows in turn. A side that has its
// group to itself keeps its cursors in local memory. Without `halves`, it only counts.
kernel __attribute__((reqd_work_group_size(HALVES_GROUP, 1, 1))) void list_halves(
    ulong first, ulong end, global const Side* sides, uint shares, global const Family* families,
    global const uint2* lists, global const ulong* quarters, ulong crossing, uint part_bits,
    global uint* table, global uint* halves, global const Sum* ledger) {
  local uint local_cursors[LOCAL_CURSORS];
  const uint id = get_local_id(0);
  const uint group = first / HALVES_GROUP + get_group_id(0);
  const bool has_work = first + get_global_id(0) < end && !has_overflowed(ledger);
  const uint entries = ((1u << part_bits) + 1) << part_bits;
  const bool is_local = has_work && shares == 1 && entries <= LOCAL_CURSORS;
  const uint copied = is_local ? entries : 0;
  global uint* cursors = table + group / shares * entries;

  for (uint at = id; at < copied; at += HALVES_GROUP) local_cursors[at] = cursors[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_work) {
    const Side side = sides[group / shares];
    const Buckets buckets = {is_local, local_cursors, cursors, halves, crossing, part_bits};
    const uint team = (group % shares * HALVES_GROUP + id) / TEAM;
    const uint teams = shares * HALVES_GROUP / TEAM;
    for (uint set = team; set < side.lesser.row_sets + side.tied.row_sets; set += teams) {
      const bool is_lesser = set < side.lesser.row_sets;
      const Source source = is_lesser ? side.lesser : side.tied;
      const uint list = is_lesser ? set : set - side.lesser.row_sets;
      pair_up(lists[families[source.left_family].first_list + list],
              lists[families[source.right_family].first_list + list], quarters, &side,
              is_lesser ? PRESENT | LESSER : PRESENT, &buckets);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint at = id; at < copied; at += HALVES_GROUP) cursors[at] = local_cursors[at];
}
