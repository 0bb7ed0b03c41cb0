/* Preloaded into a server on Linux, this replaces fsync and fdatasync.
 *
 * FAKE_DISK_MICROSECONDS is how long a sync takes.
 * If FAKE_DISK_FOLDER is set, a sync ends by putting there a copy of the file as it was when the
 * sync began. So that folder holds just what would be sure to outlast a power cut.
 */
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;

static void take_time(void) { usleep(atoi(getenv("FAKE_DISK_MICROSECONDS"))); }

static void copy_slowly(int file, const char *folder_name) {
  char link[64], path[PATH_MAX] = "", bytes[65536];
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) < 0) abort();
  int folder = open(folder_name, O_RDONLY);
  int copy = openat(folder, "unfinished", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  ssize_t count;
  for (off_t done = 0; (count = pread(file, bytes, sizeof bytes, done)) > 0; done += count)
    if (write(copy, bytes, count) != count) abort();
  close(copy);
  take_time();
  /* Whoever looks at the folder takes this lock too. */
  flock(folder, LOCK_EX);
  if (renameat(folder, "unfinished", folder, strrchr(path, '/') + 1)) abort();
  close(folder);
}

int fsync(int file) {
  const char *folder = getenv("FAKE_DISK_FOLDER");
  struct stat about;
  if (fstat(file, &about)) return -1;
  pthread_mutex_lock(&one_at_a_time);
  if (folder && S_ISREG(about.st_mode))
    copy_slowly(file, folder);
  else
    take_time();
  pthread_mutex_unlock(&one_at_a_time);
  return 0;
}

int fdatasync(int file) { return fsync(file); }
