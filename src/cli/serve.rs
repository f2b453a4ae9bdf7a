//! Starting the server, and stopping it.

use std::error::Error;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket, lookup_host};
use tokio::time::sleep;
use tracing::{info, warn};

use super::flags::{self, Serve};
use super::signals::{Signal, Signals};
use super::{logging, process};
use crate::cluster::Cluster;
use crate::game::results::Results;
use crate::lobby::{self, Lobby};
use crate::server::{self, App, Settings};
use crate::store::{Keep, Location, Store, Writer};

/// Room for a crowd that connects at once; the kernel may allow less.
const BACKLOG: u32 = 65_535;
/// After the last game of a drain, its outcome must still reach its watchers and the opponent's server.
const LAST_WORDS: Duration = Duration::from_millis(300);

pub fn run(flags: Serve) -> Result<(), Box<dyn Error>> {
    let raised = process::raise_file_limit();
    let log = logging::start();
    if let Err(error) = raised {
        warn!("cannot raise the limit on open files: {error}");
    }
    if let Some(value) = flags::service_link() {
        warn!("ignored TETRIS_PORT={value:?}: it is the address of a Kubernetes service, not a port");
    }
    let runtime = process::runtime()?;
    let served = runtime.block_on(serve(flags));
    // A read from --static or a name look-up may hang, and must not hold up the exit.
    runtime.shutdown_background();
    logging::finish(log);
    served
}

async fn serve(flags: Serve) -> Result<(), Box<dyn Error>> {
    let Serve { host, port, .. } = &flags;
    let nats = flags.nats.as_ref().filter(|url| !url.trim().is_empty()).map(|url| url.parse()).transpose()?;
    let location = flags.database.as_deref().map(str::parse).transpose()?;
    let signals = Signals::catch()?;
    let listener = listen(host, *port).await?;
    let store = open_store(location, *port).await?;
    let (results, ended_games) = Results::new(format!("http://{}", local_address(listener.local_addr()?)));
    let keep = flags.keep.map_or(Keep::DEFAULT, |games| Keep::Newest(games.get()));
    let writer = Writer::start(store.clone(), ended_games, keep);
    let options = lobby::Options { tiles: flags.tiles, max_bots: flags.max_bots, record_all: flags.record_all };
    let lobby = Lobby::new(options, results);
    let cluster = match nats {
        Some(address) => Some(Cluster::join(address, lobby.clone(), flags.closed).await?),
        None => None,
    };
    let settings = Settings {
        static_dir: flags.static_dir,
        max_rate: flags.max_rate,
        max_connections: flags.max_connections.get(),
        max_per_address: flags.max_per_address.map(NonZeroUsize::get),
        allowed_origins: flags.allow_origin,
        trusted_proxies: flags.trusted_proxy,
        closed: flags.closed,
        scoreboard: None,
    };
    announce(listener.local_addr()?);
    announce_database(&store.location, cluster.is_some());
    if flags.closed && !store.outlives_server() {
        warn!("--closed with a database in memory lets no player in; give this and `tetris players` one --database");
    }
    let stopping = async {
        stop(signals, &lobby, flags.drain).await;
        lobby.runner.results.stop();
    };
    server::run(listener, App::new(settings, lobby.clone(), store, cluster), stopping).await;
    lobby.rejoins.end_all();
    writer.finish(&lobby.runner.results).await;
    Ok(())
}

async fn open_store(given: Option<Location>, port: u16) -> Result<Arc<Store>, String> {
    const WAYS_OUT: &str =
        "give --database PATH to keep results elsewhere, or --database :memory: to keep none on disk";
    match given {
        Some(location) => Store::open(location).await,
        // A free port is what tests and scripts ask for, and their games are nobody's results.
        None if port == 0 => Store::open(Location::Memory).await,
        None => {
            let file = Location::default_file().ok_or(format!("this user has no data folder; {WAYS_OUT}"))?;
            Store::open(Location::File(file)).await.map_err(|cause| format!("{cause}; {WAYS_OUT}"))
        }
    }
}

/// Listens on the first of the host's addresses that works.
pub async fn listen(host: &str, port: u16) -> Result<TcpListener, String> {
    let listen_on = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // A restart need not wait for the old sockets to expire. On Windows this would let another program take the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    let none = Err(io::Error::other("it has no address"));
    let first = |addresses| Iterator::fold(addresses, none, |found, address| found.or_else(|_| listen_on(address)));
    lookup_host((host, port))
        .await
        .and_then(first)
        .map_err(|error| format!("cannot listen on {host:?} port {port}: {error}"))
}

fn announce(address: SocketAddr) {
    // Whoever closed stdout does not want the line, and still wants the server.
    let _ = writeln!(io::stdout(), "listening on http://{address}");
    let url = |ip: IpAddr| format!("http://{}", SocketAddr::new(ip, address.port()));
    if address.ip().is_loopback() {
        info!("only this machine can connect; --host 0.0.0.0 lets others in");
    } else if address.ip().is_unspecified() {
        info!("on this machine, open http://{}", local_address(address));
        for interface in if_addrs::get_if_addrs().unwrap_or_default() {
            if !interface.is_loopback() && !interface.is_link_local() && (address.is_ipv6() || interface.ip().is_ipv4())
            {
                info!("others can open {}", url(interface.ip()));
            }
        }
    }
}

/// The address that a browser on this machine opens.
pub fn local_address(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    address
}

fn announce_database(location: &Location, in_cluster: bool) {
    const ADVICE: &str = "--database postgres://… gives a cluster one database";
    match (location, in_cluster) {
        (Location::Memory, false) => {}
        (Location::Memory, true) => warn!("this server has its own results, in memory; {ADVICE}"),
        (Location::File(_), true) => {
            info!(
                "results are kept in {location}: this server has its own results, unless the others open that too; {ADVICE}"
            );
        }
        _ => info!("results are kept in {location}"),
    }
}

/// Completes when the sockets should close.
async fn stop(mut signals: Signals, lobby: &Lobby, drain: Option<Duration>) {
    let (Signal::Terminate, Some(limit)) = (signals.next().await, drain.filter(|limit| !limit.is_zero())) else {
        return;
    };
    info!("draining: running games have {limit:?} to finish; another signal stops them now");
    tokio::select! {
        () = lobby.runner.drain() => sleep(LAST_WORDS).await,
        () = sleep(limit) => {}
        _ = signals.next() => {}
    }
}
