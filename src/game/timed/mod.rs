//! A timed game: the player says when each key was pressed, and the game goes only as far as it is told.

mod frames;
mod replies;
mod resuming;

use std::collections::VecDeque;
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::time::{Instant, sleep_until};
use tracing::debug;

use super::pacer::MAX_HELD;
use super::{Link, Player, Witnesses};
use crate::contest::timekeeper::{Sighting, Timekeeper};
use crate::engine::{Authority, Engine, MAX_LAG, Pace, Setup};
use crate::protocol::timed::Word;
use crate::protocol::{Event, State, ToPlayer, Token, Update};
use crate::rules::{Change, Millis};

/// The steps in which the server plays on for a game that lags.
const PLAY_ON_STEP: Millis = 50;
/// How long it refrains, for a player who is held up. That covers the time to the next such news, or to the backlog.
const EXCUSED_FOR: Millis = 3000;

/// What a timed player does.
pub enum FromTimed {
    Frame(String),
    /// The connection has gone quiet or is lost, or it answers again.
    Reconnecting(bool),
    /// Its frames are delayed, through no fault of its own.
    HeldUp,
    /// There is a new connection, which knows nothing yet.
    Rejoined,
}

pub struct TimedGame {
    token: Token,
    setup: String,
    authority: Authority,
    started: Instant,
    /// It is 0 unless the game began on an earlier server.
    clock_at_start: Millis,
    /// Words that have yet to be played, since the first waits for the pace until `held_until`.
    words: VecDeque<Word>,
    held_until: Option<Millis>,
    /// The server does not play on before this time.
    excused_until: Millis,
    keys: u64,
    discarded: u64,
    /// The player is a page with this engine, which takes its corrections as snapshots.
    predicts: bool,
    /// Frames that were on their way when a snapshot left are skipped. The page sends again what it still means.
    awaits_sync: bool,
    unanswered_syncs: u32,
    next_ack: Millis,
    pace: Option<Pace>,
    timekeeper: Timekeeper,
    pub witnesses: Witnesses,
}

impl TimedGame {
    pub fn new(token: Token, setup: &Setup, pace: Option<Pace>, predicts: bool, witnesses: Witnesses) -> TimedGame {
        debug!("setup {setup}");
        TimedGame {
            token,
            setup: setup.to_string(),
            authority: Authority::new(Engine::new(setup)),
            started: Instant::now(),
            clock_at_start: 0,
            words: VecDeque::new(),
            held_until: None,
            excused_until: 0,
            keys: 0,
            discarded: 0,
            predicts,
            awaits_sync: false,
            unanswered_syncs: 0,
            next_ack: 0,
            pace,
            timekeeper: Timekeeper::default(),
            witnesses,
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
            let lags_at = (self.engine().now() + MAX_LAG + PLAY_ON_STEP).max(self.excused_until);
            let lags_at = self.witnesses.opponent.is_some().then_some(lags_at);
            let wake_at = self.held_until.or(lags_at).map(|time| self.instant_at(time));
            tokio::select! {
                biased;
                Some(rows) = OptionFuture::from(self.witnesses.opponent.as_deref_mut().map(Link::receive)) => if !rows.is_empty() {
                    let arrival = self.authority.schedule(rows, self.clock());
                    self.acknowledge(vec![arrival], player);
                },
                // Keys come before the timer, so that a stall of the server's own loses none.
                news = player.key(), if self.words.len() < MAX_HELD => match news {
                    Some(news) => self.hear(news, player),
                    None => break player.parting(),
                },
                Some(()) = OptionFuture::from(wake_at.map(sleep_until)) => if self.held_until.is_some() {
                    self.release_key();
                    self.play_and_reply(player);
                } else {
                    let time = self.authority.play_on(self.clock());
                    self.advance(time);
                },
                () = self.witnesses.watchers.first_arrives() => {
                    self.witnesses.show_to_watchers(&self.authority.timeline.engine);
                    self.acknowledge(Vec::new(), player);
                }
            }
            if let Some(event) = self.outcome() {
                break event;
            }
        };
        let last = self.witnesses.end(event, &self.authority.timeline.engine);
        player.send(&ToPlayer::Timed(&self.message(Some(Update { id: None, ..Update::whole(&last) }))));
        let progress = self.progress();
        if let Some(recorder) = &mut self.witnesses.recorder {
            recorder.timing = self.timekeeper.verdict(self.authority.timeline.engine.ending());
            recorder.token = Some(self.token);
            recorder.save_if_interrupted(self.token, progress);
        }
        event
    }

    fn hear(&mut self, news: FromTimed, player: &mut impl Player<FromTimed>) {
        let reconnecting = matches!(news, FromTimed::Reconnecting(true));
        if std::mem::replace(&mut self.witnesses.reconnecting, reconnecting) != reconnecting {
            self.publish();
        }
        match news {
            FromTimed::Frame(text) => {
                self.queue_frame(&text);
                self.play_and_reply(player);
            }
            FromTimed::Reconnecting(_) => {}
            FromTimed::HeldUp => self.excused_until = self.clock() + EXCUSED_FOR,
            FromTimed::Rejoined => {
                // The new connection is told how many keys have counted, and sends the rest again.
                self.words = VecDeque::new();
                self.held_until = None;
                let correction = self.correction();
                player.send(&ToPlayer::Timed(&self.introduce(correction)));
            }
        }
    }

    fn play_and_reply(&mut self, player: &mut impl Player<FromTimed>) {
        let believed = self.play_words();
        self.timekeeper.see(Sighting {
            clock: self.clock(),
            played: self.engine().now(),
            pieces: self.engine().locks(),
        });
        if self.outcome().is_some() {
            return;
        }
        if !believed {
            player.send(&ToPlayer::Timed(&self.correction()));
        } else if !self.predicts || self.clock() >= self.next_ack {
            self.acknowledge(Vec::new(), player);
        }
        for _ in 0..std::mem::take(&mut self.unanswered_syncs) {
            player.send(&self.witnesses.next_sync());
        }
    }

    fn publish(&mut self) {
        self.witnesses.publish(&self.authority.timeline.engine);
    }

    fn outcome(&self) -> Option<Event> {
        let now = self.engine().now();
        self.engine().ending().map(Event::from).or_else(|| self.witnesses.opponent.as_ref()?.outcome_at(now))
    }

    fn clock(&self) -> Millis {
        self.clock_at_start + self.started.elapsed().as_millis() as Millis
    }

    fn instant_at(&self, clock: Millis) -> Instant {
        self.started + Duration::from_millis(clock.saturating_sub(self.clock_at_start))
    }

    fn engine(&self) -> &Engine {
        &self.authority.timeline.engine
    }

    fn state(&self) -> State {
        self.witnesses.state(self.engine())
    }
}
