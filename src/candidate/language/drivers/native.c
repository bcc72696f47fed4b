/* The half of the C and C++ drivers that talks to the judge and holds the gauges. The protocol is
 * in solution/wire.rs. It is compiled on its own, so its headers take no name from the solution.
 * Commands are linked with it too, for the sanitizer's settings. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

/* A leak is no failure, a small quarantine keeps memory flat, and abort() gets a stack trace. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:quarantine_size_mb=16:handle_abort=1:handle_sigill=1";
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
    cells = realloc(cells, count);
    return cells && fread(cells, 1, count, requests) == count ? cells : NULL;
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
