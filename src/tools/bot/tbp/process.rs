//! A TBP bot's process: one JSON object a line, each way. An error completes "the bot …".

use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::ChildStdout;
use tokio::time::timeout;

use super::message::{FromBot, ToBot};
use crate::protocol::{json, quoted};
use crate::tools::program::Program;

const MAX_LINE: u64 = 1 << 20;
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);
/// For a process that is on its way out.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Process {
    program: Program,
    output: BufReader<ChildStdout>,
}

impl Process {
    pub fn new(mut program: Program) -> Result<Process, String> {
        let output = program.stdout.take().ok_or("has no stdout")?;
        Ok(Process { program, output: BufReader::new(output) })
    }

    pub async fn send(&mut self, message: &ToBot) -> Result<(), String> {
        let line = json(message) + "\n";
        let input = self.program.stdin.as_mut().ok_or("has no stdin")?;
        match timeout(WRITE_TIMEOUT, input.write_all(line.as_bytes())).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(_)) => Err(self.crash().await),
            Err(_) => Err("hangs: it has stopped reading".into()),
        }
    }

    /// Waits for the message that `pick` takes, and skips all other lines. `what` is that message's type.
    pub async fn expect<T>(
        &mut self,
        what: &str,
        limit: Duration,
        pick: fn(FromBot) -> Option<T>,
    ) -> Result<T, String> {
        let mut skipped = None;
        let read = async {
            loop {
                let mut line = Vec::new();
                if !matches!((&mut self.output).take(MAX_LINE).read_until(b'\n', &mut line).await, Ok(1..)) {
                    return Err(self.crash().await);
                }
                let line = encoding_rs::UTF_8.decode(&line).0;
                match serde_json::from_str(&line) {
                    Ok(FromBot::Error { reason }) => {
                        return Err(format!("refused to play: {}", quoted(reason.as_str().unwrap_or_default())));
                    }
                    message => match message.ok().and_then(pick) {
                        Some(picked) => return Ok(picked),
                        None => skipped = Some(quoted(line.trim())),
                    },
                }
                tokio::task::coop::consume_budget().await;
            }
        };
        timeout(limit, read).await.unwrap_or_else(|_| {
            let hint = skipped.map(|line| format!("; its last line was {line}")).unwrap_or_default();
            Err(format!("hangs: it sent no `{what}` in {} s{hint}", limit.as_secs()))
        })
    }

    async fn crash(&mut self) -> String {
        match timeout(EXIT_TIMEOUT, self.program.wait()).await {
            Ok(Ok(status)) => format!("crashed: it exited in the middle of its work ({status})"),
            _ => "crashed: it closed its stdin or stdout".into(),
        }
    }

    pub async fn quit(mut self) {
        let goodbye = async {
            self.send(&ToBot::Stop).await?;
            self.send(&ToBot::Quit).await?;
            self.program.wait().await.map_err(|error| error.to_string())
        };
        let _ = timeout(EXIT_TIMEOUT, goodbye).await;
    }
}
