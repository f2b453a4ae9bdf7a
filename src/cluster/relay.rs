//! Carries a game's link to a referee on another server. Neither the game nor the referee can tell.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use super::broker::Broker;
use super::message::{MatchId, Message, ServerId, To};
use super::pairing::HANDSHAKE_TIMEOUT;
use super::{MIN_STATE_INTERVAL, PEER_TIMEOUT, RETRY_INTERVAL};
use crate::contest::referee::Status;
use crate::game::{Answer, Link, RefereeEnd, Report};

/// What a relay stands in for.
pub enum Remote {
    Game(Link),
    Referee(RefereeEnd),
}

#[derive(Default)]
pub struct Relays {
    by_id: HashMap<MatchId, Relay>,
    tasks: JoinSet<MatchId>,
}

/// Passes the peer's messages to a relay's task. Dropping it tells the task that the peer is lost.
struct Relay {
    peer: ServerId,
    /// The sequence number of the newest message so far.
    seq: u64,
    inbox: Inbox,
}

enum Inbox {
    /// With whether the game has dropped its link.
    Reports(watch::Sender<(Report, bool)>),
    Answers(watch::Sender<Answer>),
}

impl Relays {
    pub fn start(&mut self, broker: &Arc<Broker>, match_id: MatchId, peer: ServerId, remote: Remote) {
        let broker = broker.clone();
        let send = move |message| broker.send(To::Server(peer), message);
        let inbox = match remote {
            Remote::Game(link) => {
                let (inbox, reports) = watch::channel((Report::default(), false));
                self.tasks.spawn(async move {
                    let send = |answer, _| send(Message::Answer { match_id, answer: Box::new(answer) });
                    let deliver = |(report, is_last): (Report, bool)| {
                        link.send(report);
                        !is_last
                    };
                    let is_lost = forward(link.answers(), send, reports, deliver).await;
                    link.put_out(if is_lost { Status::Unreachable } else { Status::Left });
                    match_id
                });
                Inbox::Reports(inbox)
            }
            Remote::Referee(RefereeEnd { reports, answers: game }) => {
                let (inbox, answers) = watch::channel(Answer::default());
                self.tasks.spawn(async move {
                    let send = |report, is_last| send(Message::Report { match_id, report: Box::new(report), is_last });
                    let deliver = |answer| {
                        game.send_if_modified(|known| std::mem::replace(known, answer) != *known);
                        true
                    };
                    forward(reports, send, answers, deliver).await;
                    match_id
                });
                Inbox::Answers(inbox)
            }
        };
        self.by_id.insert(match_id, Relay { peer, seq: 0, inbox });
    }

    /// False if there is no such relay.
    pub fn on_report(&mut self, from: ServerId, seq: u64, match_id: MatchId, report: Report, is_last: bool) -> bool {
        if let Some(Inbox::Reports(inbox)) = self.inbox_if_newer(from, seq, match_id) {
            inbox.send_replace((report, is_last));
        }
        self.by_id.contains_key(&match_id)
    }

    pub fn on_answer(&mut self, from: ServerId, seq: u64, match_id: MatchId, answer: Answer) {
        if let Some(Inbox::Answers(inbox)) = self.inbox_if_newer(from, seq, match_id) {
            inbox.send_replace(answer);
        }
    }

    fn inbox_if_newer(&mut self, from: ServerId, seq: u64, match_id: MatchId) -> Option<&Inbox> {
        let relay = self.by_id.get_mut(&match_id).filter(|relay| relay.peer == from && seq > relay.seq)?;
        relay.seq = seq;
        Some(&relay.inbox)
    }

    pub fn abort(&mut self, match_id: MatchId) {
        self.by_id.remove(&match_id);
    }

    pub fn on_server_left(&mut self, server: ServerId) {
        self.by_id.retain(|_, relay| relay.peer != server);
    }

    /// Waits for a relay to end. `None` if there is none. Cancel safe.
    pub async fn ended(&mut self) -> Option<MatchId> {
        let match_id = self.tasks.join_next().await?.ok()?;
        self.by_id.remove(&match_id);
        Some(match_id)
    }
}

/// Sends the latest of `mine` on each change, and again from time to time. Once its sender has gone, it goes on
/// repeating the last value, marked as such. It returns when `deliver` says false, or with true when the peer is lost.
async fn forward<Mine: Clone, Theirs: Clone>(
    mut mine: watch::Receiver<Mine>,
    send: impl Fn(Mine, bool),
    mut theirs: watch::Receiver<Theirs>,
    deliver: impl Fn(Theirs) -> bool,
) -> bool {
    let (start, mut is_last) = (Instant::now(), false);
    // The first message must come before the countdown ends, so that nobody plays a match that the peer has cancelled.
    let (mut send_at, mut earliest, mut give_up_at) = (start, start, start + HANDSHAKE_TIMEOUT + RETRY_INTERVAL);
    loop {
        tokio::select! {
            changed = mine.changed(), if !is_last => (is_last, send_at) = (changed.is_err(), earliest),
            changed = theirs.changed() => {
                let latest = theirs.borrow_and_update().clone();
                if changed.is_err() || !deliver(latest) {
                    return changed.is_err();
                }
                give_up_at = Instant::now() + PEER_TIMEOUT;
            }
            () = sleep_until(send_at) => {}
            () = sleep_until(give_up_at) => return true,
        }
        let now = Instant::now();
        if send_at <= now {
            let latest = mine.borrow_and_update().clone();
            send(latest, is_last);
            (earliest, send_at) = (now + MIN_STATE_INTERVAL, now + RETRY_INTERVAL);
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc;
    use tokio::time::sleep;

    use super::*;
    use crate::game::tests::ms;

    #[tokio::test(start_paused = true)]
    async fn silence_aborts_before_the_countdown_ends_or_ten_seconds_after_the_last_message() {
        for (speaks, limit) in [(false, 2500), (true, 11_500)] {
            let ((_local, mine), (peer, theirs), start) = (watch::channel(()), watch::channel(()), Instant::now());
            let relay = tokio::spawn(forward(mine, |_, _| {}, theirs, |()| true));
            sleep(ms(1000)).await;
            if speaks {
                peer.send_replace(());
            }
            assert_eq!((relay.await.unwrap(), start.elapsed()), (true, ms(limit)));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_of_changes_is_paced_and_the_last_is_repeated() {
        let ((local, mine), (_peer, theirs), start) = (watch::channel(0), watch::channel(()), Instant::now());
        let (sent, mut log) = mpsc::unbounded_channel();
        let send = move |value, is_last| sent.send((start.elapsed().as_millis(), value, is_last)).unwrap();
        tokio::spawn(forward(mine, send, theirs, |()| true));
        for value in 1..=5 {
            sleep(ms(3)).await;
            local.send_replace(value);
        }
        drop(local);
        sleep(ms(1100)).await;
        let expected = [(0, 0, false), (10, 3, false), (20, 5, true), (520, 5, true), (1020, 5, true)];
        assert_eq!(std::iter::from_fn(|| log.try_recv().ok()).collect::<Vec<_>>(), expected);
    }
}
