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
use super::program;
use super::progress;
use entrant::{Entrant, Kind};
use fixture::{Fixture, Played};
pub use plan::{Format, Tournament, Venue};
use report::Stage;
use standings::standings;

/// The page asks for the standings once a second.
const POST_INTERVAL: Duration = Duration::from_millis(500);
const LAST_LOOK: Duration = Duration::from_millis(1500);

pub struct Finished {
    pub report: String,
    pub was_interrupted: bool,
    /// The first file of `--out` that could not be saved.
    pub unsaved: Option<String>,
}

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

    /// After `interrupt` it reports the games that had ended.
    pub async fn run(self: Arc<Self>, as_json: bool, interrupt: impl Future<Output = ()>) -> Finished {
        let schedule = if let Format::Solo { .. } = self.format { schedule::solo } else { schedule::round_robin };
        let mut waiting = VecDeque::from(schedule(self.entrants.len(), &self.seeds));
        let (total, mut interrupt, mut posting) = (waiting.len(), pin!(interrupt), interval(POST_INTERVAL));
        let (mut running, mut busy, mut played, mut unsaved) = (JoinSet::new(), Vec::new(), Vec::new(), None);
        self.post(&played, total, Stage::Running);
        let bar = progress::bar(total as u64, "games");
        let was_interrupted = loop {
            while running.len() < self.jobs
                && let Some(fixture) = self.next_fixture(&mut waiting, &busy)
            {
                busy.extend(fixture.players.iter().filter(|&&entrant| self.is_course_bot(entrant)));
                running.spawn(self.clone().play_and_save(fixture));
            }
            tokio::select! {
                () = &mut interrupt => break true,
                _ = posting.tick() => self.post(&played, total, Stage::Running),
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
        self.post(&played, total, if was_interrupted { Stage::Interrupted } else { Stage::Complete });
        let standings = standings(&self, &played);
        if let Some(Err(cause)) =
            self.out.as_ref().map(|out| files::save_standings(out, report::standings_rows(self.format, &standings)))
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
        Finished { report, was_interrupted, unsaved }
    }

    /// A course bot plays one game at a time, since `/stopall` would end its others.
    fn next_fixture(&self, waiting: &mut VecDeque<Fixture>, busy: &[usize]) -> Option<Fixture> {
        waiting
            .remove(waiting.iter().position(|fixture| !fixture.players.iter().any(|entrant| busy.contains(entrant)))?)
    }

    fn is_course_bot(&self, entrant: usize) -> bool {
        matches!(self.entrants[entrant].kind, Kind::Course(_))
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

    fn post(&self, played: &[Played], total: usize, stage: Stage) {
        let page = report::page(self, &standings(self, played), played, total, stage);
        *self.venue.scoreboard.json.lock() = page.to_string();
    }
}
