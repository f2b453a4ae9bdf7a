//! Start-up and shutdown.

mod config;
mod process;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use socket2::SockRef;
use tokio::net::TcpListener;
use tracing::info;

use crate::server;
use config::Config;

/// Room for a crowd that connects at once; the kernel may allow less.
const BACKLOG: i32 = 65_535;

pub fn main() -> ExitCode {
    match start() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            let _ = writeln!(io::stderr(), "tetris: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn start() -> Result<(), Box<dyn Error>> {
    let config = Config::read()?;
    process::start_logging();
    process::raise_file_limit();
    let runtime = process::runtime()?;
    let served = runtime.block_on(serve(config));
    // A read from --static or a name look-up may hang, and must not hold up the exit.
    runtime.shutdown_background();
    served
}

async fn serve(config: Config) -> Result<(), Box<dyn Error>> {
    let Config { host, port, tiles, static_dir, max_rate, max_connections, nats } = config;
    let nats = nats.map(|url| url.parse()).transpose()?;
    let stop = process::stop_signal()?;
    let listener = TcpListener::bind((host.as_str(), port))
        .await
        .map_err(|error| format!("cannot listen on {host:?} port {port}: {error}"))?;
    SockRef::from(&listener).listen(BACKLOG)?;
    let settings = server::Settings { tiles, static_dir, max_rate, max_connections: max_connections.get() };
    let app = server::App::start(settings, nats).await?;
    let address = listener.local_addr()?;
    // Whoever closed stdout does not want the line, and still wants the server.
    let _ = writeln!(io::stdout(), "listening on http://{address}");
    if address.ip().is_loopback() {
        info!("only this machine can connect; --host 0.0.0.0 lets others in");
    }
    server::run(listener, app, stop).await;
    Ok(())
}
