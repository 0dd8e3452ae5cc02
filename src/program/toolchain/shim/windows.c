/* Loaded into a copy of a Windows exe in place of KERNEL32.dll, to which it forwards. It redirects the exe's keys,
 * clocks and commands, and its C library's reads and writes, to our console.
 *
 * It links with no library, so that a 64-bit MinGW can build it for a 32-bit exe: `windows.def` lists what it calls. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#include <string.h>
#include "console.h"

/* The C libraries that the exe may use. */
static struct library {
    int (*flush)(void *);
    void *screen;
} libraries[2];

/* The whole script is read at the start, so that a rewind(stdin) cannot move it. Its first byte is the setup. */
static char *script;
static DWORD script_at, script_length;

static void emit(const char *bytes, size_t length)
{
    DWORD written;
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, length, &written, NULL);
}

static void flush_program(void)
{
    for (int i = 0; i < 2; i++)
        if (libraries[i].flush) libraries[i].flush(libraries[i].screen);
}

static int script_byte(int consume)
{
    return script_at < script_length ? (unsigned char)script[consume ? script_at++ : script_at] : -1;
}

static void stop(void) { TerminateProcess(GetCurrentProcess(), 0); }

static BOOL WINAPI on_read(HANDLE file, void *buffer, DWORD size, DWORD *length, OVERLAPPED *overlapped)
{
    if (file != GetStdHandle(STD_INPUT_HANDLE)) return ReadFile(file, buffer, size, length, overlapped);
    *length = console_read(buffer, size);
    return TRUE;
}

/* A console shows standard error among the rest. */
static BOOL WINAPI on_write(HANDLE file, const void *bytes, DWORD length, DWORD *written, OVERLAPPED *overlapped)
{
    if (file == GetStdHandle(STD_ERROR_HANDLE) && !(setup & IS_REDIRECTED)) flush_program(), overhear(bytes, length), emit(bytes, length);
    if (file == GetStdHandle(STD_OUTPUT_HANDLE)) overhear(bytes, length);
    return WriteFile(file, bytes, length, written, overlapped);
}

