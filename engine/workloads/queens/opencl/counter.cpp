#include "workloads/queens/opencl/counter.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "workloads/queens/opencl/forecast.hpp"

namespace boardbench::queens::opencl {
namespace {

std::size_t row_sets(const join::HalfChoice& choice) {
  return choice.lesser_rows.size() + choice.tied_rows.size();
}

/// Two choices that share out the sets of rows, and so the halves.
std::array<join::HalfChoice, 2> halve(const join::HalfChoice& choice) {
  const std::size_t lesser = std::min(row_sets(choice) / 2, choice.lesser_rows.size());
  const std::size_t tied = row_sets(choice) / 2 - lesser;
  std::array pieces{choice, choice};
  pieces[0].lesser_rows = choice.lesser_rows.first(lesser);
  pieces[0].tied_rows = choice.tied_rows.first(tied);
  pieces[1].lesser_rows = choice.lesser_rows.subspan(lesser);
  pieces[1].tied_rows = choice.tied_rows.subspan(tied);
  return pieces;
}

/// Halves the side with more sets of rows. Each piece meets the whole of the other side.
std::array<join::Pairing, 2> halve(const join::Pairing& pairing) {
  const auto side = row_sets(pairing.top) >= row_sets(pairing.bottom) ? &join::Pairing::top
                                                                      : &join::Pairing::bottom;
  if (row_sets(pairing.*side) < 2) {
    throw std::runtime_error("too little device memory for the halves of one set of rows");
  }
  const auto [first, second] = halve(pairing.*side);
  std::array pieces{pairing, pairing};
  pieces[0].*side = first;
  pieces[1].*side = second;
  return pieces;
}

}  // namespace

void Counter::Parcel::add(const join::Pairing& pairing, Count& count) {
  pairings.push_back(pairing);
  counts.push_back(&count);
  halves += forecast_halves(pairing);
  ++count.pairings_left;
}

void Counter::Parcel::credit(std::span<const std::uint64_t> scores) const {
  for (std::size_t at = 0; at < pairings.size(); ++at) {
    counts[at]->solutions += solutions_of(pairings[at], scores[at]);
    --counts[at]->pairings_left;
  }
}

void Counter::expect(std::uint64_t task) {
  const auto [entry, is_new] = work_.counts.try_emplace(task);
  if (!is_new) return;
  for (const join::Pairing& pairing : plan_.pairings(task)) {
    work_.gathered.add(pairing, entry->second);
  }
  const bool is_idle = work_.listed.empty() && work_.matched.empty();
  if (work_.gathered.halves >= (is_idle ? pipeline_.first_batch() : pipeline_.full_batch())) {
    send_gathered();
  }
}

std::optional<std::uint64_t> Counter::solutions(std::uint64_t task, const std::stop_token& stop) {
  expect(task);
  while (work_.counts.at(task).pairings_left > 0) {
    if (advance(stop)) continue;
    work_ = {};
    return std::nullopt;
  }
  return work_.counts.extract(task).mapped().solutions;
}

/// Waits for the device once, and at once gives it more to do. False after a stop.
bool Counter::advance(const std::stop_token& stop) {
  if (work_.listed.empty()) send_gathered();
  if (!pipeline_.wait(stop)) return false;
  const Parcel finished = std::exchange(work_.matched, {});
  const std::vector<std::uint64_t> scores = pipeline_.scores();
  match_listed(stop);
  list_next();
  finished.credit(scores);
  return !stop.stop_requested();
}

void Counter::send_gathered() {
  if (!work_.gathered.empty()) work_.ready.push_back(std::exchange(work_.gathered, {}));
  list_next();
}

void Counter::list_next() {
  while (work_.listed.empty() && !work_.ready.empty()) {
    work_.listed = std::move(work_.ready.front());
    work_.ready.pop_front();
    const Batch batch(work_.listed.pairings, key_bits_);
    if (!pipeline_.list(batch)) put_back_in_two(std::exchange(work_.listed, {}));
  }
}

void Counter::match_listed(const std::stop_token& stop) {
  if (work_.listed.empty()) return;
  Parcel parcel = std::exchange(work_.listed, {});
  switch (pipeline_.match(stop)) {
    case Pipeline::Fit::yes:
      work_.matched = std::move(parcel);
      break;
    case Pipeline::Fit::next_time:
      work_.ready.push_front(std::move(parcel));
      break;
    case Pipeline::Fit::no:
      put_back_in_two(parcel);
  }
}

void Counter::put_back_in_two(const Parcel& parcel) {
  const std::size_t size = parcel.pairings.size();
  std::array<Parcel, 2> parts;
  if (size == 1) {
    const auto pieces = halve(parcel.pairings.front());
    for (const int part : {0, 1}) parts[part].add(pieces[part], *parcel.counts.front());
  } else {
    for (std::size_t at = 0; at < size; ++at) {
      parts[2 * at / size].add(parcel.pairings[at], *parcel.counts[at]);
    }
  }
  for (Count* count : parcel.counts) --count->pairings_left;
  work_.ready.insert(work_.ready.begin(), parts.begin(), parts.end());
}

}  // namespace boardbench::queens::opencl
