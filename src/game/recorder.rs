//! Records one game. Dropping the recorder submits the result, so a game is kept however it ends.

use std::sync::Arc;
use std::time::SystemTime;

use tokio::sync::OwnedSemaphorePermit;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::paused::{PausedGame, Progress};
use super::results::{Figures, Held, OnItsWay, Outcome, Record, Results};
use super::scoresheet::Scoresheet;
use crate::contest::ranking::{Conduct, Contest, Timing, Unranked};
use crate::engine::recording::{Recording, peak_keys};
use crate::engine::{Engine, Input, Pieces, Setup};
use crate::protocol::replay::IgnoredWords;
use crate::protocol::{Event, GameId, Identity, State, Token};
use crate::rules::{Millis, Shape, TileList};

const MAX_INPUTS: u32 = 200_000;
/// A game that has lost its replay still packs this many bytes of inputs at a time, to count its peak of keys.
const SCRATCH_BYTES: usize = 1024;

pub struct Recorder {
    recording: Recording,
    inputs: u32,
    /// Whether `recording` holds every input so far.
    complete: bool,
    pub ignored: IgnoredWords,
    figures: Figures,
    pub event: Event,
    paused: bool,
    /// Under `--tiles`, the pieces that the game has drawn. Its setup has only the first.
    pub drawn: Option<Vec<Shape>>,
    memory: Option<OwnedSemaphorePermit>,
    id: GameId,
    identity: Option<Identity>,
    setup: Setup,
    pub contest: Result<Contest, Unranked>,
    /// Where the game goes if it is part of a match.
    pub scoresheet: Option<Arc<Scoresheet>>,
    /// Without it there is no result, and the inputs serve only to go on after a restart.
    pub is_kept: bool,
    pub timing: Timing,
    pub token: Option<Token>,
    announced: Option<OnItsWay>,
    results: Arc<Results>,
    _counted: TaskTrackerToken,
}

impl Recorder {
    pub fn new(results: &Arc<Results>, id: GameId, identity: Option<Identity>, setup: &Setup) -> Box<Recorder> {
        Box::new(Recorder {
            recording: Recording::default(),
            inputs: 0,
            complete: true,
            ignored: IgnoredWords::default(),
            figures: Figures::default(),
            event: Event::Left,
            paused: false,
            drawn: None,
            memory: None,
            id,
            identity,
            setup: setup.clone(),
            contest: Err(Unranked::Match),
            scoresheet: None,
            is_kept: true,
            timing: Timing::ByServer,
            token: None,
            announced: None,
            results: results.clone(),
            _counted: results.recorders.token(),
        })
    }

    /// Notes an input, whether or not the rules will ignore it.
    pub fn input(&mut self, time: Millis, input: &Input) {
        let (room, bytes) = (Recording::room_for(input), &self.recording.bytes);
        if self.complete && self.inputs == MAX_INPUTS || bytes.capacity() - bytes.len() < room && !self.grow(room) {
            self.discard_inputs();
        }
        self.recording.push(time, input);
        self.inputs = self.inputs.saturating_add(1);
        self.figures.keys += u64::from(matches!(input, Input::Key(_)));
        self.figures.presses += u64::from(matches!(input, Input::Key(key) if !key.is_repeat()));
        self.figures.ms = time;
    }

    /// It grows by a quarter, so that little of the memory lies unused.
    fn grow(&mut self, room: usize) -> bool {
        let bytes = &mut self.recording.bytes;
        let more = room + 64 + bytes.len() / 4;
        let granted = self.complete.then(|| self.results.memory.clone().try_acquire_many_owned(more as u32).ok());
        let Some(Some(granted)) = granted else { return false };
        bytes.reserve_exact(bytes.capacity() - bytes.len() + more);
        match &mut self.memory {
            Some(memory) => memory.merge(granted),
            None => self.memory = Some(granted),
        }
        true
    }

    fn discard_inputs(&mut self) {
        let bytes = std::mem::replace(&mut self.recording.bytes, Vec::with_capacity(SCRATCH_BYTES));
        self.figures.peak_keys = self.figures.peak_keys.max(peak_keys(&bytes));
        (self.complete, self.memory) = (false, None);
    }

    pub fn figures(&self) -> Figures {
        Figures { peak_keys: self.figures.peak_keys.max(peak_keys(&self.recording.bytes)), ..self.figures }
    }

