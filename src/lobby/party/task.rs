//! The task that drives a party: it gives it the time and the round's state, and carries out its effects.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tokio_util::task::task_tracker::TaskTrackerToken;
use tracing::{Instrument, debug_span};

use super::boards;
use super::directory::make_room;
use super::feed::Feed;
use super::handle::{Handle, Message, Record};
use crate::contest::party::{ConnectionId, Effect, Input, LIFETIME, Owners, Party, Situation, Starter, code_hash};
use crate::contest::referee::Status;
use crate::game::{PartyRound, Round};
use crate::lobby::{Entrant, Lobby, Unavailable};
use crate::protocol::party::{Code, Denial, ToPage};
use crate::protocol::{GameId, Identity, Name, PlayerId, Terms};
use crate::rules::Millis;

const ROUND_CHECK: Duration = Duration::from_millis(100);
/// Between rounds, time only ends the wait for someone who is expected back.
const LOBBY_CHECK: Duration = Duration::from_secs(1);
const EMPTY_CHECK: Duration = Duration::from_secs(150);

struct Task {
    lobby: Arc<Lobby>,
    code: Code,
    party: Party,
    started: Instant,
    inbox: mpsc::UnboundedReceiver<Message>,
    record: Arc<Mutex<Record>>,
    feed: Feed,
    pages: HashMap<ConnectionId, mpsc::UnboundedSender<ToPage>>,
    waiting: HashMap<ConnectionId, Entrant>,
    /// The latest.
    round: Option<Arc<Round>>,
    /// A drain waits until the party has the result of its round.
    running: Option<TaskTrackerToken>,
}

impl Lobby {
    /// Makes this server the party's home.
    pub fn open_party(self: &Arc<Lobby>, code: Code, party: Party) -> Result<Handle, Unavailable> {
        let mut by_code = self.parties.by_code.lock();
        if self.runner.is_draining() || self.parties.are_stopped.load(Ordering::SeqCst) {
            return Err(Unavailable::Draining);
        }
        if by_code.contains_key(&code) || make_room(&mut by_code).is_none() {
            return Err(Unavailable::TooManyParties);
        }
        let (sender, inbox) = mpsc::unbounded_channel();
        let (lobby, started, feed) = (self.clone(), Instant::now(), Feed::new());
        let (record, pages, waiting, round, running) = Default::default();
        let mut task = Task { lobby, code, party, started, inbox, record, feed, pages, waiting, round, running };
        task.update_record();
        let (frames, record) = (task.feed.subscribe(), task.record.clone());
        let handle = Handle { code_hash: code_hash(code).into(), inbox: sender, frames, record };
        by_code.insert(code, handle.clone());
        drop(by_code);
        // The code lets people in, so it is not logged.
        tokio::spawn(task.run().instrument(debug_span!(parent: None, "party")));
        Ok(handle)
    }
}

impl Owners for Lobby {
    fn identify(&self, name: Name) -> Identity {
        self.roster.identify(name)
    }

    fn name_of(&self, player: PlayerId) -> Option<Name> {
        self.roster.name_of(player)
    }

    fn version(&self) -> i64 {
        self.roster.version()
    }
}

impl Task {
    async fn run(mut self) {
        while self.record.lock().empty_since.is_none_or(|since| since.elapsed() < LIFETIME) {
            let due = self.publish();
            let message = tokio::select! {
                message = self.inbox.recv() => Some(message.unwrap_or(Message::Stop)),
                () = sleep_until(due) => None,
            };
            // A player who has just had an event must find the round's result here.
            self.look();
            match message {
                Some(Message::Page(id, greeting, player, page)) => {
                    self.pages.insert(id, page);
                    self.apply(Input::OpenPage(id, greeting, player));
                }
                Some(Message::Game(id, credential, entrant, answer)) => {
                    let _ = answer.send(self.party.name_for(&credential));
                    self.waiting.insert(id, *entrant);
                    self.apply(Input::OpenGame(id, credential));
                }
                Some(Message::Input(input)) => self.apply(input),
                Some(Message::Read(read)) => read(&self.party),
                Some(Message::Stop) => return self.update_record(),
                Some(Message::Abandon) => return self.round.iter().for_each(|round| round.abort()),
                None => {}
            }
            self.update_record();
        }
        self.pages.values().for_each(|page| drop(page.send(Denial::Unknown.into())));
    }

