//! The parties of other servers that someone here visits.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

use super::Conversation;
use crate::cluster::broker::Broker;
use crate::cluster::message::{FromGuest, FromHost, MatchId, Message, ServerId, Talk, To};
use crate::cluster::pairing::HANDSHAKE_TIMEOUT;
use crate::game::{Link, RefereeEnd};
use crate::lobby::party::{Frame, Input, Party, Replies, Reply, VisitId};
use crate::protocol::party::{Code, Denial};

pub struct RemoteParties {
    broker: Arc<Broker>,
    inbox: mpsc::UnboundedSender<(Code, Input)>,
    /// The server of each party, and its latest frame.
    parties: HashMap<Code, (ServerId, watch::Sender<Arc<Frame>>)>,
    visits: HashMap<VisitId, Visit>,
}

struct Visit {
    conversation: Conversation<FromGuest>,
    /// `None` once it has been closed here, which the party has yet to confirm.
    replies: Option<Replies>,
}

impl RemoteParties {
    /// What visitors say comes out of the receiver, for [`RemoteParties::pass_on`].
    pub fn new(broker: Arc<Broker>) -> (RemoteParties, mpsc::UnboundedReceiver<(Code, Input)>) {
        let (inbox, inputs) = mpsc::unbounded_channel();
        (RemoteParties { broker, inbox, parties: HashMap::new(), visits: HashMap::new() }, inputs)
    }

    pub fn party(&mut self, code: Code, server: ServerId) -> Party {
        let (known, frames) = self.parties.entry(code).or_insert_with(|| (server, watch::Sender::default()));
        *known = server;
        Party { code, inbox: self.inbox.clone(), frames: frames.subscribe() }
    }

    pub fn pass_on(&mut self, code: Code, input: Input) {
        let (id, item) = match input {
            Input::Open(id, visitor, replies) => {
                let Some(&(server, _)) = self.parties.get(&code) else { return };
                let conversation = Conversation::new(server, Instant::now() + HANDSHAKE_TIMEOUT);
                self.visits.insert(id, Visit { conversation, replies: Some(replies) });
                (id, FromGuest::Open(code, visitor))
            }
            Input::Text(id, text) => (id, FromGuest::Text(text)),
            Input::Close(id, parting) => (id, FromGuest::Close(parting)),
            Input::End => return,
        };
        let Some(visit) = self.visits.get_mut(&id) else { return };
        visit.replies.take_if(|_| matches!(item, FromGuest::Close(_)));
        visit.conversation.said.push(item);
        visit.send(id, &self.broker);
    }

    /// Returns the relay to start, if a player has been seated.
    pub fn on_talk(&mut self, from: ServerId, id: VisitId, talk: &Talk<FromHost>) -> Option<(MatchId, RefereeEnd)> {
        let visit = self.visits.get_mut(&id).filter(|visit| visit.conversation.peer == from)?;
        let mut relay = None;
        for item in visit.conversation.hear(talk) {
            let reply = match item {
                FromHost::Name(name) => Reply::Name(name),
                FromHost::Text(text) => Reply::Text(text),
                FromHost::Denied(denial) => Reply::Denied(denial),
                FromHost::Seated(match_id, seat) => {
                    let (link, referee) = Link::relayed(seat);
                    relay = Some((match_id, referee));
                    Reply::Seated(link)
                }
            };
            visit.replies.as_ref().map(|replies| replies.send((id, reply)));
        }
        if visit.replies.is_none() && visit.conversation.said.unconfirmed.is_empty() {
            self.visits.remove(&id);
        }
        relay
    }

    pub fn on_frame(&mut self, from: ServerId, code: Code, frame: Arc<Frame>) {
        let age = |frame: &Frame| (frame.lobby_number, frame.boards_number);
        if let Some((_, frames)) = self.parties.get(&code).filter(|(server, _)| *server == from)
            && age(&frame) > age(&frames.borrow())
        {
            frames.send_replace(frame);
        }
    }

    pub fn on_no_such_visit(&mut self, from: ServerId, id: VisitId) {
        self.end_visits(|&each, conversation| each == id && conversation.peer == from);
    }

    pub fn on_server_left(&mut self, server: ServerId) {
        self.end_visits(|_, conversation| conversation.peer == server);
    }

    /// Repeats what may have been lost, which also tells each party that its visitors are still here.
    pub fn retry(&mut self) {
        self.end_visits(|_, conversation| conversation.has_timed_out());
        self.visits.iter().for_each(|(&id, visit)| visit.send(id, &self.broker));
        self.parties.retain(|_, (_, frames)| !frames.is_closed());
    }

    fn end_visits(&mut self, is_lost: impl Fn(&VisitId, &Conversation<FromGuest>) -> bool) {
        for (id, visit) in self.visits.extract_if(|id, visit| is_lost(id, &visit.conversation)) {
            visit.replies.map(|replies| replies.send((id, Reply::Denied(Denial::Unreachable))));
        }
    }
}

impl Visit {
    fn send(&self, visit: VisitId, broker: &Broker) {
        broker.send(To::Server(self.conversation.peer), Message::Guest { visit, talk: self.conversation.talk() });
    }
}
