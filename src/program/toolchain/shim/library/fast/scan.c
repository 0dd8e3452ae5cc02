/* The work of scanf(), and the rarer calls that read. */

double strtod(const char *, char **);

/* A stream, or else a text. `room` is what the present conversion may still take. */
typedef struct {
    Stream *stream;
    const char *text;
    int taken;
    unsigned room;
} Source;

static int is_space(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

static int look(Source *source)
{
    if (!source->room) return END_OF_FILE;
    if (!source->text) return peek(source->stream);
    return source->text[source->taken] ? (unsigned char)source->text[source->taken] : END_OF_FILE;
}

static int next(Source *source)
{
    int byte = look(source);
    if (!source->text) take(source->stream);
    return source->taken++, source->room--, byte;
}

/* Takes the next byte if it is one of these, and gives it, or else 0. */
static int one_of(Source *source, const char *bytes) { return look(source) > 0 && strchr(bytes, look(source)) ? next(source) : 0; }

static unsigned digit_value(int byte)
{
    return byte >= '0' && byte <= '9' ? byte - '0' : byte > 0 && is_letter(lower(byte)) ? lower(byte) - 'a' + 10 : 99;
}

static int scan_integer(Source *source, unsigned base, void *target, int size)
{
    unsigned long long value = 0;
    int is_negative = one_of(source, "+-") == '-', found = 0;
    if (base != 10 && one_of(source, "0")) found = 1, base = base != 8 && one_of(source, "xX") ? 16 : base ? base : 8;
    for (base = base ? base : 10; digit_value(look(source)) < base; found = 1) value = value * base + digit_value(next(source));
    if (is_negative) value = -value;
    if (found && target) memcpy(target, &value, size); /* the low bytes come first */
    return found;
}

static int scan_real(Source *source, void *target, char is_long)
{
    char text[128], *end = text;
    if (source->room > 100) source->room = 100;
    if ((*end = one_of(source, "+-"))) end++;
    while ((*end = one_of(source, memchr(text, '.', end - text) ? "0123456789" : ".0123456789"))) end++;
    if (strpbrk(text, "0123456789") && (*end = one_of(source, "eE"))) {
        if ((*++end = one_of(source, "+-"))) end++;
        while ((*end = one_of(source, "0123456789"))) end++;
    }
    double value = strtod(text, &end);
    if (end == text || !target) return end != text;
    if (is_long == 'L') *(long double *)target = value;
    else if (is_long) *(double *)target = value;
    else *(float *)target = value;
    return 1;
}

/* Whether the set from `set` up to `end`, as in %[^a-z], holds a byte. */
static int set_holds(const char *set, const char *end, int byte)
{
    int is_negated = *set == '^';
    for (set += is_negated; set < end; set++) {
        unsigned char first = *set, last = set[1] == '-' && set + 2 < end ? *(set += 2) : *set;
        if (byte >= first && byte <= last) return !is_negated;
    }
    return is_negated;
}

/* %c, %s and %[, into `size` characters. `format` is left on the conversion's last character. */
static int scan_text(Source *source, const char **format, char *target, unsigned size)
{
    const char *set = *format + 1;
    char kind = lower(**format);
    unsigned length = 0, step = **format == 'S' ? 2 : 1; /* Windows' wide characters have two bytes */
    if (kind == '[' && !(*format = strchr(set + (*set == '^') + (*set != 0), ']'))) return 0;
    for (int byte; (byte = look(source)) != END_OF_FILE; length++) {
        if (kind == 's' ? is_space(byte) : kind == '[' && !set_holds(set, *format, byte)) break;
        next(source);
        if (length + (kind != 'c') >= size) return size ? *target = 0 : 0;
        if (target) memcpy(target + length * step, &byte, step);
    }
    if (target && kind != 'c' && length) target[length * step] = 0;
    return length > 0;
}

/* Whether the rest of a format asks for a value. */
static int has_target(const char *format)
{
    for (; (format = strchr(format, '%')) && format[1]; format += 2)
        if (format[1] != '*' && format[1] != '%') return 1;
    return 0;
}

/* With `has_sizes`, as in scanf_s(), each text's target is followed by its size. */
static int scan_all(Source *source, const char *format, int has_sizes, va_list list)
{
    int assigned = 0, found = 1;
    for (; found && *format; format += found) {
        source->room = ~0u;
        if (is_space(*format)) {
            int is_answered = request.traces && assigned && is(source->stream, KEYBOARD) && !has_target(format);
            while (is_space(look(source)))
                if (next(source) == '\n' && is_answered) signal_here('W');
        } else if (*format != '%' || *++format == '%') {
            if ((found = look(source) == (unsigned char)*format)) next(source);
        } else {
            int is_kept = *format != '*';
            format += !is_kept;
            char is_long;
            int width = read_count(&format), size = integer_size(&format, &is_long), kind = *format == 'C' ? 'c' : *format;
            void *target = is_kept ? va_arg(list, void *) : 0;
            /* A missing & must crash here as it does on Windows, also if the variable holds 0. */
            if (is_kept && !target) target = (void *)1;
            if (kind != 'c' && kind != '[' && kind != 'n')
                while (is_space(look(source))) next(source);
            else if (is_kept && !source->taken && !source->text)
                note_leftover_newline(source->stream);
            source->room = width ? (unsigned)width : kind == 'c' ? 1 : ~0u;
            switch (kind) {
            case 'd': case 'u': found = scan_integer(source, 10, target, size); break;
            case 'i': found = scan_integer(source, 0, target, size); break;
            case 'o': found = scan_integer(source, 8, target, size); break;
            case 'x': case 'X': found = scan_integer(source, 16, target, size); break;
            case 'f': case 'e': case 'g': case 'E': case 'G': found = scan_real(source, target, is_long); break;
            case 'c': case 's': case 'S': case '[':
                found = scan_text(source, &format, target, has_sizes && is_kept ? va_arg(list, unsigned) : ~0u);
                break;
            case 'n':
                if (target) *(int *)target = source->taken;
                continue;
            default: found = 0;
            }
            assigned += found && is_kept;
        }
    }
    source->room = 1;
    int can_end = source->text || !is(source->stream, KEYBOARD) || (setup & IS_REDIRECTED);
    return !found && !assigned && can_end && look(source) == END_OF_FILE ? END_OF_FILE : assigned;
}

static int scan(Stream *stream, const char *text, const char *format, int has_sizes, va_list list)
{
    int assigned = scan_all(&(Source){stream, text}, format, has_sizes, list);
    return check_progress(stream), assigned;
}

int SHIM(ungetc)(int byte, Stream *stream)
{
    if (byte == END_OF_FILE || is(stream, CLOSED)) return END_OF_FILE;
    if (is(stream, DISK) && stream->pushed_back) os_seek(stream->handle, -1, 1);
    return stream->pushed_back = (unsigned char)byte + 1, stream->at_end = 0, bytes_taken--, byte;
}

size_t SHIM(fread)(char *bytes, size_t size, size_t count, Stream *stream)
{
    ENTER;
    size_t length = 0;
    for (int byte; length < size * count && (byte = take(stream)) != END_OF_FILE;) bytes[length++] = byte;
    return size ? length / size : 0;
}
