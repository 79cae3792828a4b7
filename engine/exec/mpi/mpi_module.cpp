// The only code that knows MPI. By MPI's default, any error in a call ends the whole launch.
#include <mpi.h>

#include <chrono>
#include <deque>
#include <thread>
#include <utility>

#include "exec/mpi/transport.hpp"

namespace boardbench::exec {
namespace {

class MpiTransport final : public Transport {
 public:
  MpiTransport() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  /// `MPI_Send` would spin until the receiver next looks, on a core that a worker needs. MPI need
  /// not buffer a message, so two ranks that send to each other must go on receiving.
  void send(int to, int tag, std::string_view bytes) override {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, tag, MPI_COMM_WORLD,
              &request);
    while (!is_complete(request)) {
      if (!receive()) std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  }

  std::optional<Packet> poll() override {
    if (inbox_.empty() && !receive()) return std::nullopt;
    Packet packet = std::move(inbox_.front());
    inbox_.pop_front();
    return packet;
  }

  void finish() override { MPI_Finalize(); }

 private:
  /// Moves one message to the inbox, if any has come.
  bool receive() {
    MPI_Status status;
    // A probe looks before it drives MPI's progress, so only a second one sees what just arrived.
    probe(status);
    if (!probe(status)) return false;
    int length = 0;
    MPI_Get_count(&status, MPI_BYTE, &length);
    Packet packet{status.MPI_SOURCE, status.MPI_TAG, std::string(length, '\0')};
    MPI_Recv(packet.bytes.data(), length, MPI_BYTE, packet.from, packet.tag, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    inbox_.push_back(std::move(packet));
    return true;
  }

  static bool is_complete(MPI_Request& request) {
    int complete = 0;
    MPI_Test(&request, &complete, MPI_STATUS_IGNORE);
    return complete != 0;
  }

  static bool probe(MPI_Status& status) {
    int waiting = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &status);
    return waiting != 0;
  }

  int rank_ = 0;
  int size_ = 1;
  std::deque<Packet> inbox_;  // What arrived during a send.
};

}  // namespace
}  // namespace boardbench::exec

extern "C" boardbench::exec::Transport* boardbench_open_mpi() {
  return new boardbench::exec::MpiTransport;
}
