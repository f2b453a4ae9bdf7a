//! Start-up: flags, logging and the listening socket.

mod config;
mod game;
mod protocol;
mod registry;
mod rules;
mod server;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use tokio::net::TcpListener;
use tracing::info;
use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

use config::Config;

fn main() -> ExitCode {
    match Config::read().and_then(serve) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("tetris: {cause}");
            ExitCode::FAILURE
        }
    }
}

#[tokio::main]
async fn serve(config: Config) -> Result<(), String> {
    start_logging();
    let listener = TcpListener::bind((config.host.as_str(), config.port))
        .await
        .map_err(|error| format!("cannot listen on {:?} port {}: {error}", config.host, config.port))?;
    let address = listener.local_addr().map_err(|error| error.to_string())?;
    // Whoever closed stdout does not want the line, and still wants the server.
    let _ = writeln!(std::io::stdout(), "listening on http://{address}");
    if address.ip().is_loopback() {
        info!("only this machine can connect; --host 0.0.0.0 lets others in");
    }
    let settings = server::Settings { tiles: config.tiles, static_dir: config.static_dir };
    server::run(listener, settings).await.map_err(|error| error.to_string())
}

fn start_logging() {
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy())
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false)
        // It would report a closed stderr on stderr, which panics.
        .log_internal_errors(false)
        .init();
}
