//! Stands in for a party's task and its referee.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::roster::Roster;
use crate::contest::party::secret::ticket_of;
use crate::contest::party::{ConnectionId, Credential, Effect, Input, Parting, Party, Seat, Situation};
use crate::contest::referee::Status;
use crate::protocol::party::{Code, Greeting, Settings, ToPage};
use crate::protocol::{GameId, Identity, PlayerId, Terms, Token};
use crate::rules::Millis;

pub const HOST: u8 = 0;

pub fn secret(person: u8) -> Token {
    format!("{person:032x}").try_into().unwrap()
}

pub struct Rig {
    pub party: Party,
    pub situation: Situation,
    /// Each round that was started.
    pub started: Vec<(u64, Terms)>,
    /// Who played the last one, as the results would have it.
    pub seated: Vec<Identity>,
    pub aborted: usize,
    pub roster: Arc<Roster>,
    now: Millis,
    told: HashMap<ConnectionId, Vec<Value>>,
}

impl Rig {
    pub fn new(settings: Value) -> Rig {
        let settings: Settings = serde_json::from_value(settings).unwrap();
        Rig::around(Party::new("a000000000000001".parse().unwrap(), secret(HOST), settings))
    }

    pub fn around(party: Party) -> Rig {
        Rig::among(party, Arc::default())
    }

    pub fn restarted(&self) -> Rig {
        Rig::among(Party::restore(&self.party.save()).unwrap(), self.roster.clone())
    }

    fn among(party: Party, roster: Arc<Roster>) -> Rig {
        let situation = Situation { free_bots: 3, owners: Some(roster.clone()), ..Situation::default() };
        Rig {
            party,
            situation,
            started: Vec::new(),
            seated: Vec::new(),
            aborted: 0,
            roster,
            now: 0,
            told: HashMap::new(),
        }
    }

    pub fn wait(&mut self, ms: Millis) {
        self.now += ms;
        self.apply(Input::Look(self.situation.clone()));
    }

    fn apply(&mut self, input: Input) {
        for effect in self.party.apply(self.now, input) {
            match effect {
                Effect::Tell(id, message) => self.told.entry(id).or_default().push(json!(message)),
                Effect::Deny(id, denial) => self.told.entry(id).or_default().push(json!(ToPage::from(denial))),
                Effect::PutOut(seat) => self.put_out(seat, Status::Left),
                Effect::Abort => self.aborted += 1,
                Effect::Start { number, terms, players } => {
                    let game: GameId = format!("b{number:015x}").parse().unwrap();
                    let seat = Seat { game, status: Status::Playing, has_started: false, place: None, height: 0 };
                    self.situation.seats = vec![seat; players.len()];
                    self.started.push((number, terms));
                    self.seated = players.iter().map(|&(identity, _)| identity).collect();
                }
            }
        }
    }

    fn input(&mut self, input: Input) {
        self.wait(0);
        self.apply(input);
    }

    fn open(&mut self, input: impl FnOnce(ConnectionId) -> Input) -> ConnectionId {
        let id = self.told.len() as ConnectionId;
        self.told.insert(id, Vec::new());
        self.input(input(id));
        id
    }

    pub fn greet(&mut self, greeting: Greeting) -> ConnectionId {
        self.open(|id| Input::OpenPage(id, greeting, None))
    }

    pub fn join_as(&mut self, person: u8, name: &str) -> ConnectionId {
        self.greet(Greeting::Join { secret: secret(person), name: Some(name.into()) })
    }

    pub fn join_with_key(&mut self, person: u8, player: PlayerId) -> ConnectionId {
        self.open(|id| Input::OpenPage(id, Greeting::Join { secret: secret(person), name: None }, Some(player)))
    }

    pub fn connect(&mut self, credential: Credential) -> ConnectionId {
        self.open(|id| Input::OpenGame(id, credential))
    }

    pub fn join(&mut self, person: u8) -> ConnectionId {
        self.greet(Greeting::Join { secret: secret(person), name: None })
    }

    pub fn watch(&mut self, person: u8) -> ConnectionId {
        self.greet(Greeting::Watch { secret: Some(secret(person)) })
    }

    pub fn get_ready(&mut self, person: u8) -> ConnectionId {
        self.connect(Credential::Ticket(ticket_of(secret(person)), None))
    }

    pub fn script(&mut self, name: &str) -> ConnectionId {
        self.connect(Credential::Name(name.parse().ok()))
    }

    pub fn say(&mut self, page: ConnectionId, command: Value) {
        self.input(Input::Text(page, command.to_string()));
    }

    pub fn close(&mut self, id: ConnectionId, parting: Parting) {
        self.input(Input::Close(id, parting));
    }

    pub fn end_countdown(&mut self) {
        self.situation.seats.iter_mut().for_each(|seat| seat.has_started = seat.status == Status::Playing);
        self.wait(3000);
    }

    pub fn put_out(&mut self, seat: usize, status: Status) {
        let seats = &mut self.situation.seats;
        let playing = seats.iter().filter(|seat| seat.status == Status::Playing).count();
        if seats[seat].status != Status::Playing {
            return;
        }
        seats[seat].status = status;
        seats[seat].place = Some(playing as u8);
        if playing == 2 {
            let last = seats.iter().position(|seat| seat.status == Status::Playing).unwrap();
            self.put_out(last, Status::Survived);
        }
    }

    pub fn top_out(&mut self, seat: usize) {
        self.put_out(seat, Status::ToppedOut);
        self.wait(0);
    }

    /// Each letter is a round between the scripts `a` and `b`, and names its winner.
    pub fn play(&mut self, winners: &str) {
        for winner in winners.chars() {
            self.script("a");
            self.script("b");
            self.end_countdown();
            self.top_out(usize::from(winner == 'a'));
        }
    }

    pub fn told(&self, id: ConnectionId) -> &[Value] {
        &self.told[&id]
    }

    pub fn last(&self, id: ConnectionId) -> Value {
        self.told(id).last().cloned().unwrap_or_default()
    }

    /// Why the connection was closed, or else the name that its page was last told.
    pub fn fate(&self, id: ConnectionId) -> Value {
        let fate = |told: &Value| told.get("closed").or(told.pointer("/you/name")).cloned();
        self.told(id).iter().rev().find_map(fate).unwrap_or_default()
    }

    /// Whether anything that all may see has this text.
    pub fn shows(&self, text: &str) -> bool {
        json!([self.summary(), self.overview(), self.party.players()]).to_string().contains(text)
    }

    pub fn is_host(&self, page: ConnectionId) -> bool {
        self.last(page)["you"]["host"].as_bool().unwrap()
    }

    pub fn summary(&self) -> Value {
        json!(self.party.summary())
    }

    pub fn overview(&self) -> Value {
        json!(self.party.overview(Code::random()))
    }

    pub fn column(&self, key: &str) -> Value {
        self.summary()["members"].as_array().unwrap().iter().map(|member| member[key].clone()).collect()
    }

    pub fn score(&self) -> Value {
        json!([self.summary()["winner"], self.column("wins"), self.column("rounds_won")])
    }
}
