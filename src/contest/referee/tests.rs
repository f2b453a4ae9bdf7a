use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::rules::tests::seeded;

#[derive(Clone, Debug)]
enum Step {
    Attack(usize),
    Play(Millis),
    TopOut,
    /// The referee gets any tally that the game has ever had, which covers loss, repetition and reordering.
    Report(Index),
    /// The same for the game and its rulings.
    Hear(Index),
    Vanish(Status),
    /// Time passes for the referee.
    Wait(Millis),
}

fn any_steps(longest_wait: Millis) -> impl Strategy<Value = Vec<(Index, Step)>> {
    let step = prop_oneof![
        20 => (1..=4usize).prop_map(Step::Attack),
        20 => (0..3u64).prop_map(|ticks| Step::Play(500 * ticks)),
        4 => Just(Step::TopOut),
        30 => any::<Index>().prop_map(Step::Report),
        20 => any::<Index>().prop_map(Step::Hear),
        1 => prop_oneof![Just(Status::Left), Just(Status::Unreachable)].prop_map(Step::Vanish),
        5 => (0..=longest_wait).prop_map(Step::Wait),
    ];
    prop::collection::vec((any::<Index>(), step), 0..600)
}

fn any_count() -> impl Strategy<Value = usize> {
    prop_oneof![2..=5usize, 2..=100usize]
}

#[derive(Default)]
struct Game {
    tally: Tally,
    tallies: Vec<Tally>,
    rulings: Vec<Ruling>,
    attacks: Vec<Vec<Row>>,
    received: Vec<Row>,
}

struct Round {
    referee: Referee,
    games: Vec<Game>,
    clock: Millis,
    rows_made: u32,
    /// For each player, the rows that the rules send it, worked out apart from the referee.
    due: Vec<Vec<Row>>,
    last_hit: Vec<usize>,
}

impl Round {
    fn play(count: usize, steps: Vec<(Index, Step)>) -> Round {
        let started = Tally { ms: Some(0), ..Tally::default() };
        let games = (0..count).map(|_| Game { tally: started.clone(), ..Game::default() }).collect();
        let (referee, due, last_hit) = (Referee::new(count), vec![Vec::new(); count], (0..count).collect());
        let mut round = Round { referee, games, clock: 0, rows_made: 0, due, last_hit };
        steps.into_iter().for_each(|(who, step)| round.take(who.index(count), step));
        round
    }

    fn take(&mut self, index: usize, step: Step) {
        let game = &mut self.games[index];
        let playing = game.tally.status == Status::Playing;
        game.tallies.push(game.tally.clone());
        game.rulings.push(self.referee.players()[index].ruling.clone());
        match step {
            Step::Attack(count) if playing => {
                // Every row is different, so that one lost or doubled shows.
                let rows: Vec<_> = (self.rows_made..).take(count).map(|n| Row::from_bits(n).unwrap()).collect();
                self.rows_made += count as u32;
                game.attacks.push(rows.clone());
                game.tally.attacks.push(rows);
            }
            Step::Play(time) if playing => game.tally.ms = game.tally.ms.map(|ms| ms + time),
            Step::TopOut if playing => game.tally.status = Status::ToppedOut,
            Step::Report(which) => {
                let tally = which.get(&game.tallies).clone();
                self.report(index, &tally);
            }
            Step::Hear(which) => {
                let ruling = which.get(&game.rulings).clone();
                game.hear(&ruling);
            }
            Step::Vanish(how) => self.referee.put_out(index, how, self.clock),
            Step::Wait(time) => self.clock += time,
            _ => {}
        }
        self.referee.settle(self.clock);
        for player in self.referee.players().iter().filter(|player| !player.is_playing()) {
            assert!(player.ruling.place.is_some() || self.clock < player.exit.1 + PATIENCE, "a place is overdue");
        }
    }

    fn report(&mut self, index: usize, tally: &Tally) {
        let players = self.referee.players();
        let known = players[index].ruling.attacks_received as usize;
        let new = self.games[index].attacks.get(known..tally.attacks.sent as usize).unwrap_or_default();
        for rows in new.iter().filter(|_| players[index].is_playing()) {
            let mut in_turn = (1..=players.len()).map(|step| (self.last_hit[index] + step) % players.len());
            if let Some(next) = in_turn.find(|&next| next != index && players[next].is_playing()) {
                self.last_hit[index] = next;
                self.due[next].extend(rows);
            }
        }
        self.referee.receive(index, tally, self.clock);
    }

