//! A game's side of a match, whoever is at the other end: a socket here, the bot, or another server.

use std::future::{pending, poll_fn};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};
use tracing::debug;

use super::Player;
use crate::arena::referee::{Referee, Status, Tally};
use crate::protocol::{Event, GameId, State, Update};
use crate::rules::Garbage;

/// The latest word from one side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub tally: Tally,
    /// `None` until its game starts.
    pub state: Option<State>,
}

/// One end of a match. Dropping it is leaving.
#[derive(Debug)]
pub struct Link {
    pub id: GameId,
    pub opponent: GameId,
    /// Both games deal from it.
    pub seed: u64,
    mine: watch::Sender<Report>,
    theirs: watch::Receiver<Report>,
}

impl Link {
    pub fn pair(first: GameId, second: GameId, seed: u64) -> (Link, Link) {
        let (one, other) = (watch::channel(Report::default()), watch::channel(Report::default()));
        (
            Link { id: first, opponent: second, seed, mine: one.0, theirs: other.1 },
            Link { id: second, opponent: first, seed, mine: other.0, theirs: one.1 },
        )
    }

    pub fn tell(&self, report: Report) {
        self.mine.send_replace(report);
    }

    /// The opponent's next report. Cancel safe.
    pub async fn hear(&mut self) -> Report {
        let gone = self.theirs.changed().await.is_err();
        let mut report = self.theirs.borrow_and_update().clone();
        if gone && report.tally.status == Status::Playing {
            report.tally.status = Status::Left;
        }
        report
    }

    /// Counts down from 3. An error says who went away meanwhile.
    pub async fn count_down(&mut self, player: &mut impl Player) -> Result<(), Gone> {
        let (id, start) = (self.id, Instant::now());
        for count in [3, 2, 1] {
            player.send(&Update { countdown: Some(count), ..Update::default() });
            tokio::select! {
                biased;
                () = ignore_keys(id, player) => return Err(Gone::Player),
                () = self.abandoned() => return Err(Gone::Opponent),
                () = sleep_until(start + Duration::from_secs(4 - u64::from(count))) => {}
            }
        }
        // The opponent may have started a moment sooner, and what it has said is for the game to hear.
        self.theirs.mark_changed();
        Ok(())
    }

    async fn abandoned(&mut self) {
        loop {
            match self.hear().await.tally.status {
                Status::Playing => {}
                Status::ToppedOut => pending().await,
                Status::Left | Status::Unreachable => return,
            }
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Gone {
    Player,
    Opponent,
}

/// Completes when the player has gone.
pub async fn ignore_keys(id: GameId, player: &mut impl Player) {
    while let Some(key) = poll_fn(|cx| player.poll_key(cx)).await {
        debug!(game = %id, "key {key} ignored: no piece is in play");
    }
}

pub(super) struct Versus {
    pub link: Link,
    pub referee: Referee,
    /// What the player was last shown of the opponent.
    shown: Option<State>,
    latest: Option<State>,
    /// What the player was last told of incoming rows.
    pub incoming: usize,
}

impl Versus {
    pub fn new(link: Link) -> Box<Versus> {
        Box::new(Versus { link, referee: Referee::default(), shown: None, latest: None, incoming: 0 })
    }

    /// True if the opponent should hear that its rows arrived.
    pub fn take(&mut self, report: Report, garbage: &mut Garbage) -> bool {
        let rows = self.referee.hear(&report.tally);
        garbage.incoming.extend(rows);
        self.latest = report.state.map(|state| State { event: None, ..state });
        !rows.is_empty()
    }

    /// Reports to the opponent, with any rows earned since the last report.
    pub fn tell(&mut self, state: State, garbage: &mut Garbage) {
        self.referee.attack(garbage.outgoing.drain(..));
        if state.event == Some(Event::GameOver) {
            self.referee.top_out();
        }
        self.link.tell(Report { tally: self.referee.tally().clone(), state: Some(state) });
    }

    /// Brings the player up to date on the opponent and on the rows that wait.
    pub fn inform(&mut self, player: &mut impl Player, garbage: &Garbage) {
        // A player that is behind skips to the latest state later, so that an opponent's flood cannot pile up here.
        if (!player.is_behind() || self.referee.outcome().is_some())
            && let Some(other) = self.latest.and_then(|latest| latest.since(self.shown.as_ref()))
        {
            player.send(&Update { other: Some(Box::new(other)), ..Update::default() });
            self.shown = self.latest;
        }
        if self.incoming != garbage.incoming.len() {
            self.incoming = garbage.incoming.len();
            player.send(&Update { incoming: Some(self.incoming), ..Update::default() });
        }
    }
}

/// The opponent's next report, which in a solo game never comes.
pub(super) async fn hear(versus: &mut Option<Box<Versus>>) -> Report {
    match versus {
        Some(versus) => versus.link.hear().await,
        None => pending().await,
    }
}