/* Passes a call that reads one character on to the C library, and tells the console who made it. */
#define READS_CHARACTER(name)                         \
    static int (*real_##name)(void *);                \
    static int on_##name(void *stream)                \
    {                                                 \
        getchar_caller = __builtin_return_address(0); \
        int character = real_##name(stream);          \
        getchar_caller = NULL;                        \
        return character;                             \
    }
READS_CHARACTER(getchar)
READS_CHARACTER(getc)
READS_CHARACTER(fgetc)

static int on_getch(void) { return console_key(__builtin_return_address(0)); }
static void WINAPI on_sleep(DWORD milliseconds) { console_sleep(milliseconds); }
static ULONGLONG WINAPI on_ticks(void) { return console_clock(); }
static BOOL WINAPI on_counter(LONGLONG *count) { return *count = console_clock(), TRUE; }
static BOOL WINAPI on_frequency(LONGLONG *count) { return *count = 1000, TRUE; }
static size_t on_time(size_t *place) { size_t time = console_time(); return place ? *place = time : time; }
static DWORD on_time32(DWORD *place) { DWORD time = console_time(); return place ? *place = time : time; }
static LONGLONG on_time64(LONGLONG *place) { LONGLONG time = console_time(); return place ? *place = time : time; }

static BOOL WINAPI on_beep(DWORD pitch, DWORD milliseconds) { return TRUE; }
static int WINAPI on_message_box(HWND owner, const void *text, const void *title, UINT kind) { return IDOK; }

static BOOL WINAPI on_screen_size(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *screen)
{
    return *screen = (CONSOLE_SCREEN_BUFFER_INFO){{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}}, TRUE;
}

/* Filling the whole window with spaces is Microsoft's own way to clear it. */
static BOOL WINAPI on_fill(HANDLE console, char byte, DWORD length, COORD from, DWORD *filled)
{
    if (byte == ' ' && length >= 80 * 25) console_system("cls");
    if (filled) *filled = length;
    return TRUE;
}

static BOOL WINAPI on_write_console(HANDLE console, const void *text, DWORD length, DWORD *written, void *reserved)
{
    flush_program();
    return on_write(console, text, length, written ? written : &length, NULL);
}

/* An exit status cannot tell a crash: abort() gives 3, and wine keeps only the last byte of the others. */
#define CRASH(letter) (flush_program(), SIGNAL(letter), stop())

static void on_abort(void) { CRASH("a"); }
static void on_overflow(void) { CRASH("v"); }

/* A bad address is usually a failed malloc()'s, if no memory is left. */
static void on_bad_address(void)
{
    /* In two steps, as the heap asks: under wine a single one can pass the limit. */
    void *reserved = VirtualAlloc(NULL, 32 << 20, MEM_RESERVE, PAGE_NOACCESS);
    if (reserved && VirtualAlloc(reserved, 32 << 20, MEM_COMMIT, PAGE_READWRITE)) CRASH("g");
    CRASH("m");
}

/* Goes on from the top of the stack, since an overflow leaves no room to flush in. */
static LONG restart_at(void (*handler)(void), CONTEXT *context)
{
    ULONG_PTR top = (ULONG_PTR)((NT_TIB *)NtCurrentTeb())->StackBase - 1024 - sizeof(void *);
#ifdef _WIN64
    context->Rip = (ULONG_PTR)handler, context->Rsp = top;
#else
    context->Eip = (ULONG_PTR)handler, context->Esp = top;
#endif
    return EXCEPTION_CONTINUE_EXECUTION;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_STACK_OVERFLOW: return restart_at(on_overflow, exception->ContextRecord);
    case EXCEPTION_ACCESS_VIOLATION: on_bad_address();
    case EXCEPTION_INT_DIVIDE_BY_ZERO: case EXCEPTION_INT_OVERFLOW: CRASH("d");
    case EXCEPTION_ILLEGAL_INSTRUCTION: CRASH("i");
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

/* A program that hangs is ended without notice, and must not lose what it had printed. */
static DWORD WINAPI keep_flushing(void *unused)
{
    for (;;) Sleep(50), flush_program();
}

/* Points a module's import of `name` at `replacement`, and gives what it pointed at. */
static void *redirect(HMODULE module, const char *name, void *replacement)
{
    char *base = (char *)module;
    void *replaced = NULL;
    IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (IMAGE_IMPORT_DESCRIPTOR *library = (void *)(base + imports); imports && library->Name; library++) {
        IMAGE_THUNK_DATA *names = (void *)(base + library->OriginalFirstThunk);
        IMAGE_THUNK_DATA *slots = (void *)(base + library->FirstThunk);
        for (; library->OriginalFirstThunk && names->u1.AddressOfData; names++, slots++) {
            DWORD protection;
            if (IMAGE_SNAP_BY_ORDINAL(names->u1.Ordinal)) continue;
            if (strcmp((char *)((IMAGE_IMPORT_BY_NAME *)(base + names->u1.AddressOfData))->Name, name)) continue;
            replaced = (void *)slots->u1.Function;
            VirtualProtect(slots, sizeof *slots, PAGE_EXECUTE_READWRITE, &protection);
            slots->u1.Function = (ULONG_PTR)replacement;
            VirtualProtect(slots, sizeof *slots, protection, &protection);
        }
    }
    return replaced;
}

static void redirect_streams(HMODULE module)
{
    redirect(module, "ReadFile", on_read);
    redirect(module, "WriteFile", on_write);
}

static void redirect_libraries(void)
{
    HMODULE old = GetModuleHandleA("msvcrt.dll"), universal = GetModuleHandleA("ucrtbase.dll");
    /* stdout and stderr are the second and third of msvcrt's streams, each of three pointers and five ints. */
    char (*streams)[sizeof(void *) == 8 ? 48 : 32] = (void *)GetProcAddress(old, "_iob");
    libraries[0] = (struct library){(void *)GetProcAddress(old, "fflush"), streams + 1};
    /* Unlike the newer library, msvcrt buffers a standard error that is no console. */
    void (*set_buffer)(void *, char *) = (void *)GetProcAddress(old, "setbuf");
    set_buffer(streams + 2, NULL);
    redirect_streams(old);
    if (!universal) return;
    void *(*stream)(unsigned) = (void *)GetProcAddress(universal, "__acrt_iob_func");
    libraries[1] = (struct library){(void *)GetProcAddress(universal, "fflush"), stream(1)};
    redirect_streams(universal);
}

static void redirect_exe(void)
{
    static const struct { const char *name; void *replacement; } calls[] = {
        {"system", console_system}, {"_getch", on_getch}, {"_getche", on_getch}, {"_kbhit", console_key_waits},
        {"Sleep", on_sleep}, {"_sleep", console_sleep}, {"Beep", on_beep},
        {"MessageBoxA", on_message_box}, {"MessageBoxW", on_message_box},
        {"clock", console_clock}, {"GetTickCount", on_ticks}, {"GetTickCount64", on_ticks}, {"timeGetTime", on_ticks},
        {"QueryPerformanceCounter", on_counter}, {"QueryPerformanceFrequency", on_frequency},
        {"GetConsoleScreenBufferInfo", on_screen_size}, {"FillConsoleOutputCharacterA", on_fill},
        {"WriteConsoleA", on_write_console},
        {"time", on_time}, {"_time32", on_time32}, {"_time64", on_time64},
        {"abort", on_abort}, {"_assert", on_abort}, {"_wassert", on_abort},
    };
    HMODULE exe = GetModuleHandleA(NULL);
    redirect_streams(exe);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) redirect(exe, calls[i].name, calls[i].replacement);
    real_getchar = redirect(exe, "getchar", on_getchar);
    real_getc = redirect(exe, "getc", on_getc);
    real_fgetc = redirect(exe, "fgetc", on_fgetc);
}

/* The label gives it one name for both sizes of exe. */
BOOL WINAPI start(HINSTANCE self, DWORD reason, void *reserved) __asm__("start");
BOOL WINAPI start(HINSTANCE self, DWORD reason, void *reserved)
{
    if (reason != DLL_PROCESS_ATTACH) return TRUE;
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD size = GetFileSize(input, NULL);
    script = HeapAlloc(GetProcessHeap(), 0, size + 1);
    if (!script || size == INVALID_FILE_SIZE || !ReadFile(input, script, size, &script_length, NULL)) return FALSE;
    setup = script_byte(1);
    redirect_libraries();
    redirect_exe();
    AddVectoredExceptionHandler(1, on_exception);
    CreateThread(NULL, 0, keep_flushing, NULL, 0, NULL);
    SIGNAL("s");
    return TRUE;
}
