//! Converts between the rest of the program's types and those of [`wire`], and refuses values that no game can have.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Games, MAX_LIST, wire};
use crate::protocol::{Event, State};
use crate::rules::srs::{Award, MAX_LEVEL, Modern, Spin};
use crate::rules::{Board, Cleared, HEIGHT, Live, Piece, Row, Shape, View, WIDTH};

/// The visible rows and the hidden ones above them.
const FIELD_ROWS: usize = 2 * HEIGHT as usize;

pub trait Convert: Sized {
    type Wire: Serialize + DeserializeOwned;

    fn to_wire(&self) -> Self::Wire;

    /// `None` if a value is out of range.
    fn from_wire(wire: Self::Wire) -> Option<Self>;
}

pub fn serialize<T: Convert, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_wire().serialize(serializer)
}

pub fn deserialize<'de, T: Convert, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::from_wire(T::Wire::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("a value is out of range"))
}

pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Implements [`Convert`] for an enum, given pairs of a variant and its variant on the wire.
macro_rules! convert_enum {
    ($name:ident: $($variant:ident = $on_wire:ident),+) => {
        impl Convert for $name {
            type Wire = wire::$name;

            fn to_wire(&self) -> wire::$name {
                match self { $($name::$variant => wire::$name::$on_wire),+ }
            }

            fn from_wire(wire: wire::$name) -> Option<$name> {
                Some(match wire { $(wire::$name::$on_wire => $name::$variant),+ })
            }
        }
    };
}
pub(super) use convert_enum;

convert_enum!(Event:
    GameOver = GameOver, Finished = Finished, Win = Win, OpponentLeft = OpponentLeft, Aborted = Aborted, Left = Left);
convert_enum!(Spin: Mini = Mini, Full = Full);

impl<T: Convert> Convert for Box<T> {
    type Wire = T::Wire;

    fn to_wire(&self) -> T::Wire {
        T::to_wire(self)
    }

    fn from_wire(wire: T::Wire) -> Option<Box<T>> {
        T::from_wire(wire).map(Box::new)
    }
}

impl<T: Convert> Convert for Option<T> {
    type Wire = Option<T::Wire>;

    fn to_wire(&self) -> Self::Wire {
        self.as_ref().map(T::to_wire)
    }

    fn from_wire(wire: Self::Wire) -> Option<Option<T>> {
        wire.map_or(Some(None), |wire| T::from_wire(wire).map(Some))
    }
}

impl Convert for Games {
    type Wire = Games;

    fn to_wire(&self) -> Games {
        self.iter().copied().take(MAX_LIST).collect()
    }

    fn from_wire(games: Games) -> Option<Games> {
        (games.len() <= MAX_LIST).then_some(games)
    }
}

impl Convert for State {
    type Wire = wire::State;

    fn to_wire(&self) -> wire::State {
        let State { id, name, opponent, view, locks, paused, incoming, reconnecting, event, ms } = *self;
        wire::State {
            id,
            name,
            opponent,
            view: view.to_wire(),
            locks,
            paused,
            incoming,
            reconnecting,
            event: event.to_wire(),
            ms,
        }
    }

    fn from_wire(wire: wire::State) -> Option<State> {
        let wire::State { id, name, opponent, view, locks, paused, incoming, reconnecting, event, ms } = wire;
        let (view, event) = (View::from_wire(view)?, Convert::from_wire(event)?);
        Some(State { id, name, opponent, view, locks, paused, incoming, reconnecting, event, ms })
    }
}

impl Convert for View {
    type Wire = wire::View;

    fn to_wire(&self) -> wire::View {
        let View { board, live: Live { piece, drop, facing }, next, score, lines, cleared, modern } = *self;
        let rows = board.above().iter().chain(board.visible()).map(|row| row.bits());
        wire::View {
            rows: rows.skip_while(|&bits| bits == 0).collect(),
            live: (piece.shape.code(), piece.orientation, piece.x, piece.y, drop),
            facing,
            next: next.code(),
            score,
            lines,
            cleared: cleared.ys().collect(),
            srs: modern.to_wire(),
        }
    }

    fn from_wire(wire::View { rows, live, facing, next, score, lines, cleared, srs }: wire::View) -> Option<View> {
        require(cleared.len() <= 4 && facing.is_some() == srs.is_some())?;
        Some(View {
            board: Board::from_rows(&rows_from_wire(&rows, FIELD_ROWS)?),
            live: live_from_wire(live, facing)?,
            next: Shape::from_code(next)?,
            score,
            lines,
            cleared: Cleared::from_ys(&cleared)?,
            modern: Convert::from_wire(srs)?,
        })
    }
}

fn rows_from_wire(rows: &[u32], most: usize) -> Option<Vec<Row>> {
    require(rows.len() <= most)?;
    rows.iter().map(|&bits| Row::from_bits(bits)).collect()
}

fn live_from_wire((shape, orientation, x, y, drop): (u8, u8, i8, i8, i8), facing: Option<u8>) -> Option<Live> {
    let in_field = |(x, y): (i8, i8)| (0..WIDTH).contains(&x) && (-HEIGHT..HEIGHT).contains(&y);
    let piece = Piece { shape: Shape::from_code(shape)?, orientation, x, y };
    // `cells` indexes by the orientation and adds to x and y, so those are checked first.
    require(usize::from(orientation) < piece.shape.orientations().len() && in_field((x, y)))?;
    require(piece.cells().into_iter().all(in_field) && (0..HEIGHT - y).contains(&drop))?;
    require(facing.is_none_or(|facing| facing < 4))?;
    Some(Live { piece, drop, facing })
}

impl Convert for Modern {
    type Wire = wire::Srs;

    fn to_wire(&self) -> wire::Srs {
        let Modern { queue, hold, can_hold, level, garbage, award } = *self;
        let (queue, hold) = (queue.map(Shape::code), hold.map(Shape::code));
        wire::Srs { queue, hold, can_hold, level, garbage, award: award.to_wire() }
    }

    fn from_wire(wire::Srs { queue, hold, can_hold, level, garbage, award }: wire::Srs) -> Option<Modern> {
        require((1..=MAX_LEVEL).contains(&level) && usize::from(garbage) <= FIELD_ROWS)?;
        let queue = queue.into_iter().map(Shape::from_code).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        let hold = hold.map_or(Some(None), |code| Shape::from_code(code).map(Some))?;
        Some(Modern { queue, hold, can_hold, level, garbage, award: Convert::from_wire(award)? })
    }
}

impl Convert for Award {
    type Wire = wire::Award;

    fn to_wire(&self) -> wire::Award {
        wire::Award { spin: self.spin.to_wire(), b2b: self.b2b, combo: self.combo, perfect: self.perfect }
    }

    fn from_wire(wire::Award { spin, b2b, combo, perfect }: wire::Award) -> Option<Award> {
        Some(Award { spin: Convert::from_wire(spin)?, b2b, combo, perfect })
    }
}
