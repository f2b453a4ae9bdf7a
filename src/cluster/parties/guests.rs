//! The visitors that this server's parties have on other servers.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::Conversation;
use crate::cluster::broker::Broker;
use crate::cluster::message::{FromGuest, FromHost, MatchId, Message, ServerId, Talk, To};
use crate::game::Link;
use crate::lobby::party::{Input, Parties, Parting, Party, Replies, Reply, VisitId, Visitor};
use crate::protocol::party::{Code, Denial};

/// How often an unchanged frame is sent again.
const FRAME_REPEAT: Duration = Duration::from_secs(1);

pub struct RemoteGuests {
    broker: Arc<Broker>,
    replies: Replies,
    guests: HashMap<VisitId, Guest>,
    feeds: HashMap<(ServerId, Code), AbortOnDropHandle<()>>,
}

struct Guest {
    conversation: Conversation<FromHost>,
    party: Option<Party>,
    is_page: bool,
}

impl RemoteGuests {
    /// What the parties reply comes out of the receiver, for [`RemoteGuests::pass_on`].
    pub fn new(broker: Arc<Broker>) -> (RemoteGuests, mpsc::UnboundedReceiver<(VisitId, Reply)>) {
        let (replies, receiver) = mpsc::unbounded_channel();
        (RemoteGuests { broker, replies, guests: HashMap::new(), feeds: HashMap::new() }, receiver)
    }

    pub fn on_talk(&mut self, parties: &Parties, from: ServerId, id: VisitId, talk: &Talk<FromGuest>) {
        if !self.guests.contains_key(&id) && !matches!(talk.said.unconfirmed.first(), Some(FromGuest::Open(..))) {
            return self.broker.send(To::Server(from), Message::NoSuchVisit(id));
        }
        let new = || Guest { conversation: Conversation::new(from, Instant::now()), party: None, is_page: false };
        let guest = self.guests.entry(id).or_insert_with(new);
        for item in guest.conversation.hear(talk) {
            match (item, &guest.party) {
                (FromGuest::Open(code, visitor), _) => {
                    (guest.party, guest.is_page) = (parties.find(code), matches!(visitor, Visitor::Page(_)));
                    let Some(party) = &guest.party else {
                        let _ = self.replies.send((id, Reply::Denied(Denial::Unknown)));
                        continue;
                    };
                    if guest.is_page {
                        self.feeds.entry((from, code)).or_insert_with(|| feed(&self.broker, from, party));
                    }
                    party.send(Input::Open(id, visitor, self.replies.clone()));
                }
                (FromGuest::Text(text), party) => {
                    party.iter().for_each(|party| party.send(Input::Text(id, text.clone())))
                }
                (FromGuest::Close(parting), _) => {
                    guest.send(id, &self.broker);
                    guest.close(id, parting);
                    self.guests.remove(&id);
                    return;
                }
            }
        }
    }

    /// Returns the relay to start, if a player has been seated.
    pub fn pass_on(&mut self, id: VisitId, reply: Reply) -> Option<(MatchId, ServerId, Link)> {
        let (guest, mut relay) = (self.guests.get_mut(&id)?, None);
        guest.conversation.said.push(match reply {
            Reply::Name(name) => FromHost::Name(name),
            Reply::Text(text) => FromHost::Text(text),
            Reply::Denied(denial) => FromHost::Denied(denial),
            Reply::Seated(link) => {
                let (match_id, seat) = (rand::random(), link.seat);
                relay = Some((match_id, guest.conversation.peer, link));
                FromHost::Seated(match_id, seat)
            }
        });
        guest.send(id, &self.broker);
        relay
    }

    pub fn on_server_left(&mut self, server: ServerId) {
        self.end_visits(|conversation| conversation.peer == server);
    }

    /// Repeats what may have been lost, which also tells each visitor that its party is still here.
    pub fn retry(&mut self) {
        self.end_visits(Conversation::has_timed_out);
        self.guests.iter().for_each(|(&id, guest)| guest.send(id, &self.broker));
        let pages = self.guests.values().filter(|guest| guest.is_page);
        let wanted: HashSet<_> =
            pages.filter_map(|guest| Some((guest.conversation.peer, guest.party.as_ref()?.code))).collect();
        self.feeds.retain(|key, _| wanted.contains(key));
    }

    fn end_visits(&mut self, is_lost: impl Fn(&Conversation<FromHost>) -> bool) {
        self.guests
            .extract_if(|_, guest| is_lost(&guest.conversation))
            .for_each(|(id, guest)| guest.close(id, Parting::Lost));
    }
}

impl Guest {
    fn send(&self, visit: VisitId, broker: &Broker) {
        broker.send(To::Server(self.conversation.peer), Message::Host { visit, talk: self.conversation.talk() });
    }

    fn close(&self, id: VisitId, parting: Parting) {
        self.party.iter().for_each(|party| party.send(Input::Close(id, parting)));
    }
}

fn feed(broker: &Arc<Broker>, peer: ServerId, party: &Party) -> AbortOnDropHandle<()> {
    let (broker, code, mut frames) = (broker.clone(), party.code, party.frames.clone());
    AbortOnDropHandle::new(tokio::spawn(async move {
        loop {
            let frame = frames.borrow_and_update().clone();
            if !frame.lobby.is_empty() {
                broker.send(To::Server(peer), Message::Frame { code, frame });
            }
            if let Ok(Err(_)) = timeout(FRAME_REPEAT, frames.changed()).await {
                return;
            }
        }
    }))
}
