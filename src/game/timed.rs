//! A timed game: the player says when each key was pressed, and the game goes only as far as it is told.

use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::time::{Instant, sleep_until};
use tracing::debug;

use super::{Opponent, Player, Watchers};
use crate::engine::{Arrival, Authority, Engine, Key, MAX_LAG, Setup};
use crate::protocol::timed::{Progress, ToTimed, Word};
use crate::protocol::{Event, GameId, State, ToPlayer, Token, Update, quoted};
use crate::rules::{Change, Millis};

/// A page needs no answer to each frame, only a sign of life and a point to roll back to.
const ACK_SPACING: Millis = 400;
/// The steps in which the server plays on for a game that lags.
const PLAY_ON_STEP: Millis = 50;

/// What a timed player does.
pub enum FromTimed {
    Frame(String),
    /// The connection has gone quiet or is lost, or it answers again.
    Reconnecting(bool),
    /// There is a new connection, which knows nothing yet.
    Rejoined,
}

pub struct TimedGame {
    id: GameId,
    token: Token,
    setup: String,
    authority: Authority,
    started: Instant,
    keys: u64,
    discarded: u64,
    /// The player is a page with this engine, which takes its corrections as snapshots.
    predicts: bool,
    /// Frames that were on their way when a snapshot left are skipped. The page sends again what it still means.
    awaits_sync: bool,
    next_ack: Millis,
    reconnecting: bool,
    pub opponent: Option<Opponent>,
    pub watchers: Watchers,
}

impl TimedGame {
    pub fn new(id: GameId, token: Token, setup: &Setup, predicts: bool) -> TimedGame {
        debug!("setup {setup}");
        TimedGame {
            id,
            token,
            setup: setup.to_string(),
            authority: Authority::new(Engine::new(setup)),
            started: Instant::now(),
            keys: 0,
            discarded: 0,
            predicts,
            awaits_sync: false,
            next_ack: 0,
            reconnecting: false,
            opponent: None,
            watchers: Watchers::default(),
        }
    }

    /// Plays to the end, and says how the game ended.
    pub async fn run(&mut self, player: &mut impl Player<FromTimed>) -> Event {
        self.publish();
        let first = self.introduce(self.message(Some(Update::of(Change::Started, &self.state(), true))));
        player.send(&ToPlayer::Timed(&first));
        if let Some(ending) = self.engine().ending() {
            return ending.into();
        }
        let event = loop {
            let lags_at = self.started + Duration::from_millis(self.engine().now() + MAX_LAG + PLAY_ON_STEP);
            let in_match = self.opponent.is_some();
            tokio::select! {
                biased;
                Some(rows) = OptionFuture::from(self.opponent.as_mut().map(Opponent::receive)) => if !rows.is_empty() {
                    let arrival = self.authority.schedule(rows, self.clock());
                    self.acknowledge(vec![arrival], player);
                },
                // Keys come before the timer, so that a stall of the server's own loses none.
                news = player.key() => match news {
                    Some(news) => self.hear(news, player),
                    None => break Event::Left,
                },
                () = sleep_until(lags_at), if in_match => {
                    let time = self.authority.play_on(self.clock());
                    self.advance(time);
                }
                () = self.watchers.first_arrives() => {
                    self.watchers.start(&self.state());
                    self.acknowledge(Vec::new(), player);
                }
            }
            if let Some(event) = self.outcome() {
                break event;
            }
        };
        let last = State { event: Some(event), ..self.state() };
        player.send(&ToPlayer::Timed(&self.message(Some(Update { id: None, ..Update::whole(&last) }))));
        self.watchers.publish(&last);
        event
    }

    fn hear(&mut self, news: FromTimed, player: &mut impl Player<FromTimed>) {
        let reconnecting = matches!(news, FromTimed::Reconnecting(true));
        if std::mem::replace(&mut self.reconnecting, reconnecting) != reconnecting {
            self.publish();
        }
        let reply = match news {
            FromTimed::Frame(text) => {
                let believed = self.play_frame(&text);
                if self.outcome().is_some() {
                    return;
                }
                if believed && (!self.predicts || self.clock() >= self.next_ack) {
                    self.acknowledge(Vec::new(), player);
                }
                (!believed).then(|| self.correction())
            }
            FromTimed::Reconnecting(_) => None,
            FromTimed::Rejoined => {
                let correction = self.correction();
                Some(self.introduce(correction))
            }
        };
        reply.inspect(|reply| player.send(&ToPlayer::Timed(reply)));
    }

