//! The task that owns a party.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tracing::{Instrument, debug_span};

use super::feed::Feed;
use super::guests::Guests;
use super::host::Host;
use super::members::Members;
use super::rounds::LatestRound;
use super::series::Series;
use super::{Input, Party, Reply, Vacancy};
use crate::lobby::Lobby;
use crate::protocol::party::{Code, Denial, Settings};
use crate::protocol::{GameId, Token};

/// How long a party outlives its last member's connection.
const LIFETIME: Duration = Duration::from_secs(30 * 60);
const ROUND_CHECK: Duration = Duration::from_millis(100);
/// Between rounds, time only ends the wait for someone who is expected back.
const LOBBY_CHECK: Duration = Duration::from_secs(1);

pub struct PartyTask {
    pub lobby: Arc<Lobby>,
    pub id: GameId,
    pub code: Code,
    pub settings: Settings,
    pub members: Members,
    pub host: Host,
    pub guests: Guests,
    pub series: Series,
    pub latest: Option<LatestRound>,
    /// The scripts that the host has removed, by their names' keys, newest first.
    pub removed: Vec<(String, Instant)>,
    vacancy: Option<Vacancy>,
}

pub fn spawn(lobby: Arc<Lobby>, vacancy: Vacancy, secret: Token, settings: Settings) -> Party {
    let (code, (inbox, inputs), feed) = (vacancy.code, mpsc::unbounded_channel(), Feed::new());
    let (members, guests, series, latest, removed) = Default::default();
    let (host, vacancy) = (Host::new(secret), Some(vacancy));
    let task = PartyTask {
        lobby,
        id: GameId::random(),
        code,
        settings,
        members,
        host,
        guests,
        series,
        latest,
        removed,
        vacancy,
    };
    let party = Party { code, inbox, frames: feed.subscribe() };
    // The code lets people in, so it is not logged.
    tokio::spawn(task.run(inputs, feed).instrument(debug_span!(parent: None, "party")));
    party
}

impl PartyTask {
    async fn run(mut self, mut inputs: mpsc::UnboundedReceiver<(Code, Input)>, mut feed: Feed) {
        loop {
            self.update();
            let now = Instant::now();
            let is_watched = !self.guests.pages.is_empty();
            let unpublished = if is_watched { feed.publish(&self) } else { feed.suspend() };
            let ends = self.vacancy.map(|vacancy| vacancy.since + LIFETIME);
            let check = match ends {
                _ if self.running_round().is_some() => now + ROUND_CHECK,
                Some(ends) if !is_watched => ends,
                _ => now + LOBBY_CHECK,
            };
            let input = tokio::select! {
                Some((_, input)) = inputs.recv() => Some(input),
                () = sleep_until(unpublished.map_or(check, |due| due.min(check))) => None,
            };
            // A player who has just had an event must find the round's result here.
            self.follow_round();
            match input {
                Some(Input::Open(visit, visitor, replies)) => self.open(visit, visitor, replies),
                Some(Input::Text(visit, text)) => self.obey(visit, &text),
                Some(Input::Close(visit, parting)) => self.close(visit, parting),
                Some(Input::End) => break,
                None if ends.is_some_and(|ends| ends <= Instant::now()) => break,
                None => {}
            }
        }
        inputs.close();
        while let Ok((_, input)) = inputs.try_recv() {
            if let Input::Open(visit, _, replies) = input {
                self.guests.replies.insert(visit, replies);
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.host.is_connected() && self.members.0.iter().all(|each| each.is_bot() || !each.is_connected())
    }

    fn update(&mut self) {
        self.follow_round();
        self.stop_unwatched_bots();
        self.members.forget_passers_by();
        self.series.decide(&self.members, self.settings.wins);
        if self.running_round().is_none() && self.is_time_to_start() {
            let _ = self.start_round();
        }
        self.tell_pages();

        let is_empty = self.is_empty();
        if is_empty != self.vacancy.is_some() {
            let has_members = !self.members.0.is_empty();
            let vacancy = is_empty.then_some(Vacancy { has_members, since: Instant::now(), code: self.code });
            self.lobby.parties.replace_vacancy(std::mem::replace(&mut self.vacancy, vacancy), vacancy);
        }
    }
}

impl Drop for PartyTask {
    fn drop(&mut self) {
        self.lobby.parties.remove(self.code);
        self.lobby.parties.replace_vacancy(self.vacancy, None);
        self.guests.replies.keys().for_each(|&visit| self.guests.send(visit, Reply::Denied(Denial::Unknown)));
    }
}
