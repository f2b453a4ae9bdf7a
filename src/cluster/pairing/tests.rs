//! Three servers on a network that loses, repeats and reorders.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::Index;
use tokio::sync::oneshot;

use super::*;
use crate::game::Link;
use crate::protocol::Terms;
use crate::rules::tests::seeded;

#[derive(Clone, Debug)]
enum Step {
    Arrive { server: usize, room: u8, id: u64 },
    Leave(Index),
    Deliver(Index),
    Repeat(Index),
    Lose(Index),
    Wait,
}

fn any_steps() -> impl Strategy<Value = Vec<Step>> {
    let step = prop_oneof![
        3 => (0..3usize, 0..2u8, any::<u64>()).prop_map(|(server, room, id)| Step::Arrive { server, room, id }),
        1 => any::<Index>().prop_map(Step::Leave),
        30 => any::<Index>().prop_map(Step::Deliver),
        8 => any::<Index>().prop_map(Step::Repeat),
        8 => any::<Index>().prop_map(Step::Lose),
        5 => Just(Step::Wait),
    ];
    prop::collection::vec(step, 0..300)
}

struct Player {
    id: GameId,
    server: usize,
    room: Room,
    paired: oneshot::Receiver<Link>,
    link: Option<Link>,
}

impl Player {
    fn is_in(&self, server: usize, match_id: MatchId) -> bool {
        self.server == server && self.link.as_ref().is_some_and(|link| link.seat.seed == match_id)
    }
}

struct World {
    servers: Vec<Pairing>,
    players: Vec<Player>,
    /// From, to and what.
    network: Vec<(usize, usize, Handshake)>,
    /// For each server's side of a match, the other server.
    relays: BTreeMap<(usize, MatchId), usize>,
    now: Duration,
}

impl World {
    fn new() -> World {
        let servers = (0..3).map(|seed| Pairing::new(Arc::default(), seed)).collect();
        World { servers, players: Vec::new(), network: Vec::new(), relays: BTreeMap::new(), now: Duration::ZERO }
    }

    fn enter(&mut self, id: GameId, server: usize, room: Room) {
        let (waiter, paired) = Waiter::new(id);
        self.servers[server].rooms.admit(&room, waiter);
        self.servers[server].announce(&[(room.clone(), id)]);
        self.players.push(Player { id, server, room, paired, link: None });
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Arrive { server, room, id } => {
                let id = format!("{:012x}{:04x}", id >> 16, self.now.as_millis() / 250 + self.players.len() as u128);
                self.enter(id.parse().unwrap(), server, Room { name: room.to_string(), terms: Terms::default() });
            }
            Step::Leave(which) if !self.players.is_empty() => {
                let at = which.index(self.players.len());
                if self.players[at].link.is_none() {
                    let Player { id, server, room, .. } = self.players.remove(at);
                    self.servers[server].rooms.take(&room, id);
                }
            }
            Step::Deliver(which) | Step::Repeat(which) | Step::Lose(which) if !self.network.is_empty() => {
                let at = which.index(self.network.len());
                let sent =
                    if matches!(step, Step::Repeat(_)) { self.network[at].clone() } else { self.network.remove(at) };
                if !matches!(step, Step::Lose(_)) {
                    self.deliver(sent);
                }
            }
            Step::Wait => self.wait(),
            _ => {}
        }
        self.act();
    }

    fn deliver(&mut self, (from, to, message): (usize, usize, Handshake)) {
        self.servers[to].receive(ServerId(from as u64), message, self.now);
    }

    fn wait(&mut self) {
        self.now += Duration::from_millis(250);
        for server in &mut self.servers {
            server.retry(self.now);
            server.announce(&server.rooms.waiting());
        }
        // A server answers a report with `NoSuchMatch` if it does not know the match.
        for (&(server, match_id), &peer) in &self.relays {
            if !self.servers[peer].knows(match_id) {
                self.network.push((peer, server, Handshake::NoSuchMatch(match_id)));
            }
        }
    }

    fn act(&mut self) {
        for server in 0..3 {
            for action in std::mem::take(&mut self.servers[server].actions) {
                self.collect_links();
                match action {
                    Action::Send(to, message) => {
                        let receives = |other: &usize| {
                            *other != server && [To::All, To::Server(ServerId(*other as u64))].contains(&to)
                        };
                        self.network.extend((0..3).filter(receives).map(|other| (server, other, message.clone())));
                    }
                    Action::Start(match_id, peer, _)
                        if self.players.iter().any(|player| player.is_in(server, match_id)) =>
                    {
                        assert_eq!(self.relays.insert((server, match_id), peer.0 as usize), None);
                    }
                    // Its player left while held, so its relay says so and ends.
                    Action::Start(match_id, ..) => self.servers[server].ended(match_id),
                    Action::Abort(match_id) => {
                        self.relays.remove(&(server, match_id));
                        let in_match = |player: &Player| player.is_in(server, match_id);
                        let Player { id, room, .. } =
                            self.players.remove(self.players.iter().position(in_match).unwrap());
                        self.enter(id, server, room);
                    }
                }
            }
        }
        self.collect_links();
    }

    fn collect_links(&mut self) {
        for player in &mut self.players {
            player.link = player.link.take().or(player.paired.try_recv().ok());
        }
    }

    /// Runs a perfect network for this many quarters of a second.
    fn run_without_faults(&mut self, quarters: usize) {
        for _ in 0..quarters {
            self.take(Step::Wait);
            while !self.network.is_empty() {
                let sent = self.network.remove(0);
                self.deliver(sent);
                self.act();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn three_seconds_after_the_last_fault_all_but_one_per_room_are_in_exactly_one_match(steps in any_steps()) {
        let mut world = World::new();
        steps.into_iter().for_each(|step| world.take(step));
        world.run_without_faults(12);

        let by_id: HashMap<_, _> = world.players.iter().map(|player| (player.id, player)).collect();
        let mut unpaired = HashSet::new();
        for player in &world.players {
            let Some(link) = &player.link else {
                prop_assert!(unpaired.insert(&player.room), "two wait in {:?}", player.room);
                prop_assert_eq!(world.servers[player.server].rooms.waiting_in(&player.room), Some(player.id));
                continue;
            };
            let opponent = by_id[&link.seat.opponent.unwrap()];
            let theirs = opponent.link.as_ref().map(|link| (link.seat.opponent.unwrap(), link.seat.seed));
            prop_assert_eq!((theirs, &opponent.room), (Some((player.id, link.seat.seed)), &player.room));
        }
        let in_rooms: usize = world.servers.iter().map(|server| server.rooms.waiting().len()).sum();
        prop_assert_eq!(in_rooms, unpaired.len(), "a room holds a player who has left or is paired");
    }
}
