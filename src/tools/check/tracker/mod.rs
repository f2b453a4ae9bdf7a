//! Follows one game through its messages.
//!
//! Each message must leave the client's screen equal to the engine's, so one engine is enough. What stays in doubt is
//! the cause: a tick may come before any key that is on its way, and it looks just like `down`. Every order that
//! explains the messages so far is kept until later ones rule it out.

use std::rc::Rc;

use super::message::{Message, Screen, shape};
use super::step::{Cause, Step, setup};
use crate::engine::Engine;
use crate::rules::classic::TICK;
use crate::rules::{Millis, Move, Shape};

/// How early or late the autograder lets a tick be.
pub const TOLERANCE: Millis = 50;
/// With room for rounding, and for a server whose clock runs a little fast.
const SHORTEST_TICK: Millis = TICK - TOLERANCE - 10;

/// Times count from just before the socket was opened, so the server's game cannot be older.
#[derive(Clone, Debug)]
pub struct Entry {
    pub step: Rc<Step>,
    /// When its key was sent. For a tick, the same as `received`.
    pub sent: Millis,
    pub received: Millis,
}

/// One order of keys and ticks that explains the messages.
#[derive(Clone, Debug, Default)]
pub struct Order {
    /// How many keys the server has dealt with.
    pub keys: usize,
    pub ticks: u64,
    /// Its entries beyond the tracker's history.
    pub entries: Vec<Entry>,
    /// When the last key that got a reply was sent, and when that came.
    last_reply: Option<(Millis, Millis)>,
    /// The time between replies to keys that were sent together. Those come together, so less is likelier.
    pauses: Millis,
}

#[derive(Debug, PartialEq)]
pub enum Unexplained {
    Values,
    /// Only this many ticks would explain it, and the game is too young for them.
    Ticks(u64),
}

#[derive(Clone)]
pub struct Tracker {
    pub engine: Engine,
    pub screen: Screen,
    pub tiles: Vec<Shape>,
    /// What is no longer in doubt.
    pub history: Vec<Entry>,
    /// A message need only be [like](Screen::is_like) the engine's.
    pub lenient: bool,
    /// How many ticks are let through beyond those that the game's age allows.
    pub spare_ticks: u64,
    keys: Vec<(Move, Millis)>,
    likeliest: Order,
    others: Vec<Order>,
}

impl Tracker {
    /// A game with the pieces that `first` names, as far as it names any.
    pub fn new(first: &Message) -> Tracker {
        let live = first.live.and_then(|live| shape(live[0]));
        let tiles = vec![live.unwrap_or(Shape::O), first.next.unwrap_or(Shape::O)];
        let engine = Engine::new(&setup(&tiles));
        let screen = Screen::of(&engine);
        Tracker {
            engine,
            screen,
            tiles,
            history: vec![],
            lenient: false,
            spare_ticks: 0,
            keys: vec![],
            likeliest: Order::default(),
            others: vec![],
        }
    }

    pub fn press(&mut self, keys: &[Move], now: Millis) {
        self.keys.extend(keys.iter().map(|&key| (key, now)));
    }

    pub fn locks(&self) -> u64 {
        self.tiles.len() as u64 - 2
    }

    pub fn has_sent_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    /// The order in which the server has dealt with the most keys.
    pub fn likeliest(&self) -> &Order {
        &self.likeliest
    }

