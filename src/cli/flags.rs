//! The server's flags, and the kinds of value that the commands share with it.

use std::net::IpAddr;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::BoolishValueParser;
use ipnet::IpNet;

use crate::rules::TileList;
use crate::server::Origin;

pub const MAX_RATE: u32 = 1000;
pub const MAX_CONNECTIONS: NonZeroUsize = NonZeroUsize::new(50_000).unwrap();

#[derive(Args)]
pub struct Serve {
    /// Address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, env = "TETRIS_HOST", default_value = "127.0.0.1")]
    pub host: String,

    /// Port to listen on; 0 picks a free one
    #[arg(short, long, env = "TETRIS_PORT", default_value_t = 10340)]
    pub port: u16,

    /// Deal this repeating list, shared by all solo classic games, such as 2,1 or IO
    #[arg(long, env = "TETRIS_TILES", value_name = "LIST", value_parser = tiles)]
    pub tiles: Option<TileList>,

    /// Serve the pages from this folder, read at each request; a file that it lacks is the built-in one
    #[arg(long = "static", env = "TETRIS_STATIC", value_name = "DIR", value_parser = folder)]
    pub static_dir: Option<PathBuf>,

    /// Messages a second that one socket may send, past a burst of 50,000; 0 lifts the limit
    #[arg(long, env = "TETRIS_MAX_RATE", value_name = "N", default_value_t = MAX_RATE)]
    pub max_rate: u32,

    /// WebSockets that may be open at once
    #[arg(long, env = "TETRIS_MAX_CONNECTIONS", value_name = "N", default_value_t = MAX_CONNECTIONS)]
    pub max_connections: NonZeroUsize,

    /// WebSockets that one address may have open at once [default: no limit]
    #[arg(long, env = "TETRIS_MAX_PER_ADDRESS", value_name = "N")]
    pub max_per_address: Option<NonZeroUsize>,

    /// Matches against the built-in bot that may run at once
    #[arg(long, env = "TETRIS_MAX_BOTS", value_name = "N", default_value_t = 2000)]
    pub max_bots: usize,

    /// The only other sites whose pages may open sockets, such as https://example.org,null [default: all]
    #[arg(long, env = "TETRIS_ALLOW_ORIGIN", value_name = "LIST", value_delimiter = ',')]
    pub allow_origin: Vec<Origin>,

    /// Proxies whose X-Forwarded-For header names the client, such as 127.0.0.1,10.0.0.0/8
    #[arg(long, env = "TETRIS_TRUSTED_PROXY", value_name = "LIST", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,

    /// On SIGTERM, refuse new games and give the running ones this long to finish
    #[arg(long, env = "TETRIS_DRAIN", value_name = "SECONDS", value_parser = seconds)]
    pub drain: Option<Duration>,

    /// Keep results in this SQLite file, in PostgreSQL at postgres://user:password@host/name, or in :memory:
    /// [default: a file in your data folder, or memory with --port 0]
    // Parsed later, because clap would echo a bad value and its credentials.
    #[arg(long, env = "TETRIS_DATABASE", hide_env_values = true, value_name = "PATH|URL")]
    pub database: Option<String>,

    /// Keep only this many of the newest games, and those on a leaderboard [default: all with a name, and 100000 without]
    #[arg(long, env = "TETRIS_KEEP", value_name = "N")]
    pub keep: Option<NonZeroU64>,

    /// Record every solo game, also those that do not ask with record=on
    #[arg(long, env = "TETRIS_RECORD_ALL", value_parser = BoolishValueParser::new())]
    pub record_all: bool,

    /// Let only the players of `tetris players` play named games and matches, watch, and read results
    #[arg(long, env = "TETRIS_CLOSED", value_parser = BoolishValueParser::new())]
    pub closed: bool,

    /// Join the other servers on this NATS system, such as nats://user:password@host:4222
    // Parsed later, because clap would echo a bad value and its credentials.
    #[arg(long, env = "TETRIS_NATS", hide_env_values = true, value_name = "URL")]
    pub nats: Option<String>,
}

/// Kubernetes sets `TETRIS_PORT=tcp://HOST:PORT` in every pod beside a service named `tetris`.
pub fn service_link() -> Option<String> {
    std::env::var("TETRIS_PORT").ok().filter(|value| value.contains("://"))
}

fn tiles(text: &str) -> Result<TileList, String> {
    text.parse().map_err(|error| format!("{error}; it takes {}", TileList::FORMAT))
}

/// Canonical, so that a file can be checked to lie inside it.
fn folder(text: &str) -> Result<PathBuf, String> {
    let path = std::fs::canonicalize(text).map_err(|error| error.to_string())?;
    if path.is_dir() { Ok(path) } else { Err("not a folder".into()) }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "it takes IP addresses, or ranges such as 10.0.0.0/8")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it takes a number of seconds from 0 to 86400")
}

/// A time limit.
pub fn length(text: &str) -> Result<Duration, &'static str> {
    seconds(text).ok().filter(|length| !length.is_zero()).ok_or("it takes a number of seconds above 0, up to 86400")
}