    /// Returns when to look again.
    fn publish(&mut self) -> Instant {
        let check = match (self.party.is_in_round(), self.party.is_empty() && self.pages.is_empty()) {
            (true, _) => ROUND_CHECK,
            (false, false) => LOBBY_CHECK,
            (false, true) => EMPTY_CHECK,
        };
        if self.pages.is_empty() {
            self.feed.suspend();
        } else if Instant::now() < self.feed.not_before {
            return self.feed.not_before.min(Instant::now() + check);
        } else {
            let boards = self.round.as_ref().map(|round| (round.id, boards::of(round, self.party.players())));
            self.feed.publish(self.party.overview(self.code), boards);
        }
        Instant::now() + check
    }

    fn look(&mut self) {
        let round = self.round.as_ref().filter(|_| self.party.is_in_round());
        let seats = round.map_or_else(Vec::new, |round| boards::seats(round));
        let (free_bots, is_draining) = (self.lobby.runner.bots.available_permits(), self.lobby.runner.is_draining());
        self.apply(Input::Look(Situation { seats, free_bots, is_draining, owners: Some(self.lobby.clone()) }));
        self.running.take_if(|_| !self.party.is_in_round());
    }

    fn apply(&mut self, input: Input) {
        if let Input::Close(id, _) = input {
            self.pages.remove(&id);
            self.waiting.remove(&id);
        }
        let (was_in_round, now) = (self.party.is_in_round(), self.started.elapsed().as_millis() as Millis);
        let effects = self.party.apply(now, input);
        // Before a removal ends the game, so that its last state has no name.
        if was_in_round && !effects.iter().any(|effect| matches!(effect, Effect::Start { .. })) {
            self.show_names();
        }
        for effect in effects {
            match effect {
                Effect::Tell(id, message) => drop(self.pages.get(&id).map(|page| page.send(message))),
                Effect::Deny(id, denial) => {
                    self.waiting.remove(&id);
                    self.pages.remove(&id).map(|page| page.send(denial.into()));
                }
                Effect::Start { number, terms, players } => self.start_round(number, terms, players),
                Effect::PutOut(seat) => self.round.iter().for_each(|round| round.put_out(seat, Status::Left)),
                Effect::Abort => self.round.iter().for_each(|round| round.abort()),
            }
        }
    }

    fn show_names(&self) {
        let seats = self.round.iter().flat_map(|round| &round.seats);
        seats.zip(self.party.players()).for_each(|(seat, shown)| *seat.shown.lock() = shown);
    }

    fn start_round(&mut self, number: u64, terms: Terms, players: Vec<(Identity, Starter)>) {
        let entrants = players.into_iter().map(|(identity, starter)| {
            let entrant = match starter {
                Starter::Game(id) => self.waiting.remove(&id),
                Starter::Bot(level) => Entrant::bot(&self.lobby.runner, level, None).ok(),
            };
            // A bot whose permit has just gone to another match leaves in the countdown.
            let mut entrant = entrant.unwrap_or_else(|| Entrant::player(GameId::random(), None).0);
            entrant.identity = Some(identity);
            entrant
        });
        let of_party = Some(PartyRound { party: self.party.id, number });
        self.round = Some(self.lobby.runner.start_round(entrants.collect(), terms, of_party));
        self.running = Some(self.lobby.runner.count_player());
        self.show_names();
    }

    fn update_record(&mut self) {
        let text = self.lobby.parties.are_saved.load(Ordering::Relaxed).then(|| self.party.save());
        let mut record = self.record.lock();
        record.worth = self.party.worth();
        record.empty_since = self.party.is_empty().then(|| record.empty_since.unwrap_or_else(Instant::now));
        if let Some(text) = text.filter(|text| **text != *record.text) {
            record.text = text.into();
            self.lobby.parties.changed.notify_one();
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.inbox.close();
        let mut by_code = self.lobby.parties.by_code.lock();
        // The party may be back already, with another task.
        if by_code.get(&self.code).is_some_and(|party| !party.is_here()) {
            by_code.remove(&self.code);
        }
    }
}
