//! What everyone may see of a party. Each message is encoded once, however many pages and servers get it.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::Instant;

use super::boards::Boards;
use super::members::{Kind, Member};
use super::task::PartyTask;

const MIN_SPACING: Duration = Duration::from_millis(100);
/// A larger frame delays the next, so that a page gets no more than this whatever the players do.
const BYTES_A_SECOND: u32 = 40_000;
/// The rounds that a page links to.
const RECENT_ROUNDS: usize = 10;

/// Each number counts the changes of the text after it, and is 0 while there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub lobby_number: u64,
    pub lobby: String,
    pub boards_number: u64,
    pub boards: String,
    /// From the boards before these.
    pub changes: String,
}

/// What one page has been sent.
#[derive(Default)]
pub struct FrameReader {
    lobby_number: u64,
    boards_number: u64,
}

impl FrameReader {
    /// A page that has missed a frame gets the boards whole.
    pub fn news<'a>(&mut self, frame: &'a Frame) -> impl Iterator<Item = &'a String> + use<'a> {
        let lobby = (std::mem::replace(&mut self.lobby_number, frame.lobby_number) != frame.lobby_number)
            .then_some(&frame.lobby);
        let boards = match std::mem::replace(&mut self.boards_number, frame.boards_number) {
            seen if seen == frame.boards_number => None,
            seen if seen > 0 && frame.boards_number.checked_sub(seen) == Some(1) => Some(&frame.changes),
            _ => Some(&frame.boards),
        };
        lobby.into_iter().chain(boards).filter(|text| !text.is_empty())
    }
}

pub struct Feed {
    frames: watch::Sender<Arc<Frame>>,
    boards: Boards,
    not_before: Instant,
}

impl Feed {
    pub fn new() -> Feed {
        Feed { frames: watch::Sender::default(), boards: Boards::default(), not_before: Instant::now() }
    }

    pub fn subscribe(&self) -> watch::Receiver<Arc<Frame>> {
        self.frames.subscribe()
    }

    /// Publishes what has changed, or else says when to try again.
    pub fn publish(&mut self, party: &PartyTask) -> Option<Instant> {
        if Instant::now() < self.not_before {
            return Some(self.not_before);
        }
        let (mut frame, mut bytes) = (Frame::clone(&self.frames.borrow()), 0);
        let lobby = json!({"party": party.lobby_state()}).to_string();
        if lobby != frame.lobby {
            bytes += lobby.len();
            (frame.lobby_number, frame.lobby) = (frame.lobby_number + 1, lobby);
        }
        if let Some((whole, changes)) = party.latest.as_ref().and_then(|latest| self.boards.update(latest)) {
            bytes += changes.len();
            (frame.boards_number, frame.boards, frame.changes) = (frame.boards_number + 1, whole, changes);
        }
        if bytes > 0 {
            self.frames.send_replace(Arc::new(frame));
            self.not_before = Instant::now() + MIN_SPACING.max(Duration::from_secs(bytes as u64) / BYTES_A_SECOND);
        }
        None
    }

    /// For a party that no page looks at. The texts go, so that the next page is not shown an old state first.
    pub fn suspend(&mut self) -> Option<Instant> {
        let Frame { lobby_number, boards_number, .. } = **self.frames.borrow();
        if !self.frames.borrow().lobby.is_empty() {
            self.frames.send_replace(Arc::new(Frame { lobby_number, boards_number, ..Frame::default() }));
            (self.boards, self.not_before) = (Boards::default(), Instant::now());
        }
        None
    }
}

fn standing(member: &Member) -> Value {
    json!({
        "name": member.name,
        "wins": member.wins,
        "rounds_won": member.rounds_won,
        "ready": member.is_ready(),
        "playing": member.playing.is_some(),
    })
}

impl PartyTask {
    /// The answer to `GET /api/parties/CODE`.
    pub(super) fn summary(&self) -> Value {
        let members: Vec<_> = self.members.0.iter().map(standing).collect();
        let (settings, series) = (self.settings.to_json(), &self.series);
        json!({"settings": settings, "members": members, "rounds": series.rounds, "winner": series.winner})
    }

    fn lobby_state(&self) -> Value {
        let host = self.host.secret(&self.members);
        let member = |member: &Member| {
            let mut shown = standing(member);
            let marks = [
                ("host", host.is_some() && member.secret() == host),
                ("bot", member.is_bot()),
                ("script", member.kind == Kind::Script),
                ("away", !member.is_bot() && !member.is_connected()),
            ];
            marks.into_iter().filter(|&(_, holds)| holds).for_each(|(mark, _)| shown[mark] = true.into());
            shown
        };
        let mut settings = self.settings.to_json();
        settings["seed"] = json!(self.settings.terms.seed.map(|seed| seed.to_string()));
        let recent = self.series.rounds.iter().rev().take(RECENT_ROUNDS);
        json!({
            "code": self.code,
            "settings": settings,
            "members": self.members.0.iter().map(member).collect::<Vec<_>>(),
            "phase": self.running_round().map_or("lobby", |latest| if latest.has_begun { "playing" } else { "countdown" }),
            "begun": self.series.begun,
            "places": self.series.rounds.back().map_or(&[][..], |round| &round.places),
            "recent": recent.map(|round| json!({"winner": round.places.first(), "replay": round.replay})).collect::<Vec<_>>(),
            "winner": self.series.winner,
        })
    }
}
