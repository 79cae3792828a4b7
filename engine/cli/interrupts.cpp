#include "cli/interrupts.hpp"

#include <semaphore.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace boardbench::cli {
namespace {

constexpr std::chrono::seconds grace{3};

std::atomic<int> signal_status = 0;
sem_t signalled;

/// A handler may not request a stop, which runs callbacks, so it wakes a thread that does.
void on_signal(int signal) {
  int none = 0;
  signal_status.compare_exchange_strong(none, 128 + signal);
  sem_post(&signalled);
}

}  // namespace

std::stop_token catch_interrupts() {
  const std::stop_source source;
  sem_init(&signalled, 0, 0);
  std::thread([source] {
    while (sem_wait(&signalled) != 0) continue;
    source.request_stop();
    std::this_thread::sleep_for(grace);
    std::_Exit(signal_status);
  }).detach();
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  return source.get_token();
}

int interrupt_status() { return signal_status; }

void survive_write_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace boardbench::cli
