//! This server's two tasks in the cluster: one for what arrives and for the timers, and one that sends the pipes' segments.

use std::collections::HashMap;
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{broadcast, mpsc};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};
use tracing::warn;

use super::broker::Broker;
use super::message::{Envelope, Message, Segment, ServerId, To};
use super::pipe::{Arrival, End, Pipes, TICK};
use super::{Address, Cluster, Lists};
use crate::lobby::Lobby;

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
/// Segments that come within this time of the last ones share a message, which costs far more than a frame does.
const SEND_SPACING: Duration = Duration::from_millis(5);

impl Cluster {
    /// Does not wait for the broker.
    pub async fn join(address: Address, lobby: Arc<Lobby>, is_closed: bool) -> Result<Arc<Cluster>, Box<dyn Error>> {
        let (broker, incoming) = Broker::connect(address).await?;
        let (pipes, due) = Pipes::new();
        let (requests, requested) = mpsc::channel(1);
        let arrivals = lobby.rooms.arrivals();
        tokio::spawn(send_segments(broker.clone(), due));
        let cluster = Arc::new(Cluster {
            broker,
            presence: Default::default(),
            is_closed,
            closed_peers: Default::default(),
            pipes,
            lobby,
            connected_at: Instant::now().into(),
            lists: Lists { asked_at: Instant::now(), latest: HashMap::new() }.into(),
            moves: Default::default(),
            requests,
            requested: requested.into(),
        });
        tokio::spawn(cluster.clone().run(incoming, arrivals));
        Ok(cluster)
    }

    /// `arrivals` has each room in which someone begins to wait.
    async fn run(self: Arc<Self>, mut incoming: mpsc::Receiver<Envelope>, mut arrivals: broadcast::Receiver<String>) {
        let [mut ticks, mut heartbeats] = [TICK, HEARTBEAT_INTERVAL].map(interval);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        heartbeats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(envelope) = incoming.recv() => self.receive(envelope.from, envelope.message),
                Ok(room) = arrivals.recv() => self.announce(To::All, &[room]),
                () = self.broker.connected() => {
                    self.broker.probe();
                    *self.connected_at.lock() = Instant::now();
                    heartbeats.reset_immediately();
                }
                _ = heartbeats.tick() => {
                    self.broker.send(To::All, self.heartbeat());
                    self.moves.lock().clear();
                    self.announce(To::All, &self.lobby.rooms.waiting());
                }
                _ = ticks.tick() => for (peer, pipe) in self.pipes.tick() {
                    self.broker.send(To::Server(peer), Message::Closed(pipe));
                },
            }
        }
    }

    fn heartbeat(&self) -> Message {
        if self.is_closed { Message::PlayersOnly } else { Message::Heartbeat }
    }

    fn receive(self: &Arc<Self>, from: ServerId, message: Message) {
        let Cluster { presence, pipes, .. } = &**self;
        if presence.hear(from) {
            // A newcomer need not wait a second to learn of this server.
            self.broker.send(To::Server(from), self.heartbeat());
        }
        match message {
            Message::Heartbeat => {}
            Message::PlayersOnly => {
                if self.closed_peers.hear(from) && !self.is_closed {
                    warn!("the server {from} has --closed, so this one is closed too; give it to all of them");
                }
            }
            Message::Goodbye => {
                presence.remove(from);
                pipes.close_all_to(from);
            }
            Message::Waiting(rooms) => self.on_waiting(from, rooms),
            Message::Closed(pipe) => pipes.close(from, pipe),
            Message::Segments(segments) => {
                for segment in segments {
                    match pipes.receive(from, &segment) {
                        Arrival::Handled => {}
                        Arrival::Opened(pipe) => drop(tokio::spawn(self.clone().answer(pipe))),
                        Arrival::Unknown => self.broker.send(To::Server(from), Message::Closed(segment.pipe)),
                    }
                }
            }
        }
    }
}

async fn send_segments(broker: Arc<Broker>, mut due: mpsc::UnboundedReceiver<Arc<End>>) {
    let mut ends = Vec::new();
    while due.recv_many(&mut ends, usize::MAX).await > 0 {
        let capacity = broker.capacity();
        let mut by_peer: HashMap<ServerId, Vec<Segment>> = HashMap::new();
        for end in ends.drain(..) {
            end.take_segments(capacity - Segment::OVERHEAD, by_peer.entry(end.peer).or_default());
        }
        for (peer, segments) in by_peer {
            let mut segments = segments.into_iter().peekable();
            while segments.peek().is_some() {
                let mut size = 0;
                let mut fits = |segment: &Segment| {
                    size += Segment::OVERHEAD + segment.bytes.len();
                    size <= capacity
                };
                let batch = std::iter::from_fn(|| segments.next_if(&mut fits)).collect();
                broker.send(To::Server(peer), Message::Segments(batch));
            }
        }
        sleep(SEND_SPACING).await;
    }
}
