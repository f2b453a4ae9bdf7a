//! Who plays whom, in which order, and when that is enough.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use super::fixture::{Fixture, Played, Verdict};
use super::statistics::sprt::{Bounds, Conclusion, Sprt};
use super::swiss::{Round, Swiss, circle};
use super::{Format, Tournament};

#[derive(Clone, Copy)]
pub enum System {
    /// Every pair, or each entrant alone, on every seed.
    Full,
    Swiss {
        rounds: usize,
    },
    /// Two entrants, until the test concludes.
    Sprt(Bounds),
}

impl System {
    /// How many games it plays on each seed.
    pub fn groups(self, entrants: usize, is_solo: bool) -> usize {
        match self {
            System::Swiss { rounds } => rounds.saturating_mul(entrants / 2),
            _ if is_solo => entrants,
            _ => entrants * entrants.saturating_sub(1) / 2,
        }
    }
}

/// What has been played so far.
#[derive(Clone)]
pub struct Progress {
    /// By number.
    pub games: BTreeMap<usize, Arc<Played>>,
    /// How many there will be, unless a sequential test concludes earlier.
    pub total: usize,
    pub swiss: Option<Rounds>,
    pub sprt: Option<Sprt>,
    pub was_interrupted: bool,
}

#[derive(Clone)]
pub struct Rounds {
    pub games_in_each: usize,
    /// The entrants who have rested.
    pub byes: Vec<usize>,
}

impl Progress {
    pub fn is_complete(&self) -> bool {
        self.games.len() == self.total || self.sprt.is_some_and(|test| test.conclusion() != Conclusion::Open)
    }

    /// In a Swiss tournament, from 1.
    pub fn round_of(&self, game: &Played) -> Option<usize> {
        self.swiss.as_ref().map(|rounds| game.fixture.number.div_ceil(rounds.games_in_each))
    }
}

pub struct Schedule {
    pub progress: Progress,
    tournament: Arc<Tournament>,
    waiting: VecDeque<Fixture>,
    /// How many fixtures have been made.
    made: usize,
    /// An earlier run's games, by number. Each counts once the same fixture is made again.
    earlier: HashMap<usize, Played>,
    swiss: Option<Swiss>,
    /// For each entrant, in half points.
    scores: Vec<usize>,
}

impl Schedule {
    pub fn new(tournament: Arc<Tournament>, system: System, earlier: Vec<Played>) -> Schedule {
        let (entrants, seeds) = (tournament.entrants.len(), tournament.seeds.len());
        let is_solo = matches!(tournament.format, Format::Solo { .. });
        let total = system.groups(entrants, is_solo) * seeds;
        let mut schedule = Schedule {
            progress: Progress { games: BTreeMap::new(), total, swiss: None, sprt: None, was_interrupted: false },
            tournament,
            waiting: VecDeque::new(),
            made: 0,
            earlier: earlier.into_iter().map(|game| (game.fixture.number, game)).collect(),
            swiss: None,
            scores: vec![0; entrants],
        };
        if let System::Sprt(bounds) = system {
            schedule.progress.sprt = Some(Sprt::new(bounds));
        }
        if let System::Swiss { rounds } = system {
            schedule.swiss = Some(Swiss::new(entrants, rounds));
            schedule.progress.swiss = Some(Rounds { games_in_each: total / rounds, byes: Vec::new() });
            schedule.pair_next_round();
        } else if is_solo {
            schedule.add((0..entrants).map(|entrant| vec![entrant]).collect());
        } else {
            schedule.add(round_robin(entrants));
        }
        schedule
    }

    /// The first waiting fixture that has none of the `busy` entrants.
    pub fn take_next(&mut self, busy: &[usize]) -> Option<Fixture> {
        let is_free = |fixture: &Fixture| !fixture.players.iter().any(|entrant| busy.contains(entrant));
        self.waiting.remove(self.waiting.iter().position(is_free)?)
    }

    pub fn record(&mut self, game: Played) {
        self.count(game);
        self.pair_next_round();
    }

    /// Has each group play on every seed.
    fn add(&mut self, groups: Vec<Vec<usize>>) {
        for seed in self.tournament.seeds.clone() {
            for players in &groups {
                self.made += 1;
                match self.earlier.remove(&self.made) {
                    Some(game) if game.fixture.players == *players && game.fixture.seed == seed => self.count(game),
                    _ => self.waiting.push_back(Fixture { number: self.made, players: players.clone(), seed }),
                }
            }
        }
    }

    fn pair_next_round(&mut self) {
        while self.progress.games.len() == self.made
            && let Some(Round { pairs, bye }) = self.swiss.as_mut().and_then(|swiss| swiss.next_round(&self.scores))
        {
            if let Some((entrant, rounds)) = bye.zip(self.progress.swiss.as_mut()) {
                rounds.byes.push(entrant);
                self.scores[entrant] += 2 * self.tournament.seeds.len();
            }
            self.add(pairs.into_iter().map(Vec::from).collect());
        }
    }

    fn count(&mut self, game: Played) {
        if self.progress.is_complete() {
            return;
        }
        let format = self.tournament.format;
        for side in &game.sides {
            self.scores[side.entrant] += match game.verdict(side, format) {
                Verdict::Win => 2,
                Verdict::Draw => 1,
                Verdict::Loss => 0,
            };
        }
        let Progress { games, sprt, .. } = &mut self.progress;
        games.insert(game.fixture.number, Arc::new(game));
        let Some(test) = sprt else { return };
        // In the order of their numbers, since the order in which games end favours short ones and changes with `--jobs`.
        while let Some(game) = games.get(&(test.games + 1)) {
            test.add(match [0, 1].map(|side| game.verdict(&game.sides[side], format)) {
                [Verdict::Win, _] => Some(1.0),
                [_, Verdict::Win] => Some(0.0),
                [Verdict::Draw, Verdict::Draw] => Some(0.5),
                _ => None,
            });
            if test.conclusion() != Conclusion::Open {
                games.split_off(&(test.games + 1));
            }
        }
    }
}

/// Nobody plays twice in a round, so the standings are fair at any time.
fn round_robin(entrants: usize) -> Vec<Vec<usize>> {
    circle(entrants).flat_map(|seats| Round::of(seats, entrants).pairs).map(Vec::from).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pair_meets_once_and_nobody_twice_in_a_round() {
        for entrants in 2..32 {
            let pairs = round_robin(entrants);
            let distinct: HashSet<_> = pairs.iter().collect();
            assert_eq!([pairs.len(), distinct.len()], [entrants * (entrants - 1) / 2; 2]);
            for round in pairs.chunks(entrants / 2) {
                let playing: HashSet<_> = round.iter().flatten().collect();
                assert!(playing.len() == entrants / 2 * 2 && playing.iter().all(|&&index| index < entrants));
            }
        }
    }
}
