/* A console and a clock, played from a script: one line for each read, with a signal in the output where it was read.
 * C files and exes share it, so it needs no C library beyond a few string functions.
 * The file that includes it defines the four functions below. `output.rs` reads the signals. */
#include "commands.h"

static void emit(const char *bytes, size_t length); /* writes to standard output */
static void flush_program(void);                    /* passes what the program has printed to `overhear` */
static int script_byte(int consume);                /* the next byte of the script, or -1 */
static void stop(void);                             /* ends the run */

#ifndef SIGNAL
#define SIGNAL(letter) emit("\0ttt:" letter, 6)
#endif

enum {
    MOST_PAUSES = 3,       /* in a row; a program that keeps asking wants an answer */
    MOST_KEYS_PAST_END = 8,
    POLLS_FOR_A_KEY = 16,
    LONGEST_WAIT = 600000, /* milliseconds between two answers */
    EPOCH = 1700000000,
    LATER = 34567891, /* seconds, which change every part of a date */
};

/* How a run is set up. `protocol.rs` has the same flags. */
enum {
    IS_REDIRECTED = 1, /* the script is a file, which is given as it is and then ends, and standard error stays apart */
    DROPS_CLEARS = 2,  /* system("cls") prints nothing */
    IS_LATER = 4,      /* the clocks and the process's number are those of another day */
};
static unsigned setup;

static char said[128]; /* the end of the last line that has text, in lower case, since the last answer */
static size_t said_length, printed_since_key;
static int line_ended, inside_line, typing, reads_past_end, pauses, pauses_told, polls, reads_otherwise;
static unsigned now, waited, tick; /* milliseconds */

/* While the program is inside getchar(), the address that the call returns to. */
static const void *getchar_caller;

/* Keeps the end of what the program prints, to tell a question from a pause. */
static void overhear(const char *bytes, size_t length)
{
    size_t end = length, start;
    if (setup & IS_REDIRECTED) return;
    printed_since_key += length;
    while (end && (unsigned char)bytes[end - 1] <= ' ') end--;
    for (start = end; start && end - start < sizeof said && (unsigned char)bytes[start - 1] >= ' ';) start--;
    for (size_t i = start ? start - 1 : 0; i < length; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r' || bytes[i] == '\f') {
            line_ended = 1;
        } else if (bytes[i] != ' ' || !line_ended) {
            if (line_ended) said_length = line_ended = 0;
            if (said_length == sizeof said - 1) memmove(said, said + 32, said_length -= 32);
            said[said_length++] = lower(bytes[i]);
        }
    }
    said[said_length] = 0;
}

static void forget(void) { said[said_length = 0] = 0; }

static int says(const char *text) { return strstr(said, text) != 0; }

static int is_letter(char c) { return c >= 'a' && c <= 'z'; }

/* As in "Play again (y/n)" and "Press Y to go on, or any key to leave". */
static int offers_y(void)
{
    for (const char *y = said; (y = strchr(y, 'y')); y++)
        if ((y == said || !is_letter(y[-1])) && !is_letter(y[1])) return 1;
    return 0;
}

static int ends_in_question(void)
{
    /* With the full-width colon and question mark, in UTF-8 and in GBK. */
    static const char endings[][4] = {":", ">", "：", "？", "\xa3\xba", "\xa3\xbf"};
    size_t end = said_length;
    while (end && said[end - 1] == ' ') end--;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        size_t length = strlen(endings[i]);
        if (end >= length && !strncmp(said + end - length, endings[i], length)) return 1;
    }
    return says("?") || offers_y();
}

/* Whether the line asks for something to be typed, and speaks of a key only as the way to send it. It does so in
 * "Size, then press Enter", "Enter a number (press Enter): " and "Play again? Press Enter to confirm". */
static int asks_for_more_than_a_key(const char *key)
{
    static const char ways[][12] = {" or ", "and press", "then press", "and hit", "then hit", "confirm", "submit", "to send", "when done"};
    static const char requests[][12] = {"enter a ", "enter the ", "enter your ", "input a ", "input the ", "input your ", "type ", "choose", "select", "pick ", "?"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        if (says(ways[i])) return 1;
    int is_aside = strchr(key, ')') || strchr(key, ']') || strchr(key, ':') || strchr(key, '>');
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        const char *request = strstr(said, requests[i]);
        if (is_aside && request && request < key) return 1;
    }
    return offers_y();
}

