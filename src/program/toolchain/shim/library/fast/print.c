/* The work of printf() and the other calls that print. On Windows `l` means 32 bits, and `I64` 64. */

#ifdef AS_LINUX
enum { LONG_SIZE = sizeof(long) };
#else
enum { LONG_SIZE = 4 };
#endif

/* Reads a conversion's length modifier, and gives the integer's size in bytes. `l` and `L` also set `is_long`. */
static inline int integer_size(const char **format, char *is_long)
{
    const char *at = *format;
    *is_long = *at == 'l' || *at == 'L' ? *at : 0;
    switch (*at) {
    case 'h': return *format += 1 + (at[1] == 'h'), at[1] == 'h' ? 1 : 2;
    case 'l': return *format += 1 + (at[1] == 'l'), at[1] == 'l' ? 8 : LONG_SIZE;
    case 'L': case 'j': return ++*format, 8;
    case 'I':
        if (at[1] == '6' && at[2] == '4') return *format += 3, 8;
        if (at[1] == '3' && at[2] == '2') return *format += 3, 4;
        /* fall through */
    case 'z': case 't': return ++*format, sizeof(size_t);
    }
    return 4;
}

static inline int read_count(const char **format)
{
    unsigned count = 0;
    while (**format >= '0' && **format <= '9') count = count * 10 + *(*format)++ - '0';
    return count;
}

static inline void pad(Sink *sink, char byte, int count)
{
    while (count-- > 0) put(sink, byte);
}

static int by_the_system(char *text, size_t size, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    size_t length = os_vsnprintf(text, size, format, list);
    va_end(list);
    return length < size ? length : size - 1;
}

/* Prints a text up to its end or to the byte `last`, and gives its length. */
static inline int put_until(Sink *sink, const char *text, char last)
{
    const char *from = text;
    char *at = sink->at, *end = sink->end;
    while (at != end && *from && *from != last) *at++ = *from++;
    for (sink->at = at; *from && *from != last;) put(sink, *from++);
    return from - text;
}

static int print(Sink *sink, const char *format, va_list list)
{
    for (int count = 0;; format++) {
        int plain_length = put_until(sink, format, '%');
        const char *start = format += plain_length;
        count += plain_length;
        if (!*format) return count;
        /* Boards are mostly drawn with these two, so they take a short way. */
        if (format[1] == 'c') {
            put(sink, va_arg(list, int)), format++, count++;
            continue;
        }
        if (format[1] == 's') {
            const char *text = va_arg(list, char *);
            count += put_until(sink, text ? text : "(null)", 0), format++;
            continue;
        }

        char buffer[400], *text = buffer, sign = 0, is_long;
        const char *prefix = "";
        int left = 0, zeros = 0, alternate = 0, width, precision = -1, length = 1;
        for (format++;; format++) {
            if (*format == '-') left = 1;
            else if (*format == '0') zeros = 1;
            else if (*format == '#') alternate = 1;
            else if (*format == '+' || *format == ' ') sign = sign == '+' ? sign : *format;
            else break;
        }
        width = *format == '*' ? (format++, va_arg(list, int)) : read_count(&format);
        if (width < 0) left = 1, width = -width;
        if (*format == '.') precision = *++format == '*' ? (format++, va_arg(list, int)) : read_count(&format);
        int size = integer_size(&format, &is_long), least_digits = 0;
        char kind = *format;
        switch (kind) {
        case 'c': case 'C': *text = va_arg(list, int), zeros = 0; break;
        case '%': *text = '%', width = 0; break;
        case 's': case 'S':
            text = va_arg(list, char *), zeros = 0;
            if (text && (is_long || kind == 'S')) {
                const wchar_t *wide = (wchar_t *)text;
                for (text = buffer, length = 0; length < 399 && wide[length]; length++) text[length] = wide[length];
                text[length] = 0;
            }
            if (!text) text = "(null)";
            for (length = 0; length != precision && text[length];) length++;
            break;
        case 'p': size = sizeof(void *), precision = 2 * size; /* fall through */
        case 'd': case 'i': case 'u': case 'o': case 'x': case 'X': {
            int is_signed = kind == 'd' || kind == 'i', unused_bits = 64 - 8 * size;
            unsigned long long value = size == 8 ? va_arg(list, unsigned long long) : va_arg(list, unsigned);
            value <<= unused_bits;
            value = is_signed ? (unsigned long long)((long long)value >> unused_bits) : value >> unused_bits;
            if (is_signed && (long long)value < 0) prefix = "-", value = -value;
            else if (is_signed && sign) prefix = sign == '+' ? "+" : " ";
            else if (alternate && value) prefix = kind == 'x' ? "0x" : kind == 'X' ? "0X" : kind == 'o' ? "0" : "";
            text = digits(buffer + 32, value, is_signed || kind == 'u' ? 10 : kind == 'o' ? 8 : 16, kind == 'x' ? 'a' : 'A');
            length = buffer + 32 - text;
            least_digits = precision < 0 ? 1 : precision;
            zeros &= precision < 0;
            break;
        }
        case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A': {
            double value = is_long == 'L' ? va_arg(list, long double) : va_arg(list, double);
            char plain[] = {'%', alternate ? '#' : '-', '.', '*', kind == 'F' ? 'f' : kind, 0};
            length = by_the_system(buffer, sizeof buffer, plain, precision < 0 ? 6 : precision, value);
            if (*text == '-') prefix = "-", text++, length--;
            else if (sign) prefix = sign == '+' ? "+" : " ";
            break;
        }
        case 'n': *va_arg(list, int *) = count; continue;
        case 0: return count;
        default: /* No conversion: it is printed as it stands. */
            format = start, *text = '%', width = 0;
        }
        int prefix_length = !*prefix ? 0 : prefix[1] ? 2 : 1, leading = least_digits > length ? least_digits - length : 0;
        int padding = width - prefix_length - leading - length;
        if (padding < 0) padding = 0;
        count += padding + prefix_length + leading + length;
        if (!left && !zeros) pad(sink, ' ', padding);
        while (*prefix) put(sink, *prefix++);
        pad(sink, '0', leading + (!left && zeros ? padding : 0));
        put_bytes(sink, text, length);
        if (left) pad(sink, ' ', padding);
    }
}

static int print_to_stream(Stream *stream, const char *format, va_list list)
{
    Sink *sink = sink_of(stream);
    return printed(sink, print(sink, format, list));
}

/* Once the text is full, it is ended, and the rest goes round a spare byte. */
static void cut_off(Sink *sink)
{
    static char spare;
    if (sink->start) *sink->at = 0;
    *sink = (Sink){0, &spare, &spare + 1, cut_off};
}

static int print_to_text(char *text, size_t size, const char *format, va_list list)
{
    Sink sink = {size ? text : 0, text, text + (size > 1 << 28 ? 1 << 28 : size ? size - 1 : 0), cut_off};
    int count = print(&sink, format, list);
    return cut_off(&sink), count;
}

static int put_text(Stream *stream, const char *bytes, size_t length, int ends_line)
{
    Sink *sink = sink_of(stream);
    put_bytes(sink, bytes, length);
    if (ends_line) put(sink, '\n');
    return printed(sink, 0);
}

static inline int put_byte(Stream *stream, char byte)
{
    Sink *sink = sink_of(stream);
    put(sink, byte);
    return printed(sink, (unsigned char)byte);
}
