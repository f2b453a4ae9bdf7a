//! One game: a task that turns keys and ticks into JSON diffs.

mod clock;
mod opponent;
mod pacer;
pub mod paused;
mod player;
mod recorder;
pub mod results;
mod round;
mod scoresheet;
mod shared_tiles;
#[cfg(test)]
pub mod tests;
pub mod timed;
pub mod turns;
mod watchers;
mod witnesses;

use std::time::Duration;

use tokio::time::{Interval, interval};
use tracing::debug;

use crate::engine::{Engine, Input, Key, Setup};
use crate::protocol::{Event, FromPlayer, ToPlayer, Update};
use crate::rules::classic::TICK;
use crate::rules::{Change, Millis};
use clock::Clock;
pub use opponent::{FromOpponent, Link};
pub use pacer::Pacer;
pub use player::Player;
pub use recorder::Recorder;
pub use results::PartyRound;
pub use round::{Round, Seat};
pub use scoresheet::Scoresheet;
pub use shared_tiles::SharedTiles;
pub use watchers::{StateReceiver, Watchers, WatchersHandle};
pub use witnesses::Witnesses;

pub struct Game {
    /// The board, the live piece and the next one.
    engine: Engine,
    /// Fires when the piece is due to fall: under classic rules, every 0.5 s.
    interval: Interval,
    /// The time played that the interval is set for.
    due: Option<Millis>,
    clock: Clock,
    // The rest is opt-in, and unused by a plain `/ws`.
    extras: bool,
    pub shared_tiles: Option<SharedTiles>,
    pub pacer: Option<Box<Pacer>>,
    pub witnesses: Witnesses,
}

impl Game {
    pub fn new(setup: &Setup, extras: bool, witnesses: Witnesses) -> Game {
        debug!("setup {setup}");
        Game {
            engine: Engine::new(setup),
            interval: interval(Duration::from_millis(TICK)),
            due: None,
            clock: Clock::start(),
            extras,
            shared_tiles: None,
            pacer: None,
            witnesses,
        }
    }

    /// Plays to the end, and says how the game ended.
    pub async fn run(&mut self, player: &mut impl Player) -> Event {
        self.clock = Clock::start();
        self.show(Change::Started, player);
        loop {
            if let Some(ending) = self.engine.ending() {
                return ending.into();
            }
            tokio::select! {
                // The tick comes first, so that no flood of keys can hold it back.
                biased;
                _ = self.interval.tick(), if self.due.is_some() => self.catch_up(player),
                news = opponent::next(&mut self.witnesses.opponent, &self.clock) => match news {
                    FromOpponent::Rows(rows) => self.play(Input::Rows(rows), player),
                    FromOpponent::Ended(event) => return self.end(event, player),
                },
                key = pacer::key(&mut self.pacer, &self.engine, &self.clock, player) => match key {
                    Some(FromPlayer::Key(key)) => self.press(key, player),
                    Some(FromPlayer::Sync) if self.extras => player.send(&self.witnesses.next_sync()),
                    Some(FromPlayer::Sync) => debug!("ignored: sync needs extras=on"),
                    Some(FromPlayer::NoKey(word)) => self.witnesses.ignore(&word),
                    None => return self.end(player.parting(), player),
                },
                () = self.witnesses.watchers.first_arrives() => self.witnesses.show_to_watchers(&self.engine),
            }
        }
    }

    fn press(&mut self, key: Key, player: &mut impl Player) {
        debug!("key {key}");
        if matches!(key, Key::Pause | Key::Resume) && !self.extras || !self.witnesses.allows(key) {
            return debug!("ignored: only a solo game with extras=on can pause");
        }
        self.play(Input::Key(key), player);
    }

    fn play(&mut self, input: Input, player: &mut impl Player) {
        // A tick that is overdue goes before the input, however late its timer is.
        self.catch_up(player);
        let now = self.engine.now();
        self.witnesses.record(now, &input);
        match self.engine.apply(now, &input) {
            Ok(change) => self.show(change, player),
            Err(reason) => debug!("ignored: {reason}"),
        }
        self.advance(now, player);
    }

    /// Lets the piece fall or lock, if its time has come.
    fn catch_up(&mut self, player: &mut impl Player) {
        let now = self.clock.read(&self.engine);
        self.advance(now, player);
    }

    fn advance(&mut self, time: Millis, player: &mut impl Player) {
        while let Some(change) = self.engine.advance(time) {
            debug!("{change:?} at {} ms", self.engine.now());
            self.show(change, player);
        }
    }

    /// Sends the diff for a change, and sets the interval for the next tick.
    fn show(&mut self, change: Change, player: &mut impl Player) {
        if let (Change::Locked, Some(tiles)) = (change, &self.shared_tiles) {
            self.engine.replace_next(tiles.draw());
        }
        let state = self.witnesses.publish(&self.engine);
        player.send(&ToPlayer::Update(&Update::of(change, &state, self.extras)));

        self.clock.set_paused(self.engine.is_paused());
        let due = self.engine.due().filter(|_| !self.engine.is_paused());
        if let Some(time) = due.filter(|_| due != self.due) {
            self.interval.reset_at(self.clock.instant_at(time));
        }
        self.due = due;
    }

    /// Ends the game for a reason outside its rules.
    fn end(&mut self, event: Event, player: &mut impl Player) -> Event {
        self.engine.skip_to(self.clock.read_until_due(&self.engine));
        let state = self.witnesses.end(event, &self.engine);
        if event != Event::Left {
            player.send(&ToPlayer::Update(&Update::ending(&state)));
        }
        event
    }
}
