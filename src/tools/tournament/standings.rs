//! What each entrant has achieved.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::fixture::{Played, Side, Verdict};
use super::{Format, Tournament};
use crate::game::results::Figures;
use crate::protocol::Name;

#[derive(Serialize)]
pub struct Standing {
    #[serde(skip)]
    pub entrant: usize,
    /// Equals share one, as in 1, 1, 3.
    pub rank: usize,
    pub name: Name,
    /// Alone, a win is a game that lasted all its pieces, and a draw one that ran out of time.
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
    pub rows: u64,
    pub attack_per_piece: f64,
    /// An unpaced game has none, since it would measure only the machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak_keys: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solo: Option<SoloFigures>,
    /// Each way in which it failed, the most frequent first.
    #[serde(skip)]
    pub troubles: Vec<String>,
}

#[derive(Serialize)]
pub struct SoloFigures {
    pub rows: Summary,
    pub attack_per_piece: Summary,
}

/// One figure over an entrant's games.
#[derive(Serialize)]
pub struct Summary {
    pub median: f64,
    /// The width of the middle half.
    pub spread: f64,
    pub worst: f64,
    pub worst_seed: u64,
}

impl Summary {
    /// From each game's value and seed.
    fn of(games: impl Iterator<Item = (f64, u64)>) -> Option<Summary> {
        let mut games: Vec<_> = games.collect();
        games.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let &(worst, worst_seed) = games.first()?;
        let quantile = |share: f64| {
            let at = share * (games.len() - 1) as f64;
            let (below, above) = (games[at.floor() as usize].0, games[at.ceil() as usize].0);
            below + (above - below) * at.fract()
        };
        Some(Summary {
            median: rounded(quantile(0.5)),
            spread: rounded(quantile(0.75) - quantile(0.25)),
            worst: rounded(worst),
            worst_seed,
        })
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

fn per_piece(attack: u64, pieces: u64) -> f64 {
    attack as f64 / pieces.max(1) as f64
}

/// The best first. A draw counts as half a win, and attack breaks a tie.
pub fn standings(tournament: &Tournament, played: &[Played]) -> Vec<Standing> {
    let mut games = vec![Vec::new(); tournament.entrants.len()];
    for game in played {
        game.sides.iter().for_each(|side| games[side.entrant].push((game, side)));
    }
    let mut standings: Vec<_> =
        games.iter().enumerate().map(|(entrant, games)| standing(tournament, entrant, games)).collect();
    let merit = |each: &Standing| {
        (2 * each.wins + each.draws, each.wins, (each.attack_per_piece * 1000.0).round() as u64, each.rows)
    };
    standings.sort_by_key(|each| Reverse(merit(each)));
    let merits: Vec<_> = standings.iter().map(merit).collect();
    for each in &mut standings {
        each.rank = 1 + merits.partition_point(|&other| other > merit(each));
    }
    standings
}

fn standing(tournament: &Tournament, entrant: usize, games: &[(&Played, &Side)]) -> Standing {
    let figures = || games.iter().map(|(game, side)| (side.figures.unwrap_or_default(), game.fixture.seed));
    let total = |read: fn(Figures) -> u64| figures().map(|(figures, _)| read(figures)).sum();
    let summary = |read: fn(Figures) -> f64| Summary::of(figures().map(|(figures, seed)| (read(figures), seed)));
    let count = |wanted| games.iter().filter(|(game, side)| game.verdict(side, tournament.format) == wanted).count();
    let is_solo = matches!(tournament.format, Format::Solo { .. });
    let solo =
        summary(|figures| figures.lines.into()).zip(summary(|figures| per_piece(figures.attack, figures.pieces)));
    Standing {
        entrant,
        rank: 1,
        name: tournament.entrants[entrant].name,
        wins: count(Verdict::Win),
        losses: count(Verdict::Loss),
        draws: count(Verdict::Draw),
        rows: total(|figures| figures.lines.into()),
        attack_per_piece: rounded(per_piece(total(|figures| figures.attack), total(|figures| figures.pieces))),
        peak_keys: (!is_solo).then(|| figures().fold(0, |peak, (figures, _)| figures.peak_keys.max(peak))),
        solo: solo.filter(|_| is_solo).map(|(rows, attack_per_piece)| SoloFigures { rows, attack_per_piece }),
        troubles: troubles(games),
    }
}

fn troubles(games: &[(&Played, &Side)]) -> Vec<String> {
    let mut counts = BTreeMap::new();
    games.iter().flat_map(|(_, side)| &side.trouble).for_each(|trouble| *counts.entry(trouble).or_insert(0) += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let line = |(trouble, count)| format!("forfeited {count} game{}: {trouble}", if count == 1 { "" } else { "s" });
    counts.into_iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_has_the_median_the_middle_half_and_the_first_worst_seed() {
        let summary =
            Summary::of([(40.0, 1), (10.0, 4), (20.0, 3), (10.0, 2), (90.0, 5), (30.0, 6)].into_iter()).unwrap();
        assert_eq!((summary.median, summary.spread, summary.worst, summary.worst_seed), (25.0, 25.0, 10.0, 2));
    }
}
