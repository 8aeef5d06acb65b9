#include "base/platform.h"

#include <fcntl.h>
#include <unistd.h>

#if defined(__linux__)

#include <linux/magic.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/vfs.h>

enum { LOWEST_PRIORITY = 19 };

int socket_set_new(void)
{
    return epoll_create1(EPOLL_CLOEXEC);
}

void socket_set_watch(int set, int socket, SocketEvent wanted)
{
    struct epoll_event event = {
        .events = (wanted.reads ? EPOLLIN : 0) | (wanted.writes ? EPOLLOUT : 0),
        .data.u64 = wanted.tag,
    };

    if (event.events == 0) {
        epoll_ctl(set, EPOLL_CTL_DEL, socket, NULL);
    } else if (epoll_ctl(set, EPOLL_CTL_ADD, socket, &event) != 0) {
        epoll_ctl(set, EPOLL_CTL_MOD, socket, &event);
    }
}

int socket_set_poll(int set, SocketEvent ready[SOCKET_EVENTS_AT_ONCE])
{
    struct epoll_event found[SOCKET_EVENTS_AT_ONCE];
    int count = epoll_wait(set, found, SOCKET_EVENTS_AT_ONCE, 0);

    for (int i = 0; i < count; i++) {
        ready[i] = (SocketEvent){found[i].data.u64,
                                 (found[i].events & (EPOLLIN | EPOLLHUP | EPOLLERR)) != 0,
                                 (found[i].events & (EPOLLOUT | EPOLLERR)) != 0};
    }
    return count > 0 ? count : 0;
}

void platform_end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void platform_lower_thread_priority(void)
{
    setpriority(PRIO_PROCESS, gettid(), LOWEST_PRIORITY);
}

bool platform_reserve_room(int file, int64_t size, int64_t bytes)
{
    return fallocate(file, FALLOC_FL_KEEP_SIZE, size, bytes) == 0;
}

bool platform_is_on_local_disk(int file)
{
    static const uint32_t local[] = {
        EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC,      BTRFS_SUPER_MAGIC,     F2FS_SUPER_MAGIC,
        TMPFS_MAGIC,      ECRYPTFS_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, 0x2fc12fc1, /* ZFS */
        0xca451a4e,                                                                /* bcachefs */
    };
    struct statfs system = {};

    fstatfs(file, &system);
    for (size_t i = 0; i < sizeof local / sizeof *local; i++) {
        if ((uint32_t)system.f_type == local[i]) {
            return true;
        }
    }
    return false;
}

struct timespec platform_modified_at(const struct stat *status)
{
    return status->st_mtim;
}

#elif defined(__APPLE__)

#include <pthread/qos.h>
#include <sys/event.h>
#include <sys/mount.h>

/* A child does not inherit it. */
int socket_set_new(void)
{
    return kqueue();
}

/* One change to a call, since deleting a filter that is absent fails. */
static void watch_filter(int set, int socket, int16_t filter, bool wanted, uint64_t tag)
{
    struct kevent64_s change;

    EV_SET64(&change, socket, filter, wanted ? EV_ADD : EV_DELETE, 0, 0, tag, 0, 0);
    kevent64(set, &change, 1, NULL, 0, 0, NULL);
}

void socket_set_watch(int set, int socket, SocketEvent wanted)
{
    watch_filter(set, socket, EVFILT_READ, wanted.reads, wanted.tag);
    watch_filter(set, socket, EVFILT_WRITE, wanted.writes, wanted.tag);
}

int socket_set_poll(int set, SocketEvent ready[SOCKET_EVENTS_AT_ONCE])
{
    struct kevent64_s found[SOCKET_EVENTS_AT_ONCE];
    int count = kevent64(set, NULL, 0, found, SOCKET_EVENTS_AT_ONCE, 0, &(struct timespec){});

    for (int i = 0; i < count; i++) {
        ready[i] = (SocketEvent){found[i].udata,
                                 found[i].filter == EVFILT_READ || (found[i].flags & EV_EOF) != 0,
                                 found[i].filter == EVFILT_WRITE};
    }
    return count > 0 ? count : 0;
}

void platform_end_with_parent(void)
{
}

/* The background class would keep the thread off the fast cores even while they are idle. */
void platform_lower_thread_priority(void)
{
    pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, QOS_MIN_RELATIVE_PRIORITY);
}

/* F_PREALLOCATE counts from the end of the space that the file has already. */
bool platform_reserve_room(int file, int64_t size, int64_t bytes)
{
    struct stat status;

    if (fstat(file, &status) != 0) {
        return false;
    }

    fstore_t lacking = {F_ALLOCATEALL, F_PEOFPOSMODE, 0,
                        size + bytes - status.st_blocks * S_BLKSIZE};
    return lacking.fst_length <= 0 || fcntl(file, F_PREALLOCATE, &lacking) != -1;
}

bool platform_is_on_local_disk(int file)
{
    struct statfs system;

    return fstatfs(file, &system) == 0 && (system.f_flags & MNT_LOCAL) != 0;
}

struct timespec platform_modified_at(const struct stat *status)
{
    return status->st_mtimespec;
}

#else
#error "magure knows Linux and macOS; this file holds all that another system needs"
#endif
