// An error in MPI ends the job with MPI's own message, as it does by default.
#include <mpi.h>

#include "features/processes/transport.hpp"

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

namespace ottava {
namespace {

bool is_cuda_aware() {
  bool aware = false;
#if defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
  aware = MPIX_Query_cuda_support() != 0;
#if OMPI_MAJOR_VERSION < 5
  // These releases say yes even when the support is switched off, as conda-forge's is by default,
  // and then crash on a device's address.
  int level = 0;
  int index = 0;
  int count = 0;
  int switched_on = 0;
  MPI_T_cvar_handle setting{};
  MPI_T_init_thread(MPI_THREAD_SERIALIZED, &level);
  if (MPI_T_cvar_get_index("opal_cuda_support", &index) == MPI_SUCCESS &&
      MPI_T_cvar_handle_alloc(index, nullptr, &setting, &count) == MPI_SUCCESS) {
    MPI_T_cvar_read(setting, &switched_on);
    MPI_T_cvar_handle_free(&setting);
  }
  MPI_T_finalize();
  aware = aware && switched_on != 0;
#endif
#endif
  return aware;
}

class Mpi final : public Transport {
 public:
  Mpi() {
    int started = 0;
    MPI_Initialized(&started);
    owns_mpi_ = started == 0;
    int provided = 0;
    if (owns_mpi_) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_dup(MPI_COMM_WORLD, &ranks_);
    MPI_Comm_rank(ranks_, &rank);
    MPI_Comm_size(ranks_, &size);
    takes_gpu_memory = is_cuda_aware();
  }

  Request send(const void* data, int bytes, int to, int tag) override {
    return with(0,
                [&](MPI_Request* own) { MPI_Isend(data, bytes, MPI_BYTE, to, tag, ranks_, own); });
  }
  Request receive(void* data, int bytes, int from, int tag) override {
    const int source = from == any_rank ? MPI_ANY_SOURCE : from;
    return with(
        0, [&](MPI_Request* own) { MPI_Irecv(data, bytes, MPI_BYTE, source, tag, ranks_, own); });
  }
  Request gather_to_all(const void* own, void* all, int bytes_each) override {
    return with(0, [&](MPI_Request* request) {
      MPI_Iallgather(own, bytes_each, MPI_BYTE, all, bytes_each, MPI_BYTE, ranks_, request);
    });
  }
  bool done(Request& request) override {
    int flag = 0;
    request = with(request, [&](MPI_Request* own) { MPI_Test(own, &flag, MPI_STATUS_IGNORE); });
    return flag != 0;
  }
  void cancel(Request& request) override {
    request = with(request, [](MPI_Request* own) {
      MPI_Cancel(own);
      MPI_Wait(own, MPI_STATUS_IGNORE);
    });
  }
  void finish(int status) override {
    if (status != 0) MPI_Abort(MPI_COMM_WORLD, status);
    if (owns_mpi_) MPI_Finalize();
  }

 private:
  // One MPI's request is an integer, and another's is a pointer.
  template <class Action>
  static Request with(Request request, const Action& action) {
    union {
      Request number;
      MPI_Request own;
    } both{request};
    action(&both.own);
    return both.number;
  }

  bool owns_mpi_;
  MPI_Comm ranks_{};
};

}  // namespace
}  // namespace ottava

ottava::Transport* ottava_start_mpi() { return new ottava::Mpi; }
