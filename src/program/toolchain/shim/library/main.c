/* The shim that is linked into a student's C file. It puts the program on the console of `console.h`.
 *
 * It answers requests on standard input. For each it calls the student's main(), and writes one reply. `protocol.rs` is
 * the other side. The linker sends a call of `name` to `__wrap_name`.
 *
 * For the fast build it brings a C library like MinGW's, from `fast/`. All state is then in the program's own memory,
 * so it can put data, heap and stack back as they were, and answer the next request. With PLAIN defined it leaves the
 * work to glibc, and answers only one. With AS_LINUX defined, either follows Linux where that differs from Windows. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint32_t input_length, output_limit, milliseconds, garbage, fill, variant, traces, keeps_input, setup;
} Request;

typedef struct {
    uint32_t length, status, is_last, microseconds, output_length, errors_length;
} Reply;

/* A signal's letter, the length of the output by then, and a place in the code, counted from __wrap_main. */
typedef struct {
    uint32_t letter, offset, address;
} Event;

/* Where printed bytes go. `drain` makes room, or ends the run. */
typedef struct Sink {
    char *start, *at, *end;
    void (*drain)(struct Sink *);
} Sink;

enum { ERRORS_KEPT = 1 << 16, MOST_EVENTS = 1 << 20, MOST_RESTORED = 4 << 20, MOST_STATES = 512, MOST_HEAP = 200 << 20 };

/* A request names the one variable that holds garbage, or else this. */
#define EVERYTHING (~0u)

/* A request's fill is the byte that garbage is made of. STALE stands for what a variable held the last time, and with
 * UNEVEN each variable starts with bytes of its own. */
enum { STALE = 0, UNEVEN = 0x33 };

/* Digests of the states in which the timer has found this run. */
typedef struct {
    uint64_t states[MOST_STATES], still_since;
    unsigned count, returns, still_ticks;
} History;

/* What is no part of the program's state. */
static struct {
    char *buffers, *snapshot;
    size_t size;
    History history;
} *kept;

static Request request;
static Reply *reply;
static Sink screen, errors;
static Event *events;
static size_t event_count, most_events, script_at, overheard;
static const char *script;
static uint64_t started;
static volatile int running;

/* While the program is inside the shim, the address that its call returns to. */
static const void *volatile caller;

static void leave_shim(int *entered) { caller = 0; }
#define ENTER int entered __attribute__((cleanup(leave_shim))) = (caller = __builtin_return_address(0), 0)
#define SHIM(name) __wrap_##name
#define ALIAS(name, of) __typeof__(SHIM(of)) SHIM(name) __attribute__((alias("__wrap_" #of)))

int __real_main(int, char **, char **), SHIM(main)(void);

static void signal_at(char letter, const void *address)
{
    Event event = {letter, screen.at - screen.start, address ? (uintptr_t)address - (uintptr_t)SHIM(main) : 0};
    /* A call that printed nothing is of no interest. */
    event_count -= event_count && events[event_count - 1].letter == 'p' && events[event_count - 1].offset == event.offset;
    /* The last event tells how the run ended, so a full list makes room for it. */
    if (event_count == most_events) event_count--;
    events[event_count++] = event;
}

/* The byte before a return address belongs to the call. */
static void signal_here(char letter) { signal_at(letter, caller ? (const char *)caller - 1 : 0); }

/* For a program that holds many variants of a file. See `variants.rs`. */
unsigned __ttt_variant(void) { return request.variant; }

void __ttt_reach(unsigned place)
{
    if (request.traces && event_count < most_events) events[event_count++] = (Event){'h', screen.at - screen.start, place};
}

#define SIGNAL(letter) signal_here(*letter)
#include "../console.h"

static void end_with(char letter) { signal_here(letter), stop(); }

/* What each system's file calls. */
static void call_main(void);
static void on_crash(char letter, const char *code, const char *const *stack);
static int is_spinning(const void *registers, size_t size, const char *stack);
static int on_step(const char *code, const char *stack);

#ifdef _WIN32
#include "win32.c"
#else
#include "linux.c"
#endif

static inline void put(Sink *sink, char byte)
{
    if (sink->at == sink->end) sink->drain(sink);
    *sink->at++ = byte;
}

static void put_bytes(Sink *sink, const char *bytes, size_t length)
{
    if (length > 4 && length <= (size_t)(sink->end - sink->at)) sink->at = (char *)memcpy(sink->at, bytes, length) + length;
    else while (length--) put(sink, *bytes++);
}

/* The start of standard error is kept apart, for the report. A console also shows it among the rest. */
static void log_error(const char *bytes, size_t length)
{
    size_t room = errors.end - errors.at;
    put_bytes(&errors, bytes, length < room ? length : room);
}

