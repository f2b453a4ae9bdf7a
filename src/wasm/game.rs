//! A timed game, played in the page.

use std::collections::VecDeque;

#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

use crate::engine::{Arrival, Engine, Key, MAX_LEAD, Pace, Prediction, Setup, Timeline};
use crate::protocol::timed::Word;
use crate::protocol::{GameId, State, Update, json};
use crate::rules::{Change, Millis, Move, Row};

/// Each word has at most 21 bytes with its space, and a frame at most 1 KiB.
const WORDS_PER_FRAME: usize = 48;
/// A page in a match that finds itself this far behind the server's clock catches up, before the server plays on for it.
const MAX_DRIFT: Millis = 500;

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct LocalGame {
    prediction: Prediction,
    in_match: bool,
    pace: Option<Pace>,
    /// A key that waits for the pace, and those behind it.
    held: VecDeque<Key>,
    sent_keys: u64,
    discarded: u64,
    /// The server waits to hear that its snapshot has been taken in.
    owes_sync: bool,
    /// For the next call of `receive`.
    arriving: Vec<Arrival>,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl LocalGame {
    pub fn start(setup: &str, in_match: bool) -> Result<LocalGame, String> {
        let setup = setup.parse::<Setup>().map_err(|cause| cause.to_string())?;
        Ok(LocalGame::of(Engine::new(&setup), in_match))
    }

    /// The page keeps the game's pace itself, so that the server need never correct it.
    pub fn set_pace(&mut self, pieces_a_second: u8) {
        self.pace = Pace::new(pieces_a_second);
    }

    pub fn holds_keys(&self) -> bool {
        !self.held.is_empty()
    }

    /// The time played.
    pub fn now(&self) -> f64 {
        self.engine().now() as f64
    }

    /// When time will next change something; infinity if it will not.
    pub fn due(&self) -> f64 {
        let release = self.held.front().map(|&key| self.holds_until(key).unwrap_or(self.engine().now()));
        self.prediction.shown().due().into_iter().chain(release).min().map_or(f64::INFINITY, |time| time as f64)
    }

    pub fn pieces(&self) -> f64 {
        self.engine().locks() as f64
    }

    /// As JSON, which is `null` under classic rules.
    pub fn tally(&self) -> String {
        json(&self.engine().tally())
    }

    /// The message of the next change at or before `time`. None means that the game has reached that time.
    pub fn advance(&mut self, time: f64) -> Option<String> {
        while let Some(&key) = self.held.front() {
            let release = self.holds_until(key).unwrap_or(self.engine().now());
            if release > time as Millis {
                break;
            }
            let press = |game: &mut LocalGame| game.prediction.press(game.held.pop_front()?).ok();
            if let Some(change) = self.prediction.advance(release).or_else(|| press(self)) {
                return Some(self.message(change));
            }
        }
        self.prediction.advance(time as Millis).map(|change| self.message(change))
    }

    /// The message that answers a key at the present time, unless the key is ignored or has to wait.
    pub fn press(&mut self, key: &str) -> Option<String> {
        let key = Key::parse_timed(key)?;
        if self.holds_keys() || self.holds_until(key).is_some() {
            self.held.push_back(key);
            return None;
        }
        self.prediction.press(key).ok().map(|change| self.message(change))
    }

    /// Whether the key would do anything now.
    pub fn allows(&self, key: &str) -> bool {
        !self.holds_keys() && Key::parse(key).is_some_and(|key| self.prediction.shown().clone().press(key).is_ok())
    }

    /// Fast gravity takes a piece down by several rows at once. This is the number of rows down to the first gap on
    /// that side which the next fall would pass, or 0.
    pub fn rows_to_gap(&self, side: &str) -> u8 {
        let (mut fallen, mut stepped) = (self.prediction.shown().clone(), self.prediction.shown().clone());
        let (Some(side), Some(Change::Moved)) = (Key::parse(side), fallen.due().and_then(|due| fallen.advance(due)))
        else {
            return 0;
        };
        let rows = fallen.engine.view().live.piece.y - self.engine().view().live.piece.y;
        let gap =
            (1..rows).find(|_| stepped.press(Key::Move(Move::Down)).is_ok() && stepped.clone().press(side).is_ok());
        gap.unwrap_or(0) as u8
    }

    /// One entry of `arriving` in the message that [`LocalGame::receive`] takes in next.
    pub fn add_arrival(&mut self, time: f64, rows: &[u32]) {
        self.arriving.push((time as Millis, rows.iter().copied().filter_map(Row::from_bits).collect()));
    }

    /// Takes in the server's [progress](crate::protocol::timed::Progress). If that changed the game here, the result is
    /// its whole state.
    pub fn receive(
        &mut self,
        ack: f64,
        discarded: f64,
        at: f64,
        clock: f64,
        snapshot: Option<Vec<u8>>,
    ) -> Option<String> {
        let (ack, discarded, at, clock) = (ack as u64, discarded as u64, at as Millis, clock as Millis);
        let arriving = std::mem::take(&mut self.arriving);
        let mut changed = snapshot.is_some();
        if let Some(snapshot) = snapshot {
            let lost_a_key = std::mem::replace(&mut self.discarded, discarded) != discarded;
            match Engine::from_snapshot(&snapshot) {
                Some(engine) => {
                    let game = Timeline { engine, arriving: arriving.into() };
                    self.prediction.correct(game, ack, lost_a_key, clock + MAX_LEAD);
                }
                // The page passes no bytes for another engine's snapshot. The keys alone decide a solo game.
                None => self.prediction.confirm(ack, at),
            }
            self.sent_keys = ack;
            self.owes_sync = true;
        } else {
            self.prediction.confirm(ack, at);
            arriving.into_iter().for_each(|arrival| changed |= self.prediction.schedule(arrival));
        }
        if self.in_match && clock > self.engine().now() + MAX_DRIFT {
            while self.prediction.advance(clock).is_some() {
                changed = true;
            }
        }
        changed.then(|| json(&Update::whole(&self.state())))
    }

    /// The frames that tell the server all that has happened since the last call, one on each line.
    pub fn take_frames(&mut self) -> String {
        let keys: Vec<_> = self.prediction.keys_after(self.sent_keys).collect();
        self.sent_keys += keys.len() as u64;
        let synced = std::mem::take(&mut self.owes_sync).then_some(Word::Synced);
        let keys = keys.into_iter().map(|(stamp, key)| Word::Key(key, Some(stamp)));
        let words = synced.into_iter().chain(keys).chain([Word::Time(self.engine().now())]);
        let words: Vec<_> = words.map(|word| word.to_string()).collect();
        words.chunks(WORDS_PER_FRAME).map(|frame| frame.join(" ")).collect::<Vec<_>>().join("\n")
    }
}

impl LocalGame {
    pub(super) fn of(engine: Engine, in_match: bool) -> LocalGame {
        let prediction = Prediction::new(engine);
        let (pace, held, arriving) = Default::default();
        LocalGame { prediction, in_match, pace, held, sent_keys: 0, discarded: 0, owes_sync: false, arriving }
    }

    pub fn engine(&self) -> &Engine {
        &self.prediction.shown().engine
    }

    fn holds_until(&self, key: Key) -> Option<Millis> {
        self.pace?.holds_until(self.engine(), self.engine().now(), key)
    }

    fn state(&self) -> State {
        State::of(self.engine(), GameId::UNKNOWN, None)
    }

    fn message(&self, change: Change) -> String {
        json(&Update::of(change, &self.state(), true))
    }
}
