//! A timed player, who stays the same through lost connections and new ones.

use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::time::{Instant, sleep_until};
use tracing::debug;

use super::farewells::Farewells;
use super::rejoins::Rejoinable;
use super::{Closing, Connection, Received};
use crate::game::Player;
use crate::game::timed::FromTimed;
use crate::protocol::{Event, ToPlayer};

/// How long a solo game waits for a player whose connection is lost.
const SOLO_WAIT: Duration = Duration::from_secs(600);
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
}

impl TimedPlayer {
    pub fn new(rejoinable: Rejoinable, connection: Box<dyn Connection>, in_match: bool) -> TimedPlayer {
        let (connection, farewells) = (Some(connection), Farewells::default());
        let mut player = TimedPlayer { rejoinable, connection, farewells, in_match, check_at: None, silent_checks: 0 };
        player.count_as_present();
        player
    }

    /// Spends the token. The future closes the last connection.
    pub fn finish(mut self, event: Event) -> impl Future<Output = ()> {
        self.rejoinable.connections.close();
        if let Ok(too_late) = self.rejoinable.connections.try_recv() {
            self.farewells.close(too_late, Closing::Lost);
        }
        let place = self.rejoinable.end(event);
        async move {
            OptionFuture::from(self.connection.map(|connection| connection.close(Closing::Finished))).await;
            self.farewells.finish().await;
            drop(place);
        }
    }

    fn count_as_present(&mut self) {
        (self.silent_checks, self.check_at) = (0, self.in_match.then(|| Instant::now() + CHECK_INTERVAL));
    }

    fn replace_connection(&mut self, new: Option<Box<dyn Connection>>) {
        let reason = if new.is_some() { Closing::Replaced } else { Closing::Lost };
        self.rejoinable.set_waiting(new.is_none() && !self.in_match);
        if let Some(old) = std::mem::replace(&mut self.connection, new) {
            self.farewells.close(old, reason);
        }
    }

    fn lose_connection(&mut self) {
        self.replace_connection(None);
        if self.silent_checks < CHECKS_UNTIL_RECONNECTING {
            self.count_as_present();
        }
        self.check_at.get_or_insert(Instant::now() + SOLO_WAIT);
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
                    return match received {
                        Received::Text(text) => {
                            self.count_as_present();
                            Some(FromTimed::Frame(text))
                        }
                        Received::Pong => {
                            self.count_as_present();
                            Some(FromTimed::Reconnecting(false))
                        }
                        Received::Lost => {
                            self.lose_connection();
                            Some(FromTimed::Reconnecting(true))
                        }
                        Received::Closed => None,
                    };
                }
                connection = self.rejoinable.connections.recv() => {
                    self.replace_connection(Some(connection?));
                    self.count_as_present();
                    debug!("rejoined");
                    return Some(FromTimed::Rejoined);
                }
                Some(()) = OptionFuture::from(self.check_at.map(sleep_until)) => {
                    self.silent_checks += 1;
                    if !self.in_match || self.silent_checks == CHECKS_UNTIL_GONE {
                        return None;
                    }
                    self.check_at = Some(Instant::now() + CHECK_INTERVAL);
                    self.connection.iter_mut().for_each(|connection| connection.ping());
                    if self.silent_checks == CHECKS_UNTIL_RECONNECTING {
                        return Some(FromTimed::Reconnecting(true));
                    }
                }
            }
        }
    }

    fn is_behind(&self) -> bool {
        self.connection.as_ref().is_none_or(|connection| connection.is_behind())
    }
}
