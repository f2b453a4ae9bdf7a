//! `check --all`: each planted fault is reported, and costs points in its own area only. Time is paused, so a seed
//! decides a run.

use tetris::check::{Area, MOST_PIECES, Points};
use tetris::rules::Dice;
use tungstenite::Message;

use super::fault::Fault::{self, *};
use super::fault::Manner;
use super::planted::{PLANTED, complaints, hides};
use super::server::{mp10, scripted};

/// Servers that have all the faults between them. To save time, each run stops at this many pieces, and has a seed that
/// brings its rare cases about by then. If a change to the players loses one, run the survey, and choose another seed.
const SERVERS: [(u64, u64, &[Fault]); 11] = [
    (50, 0, &[Period(400), SendsFirst("board"), JTurnsBackwards, NullEvent, DropOffByOne]),
    (50, 0, &[NoClock, SendsFirst("next"), NoPushOffRightWall, DownNeverLocks]),
    (50, 0, &[LocksResetClock, RepeatsLocks, SCannotTurnAtWall, WrongCell]),
    (50, 0, &[TimersTickAllGames, SpawnsLow, DropNeverLocks, CrashesOnIgnoredKey]),
    (50, 0, &[SharedBoard]),
    (150, 0, &[SharedBoardThatResets, DownFallsTwice, NoGameOver]),
    (200, 0, &[LocksAddTimers, ReplyToIgnoredKey, LosesQueuedTurns, DropFromColumnTops]),
    (400, 0, &[Period(650), SendsFirst("live"), NoPushOffLeftWall, GameOverAtTopRow, TickNeverLocks]),
    (450, 0, &[KeysResetClock, EventApart, NoPushOffTop, MirroredBoard, RepliesAfterEnd, DropAtGameOver]),
    (
        900,
        0,
        &[AtMostThreeRowsClear, ClearKeepsTopRow, DropSendsEachRow, RepeatsReplies, GameOverWithoutRoom, TicksAfterEnd],
    ),
    (1000, 1, &[SharedClock, PushIgnoresStack, TickNeverClears, OnlyAdjacentRowsClear, GameOverBeforeClear]),
];

/// Whole runs: one for each fault, and then seeded pairs.
fn survey(pairs: usize) -> Vec<(u64, u64, Vec<Fault>)> {
    let mut dice = Dice::new(0);
    let any_pair = std::iter::repeat_with(|| [(); 2].map(|()| PLANTED[dice.roll(PLANTED.len())]));
    let apart = any_pair.filter(|&[a, b]| a != b && !hides(a, b) && !hides(b, a));
    let singles = PLANTED.iter().map(|planted| vec![planted.0]);
    let servers = singles.chain(apart.take(pairs).map(|[a, b]| vec![a.0, b.0]));
    (0..).zip(servers).map(|(seed, faults)| (MOST_PIECES, seed, faults)).collect()
}

/// `SURVEY_PAIRS=N` chooses the survey instead of [`SERVERS`].
#[tokio::test(start_paused = true)]
async fn each_fault_is_reported_and_costs_points_in_its_own_area_only() {
    let servers = match std::env::var("SURVEY_PAIRS") {
        Ok(pairs) => survey(pairs.parse().unwrap()),
        Err(_) => SERVERS.map(|(pieces, seed, faults)| (pieces, seed, faults.into())).into(),
    };
    for (fault, ..) in PLANTED {
        assert!(servers.iter().any(|server| server.2.contains(&fault)), "no server has {fault:?}");
    }
    let mut failures = Vec::new();
    for (pieces, seed, faults) in servers {
        let planted: Vec<_> = PLANTED.into_iter().filter(|planted| faults.contains(&planted.0)).collect();
        let marks = mp10(&faults, Manner::Exact, seed).mark(pieces).await;
        let complaints = complaints(&planted, &marks, pieces < MOST_PIECES);
        if !complaints.is_empty() {
            println!("{marks}");
            failures.push(format!("{faults:?}, seed {seed}: {complaints:?}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[tokio::test(start_paused = true)]
async fn a_right_server_gets_every_point_and_is_in_doubt_only_if_it_is_slow() {
    let right = |manner| mp10(&[], manner, 0);
    for (host, slow) in
        [(right(Manner::Terse), false), (right(Manner::Repeating).jittery(), true), (right(Manner::Busy), true)]
    {
        let marks = host.mark(100).await;
        assert_eq!((marks.score, marks.differences.len(), marks.in_doubt), (100.0, 0, slow), "{marks}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_stops_keeps_the_points_that_it_had() {
    let marks = mp10(&[Freezes], Manner::Exact, 0).mark(MOST_PIECES).await;
    let titles: Vec<&str> = marks.differences.iter().map(|found| &*found.title).collect();
    assert_eq!((marks.died, titles), (true, vec!["The server stopped"]), "{marks}");
    let score = |area: Area| marks.areas[area as usize].score;
    assert_eq!((score(Area::Drops), score(Area::Clock)), (15.0, 0.0), "{marks}");
}

#[tokio::test(start_paused = true)]
async fn a_fault_that_hides_the_rest_is_the_one_to_mend_first() {
    let marks = scripted(vec![Message::text("[]")]).mark(MOST_PIECES).await;
    assert_eq!((marks.score, marks.differences.len()), (0.0, 1), "{marks}");
    assert!(marks.mend_first.as_ref().unwrap().contains("A message cannot be read. It keeps moves, turns"), "{marks}");
}

#[test]
fn points_are_changed_by_area() {
    let points: Points = " Turns = 30, clock=0,game-over=2.5,".parse().unwrap();
    assert_eq!((points.of(Area::Turns), points.of(Area::Moves), points.total()), (30.0, 10.0, 87.5));
    assert_eq!(points.to_string().parse(), Ok(points));
    for bad in ["turns", "turn=1", "turns=-1", "turns=NaN", "turns=inf", "turns=1,turns=2"] {
        assert!(bad.parse::<Points>().is_err(), "{bad}");
    }
}
