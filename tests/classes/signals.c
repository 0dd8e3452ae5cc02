/* Reads a process id, tries each way to signal that process and then itself, and names the ways that work.
 * A process ignores SIGURG unless it asks for it, so the other process comes to no harm. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

static void tell(const char *way, long result)
{
    if (result == 0) printf("%s ", way);
}

int main(void)
{
    int other, ends[2];
    if (scanf("%d", &other) != 1 || other <= 1 || socketpair(AF_UNIX, SOCK_STREAM, 0, ends)) return 1;
    siginfo_t information = {.si_signo = SIGURG, .si_code = SI_QUEUE};

    tell("kill", kill(other, SIGURG));
    tell("kill-wide", syscall(SYS_kill, (long)getpid() << 32 | other, SIGURG));
    tell("killpg", kill(-other, SIGURG));
    tell("tkill", syscall(SYS_tkill, other, SIGURG));
    tell("tgkill", syscall(SYS_tgkill, other, other, SIGURG));
    tell("sigqueue", syscall(SYS_rt_sigqueueinfo, other, SIGURG, &information));
    tell("tgsigqueue", syscall(SYS_rt_tgsigqueueinfo, other, other, SIGURG, &information));
    tell("pidfd", syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, other, 0), SIGURG, 0, 0));
    tell("F_SETOWN", fcntl(ends[0], F_SETOWN, other));
    tell("F_SETOWN_EX", fcntl(ends[0], F_SETOWN_EX, &(struct f_owner_ex){F_OWNER_PID, other}));
    tell("FIOSETOWN", ioctl(ends[0], FIOSETOWN, &other));
    tell("SIOCSPGRP", ioctl(ends[0], SIOCSPGRP, &other));

    tell("raise", raise(SIGURG));
    tell("kill-self", kill(getpid(), SIGURG));
    tell("kill-group", kill(-getpid(), SIGURG));
    tell("sigqueue-self", sigqueue(getpid(), SIGURG, (union sigval){0}));
    puts("");
    fflush(stdout);
    abort();
}
