/* The part of windows.h that console games use. */
#pragma once
#include <ttt-hide.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <ttt-show.h>

typedef void *HANDLE, *HWND, *LPVOID, *PVOID;
typedef int BOOL, INT;
typedef unsigned UINT;
typedef short SHORT;
typedef __ttt_long LONG;
typedef char CHAR, TCHAR, *LPSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef unsigned char BYTE, UCHAR, BOOLEAN;
#ifndef WIN32_LEAN_AND_MEAN
typedef unsigned char boolean, byte;
#endif
typedef unsigned short WORD, USHORT;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef unsigned __ttt_long DWORD, ULONG, *LPDWORD, *PDWORD;
typedef union _LARGE_INTEGER { struct { DWORD LowPart; LONG HighPart; }; LONGLONG QuadPart; } LARGE_INTEGER;
typedef struct tagPOINT { LONG x, y; } POINT;
typedef struct tagSIZE { LONG cx, cy; } SIZE;
typedef struct tagRECT { LONG left, top, right, bottom; } RECT;
typedef struct _COORD { SHORT X, Y; } COORD, *PCOORD;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO, *PCONSOLE_CURSOR_INFO;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO, *PCONSOLE_SCREEN_BUFFER_INFO;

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
#define ERROR 0
#define interface struct
#define WINAPI
#define TEXT(text) text
#define MAX_PATH 260
#define INFINITE 0xffffffff
#define CP_UTF8 65001
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define ENABLE_PROCESSED_INPUT 0x1
#define ENABLE_LINE_INPUT 0x2
#define ENABLE_ECHO_INPUT 0x4
#define ENABLE_QUICK_EDIT_MODE 0x40
#define ENABLE_PROCESSED_OUTPUT 0x1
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
#define WriteConsole WriteConsoleA
#define MessageBox MessageBoxA
#define wsprintf wsprintfA
#define MB_OK 0x0
#define MB_ICONERROR 0x10
#define MB_ICONWARNING 0x30
#define MB_ICONEXCLAMATION 0x30
#define MB_ICONINFORMATION 0x40
#define SW_MAXIMIZE 3
#define SW_SHOW 5
#define VK_RETURN 0x0d
#define VK_ESCAPE 0x1b
#define VK_SPACE 0x20
#define ZeroMemory(to, size) memset(to, 0, size)
#define SecureZeroMemory ZeroMemory
#define RtlZeroMemory ZeroMemory
#define FillMemory(to, size, byte) memset(to, byte, size)
#define CopyMemory memcpy
#define MoveMemory memmove
#define lstrlen(text) ((int)strlen(text))
#define lstrcpy strcpy
#define lstrcat strcat
#define lstrcmp strcmp

void Sleep(DWORD), ExitProcess(UINT) __attribute__((__noreturn__));
DWORD GetTickCount(void), timeGetTime(void), GetLastError(void), GetCurrentProcessId(void);
ULONGLONG GetTickCount64(void);
BOOL QueryPerformanceCounter(LARGE_INTEGER *), QueryPerformanceFrequency(LARGE_INTEGER *);
HANDLE GetStdHandle(DWORD), GetConsoleWindow(void);
UINT GetConsoleCP(void), GetConsoleOutputCP(void);
BOOL SetConsoleCP(UINT), SetConsoleOutputCP(UINT), SetConsoleTitleA(LPCSTR), SetConsoleTextAttribute(HANDLE, WORD);
BOOL GetConsoleMode(HANDLE, LPDWORD), SetConsoleMode(HANDLE, DWORD), SetConsoleCursorPosition(HANDLE, COORD);
BOOL GetConsoleCursorInfo(HANDLE, CONSOLE_CURSOR_INFO *), SetConsoleCursorInfo(HANDLE, const CONSOLE_CURSOR_INFO *);
BOOL GetConsoleScreenBufferInfo(HANDLE, CONSOLE_SCREEN_BUFFER_INFO *), SetConsoleScreenBufferSize(HANDLE, COORD);
BOOL SetConsoleWindowInfo(HANDLE, BOOL, const SMALL_RECT *), ShowWindow(HWND, int), MoveWindow(HWND, int, int, int, int, BOOL);
BOOL FillConsoleOutputCharacterA(HANDLE, CHAR, DWORD, COORD, LPDWORD), FillConsoleOutputAttribute(HANDLE, WORD, DWORD, COORD, LPDWORD);
BOOL WriteConsoleA(HANDLE, const void *, DWORD, LPDWORD, LPVOID), FlushConsoleInputBuffer(HANDLE), CloseHandle(HANDLE);
BOOL Beep(DWORD, DWORD), MessageBeep(UINT);
int MessageBoxA(HWND, LPCSTR, LPCSTR, UINT), wsprintfA(LPSTR, LPCSTR, ...);
