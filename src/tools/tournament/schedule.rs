//! Who plays whom, and in which order.

use super::fixture::Fixture;

/// Every pair on every seed. Nobody plays twice in a round, so the standings are fair at any time.
pub fn round_robin(entrants: usize, seeds: &[u64]) -> Vec<Fixture> {
    // The circle method: one seat stays and the others turn. With an odd number, whoever faces the empty seat rests.
    let turning = entrants.next_multiple_of(2) - 1;
    let pair = move |round, step| match step {
        0 => [round, turning],
        _ => [(round + step) % turning, (round + turning - step) % turning],
    };
    let pairs = (0..turning).flat_map(|round| (0..turning.div_ceil(2)).map(move |step| pair(round, step)));
    let pairs: Vec<_> = pairs.filter(|pair| !pair.contains(&entrants)).map(|[a, b]| vec![a.min(b), a.max(b)]).collect();
    on_each_seed(&pairs, seeds)
}

pub fn solo(entrants: usize, seeds: &[u64]) -> Vec<Fixture> {
    on_each_seed(&(0..entrants).map(|entrant| vec![entrant]).collect::<Vec<_>>(), seeds)
}

fn on_each_seed(groups: &[Vec<usize>], seeds: &[u64]) -> Vec<Fixture> {
    let games = seeds.iter().flat_map(|&seed| groups.iter().map(move |players| (players.clone(), seed)));
    games.zip(1..).map(|((players, seed), number)| Fixture { number, players, seed }).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pair_meets_once_on_each_seed_and_nobody_twice_in_a_round() {
        for entrants in 2..32 {
            let fixtures = round_robin(entrants, &[7, 8]);
            let distinct: HashSet<_> = fixtures.iter().map(|each| (each.players.clone(), each.seed)).collect();
            assert_eq!([fixtures.len(), distinct.len()], [entrants * (entrants - 1); 2]);
            for round in fixtures.chunks(entrants / 2) {
                let playing: HashSet<_> = round.iter().flat_map(|each| each.players.clone()).collect();
                assert!(playing.len() == entrants / 2 * 2 && playing.iter().all(|&index| index < entrants));
            }
        }
    }
}
