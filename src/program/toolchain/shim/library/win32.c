/* What the shim needs of Windows, for 32 and 64 bits. A second thread stands in for Linux's timer. */
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#include <time.h>
#include <windows.h>

int __real__vsnprintf(char *, size_t, const char *, va_list);
#define os_vsnprintf __real__vsnprintf

/* The linker's names have no extra underscore on 32 bits. */
extern char data_start[] __asm__("__data_start__"), data_end[] __asm__("__data_end__");
extern char bss_start[] __asm__("__bss_start__"), bss_end[] __asm__("__bss_end__");
#define PAGE_END(address) ((char *)(((uintptr_t)(address) + 4095) & ~(uintptr_t)4095))
#define DATA_START data_start
#define DATA_END PAGE_END(bss_end)

#ifdef _WIN64
#define CODE(context) ((char *)(context)->Rip)
#define STACK(context) ((char *)(context)->Rsp)
#else
#define CODE(context) ((char *)(context)->Eip)
#define STACK(context) ((char *)(context)->Esp)
#endif

enum { HEAP_RESERVED = 256 << 20, ABOVE_MAIN = 8 << 10, TICK = 10, SINGLE_STEP = 0x100 };

static char *HEAP, *STACK_TOP;
static HANDLE main_thread;
static void *outside[5];

static void os_exit(void) { TerminateProcess(GetCurrentProcess(), 0); }
static intptr_t os_standard(int number) { return (intptr_t)GetStdHandle(number ? STD_OUTPUT_HANDLE : STD_INPUT_HANDLE); }
static int os_seek(intptr_t file, long offset, int whence) { return SetFilePointer((HANDLE)file, offset, 0, whence); }
static int os_close(intptr_t file) { return CloseHandle((HANDLE)file) - 1; }

static intptr_t os_read(intptr_t file, void *bytes, size_t length)
{
    DWORD moved;
    return ReadFile((HANDLE)file, bytes, length, &moved, 0) ? (intptr_t)moved : -1;
}

static intptr_t os_write(intptr_t file, void *bytes, size_t length)
{
    DWORD moved;
    return WriteFile((HANDLE)file, bytes, length, &moved, 0) ? (intptr_t)moved : -1;
}

static intptr_t os_open(const char *path, char mode, int is_both)
{
    DWORD writing = mode == 'a' ? FILE_APPEND_DATA : GENERIC_WRITE;
    DWORD access = is_both ? GENERIC_READ | writing : mode == 'r' ? GENERIC_READ : writing;
    DWORD creation = mode == 'r' ? OPEN_EXISTING : mode == 'a' ? OPEN_ALWAYS : CREATE_ALWAYS;
    return (intptr_t)CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE, 0, creation, 0, 0);
}

static void *os_allocate(size_t size)
{
    void *memory = VirtualAlloc(0, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (!memory) os_exit();
    return memory;
}

static void os_release(void *memory, size_t size) { VirtualFree(memory, 0, MEM_RELEASE); }

/* MinGW's start-up code may call malloc() before os_start(). */
static int os_grow_heap(size_t from, size_t to)
{
    if (!HEAP) HEAP = VirtualAlloc((void *)0x50000000, HEAP_RESERVED, MEM_RESERVE, PAGE_NOACCESS);
    if (!HEAP) HEAP = VirtualAlloc(0, HEAP_RESERVED, MEM_RESERVE, PAGE_NOACCESS);
    return HEAP && VirtualAlloc(HEAP + from, to - from, MEM_COMMIT, PAGE_READWRITE);
}

static void os_shrink_heap(size_t from, size_t to) { VirtualFree(HEAP + to, from - to, MEM_DECOMMIT); }

/* The sections between the two cannot be written. */
static void os_copy_data(char *to, const char *from)
{
    size_t gap = bss_start - data_start;
    memcpy(to, from, PAGE_END(data_end) - data_start);
    memcpy(to + gap, from + gap, DATA_END - bss_start);
}

static struct tm *os_calendar(long long seconds) { return _gmtime64(&seconds); }

static uint64_t os_microseconds(void)
{
    uint64_t times[4];
    GetThreadTimes(main_thread, (void *)times, (void *)(times + 1), (void *)(times + 2), (void *)(times + 3));
    return (times[2] + times[3]) / 10;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    CONTEXT *context = exception->ContextRecord;
    char letter = 'c';
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION: letter = 'g'; break;
    case EXCEPTION_STACK_OVERFLOW: letter = 'v'; break;
    case EXCEPTION_INT_DIVIDE_BY_ZERO: case EXCEPTION_INT_OVERFLOW: letter = 'd'; break;
    case EXCEPTION_ILLEGAL_INSTRUCTION: case EXCEPTION_PRIV_INSTRUCTION: letter = 'i'; break;
    case EXCEPTION_SINGLE_STEP:
        context->EFlags |= SINGLE_STEP;
        if (on_step(CODE(context), STACK(context))) return EXCEPTION_CONTINUE_EXECUTION;
    }
    if (!running || (letter == 'c' && exception->ExceptionRecord->ExceptionCode < 0xc0000000))
        return EXCEPTION_CONTINUE_SEARCH;
    reply->is_last = 1;
    on_crash(letter, CODE(context), STACK(context) < STACK_TOP ? (void *)STACK(context) : 0);
    return EXCEPTION_CONTINUE_SEARCH;
}

static DWORD WINAPI watch(void *unused)
{
    for (;; Sleep(TICK)) {
        if (!running) continue;
        CONTEXT context = {.ContextFlags = CONTEXT_CONTROL | CONTEXT_INTEGER};
        SuspendThread(main_thread);
        if (GetThreadContext(main_thread, &context) && running && is_spinning(&context, sizeof context, STACK(&context))) {
            reply->is_last = 1;
            context.EFlags |= SINGLE_STEP;
            if (!request.traces || !SetThreadContext(main_thread, &context)) end_with('l');
        }
        ResumeThread(main_thread);
    }
    return 0;
}

static void os_start(void)
{
    HANDLE process = GetCurrentProcess();
    DuplicateHandle(process, GetCurrentThread(), process, &main_thread, 0, FALSE, DUPLICATE_SAME_ACCESS);
    AddVectoredExceptionHandler(1, on_exception);
    if (!os_grow_heap(0, 1) || !CreateThread(0, 0, watch, 0, 0, 0)) os_exit();
}

/* The array takes what main() writes past its own. Whatever stack an earlier run has used is wiped first. */
__attribute__((noinline)) static void wipe_and_call_main(void)
{
    char above_main[ABOVE_MAIN];
    STACK_TOP = (char *)memset(above_main, 0, sizeof above_main) + sizeof above_main;
    for (volatile uintptr_t *word = ((NT_TIB *)NtCurrentTeb())->StackLimit; (uintptr_t)word + 256 < (uintptr_t)above_main;) *word++ = 0;
    call_main();
    os_exit();
}

/* Unlike the C library's, these jumps do not unwind a stack that the program may have damaged. */
__attribute__((noinline)) static void os_enter_main(void)
{
    if (!__builtin_setjmp(outside)) wipe_and_call_main();
}

__attribute__((noinline)) static void os_leave_main(void) { __builtin_longjmp(outside, 1); }
