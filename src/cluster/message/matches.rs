//! Rooms, seats, reports and answers as they travel between servers.

use super::MAX_LIST;
use super::convert::{Convert, convert_enum, require};
use crate::contest::outbox::Outbox;
use crate::contest::referee::{Ruling, Status, Tally};
use crate::engine::{MAX_TIME, Pace};
use crate::game::{Answer, Report, Seat};
use crate::lobby::rooms::Room;
use crate::protocol::party::MAX_MEMBERS;
use crate::protocol::{GameId, Terms};
use crate::rules::{Row, Ruleset};

/// Far more than can pile up before a silent peer is given up.
const MAX_UNCONFIRMED: usize = 20_000;
const MAX_ROOM_NAME_BYTES: usize = 256;

pub mod wire {
    use serde::{Deserialize, Serialize};

    use crate::cluster::message::wire::{State, is_default};
    use crate::protocol::GameId;

    /// How many items were ever sent, and the last of those: all that the receiver has not yet confirmed.
    #[derive(Serialize, Deserialize)]
    pub struct Outbox<T>(pub u64, pub Vec<T>);

    #[derive(Serialize, Deserialize)]
    pub struct Report {
        pub status: Status,
        #[serde(default, skip_serializing_if = "is_default")]
        pub ms: Option<u64>,
        pub attacks: Outbox<Vec<u32>>,
        pub received: u64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub state: Option<State>,
    }

    #[derive(Serialize, Deserialize)]
    pub struct Answer {
        pub rows: Outbox<u32>,
        pub received: u64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub last_out: Option<(Status, u64)>,
        #[serde(default, skip_serializing_if = "is_default")]
        pub place: Option<u8>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub target: Option<State>,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Status {
        Playing,
        ToppedOut,
        Survived,
        Left,
        Unreachable,
    }

    /// A name, a ruleset, a seed and a pace.
    #[derive(Serialize, Deserialize)]
    pub struct Room(pub String, pub Ruleset, pub Option<u64>, pub Option<u8>);

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Ruleset {
        Classic,
        Srs,
    }

    #[derive(Serialize, Deserialize)]
    pub struct Seat {
        pub game: GameId,
        pub round: GameId,
        pub players: usize,
        pub opponent: Option<GameId>,
        pub rules: Ruleset,
        pub seed: u64,
        pub pace: Option<u8>,
        pub has_place: bool,
    }
}

convert_enum!(Status: Playing = Playing, ToppedOut = ToppedOut, Survived = Survived, Left = Left, Unreachable = Unreachable);
convert_enum!(Ruleset: Classic = Classic, Srs = Srs);

impl Convert for Pace {
    type Wire = u8;

    fn to_wire(&self) -> u8 {
        self.pieces_a_second()
    }

    fn from_wire(wire: u8) -> Option<Pace> {
        Pace::new(wire)
    }
}

/// A row of an attack. It will rise on a board, and the rules never leave a full row there.
impl Convert for Row {
    type Wire = u32;

    fn to_wire(&self) -> u32 {
        self.bits()
    }

    fn from_wire(bits: u32) -> Option<Row> {
        Row::from_bits(bits).filter(|row| !row.is_full())
    }
}

impl Convert for Vec<Row> {
    type Wire = Vec<u32>;

    fn to_wire(&self) -> Vec<u32> {
        self.iter().map(Row::to_wire).collect()
    }

    fn from_wire(rows: Vec<u32>) -> Option<Vec<Row>> {
        rows.into_iter().map(Row::from_wire).collect()
    }
}

impl<T: Convert> Convert for Outbox<T> {
    type Wire = wire::Outbox<T::Wire>;

    fn to_wire(&self) -> Self::Wire {
        wire::Outbox(self.sent, self.unconfirmed.iter().map(T::to_wire).collect())
    }

