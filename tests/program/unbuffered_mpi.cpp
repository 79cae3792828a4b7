// Loaded with LD_PRELOAD, this makes MPI buffer no message, as its standard allows.
#include <mpi.h>

extern "C" int MPI_Isend(const void* buf, int count, MPI_Datatype datatype, int dest, int tag,
                         MPI_Comm comm, MPI_Request* request) {
  return MPI_Issend(buf, count, datatype, dest, tag, comm, request);
}
