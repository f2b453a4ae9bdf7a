//! All the boards of a round, as pages get them: whole, and as changes.

use serde_json::{Map, Value, json};

use super::rounds::LatestRound;
use crate::contest::referee::{Contestant, Status};
use crate::protocol::{GameId, Name, State};
use crate::rules::Live;

type Board = Map<String, Value>;

#[derive(Default)]
pub struct Boards {
    /// The first game of the round that was last shown.
    round: Option<GameId>,
    shown: Vec<Board>,
}

impl Boards {
    /// The two messages, unless nothing has changed.
    pub fn update(&mut self, latest: &LatestRound) -> Option<(String, String)> {
        // The round's games wait for its lock, so the encoding comes after it.
        let seats: Vec<_> = latest.round.inspect(|table| {
            table.referee.players().iter().map(Standing::of).zip(table.states.iter().copied()).collect()
        });
        let boards: Vec<_> = latest
            .players
            .iter()
            .zip(seats)
            .map(|(&(name, _), (standing, state))| board(name, standing, state))
            .collect();
        let round = latest.players.first().map(|&(_, game)| game);
        let is_same_round = std::mem::replace(&mut self.round, round) == round && self.shown.len() == boards.len();
        if is_same_round && boards == self.shown {
            return None;
        }
        let whole = json!({"boards": boards}).to_string();
        let changes = is_same_round.then(|| {
            let changed = boards.iter().zip(&self.shown).enumerate().filter(|(_, (now, before))| now != before);
            let changes: Board =
                changed.map(|(seat, (now, before))| (seat.to_string(), difference(now, before))).collect();
            json!({"changes": changes}).to_string()
        });
        self.shown = boards;
        Some((whole.clone(), changes.unwrap_or(whole)))
    }
}

struct Standing {
    /// `None` for one who is out.
    target: Option<usize>,
    place: Option<u8>,
    has_left: bool,
}

impl Standing {
    fn of(contestant: &Contestant) -> Standing {
        let has_left = matches!(contestant.status, Status::Left | Status::Aborted);
        Standing {
            target: contestant.is_playing().then_some(contestant.target),
            place: contestant.ruling.place,
            has_left,
        }
    }
}

fn board(name: Name, Standing { target, place, has_left }: Standing, state: Option<State>) -> Board {
    let mut keys = vec![("name", json!(name)), ("target", json!(target)), ("place", json!(place))];
    keys.extend(has_left.then_some(("left", json!(true))));
    if let Some(State { view, incoming, .. }) = state {
        let Live { piece, drop, .. } = view.live;
        let rows: Vec<_> = view.board.visible().iter().map(|row| row.bits()).skip_while(|&bits| bits == 0).collect();
        keys.extend([
            ("live", json!((piece.shape.code(), piece.orientation, piece.x, piece.y, drop))),
            ("rows", json!(rows)),
            ("garbage", json!(view.modern.map_or(0, |modern| modern.garbage))),
            ("incoming", json!(incoming)),
        ]);
    }
    keys.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

fn difference(now: &Board, before: &Board) -> Value {
    now.iter()
        .filter(|&(key, value)| before.get(key) != Some(value))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect()
}
