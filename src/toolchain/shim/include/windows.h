/* The part of windows.h that console games use. Colours, sounds and the cursor leave no trace in a transcript. */
#pragma once
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE, *HWND, *LPVOID;
typedef int BOOL, INT;
typedef unsigned UINT;
typedef short SHORT;
typedef long LONG;
typedef char CHAR, TCHAR, *LPSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef unsigned char BYTE, BOOLEAN, boolean, byte;
typedef unsigned short WORD;
typedef unsigned long DWORD, *LPDWORD;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif
#ifndef max
#define max(a,b) (((a) > (b)) ? (a) : (b))
#endif
#ifndef min
#define min(a,b) (((a) < (b)) ? (a) : (b))
#endif
#define VOID void
#define WINAPI
#define TEXT(text) text
#define MAX_PATH 260
#define INFINITE 0xffffffff
#define CP_UTF8 65001
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 0x4
#define FOREGROUND_BLUE 0x1
#define FOREGROUND_GREEN 0x2
#define FOREGROUND_RED 0x4
#define FOREGROUND_INTENSITY 0x8
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80
#define SetConsoleTitle SetConsoleTitleA
#define FillConsoleOutputCharacter FillConsoleOutputCharacterA

void Sleep(DWORD);
DWORD GetTickCount(void);
static inline HANDLE GetStdHandle(DWORD which) { return (HANDLE)which; }
static inline BOOL Beep(DWORD pitch, DWORD length) { return TRUE; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colour) { return TRUE; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return TRUE; }
static inline BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *cursor) { return TRUE; }
static inline BOOL SetConsoleTitleA(LPCSTR title) { return TRUE; }
static inline BOOL SetConsoleOutputCP(UINT page) { return TRUE; }
static inline BOOL SetConsoleCP(UINT page) { return TRUE; }
static inline BOOL SetConsoleMode(HANDLE console, DWORD mode) { return TRUE; }
static inline BOOL GetConsoleMode(HANDLE console, LPDWORD mode) { *mode = 0; return TRUE; }

static inline BOOL GetConsoleCursorInfo(HANDLE console, CONSOLE_CURSOR_INFO *cursor)
{
    *cursor = (CONSOLE_CURSOR_INFO){25, TRUE};
    return TRUE;
}

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info)
{
    *info = (CONSOLE_SCREEN_BUFFER_INFO){{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    return TRUE;
}

/* Filling the whole window with spaces is Microsoft's own way to clear it. */
static inline BOOL FillConsoleOutputCharacterA(HANDLE console, CHAR c, DWORD length, COORD from, LPDWORD filled)
{
    if (c == ' ' && length >= 80 * 25) system("cls");
    *filled = length;
    return TRUE;
}

static inline BOOL FillConsoleOutputAttribute(HANDLE console, WORD colour, DWORD length, COORD from, LPDWORD filled)
{
    *filled = length;
    return TRUE;
}
