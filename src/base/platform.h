/* All that neither POSIX nor GLib provides, for Linux and for macOS. */
#pragma once

#include <stdint.h>
#include <sys/stat.h>

/* A set of sockets behind one descriptor, which is readable while any of them is ready. A look at
 * it costs the same however many are idle. Close it with close(). */
int socket_set_new(void);

typedef struct {
    uint64_t tag;
    bool reads, writes;
} SocketEvent;

/* Replaces what the socket is watched for. With neither, it leaves the set. */
void socket_set_watch(int set, int socket, SocketEvent wanted);

enum { SOCKET_EVENTS_AT_ONCE = 256 };

/* Returns at once, with how many are ready. One that has ended or failed is ready to read. */
int socket_set_poll(int set, SocketEvent ready[SOCKET_EVENTS_AT_ONCE]);

/* Between fork and exec: has the child killed if its parent is. macOS has no way to. */
void platform_end_with_parent(void);

/* Gives the calling thread only the processor time that others leave. */
void platform_lower_thread_priority(void);

/* Sets disk space aside for so many bytes after the file's `size`, which stays as it is. False,
 * with errno set, if it cannot. */
bool platform_reserve_room(int file, int64_t size, int64_t bytes);

/* A file system that is not known to belong to one host may be shared between several. */
bool platform_is_on_local_disk(int file);

struct timespec platform_modified_at(const struct stat *status);
