//! One game or match of a tournament, from booking it to its result.

use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{FusedFuture, join_all, try_join_all};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::entrant::Kind;
use super::{Format, Tournament, runner};
use crate::engine::{Goal, Pieces, Setup};
use crate::game::results::Figures;
use crate::game::turns::Turns;
use crate::lobby::bookings::{Booking, Outcome};
use crate::lobby::{self, Admission};
use crate::protocol::{Client, Event, GameId, Name, NewGame, Terms, Token, Wanted};
use crate::tools::program::Output;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const COUNTDOWN: Duration = Duration::from_secs(3);
/// For a program to print its last words and end by itself.
const GRACE: Duration = Duration::from_millis(1500);

pub struct Fixture {
    /// Its place in the schedule, from 1.
    pub number: usize,
    /// One or two indices of entrants.
    pub players: Vec<usize>,
    pub seed: u64,
}

pub struct Played {
    pub fixture: Fixture,
    /// In the order of the players.
    pub sides: Vec<Side>,
}

pub struct Side {
    pub entrant: usize,
    pub name: Name,
    pub game: GameId,
    /// `left` if it never came.
    pub event: Event,
    /// `None` if its game never started.
    pub figures: Option<Figures>,
    /// Why it left.
    pub trouble: Option<String>,
    pub output: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
}

impl Played {
    /// Whoever forfeits a match has lost, even if nobody has won.
    pub fn verdict(&self, side: &Side, format: Format) -> Verdict {
        match (format, side.event) {
            (Format::Solo { .. }, Event::Finished) => Verdict::Win,
            (Format::Solo { pieces, mode }, Event::Aborted)
                if side.figures.unwrap_or_default().pieces >= pieces
                    && mode.is_none_or(|mode| !mode.goal.can_finish()) =>
            {
                Verdict::Win
            }
            (Format::Solo { .. }, Event::Aborted) => Verdict::Draw,
            (Format::Solo { .. }, _) | (_, Event::Left) => Verdict::Loss,
            (_, Event::Win | Event::OpponentLeft) => Verdict::Win,
            _ if self.winner().is_some() => Verdict::Loss,
            _ => Verdict::Draw,
        }
    }

    pub fn winner(&self) -> Option<Name> {
        self.sides.iter().find(|side| matches!(side.event, Event::Win | Event::OpponentLeft)).map(|side| side.name)
    }

    /// A solo game in which nothing happened is not recorded.
    pub fn replay(&self) -> Option<GameId> {
        let is_recorded = |figures: Figures| self.sides.len() == 2 || figures.keys + figures.pieces > 0;
        self.sides.iter().find(|side| side.figures.is_some_and(is_recorded)).map(|side| side.game)
    }
}

pub async fn play(tournament: &Tournament, fixture: Fixture) -> Played {
    let Tournament { ruleset, format, turns: clock, time_limit, .. } = *tournament;
    let lobby = &tournament.venue.lobby;
    let stop = CancellationToken::new();
    let (mut sides, mut arrivals, mut seats) = (Vec::new(), Vec::new(), Vec::new());
    let mut turns = match (clock, format) {
        (None, _) => Vec::new(),
        (Some(clock), Format::Solo { .. }) => vec![Turns::alone(clock, time_limit)],
        (Some(clock), Format::RoundRobin { .. }) => Turns::in_step(clock, time_limit).into(),
    };
    for &entrant in &fixture.players {
        let identity = Some(lobby.roster.identify(tournament.entrants[entrant].name));
        let (id, (arrived, arrival), (ended, ending)) = (GameId::random(), oneshot::channel(), oneshot::channel());
        let (admission, pieces) = match format {
            Format::Solo { pieces, mode } => {
                let goal = mode.map_or(Goal::Endless, |mode| mode.goal);
                let setup = Setup { goal, gravity: false, ..Setup::new(ruleset, Some(Pieces::Seed(fixture.seed))) };
                let wanted = Wanted::Solo { setup, record: true, pace: None };
                let game = NewGame { wanted, identity, client: Client::Untimed { extras: false } };
                (lobby.admit(id, &game).expect("only a bot match can be refused"), pieces)
            }
            Format::RoundRobin { .. } => {
                let (seat, seating) = lobby::Entrant::player(id, identity);
                seats.push(seat);
                (Admission::to_booked_match(seating), u64::MAX)
            }
        };
        let booking = Booking { admission, turns: turns.pop(), pieces, stop: stop.clone(), arrived, ended };
        sides.push(attend(tournament, entrant, fixture.seed, id, booking, ending));
        arrivals.push(arrival);
    }
    let referee = async {
        // Dropping the seats tells whoever has come that the other will not.
        let seats = try_join_all(arrivals).await.ok().map(|_| seats)?;
        if let Format::RoundRobin { pace } = format {
            let terms = Terms {
                ruleset,
                kind: Some(tournament.terms),
                seed: Some(fixture.seed),
                pace: Some(pace),
                pps: None,
                by_turns: clock.is_some(),
            };
            lobby.runner.start_round(seats, terms, None);
        }
        // A game of turns keeps its own time.
        if clock.is_none() {
            sleep(time_limit + tournament.real_pace().map_or(Duration::ZERO, |_| COUNTDOWN)).await;
            stop.cancel();
        }
        Some(())
    };
    let sides = tokio::select! {
        sides = join_all(sides) => sides,
        never = referee.then(|_| std::future::pending()) => never,
    };
    Played { fixture, sides }
}

/// Books one side's game, and runs its entrant until that has ended.
async fn attend(
    tournament: &Tournament,
    index: usize,
    seed: u64,
    game: GameId,
    booking: Booking,
    mut ending: oneshot::Receiver<Outcome>,
) -> Side {
    let (ticket, output, bookings) = (Token::random(), Output::default(), &tournament.venue.scoreboard.bookings);
    let entrant = &tournament.entrants[index];
    bookings.add(ticket, booking);
    let mut trouble = None;
    let outcome = {
        let mut running = pin!(runner::run(tournament, entrant, seed, ticket, &output).fuse());
        let mut deadline = pin!(sleep(CONNECT_TIMEOUT).fuse());
        // A TBP bot has a time for each step of its start.
        let has_own_limits = matches!(entrant.kind, Kind::Bot(_));
        let outcome = loop {
            // Taking back a booking that nobody has used ends the wait.
            tokio::select! {
                outcome = &mut ending => break outcome.ok(),
                Err(cause) = &mut running => {
                    trouble = Some(cause);
                    bookings.take(ticket);
                }
                () = &mut deadline, if !has_own_limits => if bookings.take(ticket).is_some() {
                    trouble = Some(format!("it did not connect in {} s", CONNECT_TIMEOUT.as_secs()));
                },
            }
        };
        if outcome.is_some() && !running.is_terminated() {
            trouble = timeout(GRACE, running).await.ok().and_then(Result::err);
        }
        outcome
    };
    runner::dismiss(&entrant.kind).await;
    let Outcome { event, figures, overran } = outcome.unwrap_or(Outcome::unplayed(Event::Left));
    if let Some(clock) = tournament.turns.filter(|_| overran) {
        trouble = Some(format!("it took more than {} ms over a piece", clock.think.as_millis()));
    }
    let trouble = (event == Event::Left).then(|| trouble.unwrap_or("it closed its socket before the end".into()));
    Side { entrant: index, name: entrant.name, game, event, figures, trouble, output: output.finish().await }
}
