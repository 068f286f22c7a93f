/* Preloaded into Python, this answers the kernel's GPIO ioctls and records what is done to each
 * line, so that the real lgpio runs with no Pi. No real /dev/gpiochip* is ever opened. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/gpio.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { CHIPS = 16, LINES = 54, MOST_FDS = 1024, MOST_RECORDS = 1 << 20, CLAIMED = -1 };

struct record { long long at_us, chip, line, level; };
struct record shim_records[MOST_RECORDS];
static int count;

static struct { enum { OTHER, CHIP, LINE } kind; int chip, line; } fds[MOST_FDS];
static struct { __u64 flags; int level; } lines[CHIPS][LINES];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

int shim_count(void) {
    pthread_mutex_lock(&lock);
    int so_far = count;
    pthread_mutex_unlock(&lock);
    return so_far;
}

static void record(int chip, int line, int level) {
    struct timespec now;
    pthread_mutex_lock(&lock);
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (count < MOST_RECORDS)
        shim_records[count++] =
            (struct record){now.tv_sec * 1000000LL + now.tv_nsec / 1000, chip, line, level};
    pthread_mutex_unlock(&lock);
}

/* An eventfd can be polled, as a line must be, and never has an edge to report. */
static int new_fd(int kind, int chip, int line) {
    int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (fd < 0 || fd >= MOST_FDS) return -1;
    fds[fd].kind = kind, fds[fd].chip = chip, fds[fd].line = line;
    return fd;
}

int open(const char *path, int flags, ...) {
    int chip;
    if (sscanf(path, "/dev/gpiochip%d", &chip) == 1)
        return chip >= 0 && chip < CHIPS ? new_fd(CHIP, chip, 0) : -1;
    va_list rest;
    va_start(rest, flags);
    int mode = flags & (O_CREAT | O_TMPFILE) ? va_arg(rest, int) : 0;
    va_end(rest);
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

int close(int fd) {
    if (fd >= 0 && fd < MOST_FDS) fds[fd].kind = OTHER;
    return syscall(SYS_close, fd);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (fd < 0 || fd >= MOST_FDS || fds[fd].kind == OTHER)
        return syscall(SYS_ioctl, fd, request, argument);

    int chip = fds[fd].chip, line = fds[fd].line;
    struct gpio_v2_line_info *info = argument;
    struct gpio_v2_line_request *claim = argument;
    struct gpio_v2_line_values *values = argument;
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        *(struct gpiochip_info *)argument = (struct gpiochip_info){.lines = LINES};
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = lines[chip][info->offset].flags;
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        line = claim->offsets[0];
        lines[chip][line].flags = claim->config.flags;
        lines[chip][line].level = !!(claim->config.flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP);
        record(chip, line, CLAIMED);
        claim->fd = new_fd(LINE, chip, line);
        return claim->fd < 0 ? -1 : 0;
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        values->bits = lines[chip][line].level;
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        lines[chip][line].level = values->bits & 1;
        record(chip, line, values->bits & 1);
        return 0;
    }
    return -1;
}
