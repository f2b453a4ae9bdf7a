//! This server's two tasks in the cluster: one for what arrives and for the timers, and one that sends the pipes' segments.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{broadcast, mpsc};
use tokio::time::{MissedTickBehavior, interval, sleep};

use super::broker::Broker;
use super::directory::{Directory, Forwarded};
use super::message::{Envelope, Message, Segment, ServerId, To};
use super::pipe::{Arrival, End, Pipe, TICK};

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
/// Segments that come within this time of the last ones share a message, which costs far more than a frame does.
const SEND_SPACING: Duration = Duration::from_millis(5);

pub struct Node {
    pub broker: Arc<Broker>,
    pub directory: Arc<Directory>,
    pub requests: mpsc::Sender<(Forwarded, Pipe)>,
}

impl Node {
    /// `arrivals` has each room in which someone begins to wait.
    pub async fn run(self, mut incoming: mpsc::Receiver<Envelope>, mut arrivals: broadcast::Receiver<String>) {
        let [mut ticks, mut heartbeats] = [TICK, HEARTBEAT_INTERVAL].map(interval);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        heartbeats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(envelope) = incoming.recv() => self.receive(envelope.from, envelope.message),
                Ok(room) = arrivals.recv() => self.directory.announce(To::All, &[room]),
                () = self.broker.connected() => {
                    self.broker.probe();
                    self.directory.on_connected();
                    heartbeats.reset_immediately();
                }
                _ = heartbeats.tick() => {
                    self.broker.send(To::All, Message::Heartbeat);
                    self.directory.on_heartbeat();
                }
                _ = ticks.tick() => for (peer, pipe) in self.directory.pipes.tick() {
                    self.broker.send(To::Server(peer), Message::Closed(pipe));
                },
            }
        }
    }

    fn receive(&self, from: ServerId, message: Message) {
        let Directory { presence, pipes, .. } = &*self.directory;
        if presence.hear(from) {
            // A newcomer need not wait a second to learn of this server.
            self.broker.send(To::Server(from), Message::Heartbeat);
        }
        match message {
            Message::Heartbeat => {}
            Message::Goodbye => {
                presence.remove(from);
                pipes.close_all_to(from);
            }
            Message::Waiting(rooms) => self.directory.on_waiting(from, rooms),
            Message::Closed(pipe) => pipes.close(from, pipe),
            Message::Segments(segments) => {
                for segment in segments {
                    match pipes.receive(from, &segment) {
                        Arrival::Handled => {}
                        Arrival::Opened(pipe) => {
                            drop(tokio::spawn(self.directory.clone().answer(pipe, self.requests.clone())))
                        }
                        Arrival::Unknown => self.broker.send(To::Server(from), Message::Closed(segment.pipe)),
                    }
                }
            }
        }
    }
}

pub async fn send_segments(broker: Arc<Broker>, mut due: mpsc::UnboundedReceiver<Arc<End>>) {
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
