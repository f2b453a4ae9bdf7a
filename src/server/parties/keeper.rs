//! Saves this server's parties, and takes over those whose home has stopped.
//!
//! A home is dead once its beat in the database has stood still for a whole lease, as the server that waits counts it.
//! So no two clocks need agree. A home that was only frozen finds that it holds nothing, and its saves change nothing.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::future::{BoxFuture, FutureExt, Shared, TryFutureExt};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, timeout};
use tracing::warn;

use crate::contest::party::{Party, code_hash};
use crate::lobby::Lobby;
use crate::lobby::party::Handle;
use crate::log_limit::LogLimit;
use crate::protocol::GameId;
use crate::protocol::party::{Code, Denial};
use crate::store::{Location, PARTIES_AT_ONCE, SavedParty, Store, Unusable};

const BEAT: Duration = Duration::from_secs(1);
/// The pause after a write, and between two looks at another home's beat.
const SPACING: Duration = Duration::from_millis(100);
/// Four seconds.
const LOOKS_IN_A_LEASE: u32 = 40;
const PRUNE_INTERVAL: Duration = Duration::from_secs(10);
/// Longer than anyone is expected back.
const UNLOAD_AFTER: Duration = Duration::from_secs(180);
const LAST_SAVE_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Keeper {
    lobby: Arc<Lobby>,
    store: Arc<Store>,
    /// This server's id as a home.
    home: String,
    /// Whether it may have a lease. Saving and claiming take turns through the lock.
    has_lease: Mutex<bool>,
    attempts: parking_lot::Mutex<HashMap<Code, Attempt>>,
}

type Attempt = Shared<BoxFuture<'static, Result<Handle, Denial>>>;

impl Keeper {
    /// `None` if the database would end with the server.
    pub fn new(lobby: &Arc<Lobby>, store: &Arc<Store>) -> Option<Arc<Keeper>> {
        if matches!(store.location, Location::Memory) {
            return None;
        }
        lobby.parties.are_saved.store(true, Ordering::Relaxed);
        let (home, (has_lease, attempts)) = (GameId::random().to_string(), Default::default());
        Some(Arc::new(Keeper { lobby: lobby.clone(), store: store.clone(), home, has_lease, attempts }))
    }

    pub async fn run(&self) {
        static LOG_LIMIT: LogLimit = LogLimit::per_minute(1);
        let (parties, mut next_prune) = (&self.lobby.parties, Instant::now());
        parties.changed.notified().await;
        loop {
            let mut has_lease = self.has_lease.lock().await;
            *has_lease = true;
            parties.unload(UNLOAD_AFTER);
            let held = self.save(&parties.all()).await;
            drop(has_lease);
            if held.is_ok() && next_prune <= Instant::now() {
                next_prune = Instant::now() + PRUNE_INTERVAL;
                let _ = self.store.prune_parties().await;
            }
            sleep(SPACING).await;
            match held {
                Ok(0) => parties.changed.notified().await,
                Err(cause) if LOG_LIMIT.allow() => warn!("parties cannot be saved for now: {cause}"),
                _ => drop(timeout(BEAT - SPACING, parties.changed.notified()).await),
            }
        }
    }

    /// Saves parties that have stopped, and frees them for whichever server is asked next.
    pub async fn hand_over(&self, parties: &[Handle]) {
        let hand_over = async {
            let has_lease = self.has_lease.lock().await;
            while parties.iter().any(|party| !party.record.lock().is_saved()) {
                self.save(parties).await?;
            }
            if *has_lease || !parties.is_empty() { self.store.end_lease(&self.home, None).await } else { Ok(()) }
        };
        if let Err(cause) = timeout(LAST_SAVE_TIMEOUT, hand_over).await.unwrap_or(Err(Unusable::Silent)) {
            warn!("the last changes of parties may be lost: {cause}");
        }
    }

    /// Returns how many parties this server held.
    async fn save(&self, parties: &[Handle]) -> Result<usize, Unusable> {
        let mut changed: Vec<_> = parties.iter().filter(|party| !party.record.lock().is_saved()).collect();
        changed.sort_by_cached_key(|party| std::cmp::Reverse(party.record.lock().worth));
        if changed.len() > PARTIES_AT_ONCE {
            changed.truncate(PARTIES_AT_ONCE);
            self.lobby.parties.changed.notify_one();
        }
        let rows: Vec<_> = changed.iter().map(|party| row(party)).collect();
        let wanted: HashSet<_> = parties.iter().map(|party| &*party.code_hash).collect();
        let held = self.store.keep_parties(&self.home, &rows, &wanted).await?;
        for (party, row) in changed.into_iter().zip(rows) {
            party.record.lock().saved = Some(row.state);
        }
        let is_lost = |party: &&Handle| party.record.lock().saved.is_some() && !held.contains(&*party.code_hash);
        parties.iter().filter(is_lost).for_each(Handle::abandon);
        Ok(held.len())
    }

    /// A database that is down keeps nobody from making a party.
    pub async fn has(&self, code: Code) -> bool {
        matches!(self.store.party_lease(&code_hash(code)).await, Ok(Some(_)))
    }

    /// All who ask share one attempt. It has a task of its own, so that it outlasts an impatient client.
    pub fn take_over(self: &Arc<Keeper>, code: Code) -> Attempt {
        let keeper = self.clone();
        let attempt = async move {
            let party = keeper.outwait_home(&code_hash(code)).and_then(|()| keeper.claim(code)).await;
            keeper.attempts.lock().remove(&code);
            party
        };
        let start = || tokio::spawn(attempt).unwrap_or_else(|_| Err(Denial::Unreachable)).boxed().shared();
        self.attempts.lock().entry(code).or_insert_with(start).clone()
    }

    async fn outwait_home(&self, code_hash: &str) -> Result<(), Denial> {
        let look = async || self.store.party_lease(code_hash).await.map_err(unreachable)?.ok_or(Denial::Unknown);
        let lease = look().await?;
        if self.lobby.runner.is_draining() {
            return Err(Denial::Unreachable);
        }
        let Some(lease) = lease.filter(|(home, _)| *home != self.home) else { return Ok(()) };
        for _ in 0..LOOKS_IN_A_LEASE {
            sleep(SPACING).await;
            match look().await? {
                Some(latest) if latest == lease => {}
                Some((home, _)) if home != self.home => return Err(Denial::Unreachable),
                _ => return Ok(()),
            }
        }
        self.store.end_lease(&lease.0, Some(lease.1)).await.map_err(unreachable)
    }

    async fn claim(&self, code: Code) -> Result<Handle, Denial> {
        let mut has_lease = self.has_lease.lock().await;
        if let Some(party) = self.lobby.parties.find(code) {
            return Ok(party);
        }
        *has_lease = true;
        let state = self.store.claim_party(&self.home, &code_hash(code)).await;
        // If the party does not open after all, the next save frees it.
        self.lobby.parties.changed.notify_one();
        let party = Party::restore(&state.map_err(unreachable)?.ok_or(Denial::Unreachable)?).ok_or(Denial::Unknown)?;
        self.lobby.open_party(code, party).map_err(unreachable)
    }
}

fn row(party: &Handle) -> SavedParty {
    let record = party.record.lock();
    SavedParty { code_hash: party.code_hash.to_string(), worth: record.worth, state: record.text.clone() }
}

fn unreachable<Cause>(_: Cause) -> Denial {
    Denial::Unreachable
}
