/* What the shim needs of Linux. System calls go through syscall(), since a student may define a `read` of their own. */
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>

long syscall(long, ...);
int __real_vsnprintf(char *, size_t, const char *, va_list);
#define os_vsnprintf __real_vsnprintf

/* A write past the last variable can reach the end of its page. */
extern char __data_start[], _end[];
#define DATA_START __data_start
#define DATA_END ((char *)(((uintptr_t)_end + 4095) & ~(uintptr_t)4095))

/* Fixed addresses, so that one that is printed is the same in every run. They fit an int, as on 32-bit Windows. */
#define HEAP ((char *)0x50000000)
#define STACK_TOP ((char *)0x70000000)
#ifdef AS_LINUX
enum { STACK_SIZE = 8 << 20 };
#else
enum { STACK_SIZE = 2 << 20 };
#endif
enum { STACK_IN_USE = 64 << 10, ABOVE_MAIN = 8 << 10, TICK = 4000 };

static struct {
    ucontext_t outside, inside;
    char signal_stack[1 << 16];
} *contexts;

static void os_exit(void) { syscall(SYS_exit_group, 0); }
static intptr_t os_standard(int number) { return number; }
static intptr_t os_read(intptr_t file, void *bytes, size_t length) { return syscall(SYS_read, file, bytes, length); }
static intptr_t os_write(intptr_t file, void *bytes, size_t length) { return syscall(SYS_write, file, bytes, length); }
static int os_seek(intptr_t file, long offset, int whence) { return syscall(SYS_lseek, file, offset, whence); }
static int os_close(intptr_t file) { return syscall(SYS_close, file); }

static intptr_t os_open(const char *path, char mode, int is_both)
{
    int access = is_both ? O_RDWR : mode == 'r' ? O_RDONLY : O_WRONLY;
    int creation = mode == 'r' ? 0 : O_CREAT | (mode == 'a' ? O_APPEND : O_TRUNC);
    return syscall(SYS_openat, AT_FDCWD, path, access | creation, 0600);
}

static void *map(char *at, size_t size)
{
    void *memory = mmap(at, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | (at ? MAP_FIXED : 0), -1, 0);
    return memory == MAP_FAILED ? 0 : memory;
}

static void *os_allocate(size_t size)
{
    void *memory = map(0, size);
    if (!memory) os_exit();
    return memory;
}

static void os_release(void *memory, size_t size) { munmap(memory, size); }
static int os_grow_heap(size_t from, size_t to) { return map(HEAP + from, to - from) != 0; }
static void os_shrink_heap(size_t from, size_t to) { munmap(HEAP + to, from - to); }
static void os_copy_data(char *to, const char *from) { memcpy(to, from, DATA_END - DATA_START); }

static struct tm *os_calendar(long long seconds)
{
    static struct tm parts;
    return gmtime_r(&(time_t){seconds}, &parts);
}

static uint64_t os_microseconds(void)
{
    struct timespec used;
    syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * 1000000ull + used.tv_nsec / 1000;
}

static void on_signal(int number, siginfo_t *information, void *context)
{
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
#if defined __x86_64__
    const char *code = (char *)machine->gregs[REG_RIP], *stack = (char *)machine->gregs[REG_RSP];
    size_t registers = (REG_RIP + 1) * sizeof(greg_t);
#elif defined __aarch64__
    const char *code = (char *)machine->pc, *stack = (char *)machine->sp;
    size_t registers = offsetof(mcontext_t, pstate);
#else
    const char *code = 0, *stack = 0;
    size_t registers = 0;
#endif
    int is_on_stack = stack >= STACK_TOP - STACK_SIZE && stack < STACK_TOP;
    if (!running) {
        if (number != SIGPROF) os_exit();
    } else if (number == SIGPROF) {
        if (!is_spinning(machine, registers, is_on_stack ? stack : 0)) return;
#ifdef __x86_64__
        if (request.traces) return (void)(machine->gregs[REG_EFL] |= 0x100); /* the flag for single steps */
#endif
        end_with('l');
    } else if (number != SIGTRAP || !on_step(code, stack)) {
        int overflows = stack > HEAP && stack < STACK_TOP - STACK_SIZE + 4096;
        char letter = number == SIGSEGV || number == SIGBUS ? (overflows ? 'v' : 'g')
            : number == SIGILL || number == SIGTRAP ? 'i'
            : number == SIGFPE ? 'd' : number == SIGABRT ? 'a' : number == SIGXFSZ ? 'x' : 'o';
        on_crash(letter, code, is_on_stack ? (const char *const *)stack : 0);
    }
}

static void os_start(void)
{
    static const int caught[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXFSZ, SIGTERM, SIGPROF};
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigfillset(&action.sa_mask);
    contexts = os_allocate(sizeof *contexts);
    if (!map(STACK_TOP - STACK_SIZE, STACK_SIZE)) os_exit();
    sigaltstack(&(stack_t){.ss_sp = contexts->signal_stack, .ss_size = sizeof contexts->signal_stack}, 0);
    for (size_t i = 0; i < sizeof caught / sizeof *caught; i++) sigaction(caught[i], &action, 0);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, TICK}, {0, TICK}}, 0);
    getcontext(&contexts->inside);
}

static void os_enter_main(void)
{
    contexts->inside.uc_stack = (stack_t){.ss_sp = STACK_TOP - STACK_SIZE, .ss_size = STACK_SIZE - ABOVE_MAIN};
    makecontext(&contexts->inside, call_main, 0);
    swapcontext(&contexts->outside, &contexts->inside);
    memset(STACK_TOP - STACK_IN_USE, 0, STACK_IN_USE);
    madvise(STACK_TOP - STACK_SIZE, STACK_SIZE - STACK_IN_USE, MADV_DONTNEED);
}

static void os_leave_main(void) { setcontext(&contexts->outside); }
