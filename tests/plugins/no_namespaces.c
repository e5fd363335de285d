// Preloaded, this stands in for a kernel that lets no one confine a program.
#include <errno.h>

int mount(const char* source, const char* target, const char* type, unsigned long flags,
          const void* data) {
  (void)source, (void)target, (void)type, (void)flags, (void)data;
  errno = EPERM;
  return -1;
}
