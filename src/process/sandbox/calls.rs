//! The seccomp filter: system calls that reach outside the sandbox where Landlock does not look.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::io;

use libc::c_long;
use rustix::process::Pid;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

use crate::process::spawn::check;

#[rustfmt::skip]
const DENIED: &[c_long] = &[
    // The network. `socketpair` stays, and without these it reaches nobody else.
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    // Other processes, and what they share.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev,
    libc::SYS_setpriority, libc::SYS_ioprio_set, libc::SYS_shmget, libc::SYS_shmat,
    libc::SYS_shmctl, libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl,
    libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl, libc::SYS_mq_open,
    libc::SYS_mq_unlink, libc::SYS_keyctl, libc::SYS_add_key, libc::SYS_request_key,
    // The kernel.
    libc::SYS_unshare, libc::SYS_setns, libc::SYS_bpf, libc::SYS_perf_event_open,
    libc::SYS_userfaultfd, libc::SYS_syslog, libc::SYS_open_by_handle_at,
    // Landlock checks this only from its third version on.
    libc::SYS_truncate,
];

/// Landlock does not guard a file's mode, owner, times or attributes. Linkers need these.
#[rustfmt::skip]
const METADATA: &[c_long] = &[
    libc::SYS_fchmod, libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, libc::SYS_removexattr,
    libc::SYS_lremovexattr, libc::SYS_fremovexattr,
    452, 463, 466, 469, // fchmodat2, setxattrat, removexattrat and file_setattr.
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[c_long] = &[];

/// These take a process id first, and are allowed on the program itself.
const ON_A_PROCESS: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];
const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// Stands for the program's id in the filter until the program has one. No real id is so large.
const OWN_ID: u32 = 0x7e57_1d00;

pub(super) struct Filter(BpfProgram);

impl Filter {
    /// Where Landlock does not keep signals inside, the program may signal only itself.
    pub(super) fn new(is_build: bool, landlock_scopes_signals: bool) -> io::Result<Self> {
        compile(is_build, landlock_scopes_signals).map(Self).map_err(io::Error::other)
    }

    /// It does not allocate.
    pub(super) fn install(&mut self, own_id: Pid) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == OWN_ID) {
            instruction.k = own_id.as_raw_pid() as u32;
        }
        let program =
            libc::sock_fprog { len: self.0.len() as u16, filter: self.0.as_mut_ptr().cast() };
        // SAFETY: seccompiler's instructions have the kernel's layout, and it copies them.
        check(unsafe {
            libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &raw const program)
        })
        .map(drop)
    }
}

fn compile(is_build: bool, landlock_scopes_signals: bool) -> Result<BpfProgram, BackendError> {
    use SeccompCmpOp::{Eq, Ne};
    let arg = |index, op, value: u32| {
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, op, value.into())
    };
    let on_another = vec![SeccompRule::new(vec![arg(0, Ne, 0)?, arg(0, Ne, OWN_ID)?])?];
    let mut rules = BTreeMap::new();
    let mut deny = |calls: &[c_long], when: &[SeccompRule]| {
        rules.extend(calls.iter().map(|&call| (call, when.to_vec())))
    };
    deny(DENIED, &[]);
    deny(ON_A_PROCESS, &on_another);
    // A datagram can be sent to a named socket without `connect`. The mask drops the type's flags.
    let kind =
        |kind: i32| SeccompRule::new(vec![arg(1, SeccompCmpOp::MaskedEq(0xf), kind as u32)?]);
    deny(&[libc::SYS_socketpair], &[kind(libc::SOCK_DGRAM)?, kind(libc::SOCK_RAW)?]);
    if !is_build {
        deny(METADATA, &[]);
        deny(OLD_METADATA, &[]);
    }
    if !landlock_scopes_signals {
        deny(SIGNALS, &on_another);
        deny(&[libc::SYS_pidfd_send_signal], &[]);
        // F_SETOWN and F_SETOWN_EX, then FIOSETOWN and SIOCSPGRP, aim SIGIO at a process.
        let command = |number| SeccompRule::new(vec![arg(1, Eq, number)?]);
        deny(&[libc::SYS_fcntl], &[command(8)?, command(15)?]);
        deny(&[libc::SYS_ioctl], &[command(0x8901)?, command(0x8902)?]);
    }
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        refuse,
        std::env::consts::ARCH.try_into()?,
    )?;
    // The x32 interface repeats every call under a number with bit 30 set.
    let instruction = |code: u32, jf, k| sock_filter { code: code as u16, jt: 0, jf, k };
    let mut program = vec![
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, 1, 1 << 30),
        instruction(libc::BPF_RET | libc::BPF_K, 0, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ];
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}

#[cfg(test)]
mod tests {
    use rustix::process::{getpid, test_kill_process};

    use super::*;

    #[test]
    fn without_landlocks_help_a_program_can_signal_only_itself() {
        let mut other = std::process::Command::new("sleep").arg("5").spawn().unwrap();
        let other_id = Pid::from_child(&other);
        // A filter binds only the thread that installs it.
        let results = std::thread::spawn(move || {
            rustix::thread::set_no_new_privs(true).unwrap();
            Filter::new(false, false).unwrap().install(getpid()).unwrap();
            (test_kill_process(getpid()), test_kill_process(other_id))
        });
        assert_eq!(results.join().unwrap(), (Ok(()), Err(rustix::io::Errno::PERM)));
        other.kill().unwrap();
        other.wait().unwrap();
    }
}
