//! Plays a tournament's games, a few at a time, and keeps each result.

use std::error::Error;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;

use futures_util::future::join_all;
use parking_lot::Mutex;
use tokio::task::JoinSet;

use super::entrant::{Entrant, Kind};
use super::fixture::{self, Played};
use super::journal::{self, Flags, Journal};
use super::page::Page;
use super::schedule::{Progress, Schedule, System};
use super::standings::standings;
use super::{Tournament, files, index, report, runner};
use crate::tools::bot::Choice;
use crate::tools::failure::{Failure, INTERRUPTED};
use crate::tools::{program, progress};

/// A replay can be saved only once the database has it. No game starts while this many wait for that.
const MAX_UNSAVED: usize = 64;

pub struct Options {
    pub system: System,
    pub flags: Flags,
    pub resume: bool,
    /// Whether the server stays up after the last game.
    pub stay: bool,
}

pub struct Director {
    tournament: Arc<Tournament>,
    /// The page reads it too.
    schedule: Arc<Mutex<Schedule>>,
    journal: Option<Journal>,
    /// Why a file was not saved.
    unsaved: Option<String>,
}

impl Director {
    /// Finds what would spoil the tournament, before any game is played.
    pub async fn prepare(tournament: Tournament, options: Options) -> Result<Director, String> {
        try_programs(&tournament).await?;
        let (mut journal, mut earlier) = (None, Vec::new());
        if let Some(out) = &tournament.out {
            let action = if options.resume && out.join(journal::FILE).exists() { "resume" } else { "write to" };
            let (opened, games) = files::prepare(&tournament, out, options.flags, options.resume)
                .map_err(|cause| format!("cannot {action} {out:?}: {cause}"))?;
            games.iter().for_each(|game| offer_replay(&tournament, game));
            journal = Some(opened);
            earlier = games;
        }
        let tournament = Arc::new(tournament);
        let schedule = Arc::new(Mutex::new(Schedule::new(tournament.clone(), options.system, earlier)));
        let page = Page::new(tournament.clone(), schedule.clone(), options.stay);
        let _ = tournament.venue.scoreboard.page.set(Arc::new(page));
        Ok(Director { tournament, schedule, journal, unsaved: None })
    }

    pub fn games_played(&self) -> usize {
        self.schedule.lock().progress.games.len()
    }

    /// Returns the report and how the command ends. After `interrupt` it reports the games that had ended.
    pub async fn run(&mut self, as_json: bool, interrupt: impl Future) -> (String, Result<(), Failure>) {
        let progress = self.play(interrupt).await;
        let (tournament, standings) = (&self.tournament, standings(&self.tournament, &progress));
        let save = |out: &Path| -> Result<(), Box<dyn Error>> {
            files::save_standings(out, report::standings_rows(tournament.format, &standings))?;
            files::save_index(out, &index::index(tournament, &standings, &progress))?;
            if progress.is_complete() {
                files::remove_spare_replays(out, &progress)?;
            }
            Ok(())
        };
        let unsaved =
            self.unsaved.take().or(tournament.out.as_deref().and_then(|out| Some(save(out).err()?.to_string())));
        let report = if as_json {
            report::json(tournament, &standings, &progress).to_string()
        } else {
            report::text(tournament, &standings, &progress)
        };
        let end = match unsaved {
            Some(cause) => Err(Failure::new(1, format!("a file of --out was not saved: {cause}"))),
            None if progress.was_interrupted => {
                let hint = if tournament.out.is_some() { "; --resume plays the rest" } else { "" };
                Err(Failure::new(
                    INTERRUPTED,
                    format!("interrupted: the report has only the games that had ended{hint}"),
                ))
            }
            None => Ok(()),
        };
        (report, end)
    }

    fn is_complete(&self) -> bool {
        self.schedule.lock().progress.is_complete()
    }

    async fn play(&mut self, interrupt: impl Future) -> Progress {
        let (tournament, mut interrupt) = (self.tournament.clone(), pin!(interrupt));
        let (mut running, mut saving) = (JoinSet::new(), JoinSet::new());
        // A course bot plays one game at a time, since `/stopall` would end its others.
        let mut busy = Vec::new();
        let bar = progress::bar(self.schedule.lock().progress.total as u64, "games");
        while !self.is_complete() {
            bar.set_position(self.games_played() as u64);
            while running.len() < tournament.jobs
                && saving.len() < MAX_UNSAVED
                && let Some(fixture) = self.schedule.lock().take_next(&busy)
            {
                let is_course_bot = |&&each: &&usize| matches!(tournament.entrants[each].kind, Kind::Course(_));
                busy.extend(fixture.players.iter().filter(is_course_bot));
                let tournament = tournament.clone();
                running.spawn(async move { fixture::play(&tournament, fixture).await });
            }
            tokio::select! {
                // The same signal may have ended an entrant, whose game is then not lost but missing.
                biased;
                _ = &mut interrupt => break,
                Some(saved) = saving.join_next() => {
                    let Ok(saved) = saved else { break };
                    self.record(saved);
                }
                ended = running.join_next(), if !running.is_empty() || saving.is_empty() => {
                    let Some(Ok(game)) = ended else { break };
                    busy.retain(|entrant| !game.fixture.players.contains(entrant));
                    let tournament = tournament.clone();
                    saving.spawn_blocking(move || save(&tournament, game));
                }
            }
        }
        running.shutdown().await;
        while let Some(Ok(saved)) = saving.join_next().await {
            self.record(saved);
        }
        join_all(busy.iter().map(|&entrant| runner::dismiss(&tournament.entrants[entrant].kind))).await;
        program::all_ended().await;
        let progress = &mut self.schedule.lock().progress;
        progress.was_interrupted = !progress.is_complete();
        progress.clone()
    }

    /// The journal comes after the game's other files, so a game that it lists has them all.
    fn record(&mut self, (game, unsaved): (Played, Option<String>)) {
        let unlisted = self.journal.as_mut().and_then(|journal| journal.add(&game).err());
        if unsaved.is_none() {
            offer_replay(&self.tournament, &game);
        }
        self.unsaved = self.unsaved.take().or(unsaved).or(unlisted.map(|cause| cause.to_string()));
        self.schedule.lock().record(game);
    }
}

async fn try_programs(tournament: &Tournament) -> Result<(), String> {
    let mut failures = Vec::new();
    for Entrant { name, kind } in &tournament.entrants {
        if let Kind::Program(words) | Kind::Bot(Choice::Tbp(words)) = kind
            && let Err(cause) = program::try_to_start(words, &tournament.environment).await
        {
            failures.push(format!("{name}'s program {cause}"));
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
}

/// It blocks. Returns the game, and why it was not saved.
fn save(tournament: &Tournament, mut game: Played) -> (Played, Option<String>) {
    let unsaved = tournament.out.as_ref().and_then(|out| files::save_game(tournament, out, &game).err());
    game.sides.iter_mut().for_each(|side| side.output = Vec::new());
    (game, unsaved.map(|cause| cause.to_string()))
}

fn offer_replay(tournament: &Tournament, game: &Played) {
    if let Some(path) = tournament.out.as_ref().and_then(|out| files::replay_path(out, game)) {
        let path = Arc::<Path>::from(path);
        tournament.venue.scoreboard.replays.lock().extend(game.sides.iter().map(|side| (side.game, path.clone())));
    }
}
