//! Gets an entrant to play at an address.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::process::Stdio;
use std::time::Duration;

use indicatif::ProgressBar;
use tokio::task::spawn_blocking;
use tokio_tungstenite::tungstenite::http::Uri;

use super::entrant::{Entrant, Kind};
use super::{Tournament, Venue};
use crate::protocol::Token;
use crate::rules::Ruleset;
use crate::tools::bot;
use crate::tools::program::{GAME_URL, Output, Program};

/// In seconds.
const POST_TIMEOUT: u64 = 10;
const STOP_TIMEOUT: u64 = 2;

/// An error says why the entrant has stopped. It is no fault if its game is over by then.
pub async fn run(
    tournament: &Tournament,
    entrant: &Entrant,
    seed: u64,
    ticket: Token,
    output: &Output,
) -> Result<(), String> {
    let Tournament { turns, ref environment, venue: Venue { listener, local, .. }, .. } = *tournament;
    let path = path(tournament, entrant, seed, ticket);
    let url = format!("ws://{local}{path}");
    match &entrant.kind {
        Kind::Bot(bot) => {
            // The address has the pace, if it must keep one.
            let think = turns.map(|clock| clock.think);
            let turn = turns.map(|clock| Duration::from_millis(clock.pace.gap()));
            let options = bot::Options {
                bot,
                period: Duration::ZERO,
                turn,
                think,
                pieces: None,
                environment,
                output: Some(output),
            };
            bot::play(&url.parse()?, options, ProgressBar::hidden()).await.map(drop).map_err(|failure| failure.cause)
        }
        Kind::Program(words) => {
            let (words, environment) = (words.fill("{url}", &url), environment.clone().with(GAME_URL, &url));
            let mut program = Program::start(&words, &environment, Stdio::null(), Some(output))?;
            output.collect(program.stdout.take());
            let status = program.wait().await.map_err(|cause| cause.to_string())?;
            Err(format!("its program ended ({status})"))
        }
        Kind::Course(server) => {
            let server = server.clone();
            spawn_blocking(move || invite(&server, listener, local, &path)).await.map_err(|cause| cause.to_string())?
        }
    }
}

/// The query tells the entrant the rules, seed and pace, and chooses only the form of its messages.
fn path(tournament: &Tournament, entrant: &Entrant, seed: u64, ticket: Token) -> String {
    let rules = if tournament.ruleset == Ruleset::Srs { "srs" } else { "classic" };
    let timing = match tournament.real_pace() {
        Some(pace) => format!("pace={}", pace.pieces_a_second()),
        None => "gravity=off".into(),
    };
    // A query without gravity may not have a goal that needs a clock.
    let goal = tournament.format.mode().filter(|mode| !mode.goal.needs_clock()).and_then(|mode| mode.goal.parameter());
    let goal = goal.map_or(String::new(), |(name, value)| format!("&{name}={value}"));
    let extras = if matches!(entrant.kind, Kind::Bot(_)) { "&extras=on" } else { "" };
    let name: String = form_urlencoded::byte_serialize(entrant.name.as_str().as_bytes()).collect();
    format!("/tournament/{}/ws?rules={rules}&seed={seed}{goal}&{timing}{extras}&name={name}", String::from(ticket))
}

fn invite(server: &Uri, listener: SocketAddr, local: SocketAddr, path: &str) -> Result<(), String> {
    let unreachable = |cause: &dyn std::fmt::Display| format!("cannot reach {server}: {cause}");
    let ours = own_address_towards(server).map_err(|cause| unreachable(&cause))?;
    if listener.ip().is_loopback() && !ours.is_loopback() {
        return Err(format!("{server} is on another machine, which needs --host 0.0.0.0"));
    }
    let address = if listener.ip().is_unspecified() && !ours.is_loopback() {
        SocketAddr::new(ours, listener.port())
    } else {
        local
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
