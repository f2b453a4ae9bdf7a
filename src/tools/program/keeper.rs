//! A keeper is this binary again, as the parent of one program. When the program ends, or we ask, or we are killed, it
//! ends all that the program has started. Linux hands it every orphan, so a new process group or session is no way out.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
use std::path::Path;
use std::pin::pin;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitOptions, getpriority_process, kill_process, kill_process_group, setpriority_pgrp, wait,
};
use tokio::process::{Child, Command};
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::sleep;

use super::environment::Environment;
use super::words::Words;

/// A keeper's first argument. Then come its owner's process id or [`TRIAL`], how much to lower the program's
/// priority, and the program's words.
pub const FLAG: &str = "--keeper";
const TRIAL: &str = "trial";
/// How often a keeper looks whether its owner is still there.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);
/// A process of another user, or one that waits for a disk, cannot be ended.
const PATIENCE: Duration = Duration::from_secs(5);
/// A keeper adds this to the signal that ended its program, as a shell does.
const SIGNALLED: i32 = 128;

pub(super) fn command(words: &Words, environment: &Environment, niceness: i32) -> io::Result<Command> {
    keeper(&std::process::id().to_string(), niceness, words, environment)
}

pub(super) async fn trial(words: &Words, environment: &Environment) -> io::Result<()> {
    let ended = keeper(TRIAL, 0, words, environment)?.output().await?;
    if ended.status.success() { Ok(()) } else { Err(io::Error::other(String::from_utf8_lossy(&ended.stderr).trim())) }
}

fn keeper(owner: &str, niceness: i32, words: &Words, environment: &Environment) -> io::Result<Command> {
    // This path still works after a build has replaced our file.
    let ourselves = if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = environment.command(ourselves);
    // In a group of its own, it survives a signal to ours.
    command
        .arg0("tetris")
        .args([FLAG, owner, &niceness.to_string(), &words.program])
        .args(&words.arguments)
        .process_group(0);
    Ok(command)
}

pub(super) fn stop(keeper: &mut Child) {
    if let Some(id) = keeper.id().and_then(|id| Pid::from_raw(id as i32)) {
        let _ = kill_process(id, Signal::TERM);
    }
}

pub(super) fn status_of_program(keeper: ExitStatus) -> ExitStatus {
    let signal = keeper.code().map(|code| code - SIGNALLED).filter(|signal| (1..32).contains(signal));
    signal.map_or(keeper, ExitStatus::from_raw)
}

/// The keeper's own work, with the arguments that follow [`FLAG`]. Returns its exit status.
pub async fn keep(arguments: &[String], stop: impl Future) -> io::Result<u8> {
    let [owner, niceness, name, arguments @ ..] = arguments else { return Err(io::ErrorKind::InvalidInput.into()) };
    let (mut stop, mut child_ended) = (pin!(stop), signal(SignalKind::child())?);
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    let program = start(name, arguments, if owner == TRIAL { Stdio::null } else { Stdio::inherit })?;
    let niceness = niceness.parse().unwrap_or(0);
    let _ = getpriority_process(None).and_then(|ours| setpriority_pgrp(Some(program), ours + niceness));
    // When memory runs out, Linux then ends a program and not us.
    let _ = fs::write(format!("/proc/{}/oom_score_adj", program.as_raw_nonzero()), "500");
    let mut status = None;
    while status.is_none() && owner.parse() == Ok(parent_id()) {
        tokio::select! {
            _ = &mut stop => break,
            _ = child_ended.recv() => {}
            () = sleep(LOOK_INTERVAL) => {}
        }
        while let Ok(Some((child, ended))) = wait(WaitOptions::NOHANG) {
            if child == program {
                status = ended.exit_status().or(ended.terminating_signal().map(|signal| SIGNALLED + signal));
            }
        }
    }
    end_all(program);
    Ok(status.unwrap_or(0) as u8)
}

fn start(name: &str, arguments: &[String], stdio: fn() -> Stdio) -> io::Result<Pid> {
    if name.contains('/') && is_script_from_windows(Path::new(name)) {
        return Err(io::Error::other("its #! line ends as on Windows; save it with Unix line ends"));
    }
    let mut command = std::process::Command::new(name);
    let started = command.args(arguments).stdin(stdio()).stdout(stdio()).stderr(stdio()).process_group(0).spawn();
    Ok(Pid::from_child(&started.map_err(|cause| explain(name, cause))?))
}

fn is_script_from_windows(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = path.is_file() && File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok();
    let line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    is_read && line.starts_with(b"#!") && line.ends_with(b"\r")
}

fn explain(name: &str, cause: io::Error) -> io::Error {
    match (cause.kind(), Path::new(name).is_file()) {
        (io::ErrorKind::NotFound, true) if name.contains('/') => io::Error::other("its interpreter is missing"),
        (io::ErrorKind::NotFound, true) => io::Error::other("a program in this folder needs ./ in front"),
        (io::ErrorKind::PermissionDenied, true) => io::Error::other("it is not executable; try chmod +x"),
        _ => cause,
    }
}

/// Each child that ends leaves its own children to the keeper, until there are none.
fn end_all(program: Pid) {
    let _ = kill_process_group(program, Signal::KILL);
    let deadline = Instant::now() + PATIENCE;
    while let Ok(ended) = wait(WaitOptions::NOHANG)
        && Instant::now() < deadline
    {
        if ended.is_none() {
            let children = fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
            for child in children.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)) {
                let _ = kill_process(child, Signal::KILL);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
