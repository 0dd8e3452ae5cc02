/* A console, played from a script: one line for each read, with a mark in the output where it was read.
 * The file that includes this defines the four functions below. `output.rs` reads the marks. */
#include "commands.h"

static void emit(const char *bytes, size_t length); /* writes to standard output */
static void flush_program(void);                    /* emits what the program's own stdout holds */
static int script_byte(int consume);                /* the next byte of the script, or -1 */
static void stop(void);                             /* ends the process */

#define MARK(letter) emit("\0ttt:" letter, 6)

static char said[128]; /* the end of the last line that has text, in lower case, since the last answer */
static size_t said_length;
static int line_ended, inside_line, reads_past_end, idle_keys, in_getchar, reads_otherwise;

/* Keeps the end of what the program prints, to tell a question from a pause. */
static void overhear(const char *bytes, size_t length)
{
    for (size_t i = length > 160 ? length - 160 : 0; i < length; i++) {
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

static int says(const char *text) { return strstr(said, text) != NULL; }

static int asks_to_play_again(void) { return says("again") || says("y/n") || says(" y ") || says("'y'"); }

/* "Press Enter to continue", which a person answers without using up an answer. */
static int asks_for_any_key(void)
{
    return (says("any key") || says("enter to cont") || says("enter to start") || says("enter to exit"))
        && !asks_to_play_again();
}

static int number_is_next(void) { return script_byte(0) >= '0' && script_byte(0) <= '9'; }

static int ends_in_question(void)
{
    size_t end = said_length;
    while (end && said[end - 1] == ' ') end--;
    char last = end ? said[end - 1] : 0;
    return (last && strchr(":?>", last)) || (!number_is_next() && (asks_to_play_again() || last & 0x80));
}

static void take_line(void)
{
    MARK("r");
    forget();
    idle_keys = 0;
}

/* Fills `buffer` as a console's read does. */
static size_t console_read(char *buffer, size_t size)
{
    size_t length = 0;
    if (size == 0) return 0;
    if (!inside_line) {
        flush_program();
        if (script_byte(0) < 0) {
            /* One Enter lets a final getchar() close the window. A program that needs more never ends. */
            if (reads_past_end++) {
                MARK("w");
                stop();
            }
            MARK("e");
            return *buffer = '\n', 1;
        }
        /* In a program that reads its numbers otherwise, a getchar() that asks nothing is a pause too. */
        int pauses = in_getchar && reads_otherwise && number_is_next() && !ends_in_question() && ++idle_keys <= 3;
        if (pauses || asks_for_any_key()) return forget(), *buffer = '\n', 1;
        reads_otherwise |= !in_getchar;
        take_line();
    }
    for (inside_line = 1; inside_line && length < size; length++) {
        int byte = script_byte(1);
        buffer[length] = byte < 0 ? '\n' : byte;
        inside_line = buffer[length] != '\n';
    }
    return length;
}

/* getch(). It takes an answer only when the screen ends in a question, or when the program keeps asking. */
static int console_key(void)
{
    flush_program();
    int key = script_byte(0);
    if (key < 0 && ++idle_keys > 8) {
        MARK("e");
        MARK("w");
        stop();
    }
    if (key < 0 || ((!ends_in_question() || asks_for_any_key()) && ++idle_keys <= 3)) return '\r';
    take_line();
    while (script_byte(0) >= 0 && script_byte(1) != '\n') {}
    return key;
}
