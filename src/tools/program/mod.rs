//! Another program, run without a shell. It ends when it is dropped or we end, and so does all that it has started.

mod environment;
#[cfg(unix)]
pub mod keeper;
mod output;
mod processes;
mod words;

use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::LazyLock;

use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio_util::task::TaskTracker;

#[cfg(not(unix))]
use direct::{command, status_of_program, stop, trial};
pub use environment::Environment;
#[cfg(unix)]
use keeper::{command, status_of_program, stop, trial};
pub use output::Output;
pub use processes::Processes;
pub use words::{GAME_URL, Words};

/// A bot that thinks without a pause must not delay the ticks of a server on the same machine.
const BOT_NICENESS: i32 = 5;

/// The programs that have been dropped and have yet to end.
static ENDING: LazyLock<TaskTracker> = LazyLock::new(TaskTracker::new);

pub struct Program {
    /// It is there until the drop.
    child: Option<Child>,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
}

impl Program {
    /// Its stdout is a pipe. Without `errors`, its stderr is ours.
    pub fn start(
        words: &Words,
        environment: &Environment,
        stdin: Stdio,
        errors: Option<&Output>,
    ) -> Result<Program, String> {
        command(words, environment, BOT_NICENESS)
            .and_then(|mut command| Program::spawn(command.stdin(stdin), errors))
            .map_err(|cause| not_started(words, cause))
    }

    /// Starts it in `folder`. It keeps our priority, since its clock is to be judged.
    pub fn start_server(
        words: &Words,
        environment: &Environment,
        folder: &Path,
        output: &Output,
    ) -> Result<Program, String> {
        let mut program = command(words, environment, 0)
            .and_then(|mut command| Program::spawn(command.current_dir(folder).stdin(Stdio::null()), Some(output)))
            .map_err(|cause| not_started(words, cause))?;
        output.collect(program.stdout.take());
        Ok(program)
    }

    fn spawn(command: &mut Command, errors: Option<&Output>) -> io::Result<Program> {
        let stderr = if errors.is_some() { Stdio::piped() } else { Stdio::inherit() };
        let mut child = command.stdout(Stdio::piped()).stderr(stderr).spawn()?;
        errors.inspect(|output| output.collect(child.stderr.take()));
        Ok(Program { stdin: child.stdin.take(), stdout: child.stdout.take(), child: Some(child) })
    }

    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.child.as_mut().ok_or(io::ErrorKind::NotFound)?.wait().await.map(status_of_program)
    }

    /// Completes when nothing is left of it.
    pub async fn end(&mut self) {
        if let Some(child) = &mut self.child {
            stop(child);
            let _ = child.wait().await;
        }
    }

    pub fn processes(&self) -> Processes {
        Processes::below(self.child.as_ref().and_then(Child::id))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let running = self.child.take().filter(|child| child.id().is_some());
        let (Some(mut child), stdin) = (running, self.stdin.take()) else { return };
        stop(&mut child);
        ENDING.spawn(async move {
            let _ = child.wait().await;
            // Only now, since some bots panic at the end of their input.
            drop(stdin);
        });
    }
}

/// Completes when nothing is left of the programs that have been dropped.
pub async fn all_ended() {
    ENDING.close();
    ENDING.wait().await;
}

/// Starts the program and ends it at once, since only the system knows what it can run.
pub async fn try_to_start(words: &Words, environment: &Environment) -> Result<(), String> {
    trial(words, environment).await.map_err(|cause| not_started(words, cause))
}

fn not_started(words: &Words, cause: io::Error) -> String {
    format!("{:?} could not be started: {cause}", words.program)
}

/// Where there is no keeper, only the program itself is ended.
#[cfg(not(unix))]
mod direct {
    use super::{Child, Command, Environment, ExitStatus, Stdio, Words, io};

    pub fn command(words: &Words, environment: &Environment, _niceness: i32) -> io::Result<Command> {
        let mut command = environment.command(&words.program);
        command.args(&words.arguments);
        Ok(command)
    }

    pub async fn trial(words: &Words, environment: &Environment) -> io::Result<()> {
        let mut command = command(words, environment, 0)?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.kill().await
    }

    pub fn stop(child: &mut Child) {
        let _ = child.start_kill();
    }

    pub fn status_of_program(status: ExitStatus) -> ExitStatus {
        status
    }
}
