/* Loaded into a copy of a Windows exe in place of KERNEL32.dll, to which it forwards. It redirects the
 * exe's calls of system(), getch() and Sleep(), and its C library's reads and writes, to our console. */
#include <windows.h>
#include "console.h"

static const char *const libraries[] = {"msvcrt.dll", "ucrtbase.dll"};
static int (*flushes[2])(void *);

static void emit(const char *bytes, size_t length)
{
    DWORD written;
    WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, length, &written, NULL);
}

static void flush_program(void)
{
    for (int i = 0; i < 2; i++)
        if (flushes[i]) flushes[i](NULL);
}

/* The whole script is read at the start, so that a rewind(stdin) cannot move it. */
static char *script;
static DWORD script_at, script_length;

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

static BOOL WINAPI on_write(HANDLE file, const void *bytes, DWORD length, DWORD *written, OVERLAPPED *overlapped)
{
    if (file == GetStdHandle(STD_OUTPUT_HANDLE)) overhear(bytes, length);
    return WriteFile(file, bytes, length, written, overlapped);
}

static int on_system(const char *command)
{
    flush_program();
    if (clears(command)) emit("\f", 1);
    if (command && lower(*command) == 'p') forget(); /* a pause answers "press any key" */
    return command == NULL;
}

static int on_kbhit(void) { static int hit; return hit = !hit; }
static void WINAPI on_sleep(DWORD milliseconds) { if (milliseconds == INFINITE) Sleep(INFINITE); }
static void on_c_sleep(unsigned long milliseconds) {}

/* Through wine, the exit status of a crash looks like any other. */
static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    switch (exception->ExceptionRecord->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_STACK_OVERFLOW:
        MARK("c");
        stop();
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

/* Points a module's import of `name` at `replacement`. */
static void redirect(HMODULE module, const char *name, void *replacement)
{
    char *base = (char *)module;
    IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (IMAGE_IMPORT_DESCRIPTOR *library = (void *)(base + imports); imports && library->Name; library++) {
        IMAGE_THUNK_DATA *names = (void *)(base + library->OriginalFirstThunk);
        IMAGE_THUNK_DATA *slots = (void *)(base + library->FirstThunk);
        for (; library->OriginalFirstThunk && names->u1.AddressOfData; names++, slots++) {
            DWORD protection;
            if (IMAGE_SNAP_BY_ORDINAL(names->u1.Ordinal)) continue;
            if (strcmp((char *)((IMAGE_IMPORT_BY_NAME *)(base + names->u1.AddressOfData))->Name, name)) continue;
            VirtualProtect(slots, sizeof *slots, PAGE_EXECUTE_READWRITE, &protection);
            slots->u1.Function = (ULONG_PTR)replacement;
            VirtualProtect(slots, sizeof *slots, protection, &protection);
        }
    }
}

static void redirect_console(HMODULE module)
{
    redirect(module, "ReadFile", on_read);
    redirect(module, "WriteFile", on_write);
}

BOOL WINAPI DllMain(HINSTANCE self, DWORD reason, void *reserved)
{
    if (reason != DLL_PROCESS_ATTACH) return TRUE;
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD size = GetFileSize(input, NULL);
    script = HeapAlloc(GetProcessHeap(), 0, size + 1);
    if (!script || size == INVALID_FILE_SIZE || !ReadFile(input, script, size, &script_length, NULL)) return FALSE;

    for (int i = 0; i < 2; i++) {
        HMODULE library = GetModuleHandleA(libraries[i]);
        if (!library) continue;
        flushes[i] = (void *)GetProcAddress(library, "fflush");
        redirect_console(library);
    }
    HMODULE exe = GetModuleHandleA(NULL);
    redirect_console(exe);
    redirect(exe, "system", on_system);
    redirect(exe, "_getch", console_key);
    redirect(exe, "_getche", console_key);
    redirect(exe, "_kbhit", on_kbhit);
    redirect(exe, "Sleep", on_sleep);
    redirect(exe, "_sleep", on_c_sleep);
    AddVectoredExceptionHandler(1, on_exception);
    MARK("s");
    return TRUE;
}
