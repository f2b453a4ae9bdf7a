//! What the games of one run share. They all run in one task.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use tokio::time::Instant;

use super::area::Area;
use super::case::Case;
use super::coverage::Coverage;
use super::detours::Detours;
use super::difference::{Difference, Stop, Symptom};
use super::findings::Findings;
use super::rule::Rule;
use super::server::{Server, Socket};
use super::step::Cause;
use super::tracker::Entry;
use crate::rules::Millis;

/// How long a message may be overdue, beyond what the server's slowest reply explains.
const PATIENCE: Duration = Duration::from_secs(5);
/// A server that serves no game for this long has stalled.
const STALL: Duration = Duration::from_secs(1);

pub struct Session {
    pub server: Box<dyn Server>,
    /// The socket that showed the server to be there, and when it was asked for, until a game takes it.
    pub first_socket: Cell<Option<(Box<dyn Socket>, Instant)>>,
    pub coverage: RefCell<Coverage>,
    pub games: Cell<u64>,
    pub open_games: Cell<usize>,
    pub pieces: Cell<u64>,
    pub messages: Cell<u64>,
    pub last_heard: Cell<Instant>,
    /// Why a further game could not be opened.
    pub refusal: RefCell<Option<String>>,
    pub unknown_key: RefCell<Option<String>>,
    /// Why a difference could not be confirmed.
    pub doubt: RefCell<Option<String>>,
    pub fastest_reply: Cell<Millis>,
    /// Keys go one at a time, and even a short run has full patience.
    pub confirming: Cell<bool>,
    /// A difference ends at most its game, and not the run.
    pub goes_on: bool,
    pub findings: RefCell<Findings>,
    pub detours: RefCell<Detours>,
    /// The server's games disturb each other, so only one is open at a time.
    pub one_game: Cell<bool>,
    /// A silence was put down to a busy machine.
    pub stalled: Cell<bool>,
    /// Since when the server has answered keys or ticked without a stall, and when it last did.
    serving: Cell<(Instant, Instant)>,
    first_patience: Duration,
    slowest_reply: Cell<Duration>,
}

impl Session {
    pub async fn connect(server: Box<dyn Server>, length: Duration) -> Result<Session, String> {
        let asked = Instant::now();
        let socket = server.open().await?;
        Ok(Session {
            server,
            first_socket: Cell::new(Some((socket, asked))),
            coverage: RefCell::new(Coverage::new()),
            games: Cell::new(0),
            open_games: Cell::new(0),
            pieces: Cell::new(0),
            messages: Cell::new(0),
            last_heard: Cell::new(Instant::now()),
            refusal: RefCell::new(None),
            unknown_key: RefCell::new(None),
            doubt: RefCell::new(None),
            fastest_reply: Cell::new(Millis::MAX),
            confirming: Cell::new(false),
            goes_on: false,
            findings: RefCell::default(),
            detours: RefCell::default(),
            one_game: Cell::new(false),
            stalled: Cell::new(false),
            serving: Cell::new((asked, asked)),
            first_patience: (length / 3).clamp(Duration::from_millis(1500), PATIENCE),
            slowest_reply: Cell::new(asked.elapsed()),
        })
    }

    pub fn going_on(mut self) -> Session {
        self.coverage.get_mut().add_basics();
        Session { goes_on: true, ..self }
    }

    /// Notes the difference that ended a game, if the run goes on. `None` if there was one, or if time ran out.
    pub fn go_on<T>(&self, result: Result<T, Stop>) -> Result<Option<T>, Stop> {
        let difference = match result {
            Ok(value) => return Ok(Some(value)),
            Err(Stop::TimeUp) => return Ok(None),
            Err(Stop::Different(difference)) if self.goes_on && difference.game.is_some() => difference,
            Err(stop) => return Err(stop),
        };
        let (since, last) = self.serving.get();
        if difference.rests_on_waiting && (last.elapsed() > STALL || since.elapsed() < self.patience()) {
            self.findings.borrow_mut().stalls.push(*difference);
        } else {
            self.note(*difference);
        }
        Ok(None)
    }

    /// Notes a difference that ended no game.
    pub fn note_passed(&self, difference: Box<Difference>) {
        self.note(Difference { passed: true, confirmed: true, ..*difference });
    }

    fn note(&self, difference: Difference) {
        if difference.symptom == Symptom::Shared {
            self.one_game.set(true);
        }
        // From here on, no blame should be a guess.
        if difference.area != Area::Clock {
            self.confirming.set(true);
        }
        let (mut findings, mut coverage) = (self.findings.borrow_mut(), self.coverage.borrow_mut());
        let steers = !difference.passed || difference.kind == Rule::Fall;
        findings.all.push(difference);
        if let Some(last) = findings.all.last().filter(|_| steers) {
            // One failure does not tell which case is at fault in a lock, which is many at once, or among blurred messages.
            let for_a_probe = if findings.is_blurred() { 2 } else { 1 };
            let needed = |case| if matches!(case, Case::Probe(_)) { for_a_probe } else { 2 };
            let tries = |case| findings.obstacles().filter(|(found, _)| found.shows(case)).take(2).count();
            coverage.give_up(|case| last.shows(case) && tries(case) >= needed(case));
            self.detours.replace(Detours::new(&findings, &coverage));
        }
    }

    /// How long a message may be overdue before the server counts as silent.
    pub fn patience(&self) -> Duration {
        let least = if self.confirming.get() && !self.goes_on { PATIENCE } else { self.first_patience };
        least + 2 * self.slowest_reply.get()
    }

    /// Long enough for a key to be answered.
    pub fn round_trip(&self) -> Duration {
        self.slowest_reply.get().min(Duration::from_secs(1))
    }

    /// Long enough for most keys to be answered.
    pub fn usual_round_trip(&self) -> Duration {
        Duration::from_millis(2 * self.fastest_reply.get().min(150) + 20)
    }

    pub fn is_alone(&self) -> bool {
        self.open_games.get() <= 1
    }

    /// Gives the new game's number.
    pub fn add_game(&self) -> u64 {
        self.open_games.update(|open| open + 1);
        self.games.update(|games| games + 1);
        self.games.get()
    }

    pub fn add_message(&self) {
        self.messages.update(|messages| messages + 1);
        self.last_heard.set(Instant::now());
    }

    /// Takes note of a step that the server got right.
    pub fn count(&self, entry: &Entry) {
        let mended = self.coverage.borrow_mut().add_step(&entry.step);
        if mended {
            self.detours.replace(Detours::new(&self.findings.borrow(), &self.coverage.borrow()));
        }
        let (now, (since, last)) = (Instant::now(), self.serving.get());
        self.serving.set((if now - last > STALL { now } else { since }, now));
        if !std::mem::take(&mut self.findings.borrow_mut().stalls).is_empty() {
            self.stalled.set(true);
        }
        if entry.step.change.is_some() && entry.step.cause != Cause::Tick {
            let reply = entry.received.saturating_sub(entry.sent);
            self.fastest_reply.update(|fastest| fastest.min(reply));
            self.slowest_reply.update(|slowest| slowest.max(Duration::from_millis(reply)));
        }
        if entry.step.locks() {
            self.pieces.update(|pieces| pieces + 1);
            if !self.is_alone() {
                self.reach(Case::TwoGames);
            }
        }
    }

    pub fn reach(&self, case: Case) {
        self.coverage.borrow_mut().add(case);
    }

    pub fn lacks(&self, case: Case) -> bool {
        self.coverage.borrow().missing().contains(&case)
    }
}
