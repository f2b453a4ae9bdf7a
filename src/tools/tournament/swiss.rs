//! Swiss rounds: entrants meet others with the same score, and nobody meets anyone twice.
//!
//! While fewer than half of all pairs have met, a round can always be paired. Later, a careless round can leave none
//! for the next. So a pairing is taken only together with a way to play all remaining rounds.

use std::cmp::Reverse;

type Pairs = Vec<[usize; 2]>;
/// By seat. An odd field has one empty seat, the last, and whoever faces it has a bye.
type Met = Vec<Vec<bool>>;

pub struct Swiss {
    entrants: usize,
    met: Met,
    /// One way to play the remaining rounds.
    reserve: Vec<Pairs>,
}

pub struct Round {
    pub pairs: Pairs,
    pub bye: Option<usize>,
}

/// The rounds of a round robin, by the circle method: the last seat stays and the others turn.
pub fn circle(entrants: usize) -> impl Iterator<Item = Pairs> {
    let turning = entrants.next_multiple_of(2) - 1;
    let pair = move |round, step| match step {
        0 => [round, turning],
        _ => [(round + step) % turning, (round + turning - step) % turning],
    };
    (0..turning).map(move |round| (0..turning.div_ceil(2)).map(|step| pair(round, step)).collect())
}

impl Round {
    pub fn of(seats: Pairs, entrants: usize) -> Round {
        let ordered = seats.iter().map(|&[a, b]| [a.min(b), a.max(b)]);
        let (pairs, resting): (Pairs, Pairs) = ordered.partition(|&[_, second]| second < entrants);
        Round { pairs, bye: resting.first().map(|&[entrant, _]| entrant) }
    }
}

impl Swiss {
    pub fn new(entrants: usize, rounds: usize) -> Swiss {
        let seats = entrants.next_multiple_of(2);
        Swiss { entrants, met: vec![vec![false; seats]; seats], reserve: circle(entrants).take(rounds).collect() }
    }

    /// `None` after the last round.
    pub fn next_round(&mut self, scores: &[usize]) -> Option<Round> {
        let mut pairs = self.reserve.pop()?;
        if let Some(by_score) = self.by_score(scores)
            && let Some(reserve) = self.rounds_after(&by_score)
        {
            pairs = by_score;
            self.reserve = reserve;
        }
        mark(&mut self.met, &pairs);
        Some(Round::of(pairs, self.entrants))
    }

    fn by_score(&self, scores: &[usize]) -> Option<Pairs> {
        let mut order = Vec::from_iter(0..self.entrants);
        order.sort_by_key(|&entrant| Reverse(scores[entrant]));
        if self.entrants < self.met.len() {
            let lowest = order.remove(order.iter().rposition(|&entrant| !self.met[entrant][self.entrants])?);
            order.splice(..0, [self.entrants, lowest]);
        }
        let mut pairs = pair_in_order(order, &self.met)?;
        let cost = |[a, b]: [usize; 2]| match a.max(b) == self.entrants {
            // That the bye goes to a low score matters more than any gap.
            true => (scores[a.min(b)] as u64) << 40,
            false => (scores[a].abs_diff(scores[b]) as u64).pow(2),
        };
        while exchange_opponents(&mut pairs, &self.met, cost) {}
        Some(pairs)
    }

    fn rounds_after(&self, pairs: &Pairs) -> Option<Vec<Pairs>> {
        let mut met = self.met.clone();
        mark(&mut met, pairs);
        let next = |_| {
            let pairs = pair_in_order((0..met.len()).collect(), &met)?;
            mark(&mut met, &pairs);
            Some(pairs)
        };
        (0..self.reserve.len()).map(next).collect()
    }
}

fn mark(met: &mut Met, pairs: &Pairs) {
    for &[a, b] in pairs {
        met[a][b] = true;
        met[b][a] = true;
    }
}

/// Each takes the next one whom it has not met. If there is none, it and the next split up the latest pair that will do.
fn pair_in_order(mut order: Vec<usize>, met: &Met) -> Option<Pairs> {
    let mut pairs = Pairs::new();
    while !order.is_empty() {
        let one = order.remove(0);
        if let Some(at) = order.iter().position(|&other| !met[one][other]) {
            pairs.push([one, order.remove(at)]);
            continue;
        }
        let other = order.remove(0);
        let mut choices = pairs.iter().enumerate().rev().flat_map(|(at, &[a, b])| [(at, a, b), (at, b, a)]);
        let (at, a, b) = choices.find(|&(_, a, b)| !met[a][one] && !met[b][other])?;
        pairs[at] = [a, one];
        pairs.push([b, other]);
    }
    Some(pairs)
}

/// Returns whether any two pairs could lower their cost.
fn exchange_opponents(pairs: &mut Pairs, met: &Met, cost: impl Fn([usize; 2]) -> u64) -> bool {
    let mut has_changed = false;
    for later in 1..pairs.len() {
        for earlier in 0..later {
            let ([a, b], [c, d]) = (pairs[earlier], pairs[later]);
            for (c, d) in [(c, d), (d, c)] {
                if !met[a][c] && !met[b][d] && cost([a, c]) + cost([b, d]) < cost(pairs[earlier]) + cost(pairs[later]) {
                    pairs[earlier] = [a, c];
                    pairs[later] = [b, d];
                    has_changed = true;
                }
            }
        }
    }
    has_changed
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Returns the share of pairs whose scores were equal.
    fn play(entrants: usize, rounds: usize) -> f64 {
        let (mut swiss, mut scores) = (Swiss::new(entrants, rounds), vec![0; entrants]);
        let (mut met, mut rested, mut level) = (HashSet::new(), HashSet::new(), 0);
        for round in 0..rounds {
            let Round { pairs, bye } = swiss.next_round(&scores).unwrap();
            let seated: HashSet<_> = pairs.iter().flatten().copied().chain(bye).collect();
            assert_eq!((seated.len(), pairs.len()), (entrants, entrants / 2));
            if let Some(bye) = bye {
                assert!(rested.insert(bye));
                scores[bye] += 1;
            }
            for [a, b] in pairs {
                assert!(met.insert([a, b]), "{a} and {b} meet twice");
                level += usize::from(scores[a] == scores[b]);
                scores[[a, b][(a * 7 + b * 13 + round) / 3 % 2]] += 1;
            }
        }
        assert!(swiss.next_round(&scores).is_none());
        level as f64 / met.len() as f64
    }

    #[test]
    fn any_number_of_rounds_up_to_a_round_robin_is_paired_without_a_second_meeting_or_bye() {
        for entrants in 2..16_usize {
            for rounds in 1..entrants.next_multiple_of(2) {
                play(entrants, rounds);
            }
        }
    }

    #[test]
    fn equal_scores_meet() {
        assert_eq!(play(16, 3), 1.0);
        assert!(play(199, 8) > 0.95 && play(200, 8) > 0.95);
    }

    #[test]
    fn the_bye_goes_to_the_lowest_score_that_has_had_none() {
        let mut swiss = Swiss::new(7, 2);
        assert_eq!([0; 2].map(|_| swiss.next_round(&[5, 4, 0, 3, 1, 2, 6]).unwrap().bye), [Some(2), Some(4)]);
    }
}
