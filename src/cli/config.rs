//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Parser;

use crate::rules::TileList;

/// A Tetris server for players, bots and autograders. Logs go to stderr, filtered by RUST_LOG.
#[derive(Parser)]
#[command(name = "tetris", version, args_override_self = true)]
pub struct Config {
    /// Address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, env = "TETRIS_HOST", default_value = "127.0.0.1")]
    pub host: String,

    /// Port to listen on; 0 picks a free one
    #[arg(short, long, env = "TETRIS_PORT", default_value_t = 10340)]
    pub port: u16,

    /// Deal this repeating list, shared by all solo classic games, such as 2,1 or IO
    #[arg(long, env = "TETRIS_TILES", value_name = "LIST", value_parser = tiles)]
    pub tiles: Option<TileList>,

    /// Serve the pages from this folder, read at each request
    #[arg(long = "static", env = "TETRIS_STATIC", value_name = "DIR", value_parser = folder)]
    pub static_dir: Option<PathBuf>,

    /// Messages a second that one socket may send, past a burst of 50,000; 0 lifts the limit
    #[arg(long, env = "TETRIS_MAX_RATE", value_name = "N", default_value_t = 1000)]
    pub max_rate: u32,

    /// WebSockets that may be open at once
    #[arg(long, env = "TETRIS_MAX_CONNECTIONS", value_name = "N", default_value = "50000")]
    pub max_connections: NonZeroUsize,

    /// Join the other servers on this NATS system, such as nats://user:password@host:4222
    // Parsed later, because clap would echo a bad value and its credentials.
    #[arg(long, env = "TETRIS_NATS", hide_env_values = true, value_name = "URL")]
    pub nats: Option<String>,
}

impl Config {
    /// Reads the process's arguments and environment. Exits after `--help`; an error is one line.
    pub fn read() -> Result<Config, String> {
        Config::try_parse().map_err(|error| {
            if !error.use_stderr() {
                error.exit();
            }
            let text = error.to_string();
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            let cause: Vec<_> =
                lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more")).collect();
            format!("{} (see --help)", cause.join("; ").trim_start_matches("error: "))
        })
    }
}

fn tiles(text: &str) -> Result<TileList, String> {
    text.parse().map_err(|error| format!("{error}; it takes {}", TileList::FORMAT))
}

/// Canonical, so that a file can be checked to lie inside it.
fn folder(text: &str) -> Result<PathBuf, String> {
    let path = std::fs::canonicalize(text).map_err(|error| error.to_string())?;
    if path.is_dir() { Ok(path) } else { Err("not a folder".into()) }
}
