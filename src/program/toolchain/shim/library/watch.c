/* Notices a crash, an index out of range or a loop without end, and says where in the code it is. */

enum { MOST_COMPARED = 1 << 20, STEPS = 10000, RETURNS = 4, STILL_TICKS = 32, STILL_MICROSECONDS = 100000 };

static int steps_left;

/* `stack` leads to the return address, if the crash is in a string function. */
static void on_crash(char letter, const char *code, const char *const *stack)
{
    if (caller) end_with(letter);
    signal_at(letter, code);
    if (stack) signal_at(letter, *stack - 1);
    stop();
}

/* -fsanitize=bounds calls this, and goes on. */
void __ubsan_handle_out_of_bounds(void *description, void *index)
{
    static int seen;
    if (request.traces && !seen++) signal_at('b', (char *)__builtin_return_address(0) - 1);
}

static uint64_t digest(uint64_t sum, const char *bytes, size_t size)
{
    for (uint32_t word; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        sum = (sum ^ word) * 0x9e3779b97f4a7c15;
        sum ^= sum >> 29;
    }
    return sum;
}

/* A program that depends on nothing but its memory, and comes back to a state, will never end. Two ticks may find it in
 * one state only because it has not run between them. So it must have been elsewhere, or must stay for very long. */
static int repeats_itself(const void *registers, size_t size, const char *stack)
{
#ifdef PLAIN
    /* glibc keeps state where we do not look. */
    return 0;
#else
    if (!stack || stack > STACK_TOP) return 0;
    if ((STACK_TOP - stack) + (DATA_END - DATA_START) + heap_used > MOST_COMPARED) return 0;
    uint64_t state = digest(digest(1, registers, size), DATA_START, DATA_END - DATA_START);
    /* A function that calls no other keeps its variables just below the stack pointer. */
    state = digest(digest(state, stack - 128, STACK_TOP - stack + 128), HEAP, heap_used);
    History *history = &kept->history;
    if (history->count && state == history->states[(history->count - 1) % MOST_STATES])
        return ++history->still_ticks >= STILL_TICKS && os_microseconds() - history->still_since >= STILL_MICROSECONDS;
    history->still_ticks = 0, history->still_since = os_microseconds();
    int is_known = 0;
    for (unsigned i = 0; i < history->count && i < MOST_STATES; i++) is_known |= history->states[i] == state;
    history->states[history->count++ % MOST_STATES] = state;
    return (history->returns += is_known) >= RETURNS;
#endif
}

/* Called every few milliseconds of a run. After a yes, the system's file ends the run or starts single steps. */
static int is_spinning(const void *registers, size_t size, const char *stack)
{
    if (steps_left) return 0;
    if (os_microseconds() - started <= request.milliseconds * 1000ull && !repeats_itself(registers, size, stack)) return 0;
    steps_left = STEPS;
    return 1;
}

/* Wherever the timer struck, the last instruction of the outermost function that still runs is the loop's test.
 * Says whether steps were asked for. */
static int on_step(const char *code, const char *stack)
{
    static const char *outermost, *last;
    if (!steps_left) return 0;
    if (stack > outermost || (stack == outermost && code > last)) outermost = stack, last = code;
    if (!--steps_left) signal_at('l', last), stop();
    return 1;
}
