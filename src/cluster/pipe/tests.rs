use futures_util::FutureExt;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::stream::{TICKS_UNTIL_LOST, WINDOW};
use super::*;

const IDS: [ServerId; 2] = [ServerId(0), ServerId(1)];
const MAX_BYTES: usize = 5000;

#[derive(Clone, Debug)]
enum Step {
    Send(usize, usize),
    Read(usize),
    Tick(usize),
    /// Each of these picks any segment on the way, so segments also overtake each other.
    Deliver(usize),
    Repeat(usize),
    Lose(usize),
}

/// Two servers, and a pipe that the first has opened with an empty item.
struct Network {
    servers: [(Pipes, mpsc::UnboundedReceiver<Arc<End>>); 2],
    ends: [Option<Pipe>; 2],
    on_the_way: Vec<(usize, Segment)>,
    sent: [Vec<Vec<u8>>; 2],
    read: [Vec<Vec<u8>>; 2],
}

impl Network {
    fn new() -> Network {
        let servers = [Pipes::new(), Pipes::new()];
        let ends = [Some(servers[0].0.open(IDS[1], &Vec::<u8>::new())), None];
        Network { servers, ends, on_the_way: vec![], sent: [vec![vec![]], vec![]], read: Default::default() }
    }

    /// `None` if it would have to wait.
    fn try_receive(&self, side: usize) -> Option<Option<Vec<u8>>> {
        self.ends[side].as_ref()?.receive().now_or_never()
    }

    fn step(&mut self, step: Step) {
        let count = self.on_the_way.len();
        match step {
            // An end that was opened from afar reads before it writes.
            Step::Send(side, size) if side == 0 || !self.read[1].is_empty() => {
                let item: Vec<u8> = (0..size).map(|index| (index % 251 + self.sent[side].len()) as u8).collect();
                self.ends[side].as_ref().unwrap().send(&item);
                self.sent[side].push(item);
            }
            Step::Read(side) => {
                if let Some(Some(item)) = self.try_receive(side) {
                    self.read[side].push(item);
                }
            }
            Step::Tick(side) => drop(self.servers[side].0.tick()),
            Step::Deliver(index) if count > 0 => {
                let (from, segment) = self.on_the_way.remove(index % count);
                match self.servers[1 - from].0.receive(IDS[from], &segment) {
                    Arrival::Opened(pipe) => assert!(self.ends[1 - from].replace(pipe).is_none()),
                    Arrival::Unknown => self.servers[from].0.close(IDS[1 - from], segment.pipe),
                    Arrival::Handled => {}
                }
            }
            Step::Repeat(index) if count > 0 => self.on_the_way.push(self.on_the_way[index % count].clone()),
            Step::Lose(index) if count > 0 => drop(self.on_the_way.remove(index % count)),
            _ => {}
        }
        for (side, (_, due)) in self.servers.iter_mut().enumerate() {
            let mut segments = Vec::new();
            while let Ok(end) = due.try_recv() {
                end.take_segments(MAX_BYTES, &mut segments);
            }
            assert!(segments.iter().all(|segment| segment.bytes.len() <= MAX_BYTES));
            self.on_the_way.extend(segments.into_iter().map(|segment| (side, segment)));
        }
    }

    /// These sides read all that they can, on a network that loses nothing.
    fn run(&mut self, ticks: u8, readers: &[usize]) {
        for _ in 0..ticks {
            self.step(Step::Tick(0));
            self.step(Step::Tick(1));
            while !self.on_the_way.is_empty() {
                self.step(Step::Deliver(0));
                for &side in readers {
                    (0..=self.sent[1 - side].len()).for_each(|_| self.step(Step::Read(side)));
                }
            }
        }
    }
}

fn step() -> impl Strategy<Value = Step> {
    let size = prop_oneof![20 => 0..200usize, 1 => 0..2 * WINDOW];
    prop_oneof![
        4 => (0..2usize, size).prop_map(|(side, size)| Step::Send(side, size)),
        4 => (0..2usize).prop_map(Step::Read),
        2 => (0..2usize).prop_map(Step::Tick),
        6 => prop_oneof![Just(0), 0..100usize].prop_map(Step::Deliver),
        1 => (0..100usize).prop_map(Step::Repeat),
        2 => (0..100usize).prop_map(Step::Lose),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn items_arrive_once_and_in_order_whatever_is_lost_repeated_or_overtaken(steps in vec(step(), 0..150)) {
        let mut network = Network::new();
        steps.into_iter().for_each(|step| network.step(step));
        network.run(12, &[0, 1]);
        prop_assert!(network.read[1] == network.sent[0] && network.read[0] == network.sent[1]);
    }
}

#[test]
fn a_reader_that_takes_nothing_is_sent_one_window_and_the_rest_comes_after_a_drop() {
    let mut network = Network::new();
    (0..100).for_each(|_| network.step(Step::Send(0, 1000)));
    assert_eq!(network.on_the_way.iter().map(|(_, segment)| segment.bytes.len()).sum::<usize>(), WINDOW);
    network.run(2 * TICKS_UNTIL_LOST, &[]);
    assert!(network.ends[0].take().unwrap().is_full());
    network.run(12, &[1]);
    assert!(network.read[1] == network.sent[0]);
    assert_eq!(network.try_receive(1), Some(None));
    assert!(network.servers.iter().all(|(pipes, _)| pipes.ends.lock().is_empty()));
}

#[test]
fn silence_closes_a_pipe_and_the_other_end_learns_so_when_it_is_heard_again() {
    let mut network = Network::new();
    network.run(2, &[0, 1]);
    for _ in 0..TICKS_UNTIL_LOST {
        assert_eq!(network.try_receive(0), None);
        network.step(Step::Tick(0));
    }
    assert_eq!([network.try_receive(0), network.try_receive(1)], [Some(None), None]);
    network.run(4, &[1]);
    assert_eq!(network.try_receive(1), Some(None));
}
