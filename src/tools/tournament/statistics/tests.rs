//! Seeded simulations of entrants whose true strength is known. `--nocapture` prints the figures.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::super::swiss::Swiss;
use super::elo::{Pair, Ratings, expected_score};
use super::sprt::{Bounds, Conclusion, Sprt};

struct Dice(SplitMix64);

impl Dice {
    fn new() -> Dice {
        Dice(SplitMix64::seed_from_u64(1))
    }

    fn roll(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Equals draw `draws` of their games, and others fewer.
    fn score(&mut self, lead: f64, draws: f64) -> f64 {
        let (mean, roll) = (expected_score(lead), self.roll());
        let half_of_draws = draws * mean.min(1.0 - mean);
        f64::from(u8::from(roll < mean - half_of_draws) + u8::from(roll < mean + half_of_draws)) / 2.0
    }

    /// Ratings with a mean of 0, from a bell curve with this standard deviation.
    fn field(&mut self, entrants: usize, spread: f64) -> Vec<f64> {
        let mut one = |_| (self.roll() + self.roll() + self.roll() - 1.5) * 2.0 * spread;
        let field: Vec<f64> = (0..entrants).map(&mut one).collect();
        let mean = field.iter().sum::<f64>() / entrants as f64;
        field.iter().map(|elo| elo - mean).collect()
    }

    /// Swiss rounds, or with 0 of those a round robin.
    fn tournament(&mut self, truth: &[f64], rounds: usize, games: usize, draws: f64) -> Ratings {
        let entrants = truth.len();
        let mut play = |[first, second]: [usize; 2]| {
            let mut counts = [0; 3];
            (0..games).for_each(|_| counts[(2.0 * self.score(truth[first] - truth[second], draws)) as usize] += 1);
            Pair { first, second, wins: counts[2], losses: counts[0], draws: counts[1] }
        };
        let (mut swiss, mut scores, mut pairs) = (Swiss::new(entrants, rounds), vec![0; entrants], Vec::new());
        if rounds == 0 {
            pairs.extend((0..entrants).flat_map(|b| (0..b).map(move |a| [a, b])).map(&mut play));
        }
        while let Some(round) = swiss.next_round(&scores) {
            round.bye.into_iter().for_each(|bye| scores[bye] += 2 * games);
            for pair in round.pairs.into_iter().map(&mut play) {
                scores[pair.first] += 2 * pair.wins + pair.draws;
                scores[pair.second] += 2 * pair.losses + pair.draws;
                pairs.push(pair);
            }
        }
        Ratings::fit(entrants, &pairs)
    }
}

/// The share of about `samples` true ratings that lie within the error.
fn coverage(entrants: usize, rounds: usize, games: usize, spread: f64, draws: f64, samples: usize) -> f64 {
    let (mut dice, runs, mut within) = (Dice::new(), samples.div_ceil(entrants), 0);
    for _ in 0..runs {
        let truth = dice.field(entrants, spread);
        let ratings = dice.tournament(&truth, rounds, games, draws);
        within += (0..entrants).filter(|&each| (ratings.elo(each) - truth[each]).abs() <= ratings.error(each)).count();
    }
    within as f64 / (runs * entrants) as f64
}

#[test]
fn the_true_elo_lies_within_the_error_about_95_times_in_100() {
    for (entrants, rounds, games, spread, draws) in [
        (2, 0, 4, 200.0, 0.0),
        (2, 0, 200, 100.0, 0.0),
        (2, 0, 200, 100.0, 0.8),
        (6, 0, 2, 300.0, 0.0),
        (6, 0, 50, 300.0, 0.4),
        (8, 0, 4, 400.0, 0.0),
        (15, 4, 2, 300.0, 0.0),
        (16, 5, 20, 200.0, 0.4),
    ] {
        let share = coverage(entrants, rounds, games, spread, draws, 800);
        println!(
            "{entrants} entrants, {rounds} Swiss rounds, {games} games, spread {spread}, draws {draws}: {share:.3}"
        );
        assert!((0.92..0.99).contains(&share));
    }
}

#[test]
fn equals_are_seldom_told_apart() {
    for (entrants, games, draws) in [(2, 6, 0.0), (2, 100, 0.0), (2, 100, 0.8), (4, 10, 0.0)] {
        let mut dice = Dice::new();
        let apart =
            (0..500).filter(|_| dice.tournament(&vec![0.0; entrants], 0, games, draws).tells_apart(0, 1)).count();
        assert!(apart <= 38, "{apart} of 500, with {games} games");
    }
}

#[test]
fn a_clean_sweep_has_a_finite_rating_and_needs_six_games_to_prove_anything() {
    let duel = |wins, draws| Ratings::fit(2, &[Pair { first: 0, second: 1, wins, losses: 0, draws }]);
    for wins in [1, 5, 6, 100, 100_000] {
        let ratings = duel(wins, 0);
        assert!(ratings.elo(0) > duel(wins - 1, 0).elo(0) - 0.1 && (ratings.elo(0) + ratings.elo(1)).abs() < 1e-3);
        assert!((100.0..1000.0).contains(&ratings.error(0)), "{wins}");
        assert_eq!(ratings.tells_apart(1, 0), wins >= 6);
    }
    assert!(duel(0, 2).error(0) > 100.0 && (0.5..10.0).contains(&duel(0, 200).error(0)));
}

#[test]
fn three_wins_in_four_are_191_elo() {
    let ratings = Ratings::fit(2, &[Pair { first: 0, second: 1, wins: 7500, losses: 2500, draws: 0 }]);
    assert_eq!((ratings.elo(0) - ratings.elo(1)).round(), 191.0);
}

/// The share of wrong verdicts if the truth is at each bound, and the mean number of games.
fn errors(bounds: &str, draws: f64, runs: usize) -> ([f64; 2], usize) {
    let (bounds, mut dice, mut games): (Bounds, _, _) = (bounds.parse().unwrap(), Dice::new(), 0);
    let shares = [(bounds.elo0, Conclusion::Better), (bounds.elo1, Conclusion::NotBetter)].map(|(truth, wrong)| {
        let errs = |_: &usize| {
            let mut test = Sprt::new(bounds);
            while test.conclusion() == Conclusion::Open {
                test.add(Some(dice.score(truth, draws)));
            }
            games += test.games;
            test.conclusion() == wrong
        };
        (0..runs).filter(errs).count() as f64 / runs as f64
    });
    (shares, games / (2 * runs))
}

#[test]
fn the_sequential_test_errs_at_most_5_times_in_100_each_way() {
    for (bounds, draws, most_games) in
        [("0,100", 0.0, 80), ("0,100", 0.5, 50), ("-30,30", 0.9, 60), ("-200,200", 0.0, 8), ("0,400", 0.3, 10)]
    {
        let (shares, games) = errors(bounds, draws, 4000);
        println!("{bounds} with draws {draws}: {shares:?} wrong, after {games} games");
        assert!(shares.iter().all(|&share| share <= 0.05) && games <= most_games);
    }
}

#[test]
fn nothing_but_draws_is_not_better() {
    let mut test = Sprt::new("0,20".parse().unwrap());
    (0..150).for_each(|_| test.add(Some(0.5)));
    assert_eq!(test.conclusion(), Conclusion::NotBetter);
}

#[test]
fn bounds_are_read_as_people_type_them() {
    for text in ["-5,2.5", " -5, +2.5", "[−5,2.5]"] {
        assert_eq!(text.parse(), Ok(Bounds { elo0: -5.0, elo1: 2.5 }));
    }
    for text in ["5", "5,0", "0,0", "0,nan", "0,inf", "0,1,5", "0,2000"] {
        assert!(text.parse::<Bounds>().is_err(), "{text}");
    }
}
