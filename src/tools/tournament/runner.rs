//! Gets an entrant to play at an address.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::process::Stdio;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio_tungstenite::tungstenite::http::Uri;

use super::entrant::Kind;
use crate::tools::bot;
use crate::tools::program::{Environment, GAME_URL, Output, Program};

/// In seconds.
const POST_TIMEOUT: u64 = 10;
const STOP_TIMEOUT: u64 = 2;

/// Where a game is: the server's address, and the rest of its URL.
pub struct Invitation {
    pub listener: SocketAddr,
    /// The same server, as this machine reaches it.
    pub local: SocketAddr,
    pub path: String,
}

/// An error says why the entrant has stopped. It is no fault if its game is over by then.
pub async fn run(
    kind: &Kind,
    invitation: Invitation,
    period: Duration,
    environment: Environment,
    output: &Output,
) -> Result<(), String> {
    let url = format!("ws://{}{}", invitation.local, invitation.path);
    match kind {
        Kind::Bot(choice) => {
            let options = bot::Options {
                bot: choice.clone(),
                period,
                pieces: None,
                environment,
                output: Some(output.clone()),
                shows_progress: false,
            };
            bot::play(&url.parse()?, &options).await.map(drop).map_err(|cause| cause.to_string())
        }
        Kind::Program(words) => {
            let (words, environment) = (words.fill("{url}", &url), environment.with(GAME_URL, &url));
            let mut program = Program::start(&words, &environment, Stdio::null(), Some(output))?;
            output.collect(program.stdout.take());
            let status = program.wait().await.map_err(|cause| cause.to_string())?;
            Err(format!("its program ended ({status})"))
        }
        Kind::Course(server) => {
            let server = server.clone();
            spawn_blocking(move || invite(&server, &invitation)).await.map_err(|cause| cause.to_string())?
        }
    }
}

fn invite(server: &Uri, Invitation { listener, local, path }: &Invitation) -> Result<(), String> {
    let unreachable = |cause: &dyn std::fmt::Display| format!("cannot reach {server}: {cause}");
    let ours = own_address_towards(server).map_err(|cause| unreachable(&cause))?;
    if listener.ip().is_loopback() && !ours.is_loopback() {
        return Err(format!("{server} is on another machine, which needs --host 0.0.0.0"));
    }
    let address = if listener.ip().is_unspecified() && !ours.is_loopback() {
        SocketAddr::new(ours, listener.port())
    } else {
        *local
    };
    let request = minreq::post(route(server, "server")).with_header("Content-Type", "text/plain; charset=utf-8");
    match request.with_body(format!("ws://{address}{path}")).with_timeout(POST_TIMEOUT).send_lazy() {
        Ok(answer) if answer.status_code < 400 => Ok(()),
        Ok(answer) => Err(format!("POST {} got HTTP {}", route(server, "server"), answer.status_code)),
        Err(cause) => Err(unreachable(&cause)),
    }
}

/// Connecting a UDP socket sends nothing, and has the system choose the route.
fn own_address_towards(server: &Uri) -> std::io::Result<IpAddr> {
    let host = server.host().unwrap_or_default();
    let socket = UdpSocket::bind(if host.starts_with('[') { "[::]:0" } else { "0.0.0.0:0" })?;
    socket.connect((host.trim_matches(['[', ']']), server.port_u16().unwrap_or(80)))?;
    Ok(socket.local_addr()?.ip())
}

/// A course bot plays again and again until it is told to stop.
pub async fn dismiss(kind: &Kind) {
    if let Kind::Course(server) = kind {
        let request = minreq::get(route(server, "stopall")).with_timeout(STOP_TIMEOUT);
        let _ = spawn_blocking(|| request.send_lazy().map(drop)).await;
    }
}

fn route(server: &Uri, name: &str) -> String {
    format!("{}/{name}", server.to_string().trim_end_matches('/'))
}
