/* Recognises the shell commands that clear the screen. */

static char lower(char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; }

static int is_word(const char *text, size_t length, const char *word)
{
    size_t i = 0;
    while (i < length && lower(text[i]) == word[i]) i++;
    return i == length && !word[i];
}

/* True for "cls", "CLS", "clear", "@cls||clear" and the like, but not for "title cls". */
static int clears(const char *command)
{
    while (command && *command) {
        command += strspn(command, " \t@&|;");
        size_t length = strcspn(command, " \t\r\n&|;>");
        if (is_word(command, length, "cls") || is_word(command, length, "clear")) return 1;
        if (!strncmp(command, "tput clear", 10) || !strncmp(command, "/usr/bin/clear", 14)) return 1;
        command += strcspn(command, "&|;");
    }
    return 0;
}
