//! The task that writes results. Those that come close together share one transaction.

use std::sync::Arc;
use std::time::Duration;

use sqlx::AnyConnection;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use tracing::warn;

use super::labels::{Label, board_label};
use super::leaderboards::Best;
use super::naming::token_hash;
use super::prune::Pruner;
use super::{Location, Store, Unusable, add_to_total, begin_writing, micros};
use crate::arena::ranking::{Contest, Leaderboard};
use crate::game::results::{Figures, Record, Results, Waiting};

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
    /// `keep` bounds the games in the database.
    pub fn start(store: Arc<Store>, queue: UnboundedReceiver<Box<Waiting>>, keep: u64) -> Writer {
        Writer { task: AbortOnDropHandle::new(tokio::spawn(run(store.clone(), queue, Pruner::new(keep)))), store }
    }

    /// Writes the results of the games that the shutdown has ended.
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
        self.store.close().await;
    }
}

async fn run(store: Arc<Store>, mut queue: UnboundedReceiver<Box<Waiting>>, mut pruner: Pruner) {
    let (mut waiting, mut counted, mut over_limit) = (Vec::new(), false, false);
    loop {
        if waiting.is_empty() && !over_limit && store.is_available() {
            tokio::select! {
                Some(first) = queue.recv() => waiting.push(first),
                () = sleep(CHECK_INTERVAL), if matches!(store.location, Location::Postgres(_)) => {}
                else => return,
            }
        }
        waiting.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(BATCH_RESULTS - waiting.len()));
        let batch = &waiting[..batch_size(&waiting)];
        let write = async {
            let mut connection = store.pool().await?.acquire().await?;
            if batch.is_empty() && !over_limit {
                return Ok(false);
            }
            let mut transaction = begin_writing(&mut connection).await?;
            if !counted {
                // Someone may have removed rows by hand.
                sqlx::query("UPDATE totals SET games = (SELECT COUNT(*) FROM games)")
                    .execute(&mut *transaction)
                    .await?;
            }
            let mut added = 0;
            for result in batch {
                added += i64::from(insert(&mut transaction, &result.record).await?);
            }
            let total = add_to_total(&mut transaction, added).await?;
            let over_limit = pruner.limit_count(&mut transaction, total).await?;
            if let Location::Memory = store.location {
                pruner.limit_memory(&mut transaction).await?;
            }
            transaction.commit().await?;
            counted = true;
            Ok::<_, Unusable>(over_limit)
        };
        let written = timeout(WRITE_TIMEOUT, write).await.unwrap_or(Err(sqlx::Error::PoolTimedOut.into()));
        store.set_health(written.as_ref().map(drop));
        let Ok(still_over) = written else {
            sleep(RETRY_INTERVAL).await;
            continue;
        };
        over_limit = still_over;
        waiting.drain(..batch.len());
        if waiting.is_empty() && queue.len() < BATCH_RESULTS {
            sleep(SPACING).await;
        }
    }
}

fn batch_size(waiting: &[Box<Waiting>]) -> usize {
    let sizes =
        waiting.iter().map(|result| result.record.setup.len() + result.record.inputs.as_ref().map_or(0, Vec::len));
    let before_each = sizes.scan(0, |total, size| Some(std::mem::replace(total, *total + size)));
    before_each.take_while(|&bytes| bytes < BATCH_BYTES).count()
}

/// False if the game is there already, as after a commit whose answer was lost.
async fn insert(connection: &mut AnyConnection, record: &Record) -> sqlx::Result<bool> {
    let Figures { ms, score, lines, pieces, keys, peak_keys, attack } = record.figures;
    let (id, ended, name_key) = (record.id.to_string(), micros(record.ended), record.name.map(|name| name.key()));
    let merit =
        if matches!(record.ranking, Ok(Leaderboard(Contest::Sprint40, _))) { -(ms as i64) } else { score as i64 };
    let board = record.ranking.ok().map(board_label);
    let insert = sqlx::query(
        "INSERT INTO games (id, ended, name, name_key, match_id, players, event, board, unranked, merit, token_hash, \
                            setup, inputs, ms, score, lines, pieces, keys, peak_keys, attack) \
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20) \
         ON CONFLICT (id) DO NOTHING",
    )
    .bind(&id)
    .bind(ended)
    .bind(record.name.map(|name| name.to_string()))
    .bind(&name_key)
    .bind(record.round.map(|round| round.id.to_string()))
    .bind(record.round.map_or(1, |round| round.players as i64))
    .bind(record.event.label())
    .bind(&board)
    .bind(record.ranking.err().map(Label::label))
    .bind(merit)
    .bind(record.token.map(token_hash))
    .bind(&record.setup)
    .bind(&record.inputs);
    let figures = [ms, score, lines.into(), pieces, keys, peak_keys, attack];
    let insert = figures.into_iter().fold(insert, |insert, figure| insert.bind(figure as i64));
    let is_new = insert.execute(&mut *connection).await?.rows_affected() == 1;
    if let (true, Some(board), Some(name_key)) = (is_new, board, name_key) {
        Best { id, board, name_key, merit, ended }.add(connection).await?;
    }
    Ok(is_new)
}
