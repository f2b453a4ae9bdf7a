//! A student's running server: waiting for it, checking it, and stopping it if it takes too much.

use std::cell::Cell;
use std::future::pending;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};

use super::course::Settings;
use super::listing::MEGABYTE;
use super::port::Port;
use super::scratch::is_overfull;
use crate::tools::check::{self, Marks};
use crate::tools::program::{Processes, Program};
use crate::tools::socket::Address;

const LOOK_INTERVAL: Duration = Duration::from_millis(100);
const DISK_INTERVAL: Duration = Duration::from_secs(1);
/// How long a server that listens on another port has to open the right one as well.
const SECOND_PORT: Duration = Duration::from_secs(2);
/// A submission can keep itself waiting for a core, so the time to start stretches only this many times.
const MAX_STRETCH: u32 = 10;

#[derive(Default)]
pub struct Outcome {
    /// `None` if it never took a game.
    pub marks: Option<Marks>,
    pub troubles: Vec<String>,
    /// Other work on this machine may be the cause.
    pub in_doubt: bool,
    /// By another program, so the outcome says nothing of this one.
    pub port_was_taken: bool,
    /// It ended by itself, so what it printed last may say why.
    pub exited: bool,
}

enum End {
    Exited(ExitStatus),
    Stopped(String),
}

enum NoGame {
    Ended,
    PortTaken,
    Refused(String),
    WrongPort(u16),
    Late { delay_is_known: bool },
}

/// Checks the server, and ends it.
pub async fn judge(program: &mut Program, port: &Port, scratch: &Path, settings: &Settings) -> Outcome {
    let (processes, has_ended, mut end) = (program.processes(), Cell::new(false), None);
    let watch = async {
        end = Some(tokio::select! {
            status = program.wait() => status.map_or_else(|cause| End::Stopped(cause.to_string()), End::Exited),
            () = memory_exceeded(processes, settings.megabytes) => {
                End::Stopped(format!("it used more than {} MB of memory", settings.megabytes))
            }
            () = disk_exceeded(scratch) => End::Stopped("it wrote too much to disk".into()),
        });
        has_ended.set(true);
        program.end().await;
        pending().await
    };
    let marks = tokio::select! {
        biased;
        never = watch => never,
        marks = mark_when_ready(processes, port, settings, &has_ended) => marks,
    };
    let left_a_process = end.is_none() && processes.has_orphan();
    program.end().await;

    let mut outcome = Outcome { exited: matches!(end, Some(End::Exited(_))), ..Outcome::default() };
    let when = if marks.is_ok() { "during the check" } else { "before it took a game" };
    let (given, seconds) = (port.0, settings.start_limit.as_secs_f64());
    let trouble = match (&marks, end) {
        (Err(NoGame::PortTaken), _) => {
            outcome.port_was_taken = true;
            None
        }
        (_, Some(End::Exited(status))) => {
            // The closed connections of a server that took games may keep its port from being bound for a while.
            outcome.port_was_taken = if marks.is_ok() { port.is_open().await } else { !port.is_free() };
            outcome.in_doubt = was_killed(status);
            Some(format!("it ended {when} ({status})"))
        }
        (_, Some(End::Stopped(cause))) => Some(format!("{cause}, and was stopped {when}")),
        (Ok(marks), None) => {
            outcome.in_doubt = marks.in_doubt;
            marks.died.then(|| "it stopped answering during the check, as in an endless loop".into())
        }
        (Err(NoGame::Refused(cause)), None) => Some(format!("it took no game in {seconds} s: {cause}")),
        (Err(NoGame::WrongPort(other)), None) if *other == given => Some("it does not listen on 127.0.0.1".into()),
        (Err(NoGame::WrongPort(other)), None) => {
            Some(format!("it listens on port {other}, and not on the port that it was given"))
        }
        (Err(late), None) => {
            outcome.in_doubt = matches!(late, NoGame::Late { delay_is_known: false });
            Some(format!("it did not listen on its port within {seconds} s"))
        }
    };
    outcome.troubles.extend(trouble);
    outcome.troubles.extend(left_a_process.then(|| "it left a process behind, which was ended".into()));
    Outcome { marks: marks.ok(), ..outcome }
}

async fn mark_when_ready(
    processes: Processes,
    port: &Port,
    settings: &Settings,
    has_ended: &Cell<bool>,
) -> Result<Marks, NoGame> {
    let address: Address = port.address().to_string().parse().map_err(NoGame::Refused)?;
    let (start, mut limit, mut delay, mut refusal) = (Instant::now(), settings.start_limit, None, None);
    loop {
        sleep(LOOK_INTERVAL).await;
        if has_ended.get() {
            return Err(NoGame::Ended);
        }
        // The time is read first, so that the last try comes after the limit even if this thread is kept waiting.
        let elapsed = start.elapsed();
        delay = delay.max(processes.delay());
        let used = elapsed.saturating_sub(delay.unwrap_or_default()).max(elapsed / MAX_STRETCH);
        let is_open = port.is_open().await;
        let ports = processes.ports();
        if is_open {
            // A container's port is held by a process that is none of ours.
            if !ports.contains(&port.0) && Processes::all().ports().contains(&port.0) {
                return Err(NoGame::PortTaken);
            }
            match check::mark(address.clone(), &settings.points).await {
                Ok(marks) => return Ok(marks),
                Err(cause) => refusal = Some(cause),
            }
        } else if !ports.is_empty() && !ports.contains(&port.0) {
            limit = limit.min(used + SECOND_PORT.max(used));
        }
        if used >= limit {
            let late = NoGame::Late { delay_is_known: delay.is_some() };
            return Err(refusal.map(NoGame::Refused).or(ports.first().copied().map(NoGame::WrongPort)).unwrap_or(late));
        }
    }
}

async fn memory_exceeded(processes: Processes, megabytes: u64) {
    while processes.memory() <= megabytes * MEGABYTE {
        sleep(LOOK_INTERVAL).await;
    }
}

async fn disk_exceeded(scratch: &Path) {
    loop {
        sleep(DISK_INTERVAL).await;
        let folder = scratch.to_owned();
        if spawn_blocking(move || is_overfull(&folder)).await.unwrap_or(false) {
            return;
        }
    }
}

/// As the system does to some process when all together have used up its memory.
#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(rustix::process::Signal::KILL.as_raw())
}

#[cfg(not(unix))]
fn was_killed(_status: ExitStatus) -> bool {
    false
}
