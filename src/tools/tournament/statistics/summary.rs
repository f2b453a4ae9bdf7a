//! One figure over an entrant's solo games.

use serde::Serialize;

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
    pub fn of(games: impl Iterator<Item = (f64, u64)>) -> Option<Summary> {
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

/// To three decimals.
pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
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
