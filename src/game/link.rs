//! A game's connection to its referee, which may be on another server. Each way holds only the latest word.

use std::sync::Arc;

use tokio::sync::watch;

use super::Round;
use crate::contest::referee::{Ruling, Status, Tally};
use crate::engine::Pace;
use crate::protocol::{GameId, State, Terms};
use crate::rules::Ruleset;

/// From a game to the referee.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub tally: Tally,
    /// `None` until the game starts.
    pub state: Option<State>,
}

/// From the referee to a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub ruling: Ruling,
    /// The game that its next attack hits.
    pub target: Option<State>,
}

/// One game's part in a round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seat {
    pub game: GameId,
    /// The same for all the games of the round.
    pub round: GameId,
    pub players: usize,
    /// The other game, if there is only one.
    pub opponent: Option<GameId>,
    pub ruleset: Ruleset,
    pub seed: u64,
    pub pace: Option<Pace>,
    /// A party's games end with their place. In a room or against the bot, a top-out waits for nobody.
    pub has_place: bool,
}

impl Seat {
    /// `fresh_seed` serves if the terms have none.
    pub fn all(games: &[GameId], terms: Terms, fresh_seed: u64) -> impl ExactSizeIterator<Item = Seat> {
        let (Terms { ruleset, seed, pace }, players) = (terms, games.len());
        let (round, seed) = (games.iter().copied().min().unwrap_or(GameId::UNKNOWN), seed.unwrap_or(fresh_seed));
        games.iter().enumerate().map(move |(index, &game)| {
            let opponent = (players == 2).then(|| games[1 - index]);
            Seat { game, round, players, opponent, ruleset, seed, pace, has_place: false }
        })
    }
}

/// Dropping it is leaving.
pub struct Link {
    pub seat: Seat,
    referee: Destination,
    answers: watch::Receiver<Answer>,
}

enum Destination {
    Here(Arc<Round>, usize),
    Relayed(watch::Sender<Report>),
}

/// What a relay holds in place of a referee that is on another server. Dropping it aborts the game.
pub struct RefereeEnd {
    pub reports: watch::Receiver<Report>,
    pub answers: watch::Sender<Answer>,
}

impl Link {
    pub(super) fn to_round(seat: Seat, round: Arc<Round>, index: usize, answers: watch::Receiver<Answer>) -> Link {
        Link { seat, referee: Destination::Here(round, index), answers }
    }

    /// The two links of a round of two.
    pub fn pair(games: [GameId; 2], terms: Terms, fresh_seed: u64) -> (Link, Link) {
        let (_, mut links) = Round::open(Seat::all(&games, terms, fresh_seed));
        (links.remove(0), links.remove(0))
    }

    pub fn relayed(seat: Seat) -> (Link, RefereeEnd) {
        let (reports, answers) = (watch::channel(Report::default()), watch::channel(Answer::default()));
        let link = Link { seat, referee: Destination::Relayed(reports.0), answers: answers.1 };
        (link, RefereeEnd { reports: reports.1, answers: answers.0 })
    }

    pub fn send(&self, report: Report) {
        match &self.referee {
            Destination::Here(round, index) => round.receive(*index, &report),
            Destination::Relayed(reports) => drop(reports.send_replace(report)),
        }
    }

    /// The referee's next answer, or `None` if it cannot be reached. Cancel safe.
    pub async fn receive(&mut self) -> Option<watch::Ref<'_, Answer>> {
        self.answers.changed().await.ok()?;
        Some(self.answers.borrow_and_update())
    }

    /// The answers for another reader, starting with the latest.
    pub fn answers(&self) -> watch::Receiver<Answer> {
        let mut answers = self.answers.clone();
        answers.mark_changed();
        answers
    }

    /// Says why this game is out, unless it has ended already.
    pub fn put_out(&self, status: Status) {
        if let Destination::Here(round, index) = &self.referee {
            round.put_out(*index, status);
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.put_out(Status::Left);
    }
}
