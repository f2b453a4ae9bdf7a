//! A game as an exact timeline: a setup and timed inputs decide it, on every machine and in every release.

mod authority;
mod pace;
mod playfield;
mod prediction;
pub mod recording;
mod setup;
mod speed;
mod terms;
#[cfg(test)]
pub mod tests;
mod timeline;

use serde::{Deserialize, Serialize};

pub use crate::rules::srs::{Goal, MatchTerms};
use crate::rules::srs::{Streaks, Tally};
use crate::rules::{Change, Ending, Ignored, Millis, Move, Row, Ruleset, Shape, View};
pub use authority::{Authority, MAX_LAG, MAX_LEAD};
pub use pace::Pace;
use playfield::Playfield;
pub use prediction::Prediction;
pub use setup::{BadSetup, Pieces, Rules, Setup};
pub use speed::BotSpeed;
pub use terms::Terms;
pub use timeline::{Arrival, Timeline};

/// The latest time that a game can reach, about 30 years. It keeps sums of times far from overflowing.
pub const MAX_TIME: Millis = 1_000_000_000_000;

/// What a player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Move(Move),
    /// A further step of a key that is still held. It plays as the move does, and is no press.
    Repeat(Move),
    Pause,
    Resume,
}

impl Key {
    pub fn is_repeat(self) -> bool {
        matches!(self, Key::Repeat(_))
    }

    /// Only a move can repeat.
    pub fn repeated(self) -> Option<Key> {
        match self {
            Key::Move(key) | Key::Repeat(key) => Some(Key::Repeat(key)),
            Key::Pause | Key::Resume => None,
        }
    }

    /// The key that a repeat repeats, and any other as it is.
    pub fn pressed(self) -> Key {
        if let Key::Repeat(key) = self { Key::Move(key) } else { self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Rows arriving from an opponent, upper first.
    Rows(Vec<Row>),
}

/// One game. A clone is a snapshot: nothing that happens to one changes the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engine {
    playfield: Playfield,
    now: Millis,
    /// Only moves are ignored in a pause. Whoever tells the engine the time keeps it still.
    paused: bool,
    locks: u64,
    locked_at: Millis,
    /// The last lock raised or cancelled waiting rows, and [`Engine::advance`] has yet to say so.
    incoming_changed: bool,
}

impl Engine {
    pub fn new(setup: &Setup) -> Engine {
        Engine {
            playfield: Playfield::new(setup),
            now: 0,
            paused: false,
            locks: 0,
            locked_at: 0,
            incoming_changed: false,
        }
    }

    /// Only a build of the same sources can read it.
    pub fn to_snapshot(&self) -> Option<Vec<u8>> {
        postcard::to_allocvec(self).ok()
    }

    pub fn from_snapshot(bytes: &[u8]) -> Option<Engine> {
        postcard::from_bytes(bytes).ok()
    }

    /// When time will next change something. `None` if it never will.
    pub fn due(&self) -> Option<Millis> {
        self.playfield.due()
    }

    /// Goes forward to the next change at or before `time`, which happens at its own time however late this call is.
    /// `None` means that the game has reached `time`, or its end.
    pub fn advance(&mut self, time: Millis) -> Option<Change> {
        if self.ending().is_some() {
            return None;
        }
        if std::mem::take(&mut self.incoming_changed) {
            return Some(Change::Incoming);
        }
        let time = time.min(MAX_TIME).max(self.now);
        let Some(due) = self.due().filter(|&due| due <= time) else {
            self.now = time;
            return None;
        };
        self.now = due;
        let incoming = self.incoming();
        let change = self.playfield.tick()?;
        Some(self.count(change, incoming))
    }

    /// Goes forward to `time` without saying what changed on the way.
    pub fn skip_to(&mut self, time: Millis) {
        while self.advance(time).is_some() {}
    }

