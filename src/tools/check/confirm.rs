//! Looks for a difference again, one key at a time.
//!
//! Which difference a crowd of games meets first is chance, and among keys that were sent together the one at fault is
//! a guess. So the trials here come in a fixed order, simplest first, and the first that fails is the one to report.

use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep};

use super::beat::{self, BEAT, in_time};
use super::difference::{Difference, Stop};
use super::game::Game;
use super::plan::Plan;
use super::player::{PLAYERS, crowd};
use super::rule::Rule;
use super::session::Session;
use super::step::CW;
use crate::rules::Move::{self, Down, Drop, Left, Right};
use crate::rules::Shape;

/// A difference that comes late still gets this long.
const LEAST_TIME: Duration = Duration::from_secs(15);
/// With fair tiles, a shape starts none of this many games once in 10,000 times.
pub const MOST_DEALS: usize = 60;
/// Four games that start this far apart cannot all be on the beat of one shared clock.
const STAGGER: Duration = Duration::from_millis(125);
/// Each move shows that the key before it has sent all that it will.
const FIRST_KEYS: [Move; 10] = [Left, Right, Down, Left, Down, Right, Down, Left, Drop, Right];

/// Gives the difference to report, if any.
pub async fn confirm(session: &Session, suspect: Box<Difference>, end: Instant) -> Option<Box<Difference>> {
    session.confirming.set(true);
    let end = end.max(Instant::now() + LEAST_TIME);
    let mut outcome = search(session, &suspect, end).await;
    if let Err(Stop::Different(late)) = &outcome
        && late.rests_on_waiting
        && !suspect.rests_on_waiting
    {
        // This one, too, has to be seen twice.
        outcome = search(session, &suspect, end).await;
    }
    let note = match outcome {
        Err(Stop::Different(found)) if suspect.has_game() && !found.has_game() => {
            format!("The keys could not be played again. {}", found.detail)
        }
        Err(Stop::Different(mut found)) => {
            found.confirmed = true;
            return Some(found);
        }
        _ if session.last_heard.get().elapsed() > session.patience() => {
            "The keys could not be played again, since the server no longer answered.".into()
        }
        _ if suspect.rests_on_waiting => {
            session.doubt.replace(Some(format!("Seen only once, and put down to a busy machine: {}", suspect.detail)));
            return None;
        }
        _ => "The difference did not show again with keys sent one at a time. It may need a rare board or keys that \
              arrive together, and the key at fault may be an earlier one."
            .into(),
    };
    session.doubt.replace(Some(note));
    Some(suspect)
}

async fn search(session: &Session, suspect: &Difference, end: Instant) -> Result<(), Stop> {
    // A clock that is a little fast needs some ticks to get ahead.
    let ticks = if matches!(suspect.kind, Rule::Clock | Rule::Fall) && !suspect.rests_on_waiting { 8 } else { 2 };
    watch(simplest_game(session, end).await?, ticks).await?;
    try_join_all((0..4).map(async |number| {
        sleep(STAGGER * number).await;
        watch(Game::start(session, end).await?, 2).await
    }))
    .await?;
    simplest_game(session, end).await?.play(&FIRST_KEYS).await?;

    // On a slow link the drills would take all the time.
    in_time(drill(session, Instant::now() + (end - Instant::now()) / 2).await)?;
    if let Some((shape, keys)) = &suspect.last_piece
        && let Some(mut game) = deal(session, *shape, end).await?
    {
        game.play(keys).await?;
    }

    if suspect.rests_on_waiting && matches!(suspect.kind, Rule::Clock | Rule::ClockKeys | Rule::ClockStart) {
        while end - Instant::now() > BEAT / 2 && !beat::measure(session, end.min(Instant::now() + BEAT)).await? {}
    }
    // The server deals the pieces, so a board cannot be built twice. But the case that failed is still missing, and
    // the players steer towards it.
    crowd(session, PLAYERS, end).await
}

/// Sends no key.
async fn watch(mut game: Game<'_>, ticks: usize) -> Result<(), Stop> {
    game.follow_while(|tracker| tracker.history.len() < ticks).await
}

/// Drops each shape in each orientation, and tries its keys at the top and the walls.
async fn drill(session: &Session, end: Instant) -> Result<(), Stop> {
    for shape in Shape::ALL {
        let drops = (0..shape.orientations().len()).map(|turns| [vec![CW; turns], vec![Drop]].concat());
        for keys in drops.chain([Plan::probes_of(shape)]) {
            let Some(mut game) = deal(session, shape, end).await? else { break };
            game.play(&keys).await?;
        }
    }
    Ok(())
}

/// One that starts with an O, if the server deals any.
pub async fn simplest_game(session: &Session, end: Instant) -> Result<Game<'_>, Stop> {
    match deal(session, Shape::O, end).await? {
        Some(game) => Ok(game),
        None => Game::start(session, end).await,
    }
}

/// Opens games until one starts with `shape`.
pub async fn deal(session: &Session, shape: Shape, end: Instant) -> Result<Option<Game<'_>>, Stop> {
    for _ in 0..MOST_DEALS {
        let game = Game::start(session, end).await?;
        if game.tracker.tiles.first() == Some(&shape) {
            return Ok(Some(game));
        }
    }
    Ok(None)
}
