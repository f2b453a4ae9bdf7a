//! Another program, run without a shell. It ends when it is dropped, and so does all that it has started.

use std::collections::VecDeque;
use std::io;
use std::process::Stdio;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::{Child, Command};
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

/// How much of a program's output is kept, from its end.
const MAX_OUTPUT: usize = 256 << 10;

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Words(pub Vec<String>);

impl FromStr for Words {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Words, &'static str> {
        let words = shlex::split(text).ok_or("the command has a quote that is not closed, or ends with a backslash")?;
        if words.is_empty() { Err("the command is empty") } else { Ok(Words(words)) }
    }
}

/// What a program has printed.
#[derive(Clone, Default)]
pub struct Output {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    readers: TaskTracker,
}

impl Output {
    pub fn collect(&self, stream: Option<impl AsyncRead + Send + Unpin + 'static>) {
        let (Some(mut stream), bytes) = (stream, self.bytes.clone()) else { return };
        self.readers.spawn(async move {
            let mut chunk = vec![0; 16 << 10];
            while let Ok(count @ 1..) = stream.read(&mut chunk).await {
                let mut bytes = bytes.lock();
                bytes.extend(&chunk[..count]);
                let excess = bytes.len().saturating_sub(MAX_OUTPUT);
                bytes.drain(..excess);
            }
        });
    }

    /// Waits a moment for what a program that has ended wrote last.
    pub async fn finish(self) -> Vec<u8> {
        self.readers.close();
        let _ = timeout(Duration::from_millis(200), self.readers.wait()).await;
        std::mem::take(&mut *self.bytes.lock()).into()
    }
}

pub struct Program {
    pub child: Child,
    #[cfg(unix)]
    group: Option<rustix::process::Pid>,
}

impl Program {
    /// Its stdout is a pipe. Without `errors`, its stderr is ours.
    pub fn start(Words(words): &Words, stdin: Stdio, errors: Option<&Output>) -> Result<Program, String> {
        let (name, arguments) = words.split_first().ok_or("the command is empty")?;
        let mut command = Command::new(name);
        command.args(arguments).stdin(stdin).stdout(Stdio::piped()).kill_on_drop(true);
        command.stderr(if errors.is_some() { Stdio::piped() } else { Stdio::inherit() });
        let mut program =
            Program::spawn(&mut command).map_err(|cause| format!("{name:?} could not be started: {cause}"))?;
        errors.inspect(|output| output.collect(program.child.stderr.take()));
        Ok(program)
    }

    #[cfg(unix)]
    fn spawn(command: &mut Command) -> io::Result<Program> {
        use rustix::process::{Pid, getpriority_process, setpriority_pgrp};

        let child = command.process_group(0).spawn()?;
        let group = child.id().and_then(|id| Pid::from_raw(id as i32));
        // A program that thinks without a pause must not delay the ticks of a server on the same machine.
        if let (Some(group), Ok(ours)) = (group, getpriority_process(None)) {
            let _ = setpriority_pgrp(Some(group), ours + 5);
        }
        Ok(Program { child, group })
    }

    #[cfg(not(unix))]
    fn spawn(command: &mut Command) -> io::Result<Program> {
        Ok(Program { child: command.spawn()? })
    }
}

#[cfg(unix)]
impl Drop for Program {
    fn drop(&mut self) {
        if let Some(group) = self.group {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}
