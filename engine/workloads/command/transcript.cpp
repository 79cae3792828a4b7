#include "workloads/command/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace boardbench::command {

void Transcript::add(std::string_view piece) {
  length_ += piece.size();
  const std::size_t room = std::min(bytes_at_each_end - start_.size(), piece.size());
  start_ += piece.substr(0, room);
  end_ += piece.substr(room);
  if (end_.size() > 2 * bytes_at_each_end) end_.erase(0, end_.size() - bytes_at_each_end);
}

std::string Transcript::text() const {
  if (length_ <= 2 * bytes_at_each_end) return start_ + end_;
  return fmt::format("{}\n[boardbench left out {} bytes here]\n{}", start_,
                     length_ - 2 * bytes_at_each_end, end_.substr(end_.size() - bytes_at_each_end));
}

}  // namespace boardbench::command