    /// Applies an input at `time`, or now if that has passed. Whatever is due by then happens first: call
    /// [`Engine::advance`] before this to see those changes, and after it to see any that follow at once.
    pub fn apply(&mut self, time: Millis, input: &Input) -> Result<Change, Ignored> {
        self.skip_to(time);
        if self.ending().is_some() {
            return Err(Ignored::Over);
        }
        if let (Playfield::Srs(game), &Input::Key(key)) = (&mut self.playfield, input) {
            match key {
                Key::Repeat(_) => {}
                Key::Move(key) if !self.paused => game.counter.press(Some(key)),
                _ => game.counter.press(None),
            }
        }
        match *input {
            Input::Key(Key::Move(_) | Key::Repeat(_)) if self.paused => Err(Ignored::Paused),
            Input::Key(Key::Move(key) | Key::Repeat(key)) => {
                let incoming = self.incoming();
                let change = self.playfield.play(key, self.now)?;
                Ok(self.count(change, incoming))
            }
            Input::Key(key) => {
                self.paused = key == Key::Pause;
                Ok(Change::Paused)
            }
            Input::Rows(ref rows) if rows.is_empty() => Err(Ignored::NoRows),
            Input::Rows(ref rows) => {
                self.playfield.receive(rows, self.now);
                Ok(Change::Incoming)
            }
        }
    }

    fn count(&mut self, change: Change, incoming_before: usize) -> Change {
        if change == Change::Locked {
            self.locks += 1;
            self.locked_at = self.now;
        }
        self.incoming_changed = self.incoming() != incoming_before;
        change
    }

    /// Chooses the next piece of a classic game, whose tiles come from a list that other games draw from too.
    pub fn replace_next(&mut self, shape: Shape) {
        if let Playfield::Classic { game, .. } = &mut self.playfield {
            game.replace_next(shape);
        }
    }

    /// The pieces after the live one, further ahead than the previews show.
    pub fn coming(&self) -> impl Iterator<Item = Shape> + use<> {
        let view = self.view();
        let mut tiles = match &self.playfield {
            Playfield::Classic { game, .. } => game.tiles.clone(),
            Playfield::Srs(game) => game.tiles.clone(),
        };
        let shown = view.modern.map_or(vec![view.next], |modern| modern.queue.into());
        shown.into_iter().chain(std::iter::repeat_with(move || tiles.draw()))
    }

    /// The time played. After the end, it is the time of the end.
    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn ruleset(&self) -> Ruleset {
        match self.playfield {
            Playfield::Classic { .. } => Ruleset::Classic,
            Playfield::Srs(_) => Ruleset::Srs,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// How many pieces have locked.
    pub fn locks(&self) -> u64 {
        self.locks
    }

    /// When the last piece locked.
    pub fn last_lock(&self) -> Option<Millis> {
        (self.locks > 0).then_some(self.locked_at)
    }

    /// How many rows wait to rise.
    pub fn incoming(&self) -> usize {
        self.playfield.garbage().incoming.len()
    }

    /// How many of them the next lock would raise if it cleared nothing. `None` except on league terms.
    pub fn ready(&self) -> Option<u8> {
        match &self.playfield {
            Playfield::Classic { .. } => None,
            Playfield::Srs(game) => game.ready(),
        }
    }

    /// `None` under classic rules.
    pub fn tally(&self) -> Option<Tally> {
        match &self.playfield {
            Playfield::Classic { .. } => None,
            Playfield::Srs(game) => Some(game.counter.tally),
        }
    }

    /// Classic rules have none.
    pub fn streaks(&self) -> Streaks {
        match &self.playfield {
            Playfield::Classic { .. } => Streaks::default(),
            Playfield::Srs(game) => game.streaks,
        }
    }

    /// The rows that the last lock sent to the opponent.
    pub fn attack(&self) -> &[Row] {
        &self.playfield.garbage().outgoing
    }

    pub fn ending(&self) -> Option<Ending> {
        self.playfield.ending()
    }

    /// The time of a game that has ended as its goal means it to: by finishing, or in survival by a top-out.
    pub fn final_time(&self) -> Option<Millis> {
        let is_survival = matches!(&self.playfield, Playfield::Srs(game) if game.is_survival());
        (self.ending()? == Ending::Finished || is_survival).then_some(self.now)
    }

    pub fn view(&self) -> View {
        self.playfield.view()
    }
}