    /// Takes in the state after a change.
    pub fn observe(&mut self, state: &State, engine: &Engine) {
        let figures = &mut self.figures;
        if std::mem::replace(&mut figures.pieces, state.locks) != state.locks {
            figures.attack += engine.attack().len() as u64;
            self.drawn.iter_mut().filter(|_| self.complete).for_each(|drawn| drawn.push(state.view.next));
        }
        (figures.ms, figures.score, figures.lines) = (engine.now(), state.view.score, state.view.lines);
        figures.finesse = state.tally.map(|tally| tally.finesse);
        self.paused |= state.paused;
        self.event = state.event.unwrap_or(Event::Left);
        if state.event.is_some() && self.announced.is_none() {
            self.announced = Some(self.results.announce(self.id));
        }
    }

    /// Lets a timed solo game go on after a restart, if the server's stop is what has ended it.
    pub fn save_if_interrupted(&self, token: Token, progress: Progress) {
        if self.event == Event::Left && self.results.is_stopping() && self.scoresheet.is_none() && self.complete {
            self.results.paused.lock().push(PausedGame {
                token,
                id: self.id,
                identity: self.identity,
                setup: self.setup.clone(),
                inputs: self.recording.bytes.clone(),
                ignored: self.ignored.clone(),
                is_recorded: self.is_kept,
                is_arranged: self.contest == Err(Unranked::Arranged),
                progress,
            });
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let Recorder { id, identity, paused, timing, token, .. } = *self;
        let event = match self.event {
            // Nobody has left by a socket that the server closed.
            Event::Left if self.results.is_stopping() => Event::Aborted,
            event => event,
        };
        let figures = self.figures();
        // A match is kept whole, even if one of its players did nothing.
        let is_empty = figures.keys == 0 && figures.pieces == 0 && self.ignored.count == 0;
        if !self.is_kept || is_empty && self.scoresheet.is_none() {
            return;
        }
        if let Some(list) = self.drawn.as_deref().and_then(TileList::new) {
            self.setup.pieces = Pieces::List(list);
        }
        let bytes = std::mem::take(&mut self.recording.bytes);
        let finished = event == Event::Finished;
        let conduct = Conduct { timing, paused, finished, pieces: figures.pieces, ms: figures.ms };
        let ranking = self.contest.and_then(|contest| contest.judge(conduct));
        let (setup, ended, inputs) = (self.setup.to_string(), SystemTime::now(), self.complete.then_some(bytes));
        let ignored = Some(std::mem::take(&mut self.ignored)).filter(|ignored| ignored.count > 0);
        let announced = self.announced.take().unwrap_or_else(|| self.results.announce(id));
        let _held = Held { _memory: self.memory.take(), _announced: Some(announced) };
        let timed = token.is_some();
        let record =
            Record { id, identity, timed, setup, figures, event, ended, ranking, token, inputs, ignored, _held };
        match &self.scoresheet {
            Some(scoresheet) => scoresheet.add(record),
            None => self.results.submit(Outcome::Solo(Box::new(record))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Key;
    use crate::metrics::LOST_RESULTS;
    use crate::rules::{Move, Ruleset};

    /// With a key every 100 ms.
    fn record(results: &Arc<Results>, keys: u64) -> Box<Recorder> {
        let mut recorder = Recorder::new(results, GameId::random(), None, &Setup::new(Ruleset::Srs, Pieces::Seed(1)));
        (0..keys).for_each(|number| recorder.input(100 * number, &Input::Key(Key::Move(Move::Left))));
        recorder
    }

    #[test]
    fn past_200_000_inputs_the_result_is_kept_without_a_replay() {
        let (results, mut queue) = Results::new(String::new());
        for (keys, has_replay) in [(200_000, true), (200_001, false), (210_000, false)] {
            let recorder = record(&results, keys);
            assert!(recorder.recording.bytes.capacity() as u64 <= 3 * keys);
            drop(recorder);
            let waiting = queue.try_recv().unwrap();
            let Record { figures, inputs, .. } = waiting.outcome.records()[0];
            assert_eq!((inputs.is_some(), figures.keys, figures.peak_keys), (has_replay, keys, 10));
        }
    }

    #[test]
    fn recordings_share_their_memory_and_give_it_back_once_written() {
        let (results, mut queue) = Results::new(String::new());
        let _others = results.memory.try_acquire_many(results.memory.available_permits() as u32 - 3000).unwrap();
        drop((record(&results, 1000), record(&results, 1000)));
        let kept: Vec<_> = std::iter::from_fn(|| queue.try_recv().ok())
            .map(|game| game.outcome.records()[0].inputs.is_some())
            .collect();
        assert_eq!((kept, results.memory.available_permits()), (vec![true, false], 3000));
    }

    #[test]
    fn ten_thousand_results_wait_and_the_rest_are_counted() {
        let (results, _queue) = Results::new(String::new());
        (0..10_003).for_each(|_| drop(record(&results, 1)));
        assert_eq!((results.waiting(), LOST_RESULTS.get()), (10_000, 3));
    }
}
