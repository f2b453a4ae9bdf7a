//! `tetris tournament`: a round robin, or the same solo games for each entrant.

pub mod entrant;
mod files;
mod fixture;
mod line;
mod plan;
mod report;
mod runner;
mod schedule;
mod standings;

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::{interval, sleep};

use super::bot::Choice;
use super::failure::{Failure, INTERRUPTED};
use super::{program, progress};
use entrant::{Entrant, Kind};
use fixture::{Fixture, Played};
pub use plan::{Format, Tournament, Venue};
use standings::standings;

/// The page asks for the standings once a second.
const POST_INTERVAL: Duration = Duration::from_millis(500);
const LAST_LOOK: Duration = Duration::from_millis(1500);

impl Tournament {
    /// Finds what would spoil the tournament, before any game is played.
    pub async fn prepare(&self) -> Result<(), String> {
        let mut failures = Vec::new();
        for Entrant { name, kind } in &self.entrants {
            if let Kind::Program(words) | Kind::Bot(Choice::Tbp(words)) = kind
                && let Err(cause) = program::try_to_start(words, &self.environment).await
            {
                failures.push(format!("{name}'s program {cause}"));
            }
        }
        if !failures.is_empty() {
            return Err(failures.join("\n"));
        }
        let Some(out) = &self.out else { return Ok(()) };
        files::prepare(self, out).map_err(|cause| format!("cannot write to {out:?}: {cause}"))
    }

    /// Returns the report and how the command ends. After `interrupt` it reports the games that had ended.
    pub async fn run(self: Arc<Self>, as_json: bool, interrupt: impl Future) -> (String, Result<(), Failure>) {
        let schedule = if let Format::Solo { .. } = self.format { schedule::solo } else { schedule::round_robin };
        let mut waiting = VecDeque::from(schedule(self.entrants.len(), &self.seeds));
        let (total, mut interrupt, mut posting) = (waiting.len(), pin!(interrupt), interval(POST_INTERVAL));
        let (mut running, mut busy, mut played, mut unsaved) = (JoinSet::new(), Vec::new(), Vec::new(), None);
        self.post(&played, total, false);
        let bar = progress::bar(total as u64, "games");
        let was_interrupted = loop {
            while running.len() < self.jobs
                && let Some(fixture) = self.next_fixture(&mut waiting, &busy)
            {
                busy.extend(
                    fixture.players.iter().filter(|&&each| matches!(self.entrants[each].kind, Kind::Course(_))),
                );
                running.spawn(self.clone().play_and_save(fixture));
            }
            tokio::select! {
                _ = &mut interrupt => break true,
                _ = posting.tick() => self.post(&played, total, false),
                ended = running.join_next() => {
                    let Some(Ok(Some((game, saved)))) = ended else { break !(running.is_empty() && waiting.is_empty()) };
                    busy.retain(|entrant| !game.fixture.players.contains(entrant));
                    unsaved = unsaved.or(saved.err());
                    played.push(game);
                    bar.inc(1);
                }
            }
        };
        running.shutdown().await;
        join_all(busy.iter().map(|&entrant| runner::dismiss(&self.entrants[entrant].kind))).await;
        program::all_ended().await;
        drop(bar);

        played.sort_by_key(|game| game.fixture.number);
        self.post(&played, total, was_interrupted);
        let standings = standings(&self, &played);
        if let Some(out) = &self.out
            && let Err(cause) = files::save_standings(out, report::standings_rows(self.format, &standings))
        {
            unsaved.get_or_insert(cause.to_string());
        }
        if self.venue.scoreboard.has_readers.load(Ordering::Relaxed) {
            sleep(LAST_LOOK).await;
        }
        let report = if as_json {
            report::json(&self, &standings, &played).to_string()
        } else {
            report::text(&self, &standings, &played)
        };
        let end = match unsaved {
            Some(cause) => Err(Failure::new(1, format!("a file of --out was not saved: {cause}"))),
            None if was_interrupted => {
                Err(Failure::new(INTERRUPTED, "interrupted: the report has only the games that had ended"))
            }
            None => Ok(()),
        };
        (report, end)
    }

    /// A course bot plays one game at a time, since `/stopall` would end its others.
    fn next_fixture(&self, waiting: &mut VecDeque<Fixture>, busy: &[usize]) -> Option<Fixture> {
        waiting
            .remove(waiting.iter().position(|fixture| !fixture.players.iter().any(|entrant| busy.contains(entrant)))?)
    }

    async fn play_and_save(self: Arc<Self>, fixture: Fixture) -> Option<(Played, Result<(), String>)> {
        let mut game = fixture::play(&self, fixture).await;
        let save = move || {
            let saved = self.out.as_ref().map_or(Ok(()), |out| files::save_game(&self, out, &game));
            game.sides.iter_mut().for_each(|side| side.output = Vec::new());
            (game, saved.map_err(|cause| cause.to_string()))
        };
        spawn_blocking(save).await.ok()
    }

    fn post(&self, played: &[Played], total: usize, was_interrupted: bool) {
        let page = report::page(self.format, &standings(self, played), played.len(), total, was_interrupted);
        *self.venue.scoreboard.json.lock() = page.to_string();
    }
}
