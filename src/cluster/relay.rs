//! Stands in for a remote opponent: the local game talks to this task exactly as it would to another game.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::broker::Broker;
use super::message::{MatchId, Message, ServerId, To};
use super::pairing::HANDSHAKE_TIMEOUT;
use super::{MIN_STATE_INTERVAL, PEER_TIMEOUT, RETRY_INTERVAL};
use crate::arena::referee::Status;
use crate::game::{Link, Report};

/// Passes the peer's reports to a match's task. Dropping it aborts the match.
pub struct Relay {
    pub peer: ServerId,
    /// The sequence number of the newest report so far.
    seq: u64,
    received: watch::Sender<Report>,
}

impl Relay {
    /// The future forwards reports both ways, and returns `match_id` when the match ends.
    pub fn start(
        broker: Arc<Broker>,
        match_id: MatchId,
        peer: ServerId,
        link: Link,
    ) -> (Relay, impl Future<Output = MatchId>) {
        let (received, reports) = watch::channel(Report::default());
        let send = move |report| broker.send(To::Server(peer), Message::Report { match_id, report: Box::new(report) });
        (Relay { peer, seq: 0, received }, async move {
            forward_reports(link, reports, send).await;
            match_id
        })
    }

    pub fn deliver(&mut self, seq: u64, report: Report) {
        if seq > self.seq {
            self.seq = seq;
            self.received.send_replace(report);
        }
    }
}

async fn forward_reports(mut link: Link, mut reports: watch::Receiver<Report>, send: impl Fn(Report)) {
    let mut mine = Report::default();
    let start = Instant::now();
    // The first report must come before the countdown ends, so that nobody plays a match that the peer has cancelled.
    let (mut send_at, mut earliest, mut give_up_at) = (start, start, start + HANDSHAKE_TIMEOUT + RETRY_INTERVAL);
    loop {
        tokio::select! {
            // Once the local game has ended, its last report is repeated until the peer answers `NoSuchMatch`.
            report = link.receive(), if mine.tally.status == Status::Playing => (mine, send_at) = (report, earliest),
            changed = reports.changed() => {
                if changed.is_err() {
                    break;
                }
                let theirs = reports.borrow_and_update().clone();
                let over = theirs.tally.status != Status::Playing;
                link.send(theirs);
                if over {
                    return;
                }
                give_up_at = Instant::now() + PEER_TIMEOUT;
            }
            () = sleep_until(send_at) => {}
            () = sleep_until(give_up_at) => break,
        }
        let now = Instant::now();
        if send_at <= now {
            send(mine.clone());
            (earliest, send_at) = (now + MIN_STATE_INTERVAL, now + RETRY_INTERVAL);
        }
    }
    let mut last = reports.borrow().clone();
    last.tally.status = Status::Unreachable;
    link.send(last);
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc;
    use tokio::time::sleep;

    use super::*;
    use crate::game::tests::ms;
    use crate::protocol::GameId;

    /// The local game's link, the way to deliver the peer's reports, and the milliseconds at which reports were sent.
    fn start() -> (Link, watch::Sender<Report>, mpsc::UnboundedReceiver<u128>) {
        let (local, remote) = Link::pair(GameId::random(), GameId::random(), 0);
        let ((received, reports), (sent, times)) = (watch::channel(Report::default()), mpsc::unbounded_channel());
        let start = Instant::now();
        tokio::spawn(forward_reports(remote, reports, move |_| sent.send(start.elapsed().as_millis()).unwrap()));
        (local, received, times)
    }

    #[tokio::test(start_paused = true)]
    async fn silence_aborts_before_the_countdown_ends_or_ten_seconds_after_the_last_report() {
        for (speaks, limit) in [(false, 2500), (true, 11_500)] {
            let ((mut local, received, _times), start) = (start(), Instant::now());
            sleep(ms(1000)).await;
            if speaks {
                received.send_replace(Report::default());
            }
            while local.receive().await.tally.status != Status::Unreachable {}
            assert_eq!(start.elapsed(), ms(limit));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_of_changes_is_paced_and_the_last_is_repeated() {
        let (local, _received, mut times) = start();
        for _ in 0..5 {
            sleep(ms(3)).await;
            local.send(Report::default());
        }
        sleep(ms(1100)).await;
        assert_eq!(std::iter::from_fn(|| times.try_recv().ok()).collect::<Vec<_>>(), [0, 10, 20, 520, 1020]);
    }
}