/* "Press Enter to continue", which a person answers without using up an answer. */
static int asks_for_any_key(void)
{
    static const char words[][16] = {"any key", "press enter", "hit enter", "enter to cont", "任意键", "\xc8\xce\xd2\xe2\xbc\xfc"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (says(words[i])) return !asks_for_more_than_a_key(strstr(said, words[i]));
    return 0;
}

/* Whether the instruction after a call stores, tests or converts its result. A key that is thrown away is a pause in
 * any language. Where this cannot tell, the screen decides. */
static int uses_result(const void *caller)
{
#if defined __x86_64__ || defined __i386__
    const unsigned char *code = caller;
    if (*code == 0x41) code++;
    switch (*code) {
    case 0x38: case 0x39: case 0x3a: case 0x3b: case 0x88: case 0x89: return (code[1] & 0x38) == 0;
    case 0x80: case 0x81: case 0x83: case 0x84: case 0x85: return (code[1] & 0xc7) == 0xc0;
    case 0x0f: return (code[1] & 0xf6) == 0xb6 && (code[2] & 0xc7) == 0xc0;
    case 0x2c: case 0x2d: case 0x3c: case 0x3d: case 0xa2: case 0xa3: return 1;
    }
#endif
    return 0;
}

static int number_is_next(void) { return script_byte(0) >= '0' && script_byte(0) <= '9'; }

static void skip_line(void)
{
    while (script_byte(0) >= 0 && script_byte(1) != '\n') {}
}

static void end_typing(void)
{
    if (typing) skip_line();
    typing = 0;
}

static void take_line(void)
{
    SIGNAL("r");
    forget();
    pauses = pauses_told = polls = waited = tick = 0;
}

/* The player presses a key that is no answer. A run has room for only a few signals between two answers. */
static void take_pause(int is_certain)
{
    if (pauses_told < MOST_PAUSES) pauses_told++, is_certain ? SIGNAL("P") : SIGNAL("G");
    forget();
}

static void wants_input(void)
{
    SIGNAL("e");
    SIGNAL("w");
    stop();
}

/* A getchar() that asks nothing only waits for Enter, unless that is how the program reads its answers. */
static int getchar_pauses(void)
{
    if (!getchar_caller || ends_in_question()) return 0;
    int is_idle = (said_length && !uses_result(getchar_caller)) || (reads_otherwise && number_is_next());
    return is_idle && ++pauses <= MOST_PAUSES;
}

/* Gives a line at a time, so that a signal tells how far the program has read. */
static size_t read_redirected(char *buffer, size_t size)
{
    size_t length = 0;
    if (!inside_line && script_byte(0) >= 0) {
        flush_program();
        take_line();
    }
    while (length < size && script_byte(0) >= 0) {
        buffer[length] = script_byte(1);
        inside_line = buffer[length++] != '\n';
        if (!inside_line) break;
    }
    return length;
}

/* Fills `buffer` as a console's read does. */
static size_t console_read(char *buffer, size_t size)
{
    size_t length = 0;
    if (size == 0) return 0;
    if (setup & IS_REDIRECTED) return read_redirected(buffer, size);
    if (!inside_line) {
        flush_program();
        end_typing();
        if (asks_for_any_key() || getchar_pauses()) return take_pause(0), *buffer = '\n', 1;
        if (script_byte(0) < 0) {
            /* One Enter lets a final getchar() close the window. A program that needs more never ends. */
            if (reads_past_end++) wants_input();
            SIGNAL("e");
            return *buffer = '\n', 1;
        }
        reads_otherwise |= !getchar_caller;
        take_line();
    }
    for (inside_line = 1; inside_line && length < size; length++) {
        int byte = script_byte(1);
        buffer[length] = byte < 0 ? '\n' : byte;
        inside_line = buffer[length] != '\n';
    }
    return length;
}

/* getch(). A line is typed key by key, with its Enter, until the program prints more than an echo. */
static int console_key(const void *caller)
{
    if (setup & IS_REDIRECTED) {
        /* The end of the file is an Enter, which ends a last pause. */
        char key;
        return read_redirected(&key, 1) && key != '\n' ? (unsigned char)key : '\r';
    }
    flush_program();
    if (printed_since_key > 1) end_typing();
    int was_typing = typing;
    if (!typing) {
        int asks = !asks_for_any_key() && (uses_result(caller) || ends_in_question());
        polls = 0;
        if (script_byte(0) < 0) {
            if (++pauses > MOST_KEYS_PAST_END) wants_input();
            if (asks) SIGNAL("e");
            else take_pause(0);
            return '\r';
        }
        if (!asks && ++pauses <= MOST_PAUSES) return take_pause(0), '\r';
        take_line();
    }
    int key = script_byte(1);
    if (key == '\r') key = script_byte(1);
    printed_since_key = 0;
    typing = key >= 0 && key != '\n';
    if (was_typing && !typing) SIGNAL("k");
    return typing ? key : '\r';
}

/* kbhit(). No key is waiting, until the program shows by asking again and again that it waits for one. */
static int console_key_waits(void) { return ++polls % POLLS_FOR_A_KEY == 0; }

/* system(). No command is run. */
static int console_system(const char *command)
{
    flush_program();
    if (runs(command, "pause")) take_pause(1);
    if (clears(command) && !(setup & DROPS_CLEARS)) emit("\f", 1), overhear("\f\f", 2), forget();
    return !command;
}

/* Whether a file's name is one of those that Windows gives the console. */
static int names_console(const char *path)
{
    size_t stem = strcspn(path, ".:");
    return is_word(path, stem, "con") || is_word(path, stem, "conin$") || is_word(path, stem, "conout$");
}

/* Moves the clock on, and says whether no player would still be waiting. */
static int outwaits(unsigned milliseconds)
{
    now += milliseconds;
    return milliseconds > LONGEST_WAIT || (waited += milliseconds) > LONGEST_WAIT;
}

/* Sleep(). It costs nothing. */
static void console_sleep(unsigned milliseconds)
{
    if (!outwaits(milliseconds)) return;
    flush_program();
    SIGNAL("z");
    stop();
}

/* sleep(), whose seconds are easily taken for milliseconds. */
static void console_sleep_seconds(unsigned seconds) { console_sleep(seconds > 10 ? ~0u : seconds * 1000); }

static unsigned console_now(void) { return now + (setup & IS_LATER ? 567 : 0); }

/* clock() and GetTickCount(). The more often the program looks, the faster the time goes, so that a loop that waits
 * soon ends. A step stays short enough for the loop to see every second. */
static unsigned console_clock(void)
{
    if (outwaits(tick < 1000 ? ++tick / 16 + 1 : 64)) {
        flush_program();
        SIGNAL("l");
        stop();
    }
    return console_now();
}

/* time(). */
static unsigned console_time(void) { return EPOCH + (setup & IS_LATER ? LATER : 0) + console_clock() / 1000; }
