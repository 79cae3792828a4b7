#include "exec/threads/accumulator.hpp"

#include <algorithm>
#include <stdexcept>

namespace boardbench::exec {
namespace {

void extend(TimeSlice& slice, const TimeSlice& next) {
  slice.tasks += next.tasks;
  slice.end_s = next.end_s;
}

}  // namespace

TaskPages::TaskPages(const Ranges& ranges) {
  for (Range rest : ranges) {
    while (rest.size() > 0) {
      const std::uint64_t offset = rest.begin % page_size;
      if (offset == 0 && rest.size() >= page_size) {
        rest.begin = full_.emplace_back(Range{rest.begin, rest.end - rest.end % page_size}).end;
        continue;
      }
      Page& page = pages_[rest.begin - offset];
      const std::uint64_t count = std::min(rest.size(), page_size - offset);
      for (std::uint64_t bit = offset; bit < offset + count; ++bit) page.set(bit);
      rest.begin += count;
    }
  }
}

void TaskPages::add(const TaskPages& other, TaskSet& whole) {
  for (const Range range : other.full_) whole.insert(range);
  for (const auto& [first, bits] : other.pages_) {
    Page& page = pages_[first];
    if ((page & bits).any()) throw std::logic_error("a task finished twice");
    page |= bits;
    if (!page.all()) continue;
    whole.insert({first, first + page_size});
    pages_.erase(first);
  }
}

void TaskPages::copy_into(TaskSet& set) const {
  for (const auto& [first, page] : pages_) {
    std::uint64_t bit = 0;
    for (std::size_t left = page.count(); left > 0;) {
      while (!page[bit]) ++bit;
      const std::uint64_t begin = bit;
      while (bit < page_size && page[bit]) ++bit;
      set.insert({first + begin, first + bit});
      left -= bit - begin;
    }
  }
}

void Accumulator::add(const Batch& batch, double offset_s) {
  const TaskPages finished(batch.tasks);
  const TimeSlice slice{batch.tasks.empty() ? 0 : batch.tasks.front().begin,
                        batch.size(),
                        batch.rank,
                        batch.worker,
                        batch.start_s + offset_s,
                        batch.end_s + offset_s};
  const std::scoped_lock lock(mutex_);
  pages_.add(finished, sum_.done);
  tasks_done_ += slice.tasks;
  sum_.tally += batch.tally;

  Lane& lane = lanes_[{batch.rank, batch.worker}];
  if (slice.tasks == 0) return;
  lane.busy_s += batch.busy_s;
  longest_s_ = std::max(longest_s_, batch.longest_s);
  if (lane.batches++ % batches_per_slice_ != 0) return extend(lane.slices.back(), slice);
  lane.slices.push_back(slice);
  if (++slices_ > std::max(max_slices, lanes_.size())) join_neighbours();
}

/// Halves the resolution of the timeline, for what it holds and for what is to come.
void Accumulator::join_neighbours() {
  batches_per_slice_ *= 2;
  slices_ = 0;
  for (auto& [worker, lane] : lanes_) {
    std::vector<TimeSlice>& slices = lane.slices;
    for (std::size_t index = 0; index < slices.size(); ++index) {
      if (index % 2 == 0) {
        slices[index / 2] = slices[index];
      } else {
        extend(slices[index / 2], slices[index]);
      }
    }
    slices.resize((slices.size() + 1) / 2);
    slices_ += slices.size();
  }
}

PartialSum Accumulator::sum() const {
  const std::scoped_lock lock(mutex_);
  PartialSum all = sum_;
  pages_.copy_into(all.done);
  return all;
}

std::uint64_t Accumulator::tasks_done() const {
  const std::scoped_lock lock(mutex_);
  return tasks_done_;
}

int Accumulator::threads_used() const {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(lanes_.size());
}

Load Accumulator::load() const {
  const std::scoped_lock lock(mutex_);
  Load load{.longest_s = longest_s_};
  for (const auto& [worker, lane] : lanes_) {
    load.busy_s += lane.busy_s;
    load.busiest_s = std::max(load.busiest_s, lane.busy_s);
  }
  return load;
}

std::vector<TimeSlice> Accumulator::timeline() const {
  const std::scoped_lock lock(mutex_);
  std::vector<TimeSlice> all;
  for (const auto& [worker, lane] : lanes_) {
    all.insert(all.end(), lane.slices.begin(), lane.slices.end());
  }
  return all;
}

}  // namespace boardbench::exec
