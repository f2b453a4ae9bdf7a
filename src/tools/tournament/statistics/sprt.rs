//! A sequential test of whether the first of two entrants is ELO0 ahead, or ELO1.
//!
//! Each claim has a bet running against it, at odds that are fair if the claim is true. A fair bet ever multiplies its
//! purse by 20 with a chance of at most 5% (Ville's inequality), however few the games and however many are drawn.
//! Without draws the purse is Wald's likelihood ratio.

use std::str::FromStr;

use super::elo::expected_score;

/// The evidence that settles the test.
pub const ENOUGH: f64 = 20.0;
const MAX_BOUND: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub elo0: f64,
    pub elo1: f64,
}

impl FromStr for Bounds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Bounds, &'static str> {
        let text = text.trim().trim_matches(['[', ']']).replace(['−', '–'], "-");
        // Adding 0 turns -0 into 0.
        let bound = |text: &str| text.trim().parse::<f64>().ok().map(|elo| elo + 0.0);
        match text.split_once(',').and_then(|(elo0, elo1)| bound(elo0).zip(bound(elo1))) {
            None => Err("it takes two numbers with a comma between them, such as 0,20 or -10,0"),
            Some((elo0, elo1)) if !(elo0.abs() <= MAX_BOUND && elo1.abs() <= MAX_BOUND) => {
                Err("each bound is from -1000 to 1000")
            }
            Some((elo0, elo1)) if elo0 >= elo1 => Err("the first bound must be less than the second"),
            Some((elo0, elo1)) => Ok(Bounds { elo0, elo1 }),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conclusion {
    Better,
    NotBetter,
    Open,
}

#[derive(Clone, Copy)]
pub struct Sprt {
    pub bounds: Bounds,
    pub games: usize,
    /// The purse of the bet against ELO0.
    pub for_better: f64,
    /// The purse of the bet against ELO1.
    pub for_not_better: f64,
    draws: usize,
}

impl Sprt {
    pub fn new(bounds: Bounds) -> Sprt {
        Sprt { bounds, games: 0, for_better: 1.0, for_not_better: 1.0, draws: 0 }
    }

    /// The first entrant's score is 1, 0.5 or 0. A game without one is evidence for nothing.
    pub fn add(&mut self, score: Option<f64>) {
        if let Some(score) = score {
            let (low, high) = (expected_score(self.bounds.elo0), expected_score(self.bounds.elo1));
            // Only earlier games may set the stakes.
            let draw_rate = self.draws as f64 / (self.games + 2) as f64;
            self.for_better *= payout(low, high, draw_rate, score);
            self.for_not_better *= payout(1.0 - high, 1.0 - low, draw_rate, 1.0 - score);
            self.draws += usize::from(score == 0.5);
        }
        self.games += 1;
    }

    pub fn conclusion(&self) -> Conclusion {
        if self.for_better >= ENOUGH {
            Conclusion::Better
        } else if self.for_not_better >= ENOUGH {
            Conclusion::NotBetter
        } else {
            Conclusion::Open
        }
    }
}

/// What one game multiplies a purse by, for a bet that the mean score is `hoped` and not the lower `claimed`.
fn payout(claimed: f64, hoped: f64, draw_rate: f64, score: f64) -> f64 {
    let (edge, variance) = (hoped - claimed, claimed * (1.0 - claimed));
    // Draws make a higher stake pay (Kelly's rule), but they never raise it so far that a loss takes over half the purse.
    let with_draws = edge / (variance - draw_rate / 4.0).max(2.0 * edge * claimed);
    1.0 + with_draws.max(edge / variance) * (score - claimed)
}
