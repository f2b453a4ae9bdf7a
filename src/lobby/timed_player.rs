//! A timed player, who stays the same through lost connections and new ones.

use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::time::{Instant, sleep_until};
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::debug;

use super::farewells::Farewells;
use super::rejoins::Rejoinable;
use super::{Closing, Connection, Received};
use crate::game::Player;
use crate::game::timed::FromTimed;
use crate::protocol::{Event, ToPlayer};

/// How long a solo game waits for a player whose connection is lost.
const SOLO_WAIT: Duration = Duration::from_secs(600);
/// How much of that a drain waits for. A page that was closed looks the same as a lost connection.
const DRAIN_WAIT: Duration = Duration::from_secs(20);
/// A match pings its player after each second of silence. It counts those checks and not the time, so that a stall of
/// the server's own is not held against the player.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const CHECKS_UNTIL_RECONNECTING: u8 = 2;
const CHECKS_UNTIL_GONE: u8 = 20;

pub struct TimedPlayer {
    pub rejoinable: Rejoinable,
    connection: Option<Box<dyn Connection>>,
    farewells: Farewells,
    in_match: bool,
    check_at: Option<Instant>,
    silent_checks: u8,
    parting: Event,
    /// Whom a drain waits for.
    players: TaskTracker,
    counted: Option<TaskTrackerToken>,
}

impl TimedPlayer {
    pub fn new(
        rejoinable: Rejoinable,
        connection: Option<Box<dyn Connection>>,
        in_match: bool,
        players: TaskTracker,
    ) -> TimedPlayer {
        let mut player = TimedPlayer {
            rejoinable,
            connection: None,
            farewells: Farewells::default(),
            in_match,
            check_at: None,
            silent_checks: 0,
            parting: Event::Left,
            counted: Some(players.token()),
            players,
        };
        player.replace_connection(connection);
        player
    }

    /// Spends the token. The future closes the last connection.
    pub fn finish(mut self, event: Event) -> impl Future<Output = ()> {
        self.rejoinable.connections.close();
        if let Ok(too_late) = self.rejoinable.connections.try_recv() {
            self.farewells.close(too_late, Closing::Lost);
        }
        let place = self.rejoinable.end(event);
        drop(self.counted);
        async move {
            OptionFuture::from(self.connection.map(|connection| connection.close(Closing::Finished))).await;
            self.farewells.finish().await;
            drop(place);
        }
    }

    fn count_as_present(&mut self) {
        self.silent_checks = 0;
        self.check_at = self.in_match.then(|| Instant::now() + CHECK_INTERVAL);
        self.counted.get_or_insert_with(|| self.players.token());
    }

    fn replace_connection(&mut self, new: Option<Box<dyn Connection>>) {
        // The silence that came before a loss counts, once the opponent has been told of it.
        if new.is_some() || self.silent_checks < CHECKS_UNTIL_RECONNECTING {
            self.count_as_present();
        }
        let waits = new.is_none() && !self.in_match;
        self.rejoinable.set_waiting(waits);
        if waits {
            self.check_at = Some(Instant::now() + DRAIN_WAIT);
        }
        let reason = if new.is_some() { Closing::Replaced } else { Closing::Lost };
        if let Some(old) = std::mem::replace(&mut self.connection, new) {
            self.farewells.close(old, reason);
        }
    }
}

impl Player<FromTimed> for TimedPlayer {
    fn send(&mut self, message: &ToPlayer) {
        if let (Some(connection), Ok(text)) = (&mut self.connection, serde_json::to_string(message)) {
            debug!("sent {}", text.replace(&String::from(self.rejoinable.token), "(secret)"));
            connection.send(text);
        }
    }

    async fn key(&mut self) -> Option<FromTimed> {
        loop {
            tokio::select! {
                biased;
                // A close frame that has arrived ends the game, even if a rejoin has arrived too.
                Some(received) = OptionFuture::from(self.connection.as_mut().map(|connection| connection.receive())) => {
                    if matches!(received, Received::Text(_) | Received::Pong | Received::HeldUp) {
                        self.count_as_present();
                    }
                    return match received {
                        Received::Text(text) => Some(FromTimed::Frame(text)),
                        Received::Pong => Some(FromTimed::Reconnecting(false)),
                        Received::HeldUp => Some(FromTimed::HeldUp),
                        Received::CutOff if self.in_match => {
                            self.parting = Event::Aborted;
                            None
                        }
                        Received::Lost | Received::CutOff => {
                            self.replace_connection(None);
                            Some(FromTimed::Reconnecting(true))
                        }
                        Received::Closed => None,
                    };
                }
                connection = self.rejoinable.connections.recv() => {
                    self.replace_connection(Some(connection?));
                    debug!("rejoined");
                    return Some(FromTimed::Rejoined);
                }
                Some(()) = OptionFuture::from(self.check_at.map(sleep_until)) => {
                    if !self.in_match {
                        // The first check only lets a drain go on, and the second ends the wait.
                        drop(self.counted.take()?);
                        self.check_at = Some(Instant::now() + SOLO_WAIT - DRAIN_WAIT);
                        continue;
                    }
                    self.silent_checks += 1;
                    if self.silent_checks == CHECKS_UNTIL_GONE {
                        return None;
                    }
                    self.check_at = Some(Instant::now() + CHECK_INTERVAL);
                    if let Some(connection) = &mut self.connection {
                        connection.ping();
                    }
                    if self.silent_checks == CHECKS_UNTIL_RECONNECTING {
                        return Some(FromTimed::Reconnecting(true));
                    }
                }
            }
        }
    }

    fn parting(&self) -> Event {
        self.parting
    }

    fn is_behind(&self) -> bool {
        self.connection.as_ref().is_none_or(|connection| connection.is_behind())
    }
}
