//! `tetris check`, against servers that are right, wrong, or no game at all.

mod command;
mod fault;
mod game;
mod marks;
mod planted;
mod server;
mod verdicts;
mod wire;

use serde_json::Value;

use crate::harness::tetris;

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect(&self.stderr)
    }
}

async fn run(words: &[&str]) -> Run {
    let output = tokio::process::Command::from(tetris(words)).kill_on_drop(true).output().await.unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), stdout, stderr }
}

async fn check(port: u16, flags: &[&str]) -> Run {
    run(&[&["check", &format!("http://127.0.0.1:{port}")], flags].concat()).await
}
