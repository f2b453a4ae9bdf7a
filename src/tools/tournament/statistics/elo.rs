//! Elo ratings and their errors: the Bradley-Terry model, with a draw as half a win.
//!
//! Whoever wins every game would have an infinite rating. So strengths are taken to lie about the field's mean in a
//! normal distribution, whose width grows with the spread that the games show.

use std::f64::consts::LN_10;

/// A strength is in natural log odds, and one of those is this many Elo.
const ELO: f64 = 400.0 / LN_10;
/// A narrower distribution would hide how far one outstanding entrant is from a level field.
const LEAST_WIDTH: f64 = 400.0 / ELO;
const GREATEST_WIDTH: f64 = 2000.0 / ELO;
/// This many standard errors hold 95%.
const Z: f64 = 1.96;
/// The variance of two decided games. It is added to an entrant's own, so that a few draws do not pass for certainty.
const DOUBT: f64 = 0.5;
/// The standard error of the logarithm of that distribution's variance. Simulations chose it.
const WIDTH_DOUBT: f64 = 1.0;
const MAX_STEPS: usize = 100;
const PRECISION: f64 = 0.05 / ELO;

/// The share of the points that goes to an entrant who is `elo` ahead.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO).exp())
}

/// All games between two entrants, as the first saw them.
#[derive(Clone, Copy)]
pub struct Pair {
    pub first: usize,
    pub second: usize,
    pub wins: usize,
    pub losses: usize,
    pub draws: usize,
}

impl Pair {
    /// The first one's points over those expected, and their variance if no game could be drawn.
    fn surprise(&self, strengths: &[f64]) -> (f64, f64) {
        let expected = expected_score((strengths[self.first] - strengths[self.second]) * ELO);
        let games = (self.wins + self.losses + self.draws) as f64;
        (self.wins as f64 + self.draws as f64 / 2.0 - games * expected, games * expected * (1.0 - expected))
    }
}

pub struct Ratings {
    strengths: Vec<f64>,
    /// Of the distribution of strengths.
    variance: f64,
    /// How far each strength moves if an entrant has one more point.
    responses: Vec<Vec<f64>>,
    /// Each with the variance of its points.
    pairs: Vec<(Pair, f64)>,
}

impl Ratings {
    /// Newton's method. Each step also sets the width, by MacKay's rule.
    pub fn fit(entrants: usize, pairs: &[Pair]) -> Ratings {
        let (mut strengths, mut variance, mut responses) = (vec![0.0; entrants], LEAST_WIDTH.powi(2), Vec::new());
        let mut next_variance = variance;
        for _ in 0..MAX_STEPS {
            variance = next_variance;
            let (slope, curvature) = derivatives(&strengths, variance, pairs);
            responses = inverse(curvature);
            let step: Vec<f64> = responses.iter().map(|row| dot(row, &slope)).collect();
            let longest = step.iter().fold(0.0, |longest, each| each.abs().max(longest));
            // A long step could overshoot.
            strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += step / (longest / 2.0).max(1.0));
            let determined: f64 = (0..entrants).map(|each| 1.0 - responses[each][each] / variance).sum();
            next_variance = (dot(&strengths, &strengths) + LEAST_WIDTH.powi(2)) / (determined + 1.0);
            next_variance = next_variance.clamp(LEAST_WIDTH.powi(2), GREATEST_WIDTH.powi(2));
            if longest < PRECISION && (next_variance / variance - 1.0).abs() < 0.01 {
                break;
            }
        }
        Ratings { pairs: with_variances(&strengths, pairs), strengths, variance, responses }
    }

    /// The field's mean is 0.
    pub fn elo(&self, entrant: usize) -> f64 {
        self.strengths[entrant] * ELO
    }

    /// At 95%.
    pub fn error(&self, entrant: usize) -> f64 {
        let of_mean = self.variance / self.strengths.len() as f64;
        let of_games = self.margin(self.responses[entrant].iter().map(|response| response - of_mean).collect());
        // Few or lopsided games, and Swiss rounds, show the order of the field better than its width.
        let pull = dot(&self.responses[entrant], &self.strengths) / self.variance;
        of_games.hypot(Z * ELO * WIDTH_DOUBT * pull)
    }

    /// Whether two entrants differ, at 95%.
    pub fn tells_apart(&self, one: usize, other: usize) -> bool {
        let margin = self.margin(self.responses[one].iter().zip(&self.responses[other]).map(|(a, b)| a - b).collect());
        // After 10-0 the size of the lead is in great doubt, but its sign is not.
        let passes_sign_test = |pair: &Pair| {
            let lead =
                (pair.wins as f64 - pair.losses as f64) * (self.elo(pair.first) - self.elo(pair.second)).signum();
            lead - 1.0 > Z * ((pair.wins + pair.losses) as f64).sqrt()
        };
        let is_theirs = |pair: &Pair| [(one, other), (other, one)].contains(&(pair.first, pair.second));
        (self.elo(one) - self.elo(other)).abs() > margin
            || self.pairs.iter().any(|(pair, _)| is_theirs(pair) && passes_sign_test(pair))
    }

    /// The error of a figure that moves by `responses` with each entrant's points.
    fn margin(&self, responses: Vec<f64>) -> f64 {
        let of_pair =
            |(pair, variance): &(Pair, f64)| variance * (responses[pair.first] - responses[pair.second]).powi(2);
        let of_games: f64 = self.pairs.iter().map(of_pair).sum();
        Z * ELO * (of_games + dot(&responses, &responses) / self.variance).sqrt()
    }
}

/// Of the logarithm of the probability of these strengths. The second is negated.
fn derivatives(strengths: &[f64], variance: f64, pairs: &[Pair]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let mut slope: Vec<f64> = strengths.iter().map(|strength| -strength / variance).collect();
    let mut curvature = vec![vec![0.0; strengths.len()]; strengths.len()];
    curvature.iter_mut().enumerate().for_each(|(index, row)| row[index] = 1.0 / variance);
    for pair in pairs {
        let (surplus, weight) = pair.surprise(strengths);
        for (one, other, surplus) in [(pair.first, pair.second, surplus), (pair.second, pair.first, -surplus)] {
            slope[one] += surplus;
            curvature[one][one] += weight;
            curvature[one][other] -= weight;
        }
    }
    (slope, curvature)
}

/// Each draw takes a quarter off the variance. A pair has too few games to show how often it draws, so it is taken to
/// draw as seldom as the one of the two who draws less.
fn with_variances(strengths: &[f64], pairs: &[Pair]) -> Vec<(Pair, f64)> {
    let (mut whole, mut drawn) = (vec![DOUBT; strengths.len()], vec![0.0; strengths.len()]);
    for pair in pairs {
        let variance = pair.surprise(strengths).1;
        for entrant in [pair.first, pair.second] {
            whole[entrant] += variance;
            drawn[entrant] += pair.draws as f64 / 4.0;
        }
    }
    let left = |entrant: usize| (whole[entrant] - drawn[entrant]).max(DOUBT) / whole[entrant];
    pairs.iter().map(|pair| (*pair, pair.surprise(strengths).1 * left(pair.first).max(left(pair.second)))).collect()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// Gauss-Jordan in place. The matrix is positive definite, so no rows need to be exchanged.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[index] = pivot_row;
    }
    matrix
}
