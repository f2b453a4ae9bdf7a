//! A round's games as its party sees them, and as pages do.

use crate::contest::party::Seat;
use crate::contest::referee::Status;
use crate::game::Round;
use crate::protocol::party::{Board, BoardGame};
use crate::protocol::{Identity, State};
use crate::rules::Live;

pub fn seats(round: &Round) -> Vec<Seat> {
    round.inspect(|table| {
        let seats = table.referee.players().iter().zip(&table.states).enumerate();
        let seats = seats.map(|(index, (contestant, state))| Seat {
            game: round.seats[index].game,
            status: contestant.status,
            has_started: contestant.ms.is_some(),
            // So a round that the server's stop has ended stays without a result.
            place: table.place(index),
            height: state.as_ref().map_or(0, |state| state.incoming + rows(state).count()),
        });
        seats.collect()
    })
}

pub fn of(round: &Round, players: Vec<Option<Identity>>) -> Vec<Board> {
    round.inspect(|table| {
        let seats = table.referee.players().iter().zip(&table.states).zip(players);
        let boards = seats.map(|((contestant, state), player)| Board {
            name: player.map(|player| player.name),
            guest: player.is_some_and(|player| player.is_guest()),
            target: contestant.is_playing().then_some(contestant.target),
            place: contestant.ruling.place,
            left: matches!(contestant.status, Status::Left | Status::Aborted),
            game: state.as_ref().map(game),
        });
        boards.collect()
    })
}

fn game(state: &State) -> BoardGame {
    let Live { piece, drop, .. } = state.view.live;
    BoardGame {
        live: (piece.shape.code(), piece.orientation, piece.x, piece.y, drop),
        rows: rows(state).collect(),
        garbage: state.view.modern.map_or(0, |modern| modern.garbage),
        incoming: state.incoming,
        ready: state.ready,
    }
}

/// Without the empty top.
fn rows(state: &State) -> impl Iterator<Item = u32> {
    state.view.board.visible().iter().map(|row| row.bits()).skip_while(|&bits| bits == 0)
}
