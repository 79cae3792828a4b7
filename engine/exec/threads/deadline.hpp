#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

namespace boardbench::exec {

/// A stop that can be asked for by hand, follows an outer one, and comes by itself after a time.
/// The timer has a thread of its own, so that a slow disk elsewhere cannot make it late.
class Deadline {
 public:
  explicit Deadline(const std::stop_token& outer, std::optional<double> seconds = std::nullopt)
      : link_(outer, Forward{source_}) {
    if (seconds) stop_after(*seconds);
  }

  /// For one that was made without a time.
  void stop_after(double seconds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    timer_ = std::jthread([this, end](const std::stop_token& cancelled) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_until(lock, cancelled, end, [] { return false; });
      stop();
    });
  }

  void stop() const { source_.request_stop(); }
  [[nodiscard]] bool passed() const { return source_.stop_requested(); }
  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  struct Forward {
    std::stop_source target;
    void operator()() const { target.request_stop(); }
  };

  std::stop_source source_;
  std::stop_callback<Forward> link_;
  std::jthread timer_;
};

}  // namespace boardbench::exec
