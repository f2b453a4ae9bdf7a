//! One game: a task that turns keys and ticks into JSON diffs.

mod clock;
mod feed;
mod robot;
#[cfg(test)]
pub mod tests;
mod versus;

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll};

use tracing::debug;

use crate::protocol::{Event, GameId, Key, State, Update};
use crate::rules::{Change, Ending, Garbage, Move, Rules, Ruleset, Setup};
use clock::Clock;
use feed::Feed;
pub use feed::{Doorbell, StateReceiver};
pub use robot::Robot;
use versus::Versus;
pub use versus::{Gone, Link, Report, ignore_keys};

/// Whoever presses a game's keys and sees its messages.
pub trait Player {
    /// Queues a message, to be delivered when the player next has no key ready.
    fn send(&mut self, update: &Update);

    /// The next key, or `None` once the player has gone.
    fn poll_key(&mut self, cx: &mut Context<'_>) -> Poll<Option<Key>>;

    /// Whether earlier messages are still waiting to leave.
    fn is_behind(&self) -> bool {
        false
    }
}

/// What a player can choose besides the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub gravity: bool,
    pub extras: bool,
}

pub struct Game {
    id: GameId,
    /// The board, and the live and next pieces.
    rules: Rules,
    /// The tokio interval.
    clock: Clock,
    extras: bool,
    /// How many boards the player has been sent.
    boards: u64,
    /// The change that ended the game, kept to be shown together with its event.
    last_change: Option<Change>,
    sprint_ms: Option<u64>,
    feed: Feed,
    versus: Option<Box<Versus>>,
}

impl Game {
    /// The clock starts now.
    pub fn solo(id: GameId, rules: Rules, options: Options) -> Game {
        let clock = Clock::start(options.gravity);
        Game {
            id,
            rules,
            clock,
            extras: options.extras,
            boards: 0,
            last_change: None,
            sprint_ms: None,
            feed: Feed::default(),
            versus: None,
        }
    }

    pub fn versus(link: Link, ruleset: Ruleset, extras: bool) -> Game {
        let rules = ruleset.start(Setup {
            garbage: Some(Garbage::new(rand::random())),
            ..Setup::new(ruleset.random_tiles(link.seed))
        });
        let game = Game::solo(link.id, rules, Options { gravity: true, extras });
        Game { versus: Some(Versus::new(link)), ..game }
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn doorbell(&self) -> Arc<Doorbell> {
        self.feed.doorbell.clone()
    }

    /// Plays until the game has an outcome or the player has gone. `listing` is dropped just before anyone is told.
    pub async fn run(&mut self, player: &mut impl Player, listing: impl Sized) {
        self.show(Change::Locked, player);
        let event = loop {
            if let Some(event) = self.outcome() {
                break event;
            }
            tokio::select! {
                biased;
                key = poll_fn(|cx| player.poll_key(cx)) => match key {
                    Some(key) => self.press(key, player),
                    None => break Event::Left,
                },
                () = poll_fn(|cx| self.clock.poll_tick(cx)) => self.tick(player),
                report = versus::hear(&mut self.versus) => self.hear(report, player),
                () = poll_fn(|cx| self.feed.poll_rung(cx)) => self.publish(None),
            }
        };
        drop(listing);
        self.finish(event, player);
    }

    fn outcome(&self) -> Option<Event> {
        match self.rules.ending() {
            Some(Ending::ToppedOut) => Some(Event::GameOver),
            Some(Ending::Finished) => Some(Event::Finished),
            None => self.versus.as_ref()?.referee.outcome().map(Event::from),
        }
    }

    fn press(&mut self, key: Key, player: &mut impl Player) {
        debug!(game = %self.id, "key {key}");
        match key {
            Key::Pause | Key::Resume if !self.extras || self.versus.is_some() => {
                debug!(game = %self.id, "ignored: only a solo game with extras=on can pause");
            }
            Key::Pause | Key::Resume => {
                self.clock.set_paused(key == Key::Pause);
                player.send(&Update { paused: Some(key == Key::Pause), ..Update::default() });
                self.publish(None);
            }
            Key::Move(_) if self.clock.is_paused() => debug!(game = %self.id, "ignored: the game is paused"),
            Key::Move(key) => self.play(key, player),
        }
    }

    fn tick(&mut self, player: &mut impl Player) {
        debug!(game = %self.id, "tick");
        if let Some(change) = self.rules.tick(self.clock.now()) {
            self.show(change, player);
        }
    }

    fn play(&mut self, key: Move, player: &mut impl Player) {
        let now = self.clock.now();
        // Keys come first in the `select!`, and must not outrun a lock that is already due.
        while self.rules.due().is_some_and(|due| due <= now) {
            self.tick(player);
        }
        match self.rules.play(key, now) {
            Ok(change) => self.show(change, player),
            Err(reason) => debug!(game = %self.id, "ignored: {reason}"),
        }
    }

    fn hear(&mut self, report: Report, player: &mut impl Player) {
        let (Some(versus), Some(garbage)) = (&mut self.versus, self.rules.garbage()) else { return };
        let attacked = versus.take(report, garbage);
        versus.inform(player, garbage);
        if attacked {
            self.publish(None);
        }
    }

    fn show(&mut self, change: Change, player: &mut impl Player) {
        if self.rules.ending().is_some() {
            self.last_change = Some(change);
            return;
        }
        if let Some(due) = self.rules.due() {
            self.clock.tick_at(due);
        }
        player.send(&self.update(change));
        if let (Some(versus), Some(garbage)) = (&mut self.versus, self.rules.garbage()) {
            versus.inform(player, garbage);
        }
        self.publish(None);
    }

    fn finish(&mut self, event: Event, player: &mut impl Player) {
        let last = self.last_change.map(|change| self.update(change)).unwrap_or_default();
        self.sprint_ms = (event == Event::Finished).then(|| self.clock.now().as_millis() as u64);
        if event != Event::Left {
            player.send(&Update { event: Some(event), ms: self.sprint_ms, ..last });
        }
        self.publish(Some(event));
    }

    fn update(&mut self, change: Change) -> Update {
        match change {
            Change::Moved => Update::moved(self.rules.live()),
            Change::Scored => Update { score: Some(self.rules.view().score), ..Update::moved(self.rules.live()) },
            Change::Held => Update::entered(&self.rules.view()),
            Change::Locked => {
                self.boards += 1;
                let id = (self.extras && self.boards == 1).then_some(self.id);
                Update { id, ..Update::new_piece(&self.rules.view(), self.extras) }
            }
        }
    }

    /// Hands the state to the opponent and to any watchers.
    fn publish(&mut self, event: Option<Event>) {
        if self.versus.is_none() && !self.feed.is_watched() {
            return;
        }
        let state = State {
            id: self.id,
            opponent: self.versus.as_ref().map(|versus| versus.link.opponent),
            view: self.rules.view(),
            boards: self.boards,
            paused: self.clock.is_paused(),
            incoming: self.versus.as_ref().map_or(0, |versus| versus.incoming),
            event,
            ms: self.sprint_ms,
        };
        if self.feed.is_watched() {
            self.feed.publish(state);
        }
        if let (Some(versus), Some(garbage)) = (&mut self.versus, self.rules.garbage()) {
            versus.tell(state, garbage);
        }
    }
}
