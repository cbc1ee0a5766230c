/* Preloaded, this makes a local folder behave as cluster file systems do.
 *
 *   LOCK_ERROR=n         every lock is refused with errno n
 *   FOLDER_SYNC_ERROR=n  so is every sync of a folder
 *   MANDATORY_LOCKS=1    a locked file can be read and written only through the locking descriptor
 */
#define _GNU_SOURCE
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { DESCRIPTORS = 256 };

/* The inode that each descriptor has locked, or 0. */
static ino_t held[DESCRIPTORS];

static int refuse(int number) {
    errno = number;
    return -1;
}

static struct stat status_of(int descriptor) {
    struct stat status = {0};
    fstat(descriptor, &status);
    return status;
}

static int is_locked_out(int descriptor) {
    struct stat status = status_of(descriptor);
    if (!getenv("MANDATORY_LOCKS") || !S_ISREG(status.st_mode)) return 0;
    for (int holder = 0; holder < DESCRIPTORS; holder++)
        if (held[holder] == status.st_ino && holder != descriptor) return 1;
    return 0;
}

int flock(int descriptor, int operation) {
    const char *error = getenv("LOCK_ERROR");
    if (error) return refuse(atoi(error));
    if (descriptor < DESCRIPTORS) held[descriptor] = status_of(descriptor).st_ino;
    return syscall(SYS_flock, descriptor, operation);
}

int close(int descriptor) {
    if (descriptor >= 0 && descriptor < DESCRIPTORS) held[descriptor] = 0;
    return syscall(SYS_close, descriptor);
}

int fsync(int descriptor) {
    const char *error = getenv("FOLDER_SYNC_ERROR");
    if (error && S_ISDIR(status_of(descriptor).st_mode)) return refuse(atoi(error));
    return syscall(SYS_fsync, descriptor);
}

ssize_t read(int descriptor, void *bytes, size_t count) {
    return is_locked_out(descriptor) ? refuse(EACCES) : syscall(SYS_read, descriptor, bytes, count);
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
    return is_locked_out(descriptor) ? refuse(EACCES) : syscall(SYS_write, descriptor, bytes, count);
}
