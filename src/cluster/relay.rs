//! Stands in for a remote opponent: the local game talks to this task exactly as it would to another game.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::broker::Broker;
use super::message::{DealId, Message, ServerId, To};
use super::pairing::PATIENCE;
use super::{BEAT, PACE, SILENCE};
use crate::game::{Link, Report};
use crate::referee::Status;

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
