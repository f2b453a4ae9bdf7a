//! What all routes share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use ipnet::IpNet;
use parking_lot::Mutex;

use super::access::Origin;
use super::connections::Connections;
use super::parties::Keeper;
use super::players::Players;
use crate::cluster::Cluster;
use crate::lobby::Lobby;
use crate::lobby::bookings::Bookings;
use crate::protocol::GameId;
use crate::store::Store;

pub struct Settings {
    pub static_dir: Option<PathBuf>,
    pub max_rate: u32,
    pub max_connections: usize,
    pub max_per_address: Option<usize>,
    /// Empty allows all.
    pub allowed_origins: Vec<Origin>,
    pub trusted_proxies: Vec<IpNet>,
    pub closed: bool,
    pub scoreboard: Option<Arc<Scoreboard>>,
}

/// What a tournament posts on its server.
#[derive(Default)]
pub struct Scoreboard {
    pub bookings: Bookings,
    pub page: OnceLock<Arc<dyn TournamentPage>>,
    /// Whether a page has ever asked for the standings.
    pub has_readers: AtomicBool,
    /// The saved replay files. The database has none of an earlier run's games, and in memory it drops old ones.
    pub replays: Mutex<HashMap<GameId, Arc<Path>>>,
}

/// Each answer is JSON, and may block.
pub trait TournamentPage: Send + Sync {
    fn standings(&self) -> String;
    fn games(&self, wanted: GamesWanted) -> String;
}

pub struct GamesWanted {
    /// Each of these took part.
    pub names: Vec<String>,
    /// From 1.
    pub page: usize,
}

/// What every request can reach.
pub struct App {
    pub(super) settings: Settings,
    pub(super) connections: Arc<Connections>,
    pub(super) lobby: Arc<Lobby>,
    pub(super) store: Arc<Store>,
    pub(super) players: Players,
    pub(super) cluster: Option<Arc<Cluster>>,
    pub(super) keeper: Option<Arc<Keeper>>,
}

impl App {
    pub fn new(settings: Settings, lobby: Arc<Lobby>, store: Arc<Store>, cluster: Option<Arc<Cluster>>) -> Arc<App> {
        let connections = Connections::new(settings.max_connections, settings.max_per_address);
        let keeper = Keeper::new(&lobby, &store);
        let players = Players::new(&lobby, &store);
        Arc::new(App { settings, connections, lobby, store, players, cluster, keeper })
    }

    /// One closed server closes its cluster, since the others could show its games and make players for it.
    pub(super) fn is_closed(&self) -> bool {
        self.settings.closed || self.cluster.as_deref().is_some_and(Cluster::has_closed_peer)
    }
}
