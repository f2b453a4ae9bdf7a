//! What each entrant has achieved.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::fixture::{Played, Side, Verdict};
use super::mode::ModeFigures;
use super::schedule::Progress;
use super::statistics::elo::{Pair, Ratings};
use super::statistics::summary::{Summary, rounded};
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
    /// Alone, a win is a game that reached its goal or else lasted all its pieces, and a draw one that ran out of time.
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
    #[serde(flatten)]
    pub rating: Option<Rating>,
    #[serde(flatten)]
    pub swiss: Option<SwissFigures>,
    /// Its wins, losses and draws against each entrant.
    #[serde(skip)]
    pub against: Vec<[usize; 3]>,
    /// Each way in which it failed, the most frequent first.
    #[serde(skip)]
    pub troubles: Vec<String>,
}

#[derive(Serialize)]
pub struct Rating {
    pub elo: i64,
    pub elo_error: i64,
    /// Whether the games cannot tell it from the next in the standings.
    pub close_to_next: bool,
}

#[derive(Serialize)]
pub struct SwissFigures {
    pub byes: usize,
    /// A bye earns what winning all games of its round does.
    pub points: f64,
}

#[derive(Serialize)]
pub struct SoloFigures {
    pub rows: Summary,
    pub attack_per_piece: Summary,
    #[serde(flatten)]
    pub mode: Option<ModeFigures>,
}

fn per_piece(attack: u64, pieces: u64) -> f64 {
    attack as f64 / pieces.max(1) as f64
}

/// The best first. A draw counts as half a win.
pub fn standings(tournament: &Tournament, progress: &Progress) -> Vec<Standing> {
    let mut games = vec![Vec::new(); tournament.entrants.len()];
    for game in progress.games.values() {
        game.sides.iter().for_each(|side| games[side.entrant].push((&**game, side)));
    }
    let mut standings: Vec<_> =
        games.iter().enumerate().map(|(entrant, games)| standing(tournament, entrant, games)).collect();
    let ratings = (!matches!(tournament.format, Format::Solo { .. })).then(|| rate(&standings));
    for each in &mut standings {
        each.rating = ratings.as_ref().map(|ratings| Rating {
            elo: ratings.elo(each.entrant).round() as i64,
            elo_error: ratings.error(each.entrant).ceil() as i64,
            close_to_next: false,
        });
        each.swiss = progress.swiss.as_ref().map(|rounds| {
            let byes = usize::from(rounds.byes.contains(&each.entrant));
            SwissFigures { byes, points: (each.wins + byes * tournament.seeds.len()) as f64 + each.draws as f64 / 2.0 }
        });
    }
    standings.sort_by_key(|each| Reverse(merit(each)));
    let order: Vec<_> = standings.iter().map(|each| (each.entrant, merit(each))).collect();
    for (index, each) in standings.iter_mut().enumerate() {
        each.rank = 1 + order.partition_point(|(_, other)| *other > merit(each));
        if let (Some(rating), Some(ratings), Some(&(next, _))) = (&mut each.rating, &ratings, order.get(index + 1)) {
            rating.close_to_next = !ratings.tells_apart(each.entrant, next);
        }
    }
    standings
}

fn merit(each: &Standing) -> impl Ord + use<> {
    // In Swiss rounds the same points may come from stronger opponents.
    let swiss =
        each.swiss.as_ref().zip(each.rating.as_ref()).map(|(swiss, rating)| ((2.0 * swiss.points) as u64, rating.elo));
    let mode = each.solo.as_ref().and_then(|solo| Some(solo.mode.as_ref()?.merit));
    (swiss, mode, 2 * each.wins + each.draws, each.wins, (each.attack_per_piece * 1000.0).round() as u64, each.rows)
}

/// From standings in the order of the entrants. A game that both forfeit says nothing of which is stronger.
fn rate(standings: &[Standing]) -> Ratings {
    let pair = |first: usize, second: usize| {
        let ([wins, _, draws], [losses, _, own_draws]) =
            (standings[first].against[second], standings[second].against[first]);
        Pair { first, second, wins, losses, draws: draws.min(own_draws) }
    };
    let pairs = (0..standings.len()).flat_map(|second| (0..second).map(move |first| pair(first, second)));
    let pairs: Vec<_> = pairs.filter(|pair| pair.wins + pair.losses + pair.draws > 0).collect();
    Ratings::fit(standings.len(), &pairs)
}

fn standing(tournament: &Tournament, entrant: usize, games: &[(&Played, &Side)]) -> Standing {
    let figures = || games.iter().map(|(game, side)| (side.figures.unwrap_or_default(), game.fixture.seed));
    let total = |read: fn(Figures) -> u64| figures().map(|(figures, _)| read(figures)).sum();
    let summary = |read: fn(Figures) -> f64| Summary::of(figures().map(|(figures, seed)| (read(figures), seed)));
    let count = |wanted| games.iter().filter(|(game, side)| game.verdict(side, tournament.format) == wanted).count();
    let is_solo = matches!(tournament.format, Format::Solo { .. });
    let solo = || {
        let attack_per_piece = summary(|figures| per_piece(figures.attack, figures.pieces))?;
        let mode = tournament.format.mode().map(|contest| ModeFigures::of(contest, games));
        Some(SoloFigures { rows: summary(|figures| figures.lines.into())?, attack_per_piece, mode })
    };
    let mut against = vec![[0; 3]; tournament.entrants.len()];
    for (game, side) in games {
        for other in game.sides.iter().filter(|other| other.entrant != entrant) {
            against[other.entrant][game.verdict(side, tournament.format) as usize] += 1;
        }
    }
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
        solo: is_solo.then(solo).flatten(),
        rating: None,
        swiss: None,
        against,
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
