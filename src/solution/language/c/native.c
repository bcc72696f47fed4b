/* The half of the C and C++ drivers that talks to the judge and holds the gauges. The protocol is
 * in solution/driver/wire.rs. It is compiled on its own, so its headers take no name from the solution.
 * Commands are linked with it too, for the sanitizer's settings. */
#define _GNU_SOURCE
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

/* For cpp/bounds.hpp. */
void lj_out_of_range(long index, long size) {
    fprintf(stderr, "the index %ld is out of range: the size is %ld\n", index, size);
    abort();
}

/* A leak is no failure, a small quarantine keeps memory flat, and abort() gets a stack trace. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:quarantine_size_mb=16:handle_abort=1:handle_sigill=1"
#ifdef LJ_SEARCHING
           /* An edit that asks for a negative size then fails its own try, and ends no process. */
           ":allocator_may_return_null=1"
#endif
        ;
}

static FILE *requests, *answers;
static unsigned char request, *cells;
static long long figure, faults_before, heap, heap_before, heap_peak;

#if defined(LJ_MEASURING) && defined(__GLIBC__)
#include <malloc.h>
extern void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
extern void *__libc_memalign(size_t, size_t), __libc_free(void *);

static void *counted(void *block) {
    heap += (long long)malloc_usable_size(block);
    if (heap > heap_peak) heap_peak = heap;
    return block;
}

void *malloc(size_t size) { return counted(__libc_malloc(size)); }
void *calloc(size_t count, size_t size) { return counted(__libc_calloc(count, size)); }
void *aligned_alloc(size_t align, size_t size) { return counted(__libc_memalign(align, size)); }

void *realloc(void *block, size_t size) {
    heap -= (long long)malloc_usable_size(block);
    return counted(__libc_realloc(block, size));
}

void free(void *block) {
    heap -= (long long)malloc_usable_size(block);
    __libc_free(block);
}
#endif

static long long cpu_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static long long page_faults(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
}

/* Runs before the solution's own constructors. Only a solution has LJ_GAUGE, even if empty. */
__attribute__((constructor(101))) static void greet(void) {
    if (!getenv("LJ_GAUGE")) return;
    requests = fdopen(3, "rb");
    answers = fdopen(4, "wb");
    if (!requests || !answers) exit(1);
    /* Otherwise a crash would lose the last prints, which are the ones that matter. */
    setvbuf(stdout, NULL, _IONBF, 0);
    fputs("hello\n", answers);
    fflush(answers);
}

/* In a search for a fix: which edits are on, and how often the call may still ask. */
static unsigned char switches[1 << 16];
static long fuel = 1L << 30;
static jmp_buf next_board;

/* Many edits crash, and a new process for each would be slow. So the call is just abandoned. */
static void abandon(int signal) {
    (void)signal;
    _longjmp(next_board, 1);
}

int lj_at(int which) {
    if (--fuel < 0) abandon(0);
    return switches[which];
}

/* A search is linked with --wrap, which sends the sanitizer's findings here. */
#define CATCH(size) \
    void __wrap___asan_report_load##size(void) { abandon(0); } \
    void __wrap___asan_report_store##size(void) { abandon(0); }
CATCH(1) CATCH(4) CATCH(8) CATCH(_n)

static void set_switches(size_t count) {
    static int is_catching;
    if (!is_catching++) {
        struct sigaction action = {.sa_handler = abandon, .sa_flags = SA_NODEFER};
        const int signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
        for (int i = 0; i < 5; i++) sigaction(signals[i], &action, NULL);
    }
    fuel = cells[0] | cells[1] << 8 | cells[2] << 16 | (long)cells[3] << 24;
    memcpy(switches, cells + 4, count - 4);
}

/* Runs the adapter's loop over the boards, and starts it again after a call was abandoned. */
static void *keep_serving(void *serve) {
    if (_setjmp(next_board)) {
        fputs("error\t\t\n", answers);
        fflush(answers);
    }
    exit(((int (*)(void))serve)());
}

/* A shell can forbid the stack that the judge wants. A thread's stack is not bound by that. */
int lj_run(int (*serve)(void)) {
    const char *setting = getenv("LJ_STACK");
    size_t wanted = setting ? strtoul(setting, NULL, 10) : 0;
    struct rlimit stack;
    pthread_attr_t attributes;
    pthread_t thread;
    if (!getrlimit(RLIMIT_STACK, &stack) && stack.rlim_cur < wanted && !pthread_attr_init(&attributes) &&
        !pthread_attr_setstacksize(&attributes, wanted) && !pthread_create(&thread, &attributes, keep_serving, serve))
        pthread_join(thread, NULL);
    keep_serving(serve);
    return 0;
}

/* The next board's cells, or NULL at the end. */
const unsigned char *lj_next(int *rows, int *cols) {
    unsigned char header[9];
    if (!request) {
        fputs("ready\n", answers);
        fflush(answers);
    }
    if (fread(header, 1, sizeof header, requests) != sizeof header) return NULL;
    request = header[0];
    *rows = header[1] | header[2] << 8 | header[3] << 16;
    *cols = header[5] | header[6] << 8 | header[7] << 16;
    size_t count = (size_t)*rows * (size_t)*cols;
    static size_t room;
    if (count > room) cells = realloc(cells, room = count);
    if (!cells || fread(cells, 1, count, requests) != count) return NULL;
    if (request != 'w') return cells;
    set_switches(count);
    return lj_next(rows, cols);
}

void lj_begin(void) {
    if (request == 't') figure = cpu_nanoseconds();
    if (request == 'm') faults_before = page_faults();
    heap_peak = heap_before = heap;
}

void lj_end(void) {
    if (request == 't') figure = cpu_nanoseconds() - figure;
    if (request == 'm') {
        /* Arrays on the stack and in static memory show only as newly touched pages. */
        long long pages = page_faults() - faults_before;
        figure = heap_peak - heap_before;
        if (pages > 2 && pages * 4096 > figure) figure = pages * 4096;
    }
    fputs("answer\t", answers);
}

void lj_text(const char *text) { fputs(text, answers); }

void lj_row(const int *row, long count) {
    for (long i = 0; i < count; i++) {
        if (row[i] == 0 || row[i] == 1) putc_unlocked('0' + row[i], answers);
        else fprintf(answers, "<%d>", row[i]);
    }
    putc_unlocked('/', answers);
}

void lj_send(void) {
    fflush(stdout);
    fprintf(answers, "\t%lld\t0\n", figure);
    fflush(answers);
}
