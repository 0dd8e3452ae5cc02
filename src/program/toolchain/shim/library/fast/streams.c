/* FILE: the keyboard, the screen, standard error, and files on disk. */

enum { END_OF_FILE = -1, MOST_FILES = 64, MOST_FUTILE_READS = 100 };

typedef struct {
    enum { CLOSED, KEYBOARD, SCREEN, ERRORS, DISK } kind;
    int pushed_back; /* a byte plus one, or 0 */
    int at_end;
    intptr_t handle;
} Stream;

static Stream streams[MOST_FILES] = {{KEYBOARD}, {SCREEN}, {ERRORS}};
Stream *const __ttt_streams[] = {streams, streams + 1, streams + 2};

static char typed[4096]; /* the line that the console has handed over */
static size_t typed_at, typed_length;

/* Where the bytes go that are not for the screen: to a file's handle, or to one of these. */
enum { NOWHERE = -1, TO_LOG = -2 };
static intptr_t disk_handle;

/* While the program prints on standard error, where on the screen it started to. */
static const char *error_start;

static Stream *standard(int number) { return streams + number; }

static int is(Stream *stream, unsigned kind) { return (stream ? stream->kind : CLOSED) == kind; }

static void drain_to_disk(Sink *sink)
{
    if (disk_handle == TO_LOG) log_error(sink->start, sink->at - sink->start);
    else if (disk_handle != NOWHERE) os_write(disk_handle, sink->start, sink->at - sink->start);
    sink->at = sink->start;
}

/* Every call that prints takes a sink from this, and hands it to `printed`. */
static Sink *sink_of(Stream *stream)
{
    static char buffer[1024];
    static Sink disk = {buffer, buffer, buffer + sizeof buffer, drain_to_disk};
    if (is(stream, SCREEN) || (is(stream, ERRORS) && !(setup & IS_REDIRECTED))) {
        if (request.traces) signal_here('p');
        if (is(stream, ERRORS)) error_start = screen.at;
        return &screen;
    }
    disk_handle = is(stream, DISK) ? stream->handle : is(stream, ERRORS) ? TO_LOG : NOWHERE;
    return &disk;
}

static int printed(Sink *sink, int result)
{
    if (sink->drain == drain_to_disk) drain_to_disk(sink);
    if (error_start) log_error(error_start, screen.at - error_start), error_start = 0;
    return result;
}

static int peek(Stream *stream)
{
    unsigned char byte;
    if (is(stream, CLOSED)) return END_OF_FILE;
    if (stream->pushed_back) return stream->pushed_back - 1;
    if (is(stream, KEYBOARD)) {
        if (typed_at == typed_length) typed_at = typed_length = 0, typed_length = console_read(typed, sizeof typed);
        if (typed_length) return (unsigned char)typed[typed_at];
    }
    if (is(stream, DISK) && os_read(stream->handle, &byte, 1) == 1) return stream->pushed_back = byte + 1, byte;
    return stream->at_end = 1, END_OF_FILE;
}

static int take(Stream *stream)
{
    int byte = peek(stream);
    if (byte == END_OF_FILE) return byte;
    if (stream->pushed_back) stream->pushed_back = 0;
    else typed_at++;
    return bytes_taken++, byte;
}

/* Called after each read of the keyboard. A program that keeps reading and takes nothing never gets further. With a
 * file for its input, it may only be counting up to its end. */
static void check_progress(Stream *stream)
{
    static size_t taken_before, futile_reads;
    static const char *printed_before;
    if (stream != streams || (setup & IS_REDIRECTED)) return;
    if (taken_before != bytes_taken) taken_before = bytes_taken, futile_reads = 0;
    if (++futile_reads == MOST_FUTILE_READS / 2) printed_before = screen.at;
    if (futile_reads == MOST_FUTILE_READS) end_with(printed_before == screen.at ? 'l' : 'f');
}

/* Called before a read that wants a character or a line, and would be content with a newline. */
static void note_leftover_newline(Stream *stream)
{
    if (request.traces && is(stream, KEYBOARD) && typed_at && typed_at < typed_length && peek(stream) == '\n') signal_here('n');
}

static int close_stream(Stream *stream)
{
    if (is(stream, CLOSED)) return END_OF_FILE;
    if (is(stream, DISK)) os_close(stream->handle);
    return *stream = (Stream){CLOSED}, 0;
}

static void close_files(void)
{
    for (int i = 0; i < MOST_FILES; i++) close_stream(streams + i);
}

Stream *SHIM(freopen)(const char *path, const char *mode, Stream *stream)
{
    ENTER;
    static int has_opened;
    if (!path) return stream;
    close_stream(stream);
    if (names_console(path)) return stream->kind = *mode == 'r' ? KEYBOARD : SCREEN, stream;
    if (!has_opened++) signal_here('F');
    stream->handle = os_open(path, *mode, strchr(mode, '+') != 0);
    return stream->handle == -1 ? 0 : (stream->kind = DISK, stream);
}

Stream *SHIM(fopen)(const char *path, const char *mode)
{
    for (int i = 3; i < MOST_FILES; i++)
        if (is(streams + i, CLOSED)) return SHIM(freopen)(path, mode, streams + i);
    return 0;
}

/* On Windows a seek of the keyboard, or a new buffer for it, drops the rest of the line. */
static int drop_line(Stream *stream)
{
    if (!is(stream, KEYBOARD)) return 0;
    if (inside_line) skip_line();
    bytes_taken += typed_length - typed_at;
    return typed_at = typed_length = inside_line = stream->pushed_back = 0;
}

int SHIM(fseek)(Stream *stream, int offset, int whence)
{
    if (!is(stream, DISK)) return drop_line(stream);
    offset -= whence == 1 && stream->pushed_back;
    stream->pushed_back = stream->at_end = 0;
    return -(os_seek(stream->handle, offset, whence) < 0);
}

int SHIM(ftell)(Stream *stream) { return is(stream, DISK) ? os_seek(stream->handle, 0, 1) - !!stream->pushed_back : -1; }
int SHIM(fclose)(Stream *stream) { ENTER; return close_stream(stream); }
void SHIM(rewind)(Stream *stream) { SHIM(fseek)(stream, 0, 0); }
int SHIM(fflush)(Stream *stream) { return request.keeps_input ? 0 : drop_line(stream); }
int SHIM(setvbuf)(Stream *stream) { return drop_line(stream); }
int SHIM(feof)(Stream *stream) { return !stream || stream->at_end; }
int SHIM(ferror)(Stream *stream) { return 0; }
void SHIM(clearerr)(Stream *stream) { if (stream) stream->at_end = 0; }
int SHIM(fileno)(Stream *stream) { return stream - streams; }
ALIAS(setbuf, setvbuf);