    /// Every message arrives at last.
    fn catch_up(&mut self) {
        (0..self.games.len()).for_each(|index| self.report(index, &self.games[index].tally.clone()));
        self.games.iter_mut().zip(self.referee.players()).for_each(|(game, player)| game.hear(&player.ruling));
    }

    /// All who still play top out, but for a last one standing, who lasts as long as it must.
    fn finish(&mut self) {
        for index in 0..self.games.len() {
            let (tally, ruling) = (&mut self.games[index].tally, &self.referee.players()[index].ruling);
            if tally.status == Status::Playing {
                tally.status = if ruling.last_out.is_some() { Status::Survived } else { Status::ToppedOut };
                tally.ms = tally.ms.max(ruling.last_out.map(|(_, ms)| ms));
            }
            self.report(index, &self.games[index].tally.clone());
        }
    }
}

impl Game {
    fn hear(&mut self, ruling: &Ruling) {
        self.tally.attacks.confirm(ruling.attacks_received);
        self.received.extend(ruling.rows.take_new(&mut self.tally.rows_received));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_attack_reaches_the_next_living_opponent_once(count in any_count(), steps in any_steps(3000)) {
        let mut round = Round::play(count, steps);
        round.catch_up();
        for (game, due) in round.games.iter().zip(&round.due) {
            prop_assert_eq!(&game.received, due);
        }
    }

    #[test]
    fn places_are_distinct_and_final_and_one_is_the_first(count in any_count(), steps in any_steps(3000)) {
        let mut round = Round::play(count, steps);
        round.finish();
        let places: HashSet<_> = round.referee.players().iter().map(|player| player.ruling.place).collect();
        prop_assert_eq!(places, (1..=count as u8).map(Some).collect());
        for (game, player) in round.games.iter().zip(round.referee.players()) {
            prop_assert!(game.rulings.iter().all(|told| told.place.is_none() || told.place == player.ruling.place));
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

fn at(ms: Millis, status: Status) -> Tally {
    Tally { status, ms: Some(ms), ..Tally::default() }
}

fn places(referee: &Referee) -> Vec<Option<u8>> {
    referee.players().iter().map(|player| player.ruling.place).collect()
}

#[test]
fn confirmed_rows_are_forgotten() {
    let (mut referee, mut tally) = (Referee::new(2), Tally::default());
    tally.attacks.push(vec![Row::EMPTY; 4]);
    referee.receive(0, &tally, 0);
    referee.receive(1, &Tally { rows_received: 3, ..Tally::default() }, 0);
    assert_eq!(referee.players()[1].ruling.rows, Outbox { sent: 4, unconfirmed: vec![Row::EMPTY] });
}

#[test]
fn if_all_top_out_at_once_the_last_to_be_heard_wins() {
    let mut referee = Referee::new(3);
    [1, 2, 0].into_iter().for_each(|index| referee.receive(index, &at(5, Status::ToppedOut), 0));
    assert_eq!(places(&referee), [Some(1), Some(3), Some(2)]);
}

#[test]
fn a_lagging_player_wins_only_by_lasting_as_long() {
    for (lagging, expected) in [(at(8999, Status::ToppedOut), [1, 2]), (at(9000, Status::Survived), [2, 1])] {
        let mut referee = Referee::new(2);
        referee.receive(0, &at(9000, Status::ToppedOut), 0);
        assert_eq!(referee.players()[1].ruling.last_out, Some((Status::ToppedOut, 9000)));
        referee.receive(1, &lagging, 4000);
        assert_eq!(places(&referee), expected.map(Some));
    }
}

#[test]
fn one_who_leaves_in_the_countdown_comes_last_at_once() {
    let mut referee = Referee::new(3);
    referee.put_out(1, Status::Left, 0);
    assert_eq!((places(&referee), referee.players()[0].target), (vec![None, Some(3), None], 2));
}