/* Writes the digits backwards from `end`, and gives their start. */
static inline char *digits(char *end, unsigned long long value, unsigned base, char ten)
{
    for (; base == 10 && value; value /= 10) *--end = '0' + value % 10;
    for (; value; value /= base) *--end = value % base + (value % base < 10 ? '0' : ten - 10);
    return end;
}

/* How many bytes the program has read, less those that it has put back. */
static size_t bytes_taken;

#ifdef PLAIN
#include "plain.c"
#else
#include "fast/memory.c"
#include "fast/streams.c"
#include "fast/print.c"
#include "fast/scan.c"
#include "fast/standard.c"
#endif

#include "stdio.c"
#include "calls.c"
#include "watch.c"

static int script_byte(int consume)
{
    return script_at < request.input_length ? (unsigned char)script[consume ? script_at++ : script_at] : -1;
}

static void flush_program(void)
{
    size_t length = screen.at - screen.start;
    overhear(screen.start + overheard, length - overheard);
    overheard = length;
}

static void emit(const char *bytes, size_t length) { put_bytes(&screen, bytes, length); }

static void call_main(void)
{
    static char name[] = "program.exe", *arguments[] = {name, 0};
    errno = 0;
    running = 1;
    end_program(__real_main(1, arguments, arguments + 1));
}

static int transfer(intptr_t (*move)(intptr_t, void *, size_t), intptr_t file, void *bytes, size_t length)
{
    for (intptr_t moved; length; bytes = (char *)bytes + moved, length -= moved)
        if ((moved = move(file, bytes, length)) <= 0) return 0;
    return 1;
}

static void stop(void)
{
    running = 0;
    size_t errors_length = errors.at - errors.start;
    char *end = (char *)memmove(screen.at, errors.start, errors_length) + errors_length;
    end = (char *)memmove(end, events, event_count * sizeof *events) + event_count * sizeof *events;
    reply->length = end - (char *)reply - sizeof reply->length;
    reply->is_last |= !kept->snapshot;
    reply->microseconds = os_microseconds() - started;
    reply->output_length = screen.at - screen.start;
    reply->errors_length = errors_length;
#ifndef PLAIN
    close_files();
#endif
    if (!transfer(os_write, os_standard(1), reply, end - (char *)reply) || reply->is_last) os_exit();
    os_leave_main();
}

static void flood(Sink *sink) { end_with('f'); }

static int read_request(void)
{
    if (!transfer(os_read, os_standard(0), &request, sizeof request)) return 0;
    most_events = 64 + (size_t)request.input_length * 3 + (request.traces ? request.output_limit : 0);
    if ((request.setup & IS_REDIRECTED) && most_events > MOST_EVENTS) most_events = MOST_EVENTS;
    setup = request.setup;
    /* The reply is put together behind the output, from the parts after it. */
    size_t output = sizeof *reply + request.output_limit, events_at = (output + ERRORS_KEPT + 15) / 16 * 16;
    size_t script_start = events_at + most_events * sizeof *events, size = script_start + request.input_length;
    if (size > kept->size) {
        if (kept->buffers) os_release(kept->buffers, kept->size);
        kept->buffers = os_allocate(kept->size = size + (1 << 20));
    }
    char *at = kept->buffers;
    reply = memset(at, 0, sizeof *reply);
    screen = (Sink){at + sizeof *reply, at + sizeof *reply, at + output, flood};
    errors = (Sink){at + output, at + output, at + output + ERRORS_KEPT};
    events = (Event *)(at + events_at);
    script = at + script_start;
    return transfer(os_read, os_standard(0), at + script_start, request.input_length);
}

#ifdef PLAIN
/* With this priority, the run starts before the program's own constructors, and ends after its destructors. */
__attribute__((constructor(101))) static void start_run(void)
{
    kept = os_allocate(sizeof *kept);
    os_start();
    if (!read_request()) os_exit();
    if (request.garbage && request.fill != STALE) memset(STACK_TOP - STACK_IN_USE, request.fill, STACK_IN_USE);
    open_console();
    started = os_microseconds();
    running = 1;
}

__attribute__((destructor(101))) static void end_run(void) { stop(); }

int SHIM(main)(void) { return os_enter_main(), 0; }
#else
int SHIM(main)(void)
{
    kept = os_allocate(sizeof *kept);
    os_start();
    empty_heap();
    size_t size = DATA_END - DATA_START;
    if (size <= MOST_RESTORED) kept->snapshot = os_allocate(size), os_copy_data(kept->snapshot, DATA_START);
    while (read_request()) {
        kept->history.count = kept->history.returns = 0;
        started = os_microseconds();
        os_enter_main();
        empty_heap();
        os_copy_data(DATA_START, kept->snapshot);
    }
    os_exit();
    return 0;
}
#endif
