use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::rules::tests::seeded;

#[derive(Clone, Debug)]
enum Step {
    Attack,
    Play(Millis),
    TopOut,
    Vanish(Status),
    /// Time passes for the referee.
    Wait(Millis),
}

fn any_steps(longest_wait: Millis) -> impl Strategy<Value = Vec<(Index, Step)>> {
    let step = prop_oneof![
        20 => Just(Step::Attack),
        20 => (0..3u64).prop_map(|ticks| Step::Play(500 * ticks)),
        4 => Just(Step::TopOut),
        1 => prop_oneof![Just(Status::Left), Just(Status::Aborted)].prop_map(Step::Vanish),
        5 => (0..=longest_wait).prop_map(Step::Wait),
    ];
    prop::collection::vec((any::<Index>(), step), 0..300)
}

fn any_count() -> impl Strategy<Value = usize> {
    prop_oneof![2..=5usize, 2..=100usize]
}

struct Round {
    referee: Referee,
    clock: Millis,
    last_hit: Vec<usize>,
    /// Whom each attack hit, and whom the rules send it to, worked out apart from the referee.
    hits: Vec<(Option<usize>, Option<usize>)>,
    /// The places after each step.
    told: Vec<Vec<Option<u8>>>,
}

impl Round {
    fn play(count: usize, steps: Vec<(Index, Step)>) -> Round {
        let mut referee = Referee::new(count);
        (0..count).for_each(|index| referee.report(index, 0, Status::Playing, 0));
        let mut round = Round { referee, clock: 0, last_hit: (0..count).collect(), hits: Vec::new(), told: Vec::new() };
        steps.into_iter().for_each(|(who, step)| round.take(who.index(count), step));
        round
    }

    fn take(&mut self, index: usize, step: Step) {
        let players = self.referee.players();
        let ms = players[index].ms.unwrap();
        match step {
            Step::Attack => {
                let mut in_turn = (1..=players.len()).map(|step| (self.last_hit[index] + step) % players.len());
                let due =
                    in_turn.find(|&next| next != index && players[next].is_playing() && players[index].is_playing());
                self.last_hit[index] = due.unwrap_or(index);
                self.hits.push((self.referee.attack(index), due));
            }
            Step::Play(time) => self.referee.report(index, ms + time, Status::Playing, self.clock),
            Step::TopOut => self.referee.report(index, ms, Status::ToppedOut, self.clock),
            Step::Vanish(how) => self.referee.put_out(index, how, self.clock),
            Step::Wait(time) => self.clock += time,
        }
        self.referee.settle(self.clock);
        self.told.push(places(&self.referee));
        for player in self.referee.players().iter().filter(|player| !player.is_playing()) {
            assert!(player.ruling.place.is_some() || self.clock < player.exit.1 + PATIENCE, "a place is overdue");
        }
    }

    /// All who still play top out, but for a last one standing, who lasts as long as it must.
    fn finish(&mut self) {
        for index in 0..self.referee.players().len() {
            let player = &self.referee.players()[index];
            let (ms, status) = match player.ruling.last_out {
                Some((_, needed)) => (needed.max(player.ms.unwrap()), Status::Survived),
                None => (player.ms.unwrap(), Status::ToppedOut),
            };
            self.referee.report(index, ms, status, self.clock);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_attack_reaches_the_next_living_opponent_once(count in any_count(), steps in any_steps(3000)) {
        for (hit, due) in Round::play(count, steps).hits {
            prop_assert_eq!(hit, due);
        }
    }

    #[test]
    fn places_are_distinct_and_final_and_one_is_the_first(count in any_count(), steps in any_steps(3000)) {
        let mut round = Round::play(count, steps);
        round.finish();
        let places: HashSet<_> = round.referee.players().iter().map(|player| player.ruling.place).collect();
        prop_assert_eq!(places, (1..=count as u8).map(Some).collect());
        for (index, player) in round.referee.players().iter().enumerate() {
            prop_assert!(round.told.iter().all(|told| told[index].is_none() || told[index] == player.ruling.place));
            prop_assert!(player.status != Status::Survived || player.ruling.place == Some(1));
        }
    }

    #[test]
    fn places_follow_time_played_unless_a_lag_is_too_long(count in any_count(), steps in any_steps(0)) {
        let mut round = Round::play(count, steps);
        round.finish();
        let mut players: Vec<_> = round.referee.players().iter().collect();
        players.sort_by_key(|player| player.ruling.place);
        prop_assert!(players.is_sorted_by(|better, worse| better.ms >= worse.ms));
    }
}

fn places(referee: &Referee) -> Vec<Option<u8>> {
    referee.players().iter().map(|player| player.ruling.place).collect()
}

#[test]
fn if_all_top_out_at_once_the_last_to_be_heard_wins() {
    let mut referee = Referee::new(3);
    [1, 2, 0].into_iter().for_each(|index| referee.report(index, 5, Status::ToppedOut, 0));
    assert_eq!(places(&referee), [Some(1), Some(3), Some(2)]);
}

#[test]
fn a_lagging_player_wins_only_by_lasting_as_long() {
    for (ms, status, expected) in [(8999, Status::ToppedOut, [1, 2]), (9000, Status::Survived, [2, 1])] {
        let mut referee = Referee::new(2);
        referee.report(0, 9000, Status::ToppedOut, 0);
        assert_eq!(referee.players()[1].ruling.last_out, Some((Status::ToppedOut, 9000)));
        referee.report(1, ms, status, 4000);
        assert_eq!(places(&referee), expected.map(Some));
    }
}

#[test]
fn one_who_leaves_in_the_countdown_comes_last_at_once() {
    let mut referee = Referee::new(3);
    referee.put_out(1, Status::Left, 0);
    assert_eq!((places(&referee), referee.players()[0].target), (vec![None, Some(3), None], 2));
}