    /// False if a stamp was not believed, so that the player's game is no longer this one.
    fn play_frame(&mut self, text: &str) -> bool {
        let (clock, mut believed) = (self.clock(), true);
        for word in text.split_whitespace() {
            match Word::parse(word) {
                Some(Word::Synced) => self.awaits_sync = false,
                _ if self.awaits_sync || self.predicts && !believed => {}
                Some(Word::Key(key, stamp)) => believed &= self.play_key(key, stamp, clock),
                // A time that the server has passed is only old news.
                Some(Word::Time(stamp)) => {
                    let time = self.authority.believe(stamp, clock);
                    time.inspect(|&time| self.advance(time));
                    believed &= time.is_none_or(|time| time >= stamp);
                }
                None => debug!("ignored: {} is not key@ms or @ms", quoted(word)),
            }
        }
        believed
    }

    /// False if the stamp was not believed.
    fn play_key(&mut self, key: Key, stamp: Option<Millis>, clock: Millis) -> bool {
        let stamp = stamp.unwrap_or(self.engine().now());
        self.keys += 1;
        let Some(time) = self.authority.believe(stamp, clock) else {
            debug!("key {key} at {stamp} ms discarded: the server has played on to {} ms", self.engine().now());
            self.discarded += 1;
            return false;
        };
        self.advance(time);
        debug!("key {key} at {time} ms");
        if self.outcome().is_some() {
            debug!("ignored: the game is over");
        } else if matches!(key, Key::Pause | Key::Resume) && self.opponent.is_some() {
            debug!("ignored: only a solo game can pause");
        } else {
            match self.authority.timeline.press(key) {
                Ok(change) => self.show(change),
                Err(reason) => debug!("ignored: {reason}"),
            }
            self.advance(time);
        }
        time == stamp
    }

    /// A game that has won goes no further.
    fn advance(&mut self, time: Millis) {
        let time = self.opponent.as_ref().and_then(Opponent::wins_at).map_or(time, |wins_at| wins_at.min(time));
        while let Some(change) = self.authority.timeline.advance(time) {
            self.show(change);
        }
    }

    fn show(&mut self, change: Change) {
        let effect = || serde_json::to_string(&Update::of(change, &self.state(), true)).unwrap_or_default();
        debug!("{change:?} at {} ms: {}", self.engine().now(), effect());
        self.publish();
    }

    fn publish(&mut self) {
        if self.is_watched() {
            let state = self.state();
            self.watchers.publish(&state);
            self.opponent.iter_mut().for_each(|opponent| opponent.report(&state, &self.authority.timeline.engine));
        }
    }

    fn outcome(&mut self) -> Option<Event> {
        let now = self.engine().now();
        self.engine().ending().map(Event::from).or_else(|| self.opponent.as_mut()?.outcome_at(now))
    }

    fn acknowledge(&mut self, arriving: Vec<Arrival>, player: &mut impl Player<FromTimed>) {
        let mut message = self.message(None);
        (message.progress.arriving, self.next_ack) = (arriving, message.progress.clock + ACK_SPACING);
        player.send(&ToPlayer::Timed(&message));
    }

    fn correction(&mut self) -> ToTimed {
        let mut message = self.message(Some(Update::whole(&self.state())));
        message.progress.arriving = self.authority.timeline.arriving.iter().cloned().collect();
        message.progress.snapshot = self.predicts.then(|| self.engine().to_snapshot()).flatten();
        self.awaits_sync = self.predicts;
        message
    }

    /// Adds what a connection's first message has.
    fn introduce(&self, message: ToTimed) -> ToTimed {
        ToTimed { setup: Some(self.setup.clone()), token: Some(self.token), ..message }
    }

    fn message(&self, state: Option<Update>) -> ToTimed {
        let (ack, discarded, at, clock) = (self.keys, self.discarded, self.engine().now(), self.clock());
        let progress = Progress { ack, discarded, at, clock, watched: self.is_watched(), ..Progress::default() };
        ToTimed { state, progress, ..ToTimed::default() }
    }

    fn is_watched(&self) -> bool {
        self.opponent.is_some() || self.watchers.is_watched()
    }

    fn clock(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    fn engine(&self) -> &Engine {
        &self.authority.timeline.engine
    }

    fn state(&self) -> State {
        let state = State::of(self.engine(), self.id, self.opponent.as_ref().map(Opponent::game_id));
        State { reconnecting: self.reconnecting, ..state }
    }
}
