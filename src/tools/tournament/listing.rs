//! The games as both pages list them.

use serde::Serialize;

use super::fixture::{Played, Verdict};
use super::schedule::Progress;
use super::{Format, mode};
use crate::protocol::{GameId, Name};

#[derive(Serialize)]
pub struct Listed {
    pub number: usize,
    pub round: Option<usize>,
    /// As text, since JavaScript would round it.
    pub seed: String,
    pub players: Vec<Name>,
    /// It stands after the first player.
    pub result: String,
    /// Who forfeited, and why.
    pub troubles: Vec<String>,
    pub replay: Option<GameId>,
}

impl Listed {
    pub fn of(game: &Played, format: Format, progress: &Progress) -> Listed {
        let results = game.sides.iter().map(|side| {
            let (points, alone) = match game.verdict(side, format) {
                Verdict::Win => ("1", "lasted"),
                Verdict::Draw => ("½", "ran out of time"),
                Verdict::Loss => ("0", "lost"),
            };
            match format {
                Format::Solo { mode: Some(contest), .. } => mode::result(contest, side, alone),
                Format::Solo { .. } => format!("{alone}, rows: {}", side.figures.unwrap_or_default().lines),
                _ => points.into(),
            }
        });
        let troubles =
            game.sides.iter().filter_map(|side| Some(format!("{} forfeited: {}", side.name, side.trouble.as_ref()?)));
        Listed {
            number: game.fixture.number,
            round: progress.round_of(game),
            seed: game.fixture.seed.to_string(),
            players: game.sides.iter().map(|side| side.name).collect(),
            result: results.collect::<Vec<_>>().join("–"),
            troubles: troubles.collect(),
            replay: game.replay(),
        }
    }
}
