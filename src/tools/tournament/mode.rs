//! What solo games achieve in a leaderboard's mode.

use serde::Serialize;

use super::fixture::{Played, Side};
use super::statistics::summary::Summary;
use crate::contest::ranking::Contest;
use crate::contest::{Best, Figure};
use crate::game::results::Figures;
use crate::protocol::Event;

#[derive(Serialize)]
pub struct ModeFigures {
    #[serde(flatten)]
    figure: Ranked,
    pub pieces: Option<Summary>,
    /// The greater is the better entrant. In a race, finishing comes before speed.
    #[serde(skip)]
    pub merit: (usize, i64),
}

/// `None` if no game counts.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Ranked {
    Score(Option<Summary>),
    Ms(Option<Summary>),
}

impl ModeFigures {
    /// Only a race that was finished has a time.
    pub fn of(contest: Contest, games: &[(&Played, &Side)]) -> ModeFigures {
        let counted = || games.iter().filter(|(_, side)| !contest.needs_finish() || side.event == Event::Finished);
        // A summary's worst is its lowest, so it is made of merits.
        let sign = if contest.best == Best::Least { -1.0 } else { 1.0 };
        let summary = |read: &dyn Fn(Figures) -> f64| {
            Summary::of(counted().map(|(game, side)| (read(side.figures.unwrap_or_default()), game.fixture.seed)))
        };
        let merits = summary(&|figures| contest.merit(figures.score, figures.ms) as f64);
        let merit = (counted().count(), merits.as_ref().map_or(0, |merits| (2.0 * merits.median) as i64));
        let unsigned =
            |summary: Summary| Summary { median: summary.median.abs(), worst: summary.worst.abs(), ..summary };
        let figure = match contest.figure {
            Figure::Score => Ranked::Score(merits.map(unsigned)),
            Figure::Time => Ranked::Ms(merits.map(unsigned)),
        };
        ModeFigures { figure, pieces: summary(&|figures| sign * figures.pieces as f64).map(unsigned), merit }
    }

    /// Its cells under the [`heading`].
    pub fn cells(&self) -> Vec<String> {
        let (Ranked::Score(Some(figure)) | Ranked::Ms(Some(figure))) = &self.figure else { return Vec::new() };
        let cells = [format!("{:.0}", figure.median), format!("{:.0}", figure.spread), figure.worst_seed.to_string()];
        cells.into_iter().chain(self.pieces.as_ref().map(|pieces| format!("{:.1}", pieces.median))).collect()
    }
}

pub fn heading(contest: Contest) -> String {
    let figure = if contest.figure == Figure::Score { "score" } else { "ms" };
    let won = if contest.goal.can_finish() { "finished" } else { "lasted" };
    format!("rank,name,{won},lost,out of time,median {figure},spread of {figure},worst seed,median pieces")
}

/// One game's result, in the list of games.
pub fn result(contest: Contest, side: &Side, verdict: &str) -> String {
    let Figures { score, ms, .. } = side.figures.unwrap_or_default();
    let verdict = if side.event == Event::Finished { "finished" } else { verdict };
    match contest.figure {
        Figure::Score => format!("{verdict}, score: {score}"),
        Figure::Time => format!("{verdict}, ms: {ms}"),
    }
}
