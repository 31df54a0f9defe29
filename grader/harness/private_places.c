/* Criterion keeps a socket in /tmp and shared memory in /dev/shm, where the programs of different
 * students would meet. A program's own functions take the place of the C library's, and these put
 * both in the working folder. */
#include "harness.h"

#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

/* <sys/socket.h> gives the addresses a union type that a definition cannot repeat in ISO C. */
int bind(int socket, const struct sockaddr_un *address, unsigned size);
int connect(int socket, const struct sockaddr_un *address, unsigned size);
int shm_open(const char *name, int flags, mode_t mode);
int shm_unlink(const char *name);

static int call_with_address(long call, int socket, const struct sockaddr_un *address,
                             unsigned size) {
  static const char criterions[] = "/tmp/criterion_";
  if (size >= sizeof *address && strncmp(address->sun_path, criterions, strlen(criterions)) == 0) {
    struct sockaddr_un here = {.sun_family = address->sun_family, .sun_path = "criterion.sock"};
    if (call == SYS_bind) {
      unlinkat(AT_FDCWD, here.sun_path, 0);
    }
    return (int)syscall(call, socket, &here, sizeof here);
  }
  return (int)syscall(call, socket, address, size);
}

int bind(int socket, const struct sockaddr_un *address, unsigned size) {
  return call_with_address(SYS_bind, socket, address, size);
}

int connect(int socket, const struct sockaddr_un *address, unsigned size) {
  return call_with_address(SYS_connect, socket, address, size);
}

static const char *without_slashes(const char *name) {
  return name + strspn(name, "/");
}

int shm_open(const char *name, int flags, mode_t mode) {
  return openat(AT_FDCWD, without_slashes(name), flags | O_CLOEXEC | O_NOFOLLOW, mode);
}

int shm_unlink(const char *name) {
  return unlinkat(AT_FDCWD, without_slashes(name), 0);
}