    /// The whole game, in the likeliest order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.history.iter().chain(&self.likeliest.entries)
    }

    /// What each key that is on its way would do if it came now.
    pub fn pending(&self) -> impl Iterator<Item = Step> {
        self.keys.iter().skip(self.likeliest.keys).map(|&(key, _)| Step::take(&self.engine, Cause::Key(key)))
    }

    pub fn awaits_reply(&self) -> bool {
        self.keys.iter().skip(self.likeliest.keys).any(|&(key, _)| Cause::Key(key).changes(&self.engine))
    }

    /// The lock that the next message could be for, in any order.
    pub fn possible_lock(&self) -> Option<Step> {
        let due = |order: &Order| {
            let mut steps =
                self.keys.iter().skip(order.keys).map(|&(key, _)| Step::take(&self.engine, Cause::Key(key)));
            steps.find(|step| step.change.is_some())
        };
        let tick = Step::take(&self.engine, Cause::Tick);
        due(&self.likeliest).into_iter().chain([tick]).chain(self.others.iter().filter_map(due)).find(Step::locks)
    }

    /// Whether the server may have yet to deal with a key that the likeliest order has behind it, other than a `down`
    /// that only moves.
    pub fn may_be_behind(&self) -> bool {
        let odd = |entry: &Entry| entry.step.change.is_none() || entry.step.locks();
        !self.others.is_empty() && self.likeliest.entries.iter().any(odd)
    }

    /// An unexplained message changes nothing.
    pub fn receive(&mut self, message: &Message, now: Millis) -> Result<(), Unexplained> {
        let screen = self.screen.after(message);
        let mut orders = self.orders_leading_to(&screen, now);
        let fewest_ticks = orders.iter().map(|order| order.ticks).min().ok_or(Unexplained::Values)?;
        orders.retain(|order| order.ticks <= now / SHORTEST_TICK + self.spare_ticks);
        // A key's reply is followed at once by the next key's, so of two like messages the first is the likelier tick.
        let ends_in_tick = |order: &Order| order.entries.last().is_some_and(|entry| entry.step.cause == Cause::Tick);
        orders.sort_by_key(|order| (std::cmp::Reverse(order.keys), order.ticks, order.pauses, ends_in_tick(order)));
        orders.dedup_by_key(|order| order.keys);
        let mut orders = orders.into_iter();
        self.likeliest = orders.next().ok_or(Unexplained::Ticks(fewest_ticks))?;
        self.others = orders.collect();
        if let Some(Entry { step, .. }) = self.likeliest.entries.last() {
            self.engine = step.after.clone();
            self.tiles.extend(screen.next.filter(|_| step.locks()));
        }
        self.screen = Screen::of(&self.engine);
        if self.others.is_empty() || screen.over {
            self.history.append(&mut self.likeliest.entries);
        }
        Ok(())
    }

    /// Takes `step` as done, whatever its message said.
    pub fn force(&mut self, step: Step, received: Millis) {
        let (mut sent, ignored) = (received, self.pending().take_while(|step| step.change.is_none()).count());
        self.others.clear();
        self.history.append(&mut self.likeliest.entries);
        if step.cause == Cause::Tick {
            self.likeliest.ticks += 1;
            // Each key that the last piece would ignore may have come before the tick, or after it.
            self.others.extend((0..ignored).map(|n| Order { keys: self.likeliest.keys + n, ..self.likeliest.clone() }));
            self.likeliest.keys += ignored;
        } else {
            self.likeliest.keys += ignored + 1;
            sent = self.keys.get(self.likeliest.keys - 1).map_or(received, |&(_, sent)| sent);
        }
        self.tiles.extend(step.locks().then(|| step.after.view().next));
        self.history.push(Entry { step: Rc::new(step), sent, received });
    }

    /// Goes on from the server's state.
    pub fn take_up(&mut self, engine: Engine) {
        self.screen = Screen::of(&engine);
        self.engine = engine;
    }

    /// Corrects the tile that the last lock drew.
    pub fn redraw(&mut self, tile: Shape) {
        self.engine.replace_next(tile);
        self.screen.next = Some(tile);
        self.tiles.pop();
        self.tiles.push(tile);
    }

    fn orders_leading_to(&self, screen: &Screen, received: Millis) -> Vec<Order> {
        let mut known: Vec<(Rc<Step>, bool)> = Vec::new();
        let mut attempt = |cause| {
            known.iter().find(|(step, _)| step.cause == cause).cloned().unwrap_or_else(|| {
                let step = Rc::new(Step::take(&self.engine, cause).drawing(screen.next));
                let shows = |ours: Screen| if self.lenient { ours.is_like(screen) } else { ours == *screen };
                let fits = step.change.is_some() && shows(Screen::of(&step.after));
                known.push((step.clone(), fits));
                (step, fits)
            })
        };
        let mut orders = Vec::new();
        for mut order in [&self.likeliest].into_iter().chain(&self.others).cloned() {
            loop {
                if let (step, true) = attempt(Cause::Tick) {
                    let mut ticked = Order { ticks: order.ticks + 1, ..order.clone() };
                    ticked.entries.push(Entry { step, sent: received, received });
                    orders.push(ticked);
                }
                let Some(&(key, sent)) = self.keys.get(order.keys) else { break };
                let (step, fits) = attempt(Cause::Key(key));
                let ignored = step.change.is_none();
                order.keys += 1;
                order.entries.push(Entry { step, sent, received });
                if !ignored {
                    let previous = order.last_reply.replace((sent, received)).filter(|previous| previous.0 == sent);
                    order.pauses += previous.map_or(0, |previous| received - previous.1);
                    orders.extend(fits.then_some(order));
                    break;
                }
            }
        }
        orders
    }
}

#[cfg(test)]
mod tests;
