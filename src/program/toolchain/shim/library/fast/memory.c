/* The heap, and what variables hold before they are set: zeros, or garbage where the request asks for it. */

enum { HEAP_STEP = 64 << 10, SIZE_CLASSES = 32 };

/* It stands before each block. The gap takes a small overrun, as the slack in Windows' heap does. */
typedef struct Block {
    char gap[16];
    uint64_t size;
    union { struct Block *next_free; uint64_t alignment; };
} Block;

static size_t heap_used, heap_mapped;
static Block *free_blocks[SIZE_CLASSES];

static int is_chosen(unsigned variable) { return request.garbage == EVERYTHING || request.garbage == variable; }
static int unset_byte(unsigned variable) { return is_chosen(variable) ? request.fill : 0; }

/* Only the start is uneven, so that this takes hardly longer than zeros do. */
static void *fill(void *memory, int byte, size_t size)
{
    enum { UNEVEN_SIZE = 32, SHIFTS = 13 };
    static const char jumble[UNEVEN_SIZE + SHIFTS] = "k7Qe2Zr9Bm4xHc1Vt8Ng5wDj0Ys6Lp3fUa!iR+oE-zTb";
    memset(memory, byte, size);
    if (byte == UNEVEN) memcpy(memory, jumble + (uintptr_t)memory % SHIFTS, size < UNEVEN_SIZE ? size : UNEVEN_SIZE);
    return memory;
}

/* `unset.rs` puts calls of these into each declaration that gives no value. A stale variable starts as zero, and
 * from its second time on holds what its place does. */
int __ttt_is_stale(unsigned variable)
{
    static char was_declared[1024];
    char *was = &was_declared[variable % sizeof was_declared];
    return request.fill == STALE && is_chosen(variable) && (*was || (*was = 1, 0));
}

long long __ttt_unset_value(unsigned variable)
{
    int byte = unset_byte(variable);
    return byte == UNEVEN ? byte + variable : byte * 0x0101010101010101u;
}

/* A macro or a typedef can hide that a name is static, or a function. Such a one is not on the stack. */
void __ttt_unset(const volatile void *at, size_t size, unsigned variable)
{
    int is_on_stack = (char *)at > (char *)__builtin_frame_address(0) && (char *)at < STACK_TOP;
    if (is_on_stack && !__ttt_is_stale(variable)) fill((void *)at, unset_byte(variable), size);
}

static void empty_heap(void)
{
    if (heap_mapped > HEAP_STEP) os_shrink_heap(heap_mapped, HEAP_STEP);
    if (heap_mapped) memset(HEAP, 0, HEAP_STEP);
    heap_used = 0;
    heap_mapped = heap_mapped ? HEAP_STEP : 0;
    memset(free_blocks, 0, sizeof free_blocks);
    /* The first step stays mapped, and the next run must not map it again. */
    if (kept->snapshot) memcpy(kept->snapshot + ((char *)&heap_mapped - DATA_START), &heap_mapped, sizeof heap_mapped);
}

static unsigned size_class(size_t size) { return size <= 16 ? 4 : 32 - __builtin_clz(size - 1); }

static void *allocate(size_t size, int is_zeroed)
{
    int byte = is_zeroed ? 0 : unset_byte(EVERYTHING), is_stale = !is_zeroed && request.fill == STALE && is_chosen(EVERYTHING);
    if (size > MOST_HEAP) return 0;
    Block **list = &free_blocks[size_class(size)], *block = *list;
    if (block && block->size >= size) {
        *list = block->next_free;
        return is_stale ? block + 1 : fill(block + 1, byte, block->size);
    }
    size_t room = size < HEAP_STEP ? (size_t)1 << size_class(size) : (size + 15) / 16 * 16;
    size_t end = heap_used + sizeof *block + room, mapped = (end + 4096) / HEAP_STEP * HEAP_STEP + HEAP_STEP;
    if (mapped > heap_mapped) {
        if (mapped > MOST_HEAP + 2 * HEAP_STEP || !os_grow_heap(heap_mapped, mapped)) end_with('m');
        heap_mapped = mapped;
    }
    block = (Block *)(HEAP + heap_used);
    block->size = room;
    heap_used = end;
    /* New pages hold zeros already, and stay untouched. */
    return byte ? fill(block + 1, byte, room) : block + 1;
}

/* Like Windows, this leaves what the block holds, and mostly forgives a second or a wrong call. */
static void release(void *memory)
{
    Block *block = (Block *)memory - 1;
    if ((uintptr_t)block - (uintptr_t)HEAP >= heap_used || block->size - 16 > MOST_HEAP) return;
    Block **list = &free_blocks[size_class(block->size)];
    if (*list != block) block->next_free = *list, *list = block;
}

void *SHIM(malloc)(size_t size) { ENTER; return allocate(size, 0); }
void SHIM(free)(void *memory) { ENTER; release(memory); }

void *SHIM(calloc)(size_t count, size_t size)
{
    ENTER;
    return size && count > MOST_HEAP / size ? 0 : allocate(count * size, 1);
}

void *SHIM(realloc)(void *old, size_t size)
{
    ENTER;
    size_t room = old ? ((Block *)old)[-1].size : 0;
    if (old && size <= room) return old;
    void *new = allocate(size, 0);
    if (new && old) memcpy(new, old, room), release(old);
    return new;
}

char *SHIM(strdup)(const char *text) { ENTER; return strcpy(allocate(strlen(text) + 1, 0), text); }
ALIAS(_strdup, strdup);
