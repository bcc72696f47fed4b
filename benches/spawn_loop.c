/* The floor for a command: spawn_loop JOBS PROGRAM BOARDS starts the program for each line of
 * BOARDS and reads its output, with no limits and no checking. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static FILE *boards;
static char *program[2];

static void *work(void *unused) {
    char line[4096];
    while (fgets(line, sizeof line, boards)) {
        int in[2], out[2], status;
        pid_t pid;
        posix_spawn_file_actions_t actions;
        if (pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC)) exit(1);
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, in[0], 0);
        posix_spawn_file_actions_adddup2(&actions, out[1], 1);
        if (posix_spawn(&pid, program[0], &actions, NULL, program, environ)) exit(1);
        posix_spawn_file_actions_destroy(&actions);
        close(in[0]);
        close(out[1]);
        if (write(in[1], line, strlen(line)) < 0) exit(1);
        close(in[1]);
        while (read(out[0], line, sizeof line) > 0) continue;
        close(out[0]);
        if (waitpid(pid, &status, 0) < 0 || status) exit(1);
    }
    return unused;
}

int main(int argc, char **argv) {
    pthread_t threads[64];
    if (argc != 4 || !(boards = fopen(argv[3], "r"))) return 2;
    int jobs = atoi(argv[1]) % 64;
    program[0] = argv[2];
    for (int i = 0; i < jobs; i++) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < jobs; i++) pthread_join(threads[i], NULL);
    return 0;
}
