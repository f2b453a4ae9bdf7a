//! A timed player before the match. Each frame is answered, so that the page can tell that its link is alive.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};
use tracing::debug;

use super::{Connection, Received};
use crate::contest::rating::Rating;
use crate::game::Player;
use crate::protocol::timed::{ToTimed, Word};
use crate::protocol::{Claim, FromPlayer, Identity, ToPlayer};

/// A page that loses its socket asks for the room again. Two of these silences take less time than the countdown, so
/// it never starts a match against its own dead socket. The first brings a ping, which even a hidden tab answers.
const SILENCE: Duration = Duration::from_millis(1300);

pub struct WaitingPlayer<'a> {
    connection: &'a mut dyn Connection,
    /// A script may wait without reading, so its silence counts only in the countdown. One that did not have to wait has
    /// only just connected, which is answer enough.
    is_page: bool,
    has_waited: bool,
    in_countdown: bool,
    quiet_since: Instant,
    pinged: bool,
    /// The words of the last frame that are no keys, and have yet to be passed on.
    no_keys: VecDeque<FromPlayer>,
    /// What a page is told of its opponent with each count.
    rival: Option<Value>,
}

impl WaitingPlayer<'_> {
    pub fn new(connection: &mut dyn Connection, is_page: bool) -> WaitingPlayer<'_> {
        WaitingPlayer {
            connection,
            is_page,
            has_waited: false,
            in_countdown: false,
            quiet_since: Instant::now(),
            pinged: false,
            no_keys: VecDeque::new(),
            rival: None,
        }
    }
}

impl Player for WaitingPlayer<'_> {
    fn send(&mut self, message: &ToPlayer) {
        match message {
            ToPlayer::Waiting(_) => (self.has_waited, self.in_countdown) = (true, false),
            ToPlayer::Countdown(_) if self.has_waited && !self.is_page && !self.in_countdown => {
                (self.in_countdown, self.quiet_since, self.pinged) = (true, Instant::now(), false);
            }
            _ => {}
        }
        let text = match (message, &self.rival) {
            (ToPlayer::Countdown(count), Some(rival)) => Ok(json!({"countdown": count, "rival": rival}).to_string()),
            _ => serde_json::to_string(message),
        };
        if let Ok(text) = text {
            debug!("sent {text}");
            self.connection.send(text);
        }
    }

    fn meet(&mut self, rival: Option<Identity>) {
        self.rival = rival.filter(|_| self.is_page).and_then(|Identity { name, claim }| match claim {
            Claim::Player(_) => Some(json!({"name": name})),
            Claim::Bot(level) => Some(json!({"name": name, "rating": Rating::of_bot(level).rounded()})),
            Claim::Unowned | Claim::Guest => None,
        });
    }

    async fn key(&mut self) -> Option<FromPlayer> {
        while self.no_keys.is_empty() {
            let received = tokio::select! {
                biased;
                received = self.connection.receive() => Some(received),
                () = sleep_until(self.quiet_since + SILENCE), if self.is_page || self.in_countdown => None,
            };
            match &received {
                Some(Received::Text(text)) => {
                    let no_keys = text.split_whitespace().filter(|word| Word::parse(word).is_none());
                    self.no_keys = no_keys.map(FromPlayer::no_key).collect();
                    self.send(&ToPlayer::Timed(&ToTimed::default()));
                }
                Some(Received::Pong | Received::HeldUp) => {}
                None if !self.pinged => self.connection.ping(),
                _ => return None,
            }
            (self.quiet_since, self.pinged) = (Instant::now(), received.is_none());
        }
        self.no_keys.pop_front()
    }
}
