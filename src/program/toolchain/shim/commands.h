/* Recognises the shell commands that clear the screen or wait for a key. */

static char lower(char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }

static int is_word(const char *text, size_t length, const char *word)
{
    size_t i = 0;
    while (i < length && lower(text[i]) == word[i]) i++;
    return i == length && !word[i];
}

/* Whether a command line runs this program: "@CLS||clear" runs "cls", and "title cls" does not. */
static int runs(const char *command, const char *program)
{
    while (command && *command) {
        command += strspn(command, " \t@&|;");
        size_t length = strlen(program);
        if (is_word(command, length, program) && strchr(" \t\r\n&|;>", command[length])) return 1;
        command += strcspn(command, "&|;");
    }
    return 0;
}

static int clears(const char *command)
{
    return runs(command, "cls") || runs(command, "clear") || runs(command, "tput clear") || runs(command, "/usr/bin/clear");
}
