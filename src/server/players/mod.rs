//! Players: whose key a request has, the routes that change a player, and `--closed`.

mod caller;
pub mod changes;
mod claim_limit;
pub mod closed;
pub mod me;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};

use crate::lobby::Lobby;
use crate::store::{Store, Unavailable};
pub use caller::{Caller, PROTOCOL, Presented, offered_protocols, take_key};
use claim_limit::ClaimLimit;

/// How often a server asks for what other servers and `tetris players` have changed.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// So that a flood of wrong keys is no flood of queries.
const CHECK_SPACING: Duration = Duration::from_millis(10);

/// Keeps the lobby's roster in step with the database.
pub struct Players {
    lobby: Arc<Lobby>,
    store: Arc<Store>,
    /// When the last check began, and whether it succeeded.
    checked: Mutex<Option<(Instant, bool)>>,
    claims: ClaimLimit,
}

impl Players {
    pub fn new(lobby: &Arc<Lobby>, store: &Arc<Store>) -> Players {
        Players { lobby: lobby.clone(), store: store.clone(), checked: Mutex::default(), claims: ClaimLimit::default() }
    }

    /// Afterwards the roster has every change that came before this call.
    pub async fn refresh(&self) -> Result<(), Unavailable> {
        self.check(Duration::ZERO).await
    }

    /// As [`Players::refresh`], for what others have changed. Nobody else can change a database in memory.
    pub async fn catch_up(&self) -> Result<(), Unavailable> {
        if self.store.outlives_server() { self.check(CHECK_SPACING).await } else { Ok(()) }
    }

    /// It begins at least `spacing` after the last one. Callers who wait together share one query.
    async fn check(&self, spacing: Duration) -> Result<(), Unavailable> {
        let wanted_at = Instant::now();
        let mut checked = self.checked.lock().await;
        match *checked {
            Some((began, true)) if wanted_at < began => return Ok(()),
            Some((began, false)) if wanted_at < began => return Err(Unavailable),
            Some((began, _)) if began.elapsed() < spacing => sleep_until(began + spacing).await,
            _ => {}
        }
        let (began, roster) = (Instant::now(), &self.lobby.roster);
        let outcome = self.store.player_changes(roster.version()).await.map(|changes| roster.apply(changes));
        *checked = Some((began, outcome.is_ok()));
        outcome
    }

    /// Never returns.
    pub async fn follow(&self) {
        while self.store.outlives_server() {
            sleep(CHECK_INTERVAL).await;
            let _ = self.refresh().await;
        }
        std::future::pending().await
    }
}
