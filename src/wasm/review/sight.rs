//! A sight as JSON, which the page keeps, puts in the address of "Try again", and writes itself for a hint.

use serde::{Deserialize, Serialize};

use crate::bots::{LeagueRows, Position};
use crate::review::{Aim, Sight, entry};
use crate::rules::srs::Streaks;
use crate::rules::{Board, Ruleset, Shape, TileList};

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct WrittenSight {
    rules: String,
    board: String,
    /// The live piece and the previews.
    tiles: String,
    hold: String,
    can_hold: bool,
    incoming: u32,
    /// Under league terms, how many of them cannot rise yet.
    delayed: Option<u8>,
    b2b: bool,
    combo: u16,
    aim: Aim,
    garbage: u8,
    rows_left: Option<u16>,
    was_attacked: bool,
    since_empty: Option<u64>,
    falls_at_once: bool,
}

impl Default for WrittenSight {
    fn default() -> WrittenSight {
        WrittenSight {
            rules: "srs".into(),
            board: String::new(),
            tiles: String::new(),
            hold: String::new(),
            can_hold: true,
            incoming: 0,
            delayed: None,
            b2b: false,
            combo: 0,
            aim: Aim::Attack,
            garbage: 0,
            rows_left: None,
            was_attacked: false,
            since_empty: None,
            falls_at_once: false,
        }
    }
}

impl WrittenSight {
    pub fn of(sight: &Sight) -> WrittenSight {
        let Sight { ref position, aim, rows_left, was_attacked, since_empty, falls_at_once } = *sight;
        let tiles = [position.live.piece().shape].into_iter().chain(position.queue.clone());
        WrittenSight {
            rules: if sight.is_classic() { "classic" } else { "srs" }.into(),
            board: written(&position.board, position.garbage),
            tiles: tiles.map(Shape::letter).collect(),
            hold: position.hold.into_iter().map(Shape::letter).collect(),
            can_hold: position.can_hold,
            incoming: position.incoming.try_into().unwrap_or(u32::MAX),
            delayed: position.league.map(|league| league.delayed),
            b2b: position.streaks.last_clear_was_difficult,
            combo: position.streaks.clearing_locks.try_into().unwrap_or(u16::MAX),
            aim,
            garbage: position.garbage,
            rows_left,
            was_attacked,
            since_empty,
            falls_at_once,
        }
    }

    pub fn read(text: &str) -> Result<Sight, String> {
        let sight: WrittenSight = serde_json::from_str(text).map_err(|cause| format!("bad position: {cause}"))?;
        let board: Board = sight.board.parse().map_err(|cause| format!("bad board: {cause}"))?;
        let tiles: TileList = sight.tiles.parse().map_err(|cause| format!("bad tiles: {cause}"))?;
        let is_classic = sight.rules == "classic";
        let (ruleset, previews) = if is_classic { (Ruleset::Classic, 1) } else { (Ruleset::Srs, 5) };
        let position = Position {
            board,
            live: entry(ruleset, tiles.get(0), &board),
            queue: (1..=previews).map(|index| tiles.get(index)).collect(),
            hold: sight.hold.chars().next().and_then(Shape::from_letter).filter(|_| !is_classic),
            can_hold: sight.can_hold && !is_classic,
            streaks: Streaks { last_clear_was_difficult: sight.b2b, clearing_locks: sight.combo.into() },
            incoming: sight.incoming as usize,
            league: sight.delayed.map(|delayed| LeagueRows { delayed }),
            garbage: sight.garbage.min(40),
            is_digging: sight.aim == Aim::Dig,
        };
        let aim = if is_classic { Aim::Rows } else { sight.aim };
        let was_attacked = sight.was_attacked || sight.incoming > 0;
        let WrittenSight { rows_left, since_empty, falls_at_once, .. } = sight;
        Ok(Sight { position, aim, rows_left, was_attacked, since_empty, falls_at_once })
    }
}

/// A board as practice writes it, with its bottom `garbage` rows in grey.
pub fn written(board: &Board, garbage: u8) -> String {
    let text = board.to_string();
    let (own, grey) = text.split_at(text.len().saturating_sub(11 * usize::from(garbage)));
    own.to_string() + &grey.replace('O', "X")
}
