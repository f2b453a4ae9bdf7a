use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::rules::tests::seeded;

#[derive(Clone, Debug)]
enum Step {
    Attack(usize),
    /// Receives any tally that the opponent has ever had, which covers loss, repetition and reordering.
    Receive(Index),
    TopOut,
    Wait(Millis),
    Vanish(Status),
}

fn any_steps() -> impl Strategy<Value = Vec<(bool, Step)>> {
    let step = prop_oneof![
        30 => (1..=4usize).prop_map(Step::Attack),
        40 => any::<Index>().prop_map(Step::Receive),
        20 => (0..500u64).prop_map(Step::Wait),
        2 => Just(Step::TopOut),
        1 => prop_oneof![Just(Status::Left), Just(Status::Unreachable)].prop_map(Step::Vanish),
    ];
    prop::collection::vec((any::<bool>(), step), 0..120)
}

#[derive(Default)]
struct Side {
    referee: Referee,
    history: Vec<Tally>,
    sent: Vec<Row>,
    received: Vec<Row>,
    outcomes: Vec<Outcome>,
    vanished: bool,
    now: Millis,
}

impl Side {
    fn take(&mut self, step: Step, opponent: &[Tally]) {
        if self.vanished {
            return;
        }
        let mut status = None;
        match step {
            Step::Attack(count) => {
                // Every row is different, so that one lost or doubled shows.
                let rows = (self.sent.len()..).take(count).map(|n| Row::from_bits(n as u32).unwrap());
                let rows: Vec<Row> = rows.collect();
                self.sent.extend(&rows);
                self.referee.attack(rows);
            }
            Step::Receive(_) if opponent.is_empty() => {}
            Step::Receive(which) => self.received.extend(self.referee.receive(which.get(opponent))),
            Step::TopOut => self.referee.top_out(self.now),
            Step::Wait(time) => self.now += time,
            Step::Vanish(how) => (self.vanished, status) = (true, self.referee.outcome().is_none().then_some(how)),
        }
        self.referee.reach(self.now);
        let tally = self.referee.tally();
        self.history.push(Tally { status: status.unwrap_or(tally.status), ..tally.clone() });
        self.outcomes.extend(self.referee.outcome());
        self.outcomes.dedup();
    }

    fn catch_up(&mut self, opponent: &Side) {
        let latest: Vec<_> = opponent.history.last().cloned().into_iter().collect();
        self.received.extend(latest.iter().flat_map(|tally| self.referee.receive(tally).to_vec()));
        self.now = self.now.max(opponent.now);
        self.referee.reach(self.now);
        self.outcomes.extend(self.referee.outcome());
        self.outcomes.dedup();
    }
}

fn play(steps: Vec<(bool, Step)>) -> (Side, Side) {
    let (mut a, mut b) = (Side::default(), Side::default());
    for (first, step) in steps {
        if first {
            a.take(step, &b.history)
        } else {
            b.take(step, &a.history)
        }
        assert!(a.sent.starts_with(&b.received) && b.sent.starts_with(&a.received));
    }
    a.catch_up(&b);
    b.catch_up(&a);
    (a, b)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn rows_are_neither_lost_nor_doubled(steps in any_steps()) {
        let (a, b) = play(steps);
        prop_assert_eq!(a.sent, b.received);
        prop_assert_eq!(b.sent, a.received);
    }

    #[test]
    fn each_has_one_outcome_and_only_a_top_out_makes_a_winner(steps in any_steps()) {
        let (a, b) = play(steps);
        for (me, other) in [(&a, &b), (&b, &a)] {
            prop_assert!(me.outcomes.len() <= 1);
            if me.outcomes == [Outcome::Won] {
                prop_assert_eq!(&other.outcomes[..], [Outcome::Lost]);
            }
            if !me.vanished && (other.vanished || !other.outcomes.is_empty()) {
                prop_assert_eq!(me.outcomes.len(), 1, "a match without an end");
            }
        }
    }
}

#[test]
fn confirmed_rows_are_forgotten() {
    let (mut a, mut b) = (Referee::default(), Referee::default());
    a.attack([Row::EMPTY; 3]);
    b.receive(a.tally());
    a.attack([Row::EMPTY]);
    a.receive(b.tally());
    assert_eq!((a.tally().sent, a.tally().rows.len()), (4, 1));
}

#[test]
fn both_can_lose() {
    let (mut a, mut b) = (Referee::default(), Referee::default());
    a.top_out(5);
    b.top_out(5);
    a.receive(b.tally());
    b.receive(a.tally());
    assert_eq!([a.outcome(), b.outcome()], [Some(Outcome::Lost); 2]);
}

#[test]
fn a_lagging_player_wins_only_by_lasting_as_long() {
    for (lasts, outcome) in [(8999, Outcome::Lost), (9000, Outcome::Won)] {
        let (mut first_out, mut lagging) = (Referee::default(), Referee::default());
        first_out.top_out(9000);
        lagging.receive(first_out.tally());
        lagging.reach(lasts);
        lagging.top_out(lasts + 1);
        assert_eq!(lagging.outcome(), Some(outcome));
    }
}
