//! A stand-in for the game page, behind a link that delays, stalls and drops.

use std::collections::VecDeque;

use super::*;
use crate::bots::{Bot, Level, Position, Steering};
use crate::engine::Engine;
use crate::protocol::timed::Progress;
use crate::rules::Millis;
use crate::wasm::LocalGame;

pub const STEP: Millis = 20;

#[derive(Clone, Debug)]
pub enum Action {
    Press(Key),
    /// Places the piece as the bot would, so that rows are cleared and sent.
    Place,
    Stall(Millis),
    Drop(Millis),
}

/// Does with a [`LocalGame`] what the page's scripts do.
pub struct Page {
    pub lobby: Arc<Lobby>,
    in_match: bool,
    /// One way. Each message takes up to 30 ms more.
    delay: Millis,
    pub far: Option<Far>,
    /// The connection's first message has come.
    greeted: bool,
    up: VecDeque<(Millis, String)>,
    down: VecDeque<(Millis, String)>,
    /// Nothing crosses the link before this.
    pub blocked_until: Millis,
    pub first: Value,
    game: Option<LocalGame>,
    /// Each key that was pressed, with its stamp.
    pub pressed: Vec<(Millis, Key)>,
    pub rollbacks: usize,
    pub last: Value,
    pub event: Option<Event>,
}

impl Page {
    pub fn new(lobby: &Arc<Lobby>, query: &str, delay: Millis) -> Page {
        Page {
            lobby: lobby.clone(),
            in_match: query.contains("room"),
            delay,
            far: Some(start(lobby, &format!("engine=any&{query}"))),
            greeted: false,
            up: VecDeque::new(),
            down: VecDeque::new(),
            blocked_until: 0,
            first: Value::Null,
            game: None,
            pressed: Vec::new(),
            rollbacks: 0,
            last: Value::Null,
            event: None,
        }
    }

    pub fn act(&mut self, action: &Action, now: Millis) {
        let Some(game) = &mut self.game else { return };
        let mut press = |game: &mut LocalGame, key: Key| {
            self.pressed.extend(game.engine().ending().is_none().then_some((game.engine().now(), key)));
            game.press(&key.to_string());
        };
        match *action {
            Action::Press(key) => press(game, key),
            Action::Place => {
                let position = Position::of(&game.engine().view(), Default::default(), 0);
                let mut steering = Steering::new(Position { can_hold: false, ..position });
                steering.follow(Bot::new(Level::Hard, 0).choose(&steering.position));
                steering.keys().for_each(|key| press(game, Key::Move(key)));
            }
            // Outages do not run into each other, so that the longest is known.
            _ if now < self.blocked_until + 1000 => {}
            Action::Stall(length) => self.blocked_until = now + length,
            Action::Drop(length) => self.drop_link(now + length),
        }
    }

    pub fn drop_link(&mut self, until: Millis) {
        (self.far, self.greeted, self.blocked_until) = (None, false, until);
        self.up.clear();
        self.down.clear();
    }

    /// The game's time runs on by `elapsed`, and messages travel.
    pub fn step(&mut self, now: Millis, elapsed: Millis) {
        let arrives = now + self.delay + now * 7919 % 31;
        if let Some(game) = &mut self.game {
            let time = game.now() + elapsed as f64;
            while game.advance(time).is_some() {}
            if self.greeted && now.is_multiple_of(5 * STEP) {
                self.up.extend(game.take_frames().lines().map(|frame| (arrives, frame.into())));
            }
        }
        if self.game.is_none() && now.is_multiple_of(1000) {
            self.up.push_back((arrives, "@0".into()));
        }
        if now < self.blocked_until || self.event.is_some() {
            return;
        }
        if self.far.is_none() {
            rejoin(&self.lobby, token(&self.first))
                .map_or_else(|event| self.event = Some(event), |far| self.far = Some(far));
        }
        let Some(far) = &mut self.far else { return };
        self.down.extend(std::iter::from_fn(|| far.1.try_recv().ok()).map(|text| (arrives, text)));
        while self.up.front().is_some_and(|&(time, _)| time <= now) {
            let _ = far.0.send(Received::Text(self.up.pop_front().unwrap().1));
        }
        while self.down.front().is_some_and(|&(time, _)| time <= now) {
            let (_, text) = self.down.pop_front().unwrap();
            self.receive(&text);
        }
    }

    /// Hands over at once all that is on its way, in both directions.
    pub fn flush(&mut self) {
        let (Some(game), Some(far), None) = (&mut self.game, &mut self.far, self.event) else { return };
        self.up.extend(game.take_frames().lines().map(|frame| (0, frame.into())));
        self.up.drain(..).for_each(|(_, frame)| drop(far.0.send(Received::Text(frame))));
        self.down.extend(std::iter::from_fn(|| far.1.try_recv().ok()).map(|text| (0, text)));
        while let Some((_, text)) = self.down.pop_front() {
            self.receive(&text);
        }
    }

    fn receive(&mut self, text: &str) {
        let message: Value = serde_json::from_str(text).unwrap();
        if message.get("ack").is_none() || self.game.is_none() && message.get("setup").is_none() {
            return;
        }
        self.greeted = true;
        self.event = serde_json::from_value(message["event"].clone()).unwrap();
        match &mut self.game {
            Some(_) if self.event.is_some() => {}
            Some(game) => self.rollbacks += usize::from(take_in(game, text).is_some()),
            None => {
                self.game = Some(LocalGame::start(message["setup"].as_str().unwrap(), self.in_match).unwrap());
                self.first = message.clone();
            }
        }
        self.last = message;
    }

    pub fn engine(&self) -> &Engine {
        self.game.as_ref().unwrap().engine()
    }
}

fn take_in(game: &mut LocalGame, text: &str) -> Option<String> {
    let Progress { ack, discarded, at, clock, arriving, snapshot, .. } = serde_json::from_str(text).unwrap();
    for (time, rows) in arriving {
        game.add_arrival(time as f64, &rows.iter().map(|row| row.bits()).collect::<Vec<_>>());
    }
    game.receive(ack as f64, discarded as f64, at as f64, clock as f64, snapshot)
}
