//! What a bot makes of its game's messages: the position, the keys that are left, and when it may drop. Its caller
//! tells it the time.

use std::time::{Duration, Instant};

use super::{LeagueRows, Placement, Plan, Position, Steering};
use crate::protocol::Update;
use crate::rules::srs::{LOCK_DELAY, RISE_DELAY, Streaks};
use crate::rules::{Board, HEIGHT, Move, Piece, Shape, WIDTH};

/// From this SRS level on, a piece falls too fast for a bot to take its time before steering.
const HURRY_LEVEL: u8 = 8;

pub struct Pilot {
    /// `None` until the game starts.
    steering: Option<Steering>,
    board: Board,
    streaks: Streaks,
    incoming: usize,
    league: Option<LeagueRows>,
    /// Whether a piece takes less time than rows wait under league terms.
    outruns_delay: bool,
    garbage: u8,
    level: u8,
    is_digging: bool,
    pub locks: u64,
    /// When the game started, or the last piece locked.
    pub turn_started: Instant,
    /// When the piece last moved, if it rests on something.
    resting_since: Option<Instant>,
}

impl Pilot {
    /// `period` is the time played that each piece takes.
    pub fn new(now: Instant, period: Duration) -> Pilot {
        Pilot {
            steering: None,
            board: Board::default(),
            streaks: Streaks::default(),
            incoming: 0,
            league: None,
            outruns_delay: period < Duration::from_millis(RISE_DELAY),
            garbage: 0,
            level: 1,
            is_digging: false,
            locks: 0,
            turn_started: now,
            resting_since: None,
        }
    }

    pub fn see(&mut self, update: &Update, now: Instant) {
        self.level = update.level.unwrap_or(self.level);
        self.see_rows(update);
        if let Some(rows) = &update.board {
            self.board = Board::from_rows(&[&update.above[..], rows].concat());
            self.garbage = update.garbage.unwrap_or(0);
            self.is_digging |= update.remaining.is_some() || update.next.is_none();
            if update.next.is_some() {
                self.turn_started = now;
                self.locks += u64::from(self.steering.is_some());
                self.streaks.lock(update.cleared.len(), update.award.and_then(|award| award.spin), false);
            } else if let Some(steering) = &mut self.steering {
                steering.see_rise(self.board, self.garbage);
            }
        }
        if let Some((live, drop)) = live_piece(update) {
            self.resting_since = (drop == 0).then_some(now);
            match (self.new_position(update, live), &mut self.steering) {
                (Some(position), Some(steering)) => steering.see_new_piece(position),
                (Some(position), None) => self.steering = Some(Steering::new(position)),
                (None, Some(steering)) => steering.see_move(live),
                (None, None) => {}
            }
        }
        if let Some(steering) = &mut self.steering {
            steering.position.incoming = self.incoming;
            steering.position.league = self.league;
        }
    }

    /// It counts on the delay only for rows that have arrived since the last lock. That takes no clock, so the choice is
    /// the same on every run of a game of turns.
    fn see_rows(&mut self, update: &Update) {
        let arrived = update.incoming.map_or(0, |incoming| incoming.saturating_sub(self.incoming));
        self.incoming = update.incoming.unwrap_or(self.incoming);
        if update.ready.is_some() {
            self.league.get_or_insert(LeagueRows { delayed: 0 });
        }
        match &mut self.league {
            Some(league) if update.board.is_some() => league.delayed = 0,
            Some(league) if self.outruns_delay => {
                league.delayed = league.delayed.saturating_add(arrived.try_into().unwrap_or(u8::MAX));
            }
            _ => {}
        }
    }

    fn new_position(&self, update: &Update, live: Placement) -> Option<Position> {
        let next = [update.next?];
        let codes = update.queue.as_ref().map_or(&next[..], |queue| queue);
        Some(Position {
            board: self.board,
            live,
            queue: codes.iter().map(|&code| Shape::from_code(code)).collect::<Option<_>>()?,
            hold: update.hold.and_then(Shape::from_code),
            can_hold: update.can_hold == Some(true),
            streaks: self.streaks,
            incoming: self.incoming,
            league: self.league,
            garbage: self.garbage,
            is_digging: self.is_digging,
        })
    }

    pub fn position(&self) -> Option<&Position> {
        self.steering.as_ref().map(|steering| &steering.position)
    }

    pub fn follow(&mut self, plan: Option<Plan>) {
        if let Some(steering) = &mut self.steering {
            steering.follow(plan);
        }
    }

    /// There are none while it needs a plan.
    pub fn keys(&self) -> impl Iterator<Item = Move> {
        self.steering.iter().flat_map(Steering::keys)
    }

    pub fn must_hurry(&self) -> bool {
        self.level >= HURRY_LEVEL
    }

    /// `period` after the last lock, unless the piece is then within `margin` of locking by itself. A key that came just
    /// too late would drop the next piece.
    pub fn drop_at(&self, now: Instant, period: Duration, margin: Duration) -> Instant {
        let due = self.turn_started + period;
        match self.resting_since.map(|since| since + Duration::from_millis(LOCK_DELAY)) {
            Some(lock) if due.max(now) + margin > lock => due.max(lock + 2 * margin),
            _ => due,
        }
    }
}

/// The piece and how far it can fall, if the message has one that is on the board.
fn live_piece(update: &Update) -> Option<(Placement, i8)> {
    let (code, orientation, x, y, drop) = update.live?;
    let piece = Piece { shape: Shape::from_code(code)?, orientation, x, y };
    let exists = usize::from(orientation) < piece.shape.orientations().len() && update.facing < Some(4);
    (exists && (0..WIDTH).contains(&x) && (-HEIGHT..HEIGHT).contains(&y))
        .then(|| (Placement::of(piece, update.facing), drop))
}