    fn from_wire(wire::Outbox(sent, items): Self::Wire) -> Option<Outbox<T>> {
        require(items.len() as u64 <= sent && items.len() <= MAX_UNCONFIRMED)?;
        Some(Outbox { sent, unconfirmed: items.into_iter().map(T::from_wire).collect::<Option<_>>()? })
    }
}

impl Convert for Report {
    type Wire = wire::Report;

    fn to_wire(&self) -> wire::Report {
        let Tally { status, ms, ref attacks, rows_received: received } = self.tally;
        wire::Report { status: status.to_wire(), ms, attacks: attacks.to_wire(), received, state: self.state.to_wire() }
    }

    fn from_wire(wire::Report { status, ms, attacks, received, state }: wire::Report) -> Option<Report> {
        require(ms <= Some(MAX_TIME))?;
        let (status, attacks) = (Status::from_wire(status)?, Outbox::from_wire(attacks)?);
        Some(Report {
            tally: Tally { status, ms, attacks, rows_received: received },
            state: Convert::from_wire(state)?,
        })
    }
}

impl Convert for Answer {
    type Wire = wire::Answer;

    fn to_wire(&self) -> wire::Answer {
        let Ruling { ref rows, attacks_received: received, last_out, place } = self.ruling;
        let last_out = last_out.map(|(status, ms)| (status.to_wire(), ms));
        wire::Answer { rows: rows.to_wire(), received, last_out, place, target: self.target.to_wire() }
    }

    fn from_wire(wire::Answer { rows, received, last_out, place, target }: wire::Answer) -> Option<Answer> {
        require(last_out.as_ref().is_none_or(|&(_, ms)| ms <= MAX_TIME))?;
        require(place.is_none_or(|place| (1..=MAX_MEMBERS).contains(&place.into())))?;
        let last_out = last_out.and_then(|(status, ms)| Some((Status::from_wire(status)?, ms)));
        let ruling = Ruling { rows: Outbox::from_wire(rows)?, attacks_received: received, last_out, place };
        Some(Answer { ruling, target: Convert::from_wire(target)? })
    }
}

impl Convert for Seat {
    type Wire = wire::Seat;

    fn to_wire(&self) -> wire::Seat {
        let Seat { game, round, players, opponent, ruleset, seed, pace, has_place } = *self;
        wire::Seat { game, round, players, opponent, rules: ruleset.to_wire(), seed, pace: pace.to_wire(), has_place }
    }

    fn from_wire(
        wire::Seat { game, round, players, opponent, rules, seed, pace, has_place }: wire::Seat,
    ) -> Option<Seat> {
        require((2..=MAX_MEMBERS).contains(&players))?;
        let (ruleset, pace) = (Ruleset::from_wire(rules)?, Convert::from_wire(pace)?);
        Some(Seat { game, round, players, opponent, ruleset, seed, pace, has_place })
    }
}

impl Convert for Room {
    type Wire = wire::Room;

    fn to_wire(&self) -> wire::Room {
        let Terms { ruleset, seed, pace } = self.terms;
        wire::Room(self.name.clone(), ruleset.to_wire(), seed, pace.to_wire())
    }

    fn from_wire(wire::Room(name, ruleset, seed, pace): wire::Room) -> Option<Room> {
        require((1..=MAX_ROOM_NAME_BYTES).contains(&name.len()))?;
        Some(Room {
            name,
            terms: Terms { ruleset: Ruleset::from_wire(ruleset)?, seed, pace: Convert::from_wire(pace)? },
        })
    }
}

impl Convert for Vec<(Room, GameId)> {
    type Wire = Vec<(wire::Room, GameId)>;

    fn to_wire(&self) -> Self::Wire {
        self.iter().map(|(room, id)| (room.to_wire(), *id)).collect()
    }

    fn from_wire(waiting: Self::Wire) -> Option<Self> {
        require(waiting.len() <= MAX_LIST)?;
        waiting.into_iter().map(|(room, id)| Some((Room::from_wire(room)?, id))).collect()
    }
}
