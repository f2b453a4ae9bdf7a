//! Short games with fixed keys, which are sent one at a time.

use std::cell::Cell;
use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::Instant;

use super::super::beat::in_time;
use super::super::case::Case;
use super::super::confirm::{MOST_DEALS, deal, simplest_game};
use super::super::difference::{Difference, Stop, Symptom};
use super::super::game::Game;
use super::super::plan::Plan;
use super::super::rule::Rule;
use super::super::search::path;
use super::super::session::Session;
use super::super::step::{CCW, CW, Cause, Step};
use super::faults;
use crate::rules::Board;
use crate::rules::Move::{self, Down, Drop, Left, Right};

const DRILLERS: usize = 4;
const MOST_DRILLS: u64 = 300;
const SECOND_GAME: Duration = Duration::from_millis(1500);

/// Finds out whether games disturb each other: keys that work in one game alone then fail in two, and do so twice.
pub async fn two_games(session: &Session, end: Instant) -> Result<(), Stop> {
    let mut seen = None;
    for _ in 0..2 {
        let alone = async { simplest_game(session, end).await?.play(&[Right, Right, Left, Left, Drop]).await };
        if session.go_on(alone.await)?.is_none() || session.one_game.get() {
            return Ok(());
        }
        let known = session.findings.borrow().all.len();
        let Err(Stop::Different(difference)) = side_by_side(session, end).await else { return Ok(()) };
        // What else the two games showed is in doubt.
        session.findings.borrow_mut().all.truncate(known);
        seen = Some(difference);
    }
    if let Some(mut difference) = seen.filter(|seen| !seen.rests_on_waiting || seen.kind == Rule::Connection) {
        if difference.kind != Rule::Connection {
            difference.detail += " Another game was open, and the same keys are right in a game alone.";
            difference = difference.under(Rule::Private);
        }
        session.note_passed(difference.showing(Symptom::Shared));
    }
    Ok(())
}

async fn side_by_side(session: &Session, end: Instant) -> Result<(), Stop> {
    let mut first = simplest_game(session, end).await?;
    let limit = Instant::now() + SECOND_GAME + 2 * session.round_trip();
    if in_time(Game::start(session, limit.min(end)).await)?.is_none() && limit < end {
        // A machine that stalls holds up the first game too.
        first.link.end = end.min(Instant::now() + SECOND_GAME / 5);
        first.play(&[Left]).await?;
        let cause = session.refusal.borrow().clone().unwrap_or("it got no first message".into());
        let detail = format!("No second game could be played beside the first: {cause}.");
        return Err(Stop::Different(Difference::new(Rule::Connection, detail).by_waiting()));
    }
    let mut second = simplest_game(session, end).await?;
    second.play(&[Left, Left]).await?;
    first.play(&[Right, Right]).await?;
    second.play(&[Drop]).await?;
    first.play(&[Drop]).await
}

/// A key's further falls look like ticks. They stand out only here, where no other game can make the clock fast.
pub async fn first_keys(session: &Session, end: Instant) -> Result<(), Stop> {
    let downs = [Down, Left, Down, Right, Down, Left, Down, Right];
    let trials: [(&[Move], _, _, _); 2] = [
        (&downs, 3, Rule::Fall, "Each `down` got two messages, and the piece fell twice."),
        (&[Drop], 6, Rule::Format, "`drop` got a message for each row that the piece fell."),
    ];
    for (keys, too_many, kind, detail) in trials {
        let trial = async {
            let mut game = simplest_game(session, end).await?;
            game.play(&[Left, Right].repeat(keys.len() / 2)).await?;
            let (by_chance, step) = (game.tracker.spare_ticks, Step::take(&game.tracker.engine, Cause::Key(keys[0])));
            game.play(keys).await?;
            if game.tracker.spare_ticks >= 3 * by_chance + too_many {
                let mut difference = Difference::new(kind, detail).after(&game.tracker);
                difference.step = Some(step);
                game.link.pass(difference.showing(if kind == Rule::Fall {
                    Symptom::Several
                } else {
                    Symptom::EachRow
                }));
            }
            Ok(())
        };
        session.go_on(trial.await)?;
    }
    Ok(())
}

/// Tries each shape as a game's first piece: its keys at the top and the walls, and a lock in each orientation.
pub async fn drill(session: &Session, end: Instant) -> Result<(), Stop> {
    let (fruitless, last_game) = (Cell::new(0), session.games.get() + MOST_DRILLS);
    let drill_one = async || {
        let mut game = Game::start(session, end).await?;
        let keys = Plan::drill(&game.tracker.engine, session.coverage.borrow().missing(), &session.detours.borrow());
        if !keys.is_empty() {
            fruitless.set(0);
        }
        game.play(&keys).await
    };
    let lacks_cells = || session.coverage.borrow().missing().iter().any(|case| matches!(case, Case::Cells(..)));
    let drillers = (0..if session.one_game.get() { 1 } else { DRILLERS }).map(async |_| {
        while fruitless.get() < if lacks_cells() { MOST_DEALS } else { DRILLERS }
            && Instant::now() < end
            && session.games.get() < last_game
        {
            fruitless.update(|games| games + 1);
            session.go_on(drill_one().await)?;
        }
        Ok(())
    });
    try_join_all(drillers).await.map(drop)
}

/// Sends keys in one write that were just right one at a time.
pub async fn keys_together(session: &Session, end: Instant) -> Result<(), Stop> {
    const KEYS: [Move; 5] = [Left, CW, Right, CCW, Left];
    let trial = async {
        let mut game = simplest_game(session, end).await?;
        game.play(&[&KEYS[..], &[Right]].concat()).await?;
        match game.exchange(&KEYS).await {
            Err(Stop::Different(mut difference)) if !difference.rests_on_waiting => {
                difference.detail += " The keys were sent together, and are right when sent one at a time.";
                session.note_passed(difference.showing(Symptom::Together));
                Ok(())
            }
            other => other,
        }
    };
    session.go_on(trial.await).map(drop)
}

/// Plays the key of each fault on an empty board, by the shortest way there.
pub async fn shorten(session: &Session, end: Instant) -> Result<(), Stop> {
    let faults = faults::distinct(&faults::counted(session, false), session, false);
    for step in faults.iter().filter_map(|fault| fault.step.as_ref()) {
        let (piece, Cause::Key(key)) = (step.before.live.piece, step.cause) else { continue };
        let on_empty_board = step.before.board == Board::default();
        let Some(keys) = path(&Board::default(), piece).filter(|_| on_empty_board || !step.locks()) else { continue };
        let trial = async {
            let Some(mut game) = deal(session, piece.shape, end).await? else { return Ok(()) };
            game.play(&[keys, vec![key]].concat()).await
        };
        session.findings.borrow_mut().repeating = true;
        session.go_on(trial.await)?;
    }
    session.findings.borrow_mut().repeating = false;
    Ok(())
}
