//! The modern rules: SRS rotation, hold, previews, lock delay, levels and guideline scoring.

mod finesse;
mod goal;
mod league;
mod mode;
mod pose;
mod progress;
mod rising;
mod scoring;
mod tally;
mod timing;

use serde::{Deserialize, Serialize};

use super::{Board, Change, Cleared, Ending, Garbage, Ignored, Live, Millis, Modern, Move, Shape, Tiles, View};
pub use finesse::STEERING;
pub use goal::Goal;
pub use league::{MAX_RISE, MatchTerms, RISE_DELAY};
use mode::Mode;
pub use pose::{LAST_KICK, Pose};
pub use scoring::{Award, Spin, Streaks};
pub use tally::{Counter, Tally};
use timing::{Footing, Timing};
pub use timing::{LOCK_DELAY, MAX_LEVEL};

/// How a game starts.
pub struct Start {
    pub board: Board,
    pub tiles: Tiles,
    pub gravity: bool,
    pub level: u8,
    pub goal: Goal,
    pub terms: MatchTerms,
    pub hold: Option<Shape>,
    /// For the rows that the goal raises.
    pub hole_seed: u64,
}

impl Start {
    /// An ordinary game.
    pub fn new(tiles: Tiles) -> Start {
        let (goal, terms) = (Goal::Endless, MatchTerms::Plain);
        Start { board: Board::default(), tiles, gravity: true, level: 1, goal, terms, hold: None, hole_seed: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Srs {
    board: Board,
    live: Pose,
    /// The kick that was used, if the live piece's last movement was a turn.
    kick: Option<usize>,
    /// `None` without gravity.
    timing: Option<Timing>,
    pub tiles: Tiles,
    shown: Modern,
    pub streaks: Streaks,
    score: u64,
    lines: u32,
    cleared: Cleared,
    first_level: u8,
    mode: Option<Mode>,
    ending: Option<Ending>,
    pub garbage: Garbage,
    /// Boxed, since a classic game takes as much room as this one.
    pub counter: Box<Counter>,
}

impl Srs {
    pub fn new(Start { board, mut tiles, gravity, level, goal, terms, hold, hole_seed }: Start) -> Srs {
        let (Ok(live) | Err(live)) = Pose::enter(tiles.draw(), &board);
        let queue = std::array::from_fn(|_| tiles.draw());
        let mut game = Srs {
            board,
            live,
            kick: None,
            timing: None,
            tiles,
            shown: Modern { queue, hold, can_hold: true, level, garbage: 0, remaining: None, award: None },
            streaks: Streaks::default(),
            score: 0,
            lines: 0,
            cleared: Cleared::default(),
            first_level: level,
            mode: Mode::new(goal, terms, hole_seed),
            ending: None,
            garbage: Garbage::new(0),
            counter: Box::default(),
        };
        game.ending = game.refill_cheese().then_some(Ending::ToppedOut);
        game.enter(live.shape, 0);
        game.timing = gravity.then(|| Timing::start(0, level, game.footing()));
        game
    }

    /// An ignored move changes nothing at all. Whatever is [due](Srs::due) by `now` must have been ticked first.
    pub fn play(&mut self, key: Move, now: Millis) -> Result<Change, Ignored> {
        if self.ending.is_some() {
            return Err(Ignored::Over);
        }
        match key {
            Move::Hold => self.hold(now),
            Move::Drop => {
                self.score += 2 * self.fall(u32::MAX, now);
                Ok(self.lock(now))
            }
            Move::Down if self.footing().grounded => Err(Ignored::Blocked),
            Move::Down => {
                self.score += self.fall(1, now);
                Ok(Change::Scored)
            }
            Move::Turn(turn) => {
                let (pose, kick) = self.live.turned(&self.board, turn).ok_or(Ignored::Blocked)?;
                self.shift(pose, Some(kick), now)
            }
            // It counts as a turn in place, so that none of its offsets makes a mini T-spin full.
            Move::Flip => self.shift(self.live.moved(&self.board, key).ok_or(Ignored::Blocked)?, Some(0), now),
            Move::Left | Move::Right => {
                self.shift(self.live.moved(&self.board, key).ok_or(Ignored::Blocked)?, None, now)
            }
        }
    }

    /// When time will next do something.
    pub fn due(&self) -> Option<Millis> {
        self.timing.as_ref().map(Timing::due).into_iter().chain(self.mode_due()).min().filter(|_| self.ending.is_none())
    }

    /// Does what is [due](Srs::due), if anything ever is. Within a millisecond, the piece falls or locks last.
    pub fn tick(&mut self) -> Option<Change> {
        let now = self.due()?;
        if self.mode_due() == Some(now) {
            return self.tick_mode(now);
        }
        if self.footing().grounded {
            return Some(self.lock(now));
        }
        let rows = self.timing.as_mut()?.rows_due(now);
        self.fall(rows, now);
        Some(Change::Moved)
    }

    fn footing(&self) -> Footing {
        let piece = self.live.piece();
        Footing { y: piece.y, grounded: !self.board.fits(piece.shifted(0, 1)) }
    }

    fn shift(&mut self, pose: Pose, kick: Option<usize>, now: Millis) -> Result<Change, Ignored> {
        let lifted = pose.y < self.live.y;
        if lifted && self.timing.as_ref().is_some_and(|timing| !timing.allows_lift()) {
            return Err(Ignored::NoResets);
        }
        (self.live, self.kick) = (pose, kick);
        let footing = self.footing();
        if let Some(timing) = &mut self.timing {
            timing.reset(now, footing, lifted);
        }
        Ok(Change::Moved)
    }

    /// Falls by at most `rows`, and says how far.
    fn fall(&mut self, rows: u32, now: Millis) -> u64 {
        let rows = rows.min(self.board.fall(self.live.piece()) as u32);
        if rows > 0 {
            (self.live, self.kick) = (self.live.shifted(0, rows as i8), None);
            let footing = self.footing();
            if let Some(timing) = &mut self.timing {
                timing.settle(now, footing);
            }
        }
        rows.into()
    }

    fn hold(&mut self, now: Millis) -> Result<Change, Ignored> {
        if !std::mem::take(&mut self.shown.can_hold) {
            return Err(Ignored::HoldUsed);
        }
        let shape = self.shown.hold.replace(self.live.shape).unwrap_or_else(|| self.draw());
        self.counter.hold();
        self.enter(shape, now);
        Ok(Change::Held)
    }

    fn lock(&mut self, now: Millis) -> Change {
        let piece = self.live.piece();
        let spin = self.kick.and_then(|kick| Spin::of(self.live, kick, |x, y| self.board.is_free(x, y)));
        self.counter.place(&self.board, piece);
        self.cleared = self.board.place(piece);
        self.board.remove(self.cleared);
        let rows = self.cleared.count();

        self.shown.award = self.streaks.lock(rows, spin, self.board == Board::default());
        self.score += self.shown.award.map_or(0, |award| award.points(rows)) * u64::from(self.shown.level);
        self.lines = self.lines.saturating_add(rows as u32);
        self.level_up();

        let overflowed = self.exchange_garbage() | self.refill_cheese();
        if self.is_goal_reached() {
            self.ending = Some(Ending::Finished);
        } else if piece.y < 0 || overflowed {
            self.ending = Some(Ending::ToppedOut);
        }
        self.shown.can_hold = true;
        let shape = self.draw();
        self.enter(shape, now);
        Change::Locked
    }

    fn draw(&mut self) -> Shape {
        let next = std::mem::replace(&mut self.shown.queue[0], self.tiles.draw());
        self.shown.queue.rotate_left(1);
        next
    }

    fn enter(&mut self, shape: Shape, now: Millis) {
        self.live = Pose::enter(shape, &self.board).unwrap_or_else(|overlapping| {
            self.ending.get_or_insert(Ending::ToppedOut);
            overlapping
        });
        self.kick = None;
        self.timing = self.timing.is_some().then(|| Timing::start(now, self.shown.level, self.footing()));
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn live(&self) -> Live {
        let piece = self.live.piece();
        let drop = if self.ending.is_some() { 0 } else { self.board.fall(piece) };
        Live { piece, drop, facing: Some(self.live.facing) }
    }

    pub fn view(&self) -> View {
        let Srs { board, score, lines, cleared, shown, .. } = *self;
        let modern = Some(Modern { remaining: self.remaining(), ..shown });
        View { board, live: self.live(), next: shown.queue[0], score, lines, cleared, modern }
    }
}
