// Loaded with LD_PRELOAD, this gives a program the errors of Lustre or NFS.
#include <sys/stat.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstdlib>

extern "C" {

long syscall(long number, ...);

int flock(int /*descriptor*/, int /*operation*/) {
  errno = std::getenv("LOCKS_ARE_EXHAUSTED") != nullptr ? ENOLCK : ENOSYS;
  return -1;
}

int fdatasync(int descriptor) {
  struct stat file {};
  if (fstat(descriptor, &file) != 0 || !S_ISDIR(file.st_mode)) {
    return static_cast<int>(syscall(SYS_fdatasync, descriptor));
  }
  errno = EINVAL;
  return -1;
}
}
