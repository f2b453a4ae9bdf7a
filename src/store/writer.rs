//! The task that writes results. Those that come close together share one transaction.

use std::sync::Arc;
use std::time::Duration;

use sqlx::AnyConnection;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use tracing::warn;

use super::error::is_rejection;
use super::insert::insert;
use super::prune::{Keep, Pruner, limit_memory};
use super::sql::begin_writing;
use super::{Location, Store};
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
    let mut waiting = Vec::new();
    loop {
        if waiting.is_empty() && !pruner.is_sweeping() && store.is_available() {
            tokio::select! {
                Some(first) = queue.recv() => waiting.push(first),
                () = sleep(CHECK_INTERVAL), if matches!(store.location, Location::Postgres(_)) => {}
                else => return,
            }
        }
        waiting.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(BATCH_RESULTS - waiting.len()));
        let batch = &waiting[..batch_size(&waiting)];
        let work = async |connection: &mut AnyConnection| write(connection, batch, &mut pruner, &store.location).await;
        let attempt = store.connections.lend(WRITE_TIMEOUT, work).await;
        store.set_health(attempt.as_ref().map(drop));
        match attempt {
            Err(_) => sleep(RETRY_INTERVAL).await,
            Ok(Attempt::Idle) => {}
            Ok(Attempt::Rejected(index, cause)) => {
                waiting.remove(index).outcome.records().into_iter().for_each(|record| set_aside(record, &cause));
            }
            Ok(Attempt::Written) => {
                waiting.drain(..batch.len());
                if waiting.is_empty() && queue.len() < BATCH_RESULTS {
                    sleep(SPACING).await;
                }
            }
        }
    }
}

enum Attempt {
    Idle,
    Written,
    /// Nothing was written, because the database will never take the result with this index.
    Rejected(usize, sqlx::Error),
}

async fn write(
    connection: &mut AnyConnection,
    batch: &[Waiting],
    pruner: &mut Pruner,
    location: &Location,
) -> sqlx::Result<Attempt> {
    if batch.is_empty() && !pruner.is_sweeping() {
        return Ok(Attempt::Idle);
    }
    let mut transaction = begin_writing(connection).await?;
    for (index, result) in batch.iter().enumerate() {
        match insert(&mut transaction, &result.outcome).await {
            Err(cause) if is_rejection(&cause) => {
                // A rejection may have ended the transaction already.
                let _ = transaction.rollback().await;
                return Ok(Attempt::Rejected(index, cause));
            }
            inserted => inserted?,
        }
    }
    transaction.commit().await?;
    pruner.prune(connection, batch.iter().map(|result| result.outcome.records().len()).sum()).await?;
    if let Location::Memory = location {
        limit_memory(connection).await?;
    }
    Ok(Attempt::Written)
}

/// The line has enough to enter the result by hand.
fn set_aside(record: &Record, cause: &sqlx::Error) {
    static LOG_LIMIT: LogLimit = LogLimit::per_minute(60);
    LOST_RESULTS.inc();
    if LOG_LIMIT.allow() {
        let Record { id, identity, setup, event, figures, .. } = record;
        let (name, cause) = (identity.as_ref().map(|identity| identity.name.as_str()), cause.to_string());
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
