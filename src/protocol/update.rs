//! A game's messages, and which keys each kind holds.

use serde::Serialize;

use super::{Event, GameId};
use crate::rules::srs::Award;
use crate::rules::{Live, Row, Shape, View};

/// Clients read meaning into a key's absence, so no key is ever sent as `null`.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Update {
    /// Shape, orientation, x, y and drop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<(u8, u8, i8, i8, i8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<[u8; 5]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub can_hold: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<[Row; 20]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub above: Vec<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub garbage: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cleared: Vec<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub award: Option<Award>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub countdown: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Box<Update>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incoming: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<Event>,
}

impl Update {
    /// Bots read `next` as "a new piece", so a move must not repeat it.
    pub fn moved(Live { piece, drop, facing }: Live) -> Update {
        Update {
            live: Some((piece.shape.code(), piece.orientation, piece.x, piece.y, drop)),
            facing,
            ..Update::default()
        }
    }

    /// A piece that enters by `hold`.
    pub fn entered(view: &View) -> Update {
        Update {
            next: Some(view.next.code()),
            queue: view.modern.map(|modern| modern.queue.map(Shape::code)),
            hold: view.modern.map(|modern| modern.hold.map_or(0, Shape::code)),
            can_hold: view.modern.map(|modern| modern.can_hold),
            ..Update::moved(view.live)
        }
    }

    /// The first message, and that of each lock.
    pub fn new_piece(view: &View, extras: bool) -> Update {
        let mut update = Update { board: Some(*view.board.visible()), ..Update::entered(view) };
        if extras {
            update.score = Some(view.score);
            update.lines = Some(view.lines);
            update.cleared = view.cleared.ys().collect();
        }
        if let Some(modern) = view.modern {
            update.above = view.board.above().to_vec();
            update.garbage = Some(modern.garbage).filter(|&rows| rows > 0);
            update.level = Some(modern.level);
            update.award = modern.award;
        }
        update
    }
}
