//! Chooses the keys for the live piece, and often for the next. They are sent together, for the sake of a slow link.

use super::case::Case;
use super::coverage::probes;
use super::detours::Detours;
use super::probe::Probe;
use super::search::{Depth, reachable};
use super::step::{Cause, STEERING, Step, pose, setup};
use super::style::Style;
use crate::engine::Engine;
use crate::rules::{Dice, Move, Row, Shape, View};

/// Keeps a batch short enough for a slow server to answer well within a tick.
const MOST_PROBES: usize = 10;
/// While this row is empty, no piece can lock high enough to end the game.
const SAFE_ROW: i8 = 7;
/// Outweighs any rating that a style gives.
const AVOIDED: i32 = 1_000_000;

pub struct Plan<'a> {
    pub keys: Vec<Move>,
    pub pieces: u32,
    /// The keys leave the last piece for the clock to lock.
    pub awaits_tick: bool,
    /// The game after the keys, if no tick comes between.
    engine: Engine,
    detours: &'a Detours,
}

impl<'a> Plan<'a> {
    fn empty(engine: Engine, detours: &'a Detours) -> Plan<'a> {
        Plan { keys: Vec::new(), pieces: 0, awaits_tick: false, engine, detours }
    }

    pub fn new(engine: &Engine, style: &Style, missing: &[Case], detours: &'a Detours, dice: &mut Dice) -> Plan<'a> {
        let mut plan = Plan::empty(engine.clone(), detours);
        plan.add_piece(style, missing, dice);
        // The piece after the next is not known yet, and only near the top does it matter.
        if plan.keys.last() == Some(&Move::Drop) && plan.engine.view().board.row(SAFE_ROW) == Row::EMPTY {
            plan.add_piece(style, missing, dice);
        }
        if !plan.awaits_tick {
            plan.greet_next_piece(style, missing, dice);
        }
        plan
    }

    /// The keys of every probe that a game's first piece can reach without falling.
    pub fn probes_of(shape: Shape) -> Vec<Move> {
        let detours = Detours::default();
        let mut plan = Plan::empty(Engine::new(&setup(&[shape])), &detours);
        plan.probe(&probes(shape), Depth::Level, usize::MAX);
        plan.keys
    }

    /// For a game's first piece: a lock in an orientation that has had none, or else the missing probes at the top.
    pub fn drill(engine: &Engine, missing: &[Case], detours: &Detours) -> Vec<Move> {
        let (mut plan, View { board, live, .. }) = (Plan::empty(engine.clone(), detours), engine.view());
        let is_missing = |(shape, orientation)| missing.contains(&Case::Cells(shape, orientation));
        match reachable(&board, live.piece, Depth::Level, detours.on(&board))
            .find(|&(piece, _)| is_missing(pose(piece)))
        {
            Some((_, keys)) => {
                plan.press(&keys);
                let drop = Step::take(&plan.engine, Cause::Key(Move::Drop));
                match detours.avoids_lock_by(drop.cause, &drop) {
                    true => plan.press(&vec![Move::Down; drop.before.live.drop as usize + 1]),
                    false => plan.press(&[Move::Drop]),
                }
            }
            None => plan.probe(missing, Depth::Level, usize::MAX),
        }
        plan.keys
    }

    fn add_piece(&mut self, style: &Style, missing: &[Case], dice: &mut Dice) {
        if *style == Style::Messy {
            self.probe(missing, Depth::Anywhere, MOST_PROBES);
            self.wander(dice);
        }
        let drop = self.place(style, missing, dice);
        let (fall, cause) = (drop.before.live.drop as usize, lock_cause(&drop, missing, self.detours, dice));
        self.press(&match cause {
            // One row is left for a tick that comes before the keys.
            Cause::Tick => vec![Move::Down; fall.saturating_sub(1)],
            Cause::Key(Move::Down) => vec![Move::Down; fall + 1],
            Cause::Key(key) => vec![key],
        });
        (self.pieces, self.awaits_tick) = (self.pieces + 1, cause == Cause::Tick);
    }

    fn press(&mut self, keys: &[Move]) {
        for &key in keys {
            Cause::Key(key).apply(&mut self.engine);
            self.keys.push(key);
        }
    }

    /// Presses those of the keys that need not be avoided.
    fn try_keys(&mut self, keys: &[Move]) {
        for &key in keys {
            let View { board, live, .. } = self.engine.view();
            if !self.detours.avoids(&board, live.piece, key) {
                self.press(&[key]);
            }
        }
    }

    /// Goes from each missing probe to the nearest other.
    fn probe(&mut self, missing: &[Case], depth: Depth, most: usize) {
        let shape = self.engine.view().live.piece.shape;
        let of_shape = |case: &Case| if let Case::Probe(p) = *case { (p.shape == shape).then_some(p) } else { None };
        let mut probes: Vec<Probe> = missing.iter().filter_map(of_shape).collect();
        for _ in 0..most.min(probes.len()) {
            let View { board, live, .. } = self.engine.view();
            let fitting =
                |(piece, keys)| Some((piece, keys, probes.iter().find(|probe| probe.fits(&board, piece))?.key));
            let Some((piece, keys, key)) =
                reachable(&board, live.piece, depth, self.detours.on(&board)).find_map(fitting)
            else {
                return;
            };
            probes.retain(|probe| probe.key != key || !probe.fits(&board, piece));
            self.press(&keys);
            self.press(&[key]);
        }
    }

    /// Random keys near the stack, for faults that no case foresees.
    fn wander(&mut self, dice: &mut Dice) {
        if dice.roll(2) == 0 {
            let fall = self.engine.view().live.drop as usize;
            self.try_keys(&vec![STEERING[dice.roll(2)]; dice.roll(5)]);
            let fall = fall.min(self.engine.view().live.drop as usize);
            self.try_keys(&vec![Move::Down; fall.saturating_sub(dice.roll(3))]);
            for _ in 0..6 {
                self.try_keys(&[STEERING[dice.roll(STEERING.len())]]);
            }
        }
    }

    /// Moves the piece above its best place, and gives the drop from there.
    fn place(&mut self, style: &Style, missing: &[Case], dice: &mut Dice) -> Step {
        let View { board, live, .. } = self.engine.view();
        // Most cases are probes, and no drop shows one.
        let missing: Vec<Case> = missing.iter().filter(|case| !matches!(case, Case::Probe(_))).copied().collect();
        let mut best = (i32::MIN, Vec::new());
        for (_, keys) in reachable(&board, live.piece, Depth::Level, self.detours.on(&board)) {
            let mut engine = self.engine.clone();
            keys.iter().for_each(|&key| _ = Cause::Key(key).apply(&mut engine));
            let drop = Step::take(&engine, Cause::Key(Move::Drop));
            let rating = style.rate(&drop, &missing, dice) - AVOIDED * i32::from(self.detours.avoids_place(&drop));
            if rating > best.0 {
                best = (rating, keys);
            }
        }
        self.press(&best.1);
        Step::take(&self.engine, Cause::Key(Move::Drop))
    }

    /// A key that follows the lock at once shows that a key locked the piece, and not a later tick. On a slow link it
    /// is also the only way to reach a piece that is still at the top.
    fn greet_next_piece(&mut self, style: &Style, missing: &[Case], dice: &mut Dice) {
        // Some servers close at once after the end, and a key that meets a closed socket can destroy the last message.
        if self.engine.ending().is_none() {
            if *style == Style::Messy {
                self.probe(missing, Depth::Level, MOST_PROBES);
            }
            self.try_keys(&[STEERING[dice.roll(2)]]);
        }
    }
}

fn lock_cause(drop: &Step, missing: &[Case], detours: &Detours, dice: &mut Dice) -> Cause {
    let wanted = |&cause: &Cause| {
        missing.contains(&Case::ClearBy(cause)) && !drop.cleared.is_empty()
            || missing.contains(&Case::SilenceAfter(cause)) && drop.ends_game()
    };
    let mut usable = Cause::LOCKING.into_iter().filter(|&cause| !detours.avoids_lock_by(cause, drop));
    let chosen = usable.clone().find(wanted).unwrap_or_else(|| match dice.roll(8) {
        0 if missing.contains(&Case::LockBy(Cause::Tick)) => Cause::Tick,
        1 => Cause::Key(Move::Down),
        _ => Cause::Key(Move::Drop),
    });
    if detours.avoids_lock_by(chosen, drop) { usable.next().unwrap_or(chosen) } else { chosen }
}
