//! Stands in for a remote opponent: the local game talks to this task exactly as it would to another game.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::broker::Broker;
use super::message::{DealId, Message, ServerId, To};
use super::pairing::PATIENCE;
use super::{BEAT, PACE, SILENCE};
use crate::arena::referee::Status;
use crate::game::{Link, Report};

/// Dropping it aborts the match.
pub struct Relay {
    pub peer: ServerId,
    seq: u64,
    heard: watch::Sender<Report>,
}

impl Relay {
    /// The future carries the match, and gives back `deal` at its end.
    pub fn start(
        broker: Arc<Broker>,
        deal: DealId,
        peer: ServerId,
        link: Link,
    ) -> (Relay, impl Future<Output = DealId>) {
        let (heard, reports) = watch::channel(Report::default());
        let send = move |report| broker.send(To::Server(peer), Message::Report { deal, report: Box::new(report) });
        (Relay { peer, seq: 0, heard }, async move {
            carry(link, reports, send).await;
            deal
        })
    }

    pub fn deliver(&mut self, seq: u64, report: Report) {
        if seq > self.seq {
            self.seq = seq;
            self.heard.send_replace(report);
        }
    }
}

async fn carry(mut link: Link, mut reports: watch::Receiver<Report>, send: impl Fn(Report)) {
    let mut mine = Report::default();
    let start = Instant::now();
    // The first word must come before the countdown ends, so that nobody starts against a server that backed out.
    let (mut send_at, mut earliest, mut give_up_at) = (start, start, start + PATIENCE + BEAT);
    loop {
        tokio::select! {
            // Once the local game has ended, its last report is repeated until the peer says that the match is gone.
            report = link.hear(), if mine.tally.status == Status::Playing => (mine, send_at) = (report, earliest),
            changed = reports.changed() => {
                if changed.is_err() {
                    break;
                }
                let theirs = reports.borrow_and_update().clone();
                let over = theirs.tally.status != Status::Playing;
                link.tell(theirs);
                if over {
                    return;
                }
                give_up_at = Instant::now() + SILENCE;
            }
            () = sleep_until(send_at) => {}
            () = sleep_until(give_up_at) => break,
        }
        let now = Instant::now();
        if send_at <= now {
            send(mine.clone());
            (earliest, send_at) = (now + PACE, now + BEAT);
        }
    }
    let mut last = reports.borrow().clone();
    last.tally.status = Status::Unreachable;
    link.tell(last);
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
        let ((heard, reports), (sent, times)) = (watch::channel(Report::default()), mpsc::unbounded_channel());
        let start = Instant::now();
        tokio::spawn(carry(remote, reports, move |_| sent.send(start.elapsed().as_millis()).unwrap()));
        (local, heard, times)
    }

    #[tokio::test(start_paused = true)]
    async fn silence_aborts_before_the_countdown_ends_or_ten_seconds_after_the_last_word() {
        for (speaks, limit) in [(false, 2500), (true, 11_500)] {
            let ((mut local, heard, _times), start) = (start(), Instant::now());
            sleep(ms(1000)).await;
            if speaks {
                heard.send_replace(Report::default());
            }
            while local.hear().await.tally.status != Status::Unreachable {}
            assert_eq!(start.elapsed(), ms(limit));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_of_changes_is_paced_and_the_last_is_repeated() {
        let (local, _heard, mut times) = start();
        for _ in 0..5 {
            sleep(ms(3)).await;
            local.tell(Report::default());
        }
        sleep(ms(1100)).await;
        assert_eq!(std::iter::from_fn(|| times.try_recv().ok()).collect::<Vec<_>>(), [0, 10, 20, 520, 1020]);
    }
}
