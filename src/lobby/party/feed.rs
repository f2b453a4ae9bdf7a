//! What all of a party's pages get. Each message is encoded once, however many they are.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};
use tokio::sync::watch;
use tokio::time::Instant;

use crate::protocol::party::{Board, Overview, ToPage};
use crate::protocol::{GameId, json};

const MIN_SPACING: Duration = Duration::from_millis(100);
/// A larger frame delays the next, so that a page gets no more than this whatever the players do.
const BYTES_A_SECOND: u32 = 40_000;

/// A text is empty while there is none.
#[derive(Clone, Default)]
pub struct Frame {
    pub lobby: Arc<str>,
    pub boards: Arc<str>,
    /// From the boards `before`.
    pub changes: Arc<str>,
    pub before: Arc<str>,
}

/// What one page has been sent.
#[derive(Default)]
pub struct FrameReader(Frame);

impl FrameReader {
    /// A page that has missed a frame gets the boards whole.
    pub fn news<'a>(&mut self, frame: &'a Frame) -> impl Iterator<Item = &'a str> + use<'a> {
        let seen = std::mem::replace(&mut self.0, frame.clone());
        let lobby = (frame.lobby != seen.lobby).then_some(&*frame.lobby);
        let boards = if frame.before == seen.boards { &*frame.changes } else { &*frame.boards };
        lobby.into_iter().chain((frame.boards != seen.boards).then_some(boards)).filter(|text| !text.is_empty())
    }
}

pub struct Feed {
    frames: watch::Sender<Arc<Frame>>,
    /// The round that was last shown, and its boards.
    shown: Option<(GameId, Vec<Map<String, Value>>)>,
    pub not_before: Instant,
}

impl Feed {
    pub fn new() -> Feed {
        Feed { frames: watch::Sender::default(), shown: None, not_before: Instant::now() }
    }

    pub fn subscribe(&self) -> watch::Receiver<Arc<Frame>> {
        self.frames.subscribe()
    }

    pub fn publish(&mut self, overview: Overview, boards: Option<(GameId, Vec<Board>)>) {
        let (mut frame, mut bytes) = (Frame::clone(&self.frames.borrow()), 0);
        let lobby = encode(ToPage::Party(Box::new(overview)));
        if lobby != frame.lobby {
            bytes += lobby.len();
            frame.lobby = lobby;
        }
        let boards = boards.map(|(round, boards)| (round, boards.iter().map(keys).collect::<Vec<_>>()));
        if let Some((round, boards)) = boards.filter(|boards| self.shown.as_ref() != Some(boards)) {
            frame.before = std::mem::replace(&mut frame.boards, encode(ToPage::Boards(boards.clone())));
            frame.changes = match &self.shown {
                Some((shown, before)) if *shown == round => encode(changes(before, &boards)),
                _ => frame.boards.clone(),
            };
            bytes += frame.changes.len();
            self.shown = Some((round, boards));
        }
        if bytes > 0 {
            self.frames.send_replace(Arc::new(frame));
            self.not_before = Instant::now() + MIN_SPACING.max(Duration::from_secs(bytes as u64) / BYTES_A_SECOND);
        }
    }

    /// For a party that no page looks at. The texts go, so that the next page is not shown an old state first.
    pub fn suspend(&mut self) {
        self.frames.send_replace(Arc::default());
        self.shown = None;
        self.not_before = Instant::now();
    }
}

fn encode(message: ToPage) -> Arc<str> {
    json(&message).into()
}

fn keys(board: &Board) -> Map<String, Value> {
    if let Ok(Value::Object(keys)) = serde_json::to_value(board) { keys } else { Map::new() }
}

fn changes(before: &[Map<String, Value>], now: &[Map<String, Value>]) -> ToPage {
    let changed = before.iter().zip(now).enumerate().filter(|(_, (before, now))| before != now);
    let changed = changed.map(|(seat, (before, now))| {
        (seat, now.clone().into_iter().filter(|(key, value)| before.get(key) != Some(value)).collect())
    });
    ToPage::Changes(changed.collect())
}
