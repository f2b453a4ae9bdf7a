//! The task that writes results. Those that come close together share one transaction.

use std::sync::Arc;
use std::time::Duration;

use sqlx::{AnyConnection, Connection};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use tracing::warn;

use super::error::is_rejection;
use super::insert::insert;
use super::prune::{Keep, Pruner, limit_memory};
use super::removal::Removed;
use super::{Location, Store, add_to_total, begin_writing};
use crate::game::results::{Record, Results, Waiting};
use crate::log_limit::LogLimit;
use crate::metrics::LOST_RESULTS;

const BATCH_RESULTS: usize = 500;
const BATCH_BYTES: usize = 2 << 20;
/// The pause after a write. It lets a batch gather, and another server take its turn.
const SPACING: Duration = Duration::from_millis(100);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How often an idle server checks that PostgreSQL is there.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
/// At shutdown, for the running games to end, and then for their results to be written.
const SUBMIT_TIMEOUT: Duration = Duration::from_secs(1);
const FLUSH_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Writer {
    store: Arc<Store>,
    task: AbortOnDropHandle<()>,
}

impl Writer {
    pub fn start(store: Arc<Store>, queue: UnboundedReceiver<Waiting>, keep: Keep) -> Writer {
        Writer { task: AbortOnDropHandle::new(tokio::spawn(run(store.clone(), queue, Pruner::new(keep)))), store }
    }

    /// Writes the results of the games that the shutdown has ended, and saves those that can go on.
    pub async fn finish(self, results: &Results) {
        let _ = timeout(SUBMIT_TIMEOUT, results.all_submitted()).await;
        let start = Instant::now();
        let patience = || if self.store.is_available() { FLUSH_TIMEOUT } else { 2 * RETRY_INTERVAL };
        while results.waiting() > 0 && start.elapsed() < patience() {
            sleep(Duration::from_millis(5)).await;
        }
        if let lost @ 1.. = results.waiting() {
            warn!("{lost} results are lost, since the database {} did not take them", self.store.location);
        }
        drop(self.task);
        let paused = std::mem::take(&mut *results.paused.lock());
        self.store.save_paused_games(&paused).await;
        self.store.close().await;
    }
}

async fn run(store: Arc<Store>, mut queue: UnboundedReceiver<Waiting>, mut pruner: Pruner) {
    let (mut waiting, mut must_count) = (Vec::new(), true);
    loop {
        if waiting.is_empty() && !pruner.is_sweeping() && store.is_available() {
            tokio::select! {
                Some(first) = queue.recv() => waiting.push(first),
                () = sleep(CHECK_INTERVAL), if matches!(store.location, Location::Postgres(_)) => {}
                else => return,
            }
        }
        waiting.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(BATCH_RESULTS - waiting.len()));
        let results = &waiting[..batch_size(&waiting)];
        let batch = Batch { results, must_count, in_memory: matches!(store.location, Location::Memory) };
        let write = async |connection: &mut AnyConnection| batch.write(connection, pruner.clone()).await;
        let attempt = async { store.prepared().await?.lend(WRITE_TIMEOUT, write).await }.await;
        store.set_health(attempt.as_ref().map(drop));
        match attempt {
            Err(_) => sleep(RETRY_INTERVAL).await,
            Ok(Attempt::Idle) => {}
            Ok(Attempt::Rejected(index, cause)) => {
                waiting.remove(index).outcome.records().into_iter().for_each(|record| set_aside(record, &cause));
            }
            Ok(Attempt::Written(after)) => {
                waiting.drain(..results.len());
                pruner = after;
                must_count = false;
                if waiting.is_empty() && queue.len() < BATCH_RESULTS {
                    sleep(SPACING).await;
                }
            }
        }
    }
}

struct Batch<'a> {
    results: &'a [Waiting],
    /// Before the first write, since someone may have removed rows by hand.
    must_count: bool,
    in_memory: bool,
}

enum Attempt {
    Idle,
    Written(Pruner),
    /// Nothing was written, because the database will never take the result with this index.
    Rejected(usize, sqlx::Error),
}

impl Batch<'_> {
    async fn write(&self, connection: &mut AnyConnection, mut pruner: Pruner) -> sqlx::Result<Attempt> {
        if self.results.is_empty() && !pruner.is_sweeping() {
            return Ok(Attempt::Idle);
        }
        let mut transaction = begin_writing(connection).await?;
        if self.must_count {
            sqlx::query("UPDATE totals SET games = (SELECT COUNT(*) FROM games)").execute(&mut *transaction).await?;
        }
        let mut added = 0;
        for (index, result) in self.results.iter().enumerate() {
            match insert(&mut transaction, &result.outcome).await {
                Err(cause) if is_rejection(&cause) => {
                    // A rejection may have ended the transaction already.
                    let _ = transaction.rollback().await;
                    return Ok(Attempt::Rejected(index, cause));
                }
                games => added += games?,
            }
        }
        let total = add_to_total(&mut transaction, added as i64).await?;
        pruner.count(&mut transaction, added, total as u64).await?;
        let removed = prune(&mut transaction, &mut pruner).await?;
        if self.in_memory {
            limit_memory(&mut transaction).await?;
        }
        transaction.commit().await?;
        pruner.report(&removed);
        Ok(Attempt::Written(pruner))
    }
}

/// An old game that cannot go, as when someone's own table refers to it, must not keep new ones out.
async fn prune(connection: &mut AnyConnection, pruner: &mut Pruner) -> sqlx::Result<Removed> {
    static LOG_LIMIT: LogLimit = LogLimit::per_minute(1);
    if !pruner.is_sweeping() {
        return Ok(Removed::default());
    }
    let mut savepoint = connection.begin().await?;
    match pruner.step(&mut savepoint).await {
        Err(cause) if is_rejection(&cause) => {
            if LOG_LIMIT.allow() {
                warn!("the database does not let old games go: {cause}");
            }
            pruner.give_up_sweep();
            savepoint.rollback().await.map(|()| Removed::default())
        }
        removed => {
            let removed = removed?;
            savepoint.commit().await.map(|()| removed)
        }
    }
}

/// The line has enough to enter the result by hand.
fn set_aside(record: &Record, cause: &sqlx::Error) {
    static LOG_LIMIT: LogLimit = LogLimit::per_minute(60);
    LOST_RESULTS.inc();
    if LOG_LIMIT.allow() {
        let Record { id, name, setup, event, figures, .. } = record;
        let (name, cause) = (name.as_ref().map(|name| name.as_str()), cause.to_string());
        let (ms, score, lines) = (figures.ms, figures.score, figures.lines);
        warn!(%id, name, setup, ?event, ms, score, lines, cause, "set aside a result that the database rejects");
    }
}

fn batch_size(waiting: &[Waiting]) -> usize {
    let size = |record: &Record| record.setup.len() + record.inputs.as_ref().map_or(0, Vec::len);
    let sizes = waiting.iter().map(|result| result.outcome.records().into_iter().map(size).sum::<usize>());
    let before_each = sizes.scan(0, |total, size| Some(std::mem::replace(total, *total + size)));
    before_each.take_while(|&bytes| bytes < BATCH_BYTES).count()
}
