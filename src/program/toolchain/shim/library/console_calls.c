/* The console calls of windows.h. Colours, sounds, titles and the cursor leave no trace in a transcript. */
#if defined PLAIN || defined AS_LINUX
typedef unsigned long Dword;
#else
typedef unsigned Dword;
#endif

intptr_t SHIM(GetStdHandle)(int which) { return which; }
intptr_t SHIM(Beep)(void) { return 1; }
int SHIM(GetLastError)(void) { return 0; }
int SHIM(GetConsoleMode)(void *console, Dword *mode) { ENTER; return *mode = 3, 1; }
int SHIM(GetConsoleCursorInfo)(void *console, Dword *cursor) { ENTER; return cursor[0] = 25, *(int *)(cursor + 1) = 1; }

int SHIM(GetConsoleScreenBufferInfo)(void *console, void *information)
{
    ENTER;
    static const short window[] = {80, 25, 0, 0, 7, 0, 0, 79, 24, 80, 25};
    return memcpy(information, window, sizeof window), 1;
}

/* Filling the whole window with spaces is Microsoft's own way to clear it. */
int SHIM(FillConsoleOutputCharacterA)(void *console, char byte, unsigned length, unsigned from, Dword *filled)
{
    ENTER;
    if (byte == ' ' && length >= 80 * 25 && !(setup & DROPS_CLEARS)) put_byte(standard(1), '\f');
    if (filled) *filled = length;
    return 1;
}

int SHIM(WriteConsoleA)(void *console, const char *text, unsigned length, Dword *written)
{
    ENTER;
    if (written) *written = length;
    return put_text(standard(1), text, length, 0), 1;
}

#define SUCCEEDS(name) ALIAS(name, Beep)
SUCCEEDS(CloseHandle); SUCCEEDS(FillConsoleOutputAttribute); SUCCEEDS(FlushConsoleInputBuffer);
SUCCEEDS(GetConsoleCP); SUCCEEDS(GetConsoleOutputCP);
SUCCEEDS(GetConsoleWindow); SUCCEEDS(MessageBeep); SUCCEEDS(MessageBoxA); SUCCEEDS(MoveWindow); SUCCEEDS(SetConsoleCP);
SUCCEEDS(SetConsoleCursorInfo); SUCCEEDS(SetConsoleCursorPosition); SUCCEEDS(SetConsoleMode); SUCCEEDS(SetConsoleOutputCP);
SUCCEEDS(SetConsoleScreenBufferSize); SUCCEEDS(SetConsoleTextAttribute); SUCCEEDS(SetConsoleTitleA);
SUCCEEDS(SetConsoleWindowInfo); SUCCEEDS(ShowWindow); SUCCEEDS(_beep); SUCCEEDS(_setmode); SUCCEEDS(setmode);
