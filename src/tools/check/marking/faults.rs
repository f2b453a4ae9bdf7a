//! Tells the distinct faults among the differences. One fault shows in many, and some of those only follow from it.

use super::super::case::Case;
use super::super::coverage::Coverage;
use super::super::difference::{Difference, Symptom};
use super::super::findings::{Findings, MANY};
use super::super::rule::Rule;
use super::super::session::Session;
use super::super::step::{Cause, Step, pose};
use crate::rules::classic::moved;
use crate::rules::{Board, Move, Row};

/// A rule that is broken this often is not blamed by chance.
const OFTEN: usize = 3;

/// The differences that cost points.
pub fn counted(session: &Session, died: bool) -> Vec<Difference> {
    let (findings, coverage) = (session.findings.borrow(), session.coverage.borrow());
    let misshapen = findings.misshapen(&coverage);
    let is_misshapen = |step: &Step| {
        let piece = step.before.live.piece;
        let wanted = if let Cause::Key(key) = step.cause { moved(&Board::default(), piece, key) } else { None };
        [piece, step.after.view().live.piece].into_iter().chain(wanted).any(|piece| misshapen.contains(&pose(piece)))
    };
    let any = |test: &dyn Fn(&Difference) -> bool| findings.all.iter().any(test);
    let measured = any(&|found| matches!(found.symptom, Symptom::Beat(_)));
    let (wrong_start, wrong_next) =
        (findings.any(Rule::Start, Symptom::Misplaced), any(&|found| found.kind == Rule::Next));
    let has_obstacle = findings.obstacles().next().is_some() || any(&|found| found.symptom == Symptom::Together);
    let first_guess = findings.all.iter().position(|found| !found.is_certain());
    let no_lock: Vec<Cause> = Cause::LOCKING.into_iter().filter(|&by| findings.cannot_lock(by, &coverage)).collect();
    // A repeated reply and a reply to an ignored key are easily taken for each other, so only the commoner counts.
    let is_idle_echo =
        |found: &Difference| found.symptom == Symptom::Echo && found.step.as_ref().is_some_and(|step| !step.locks());
    let echoes = |kind| findings.all.iter().filter(|found| found.kind == kind && is_idle_echo(found)).count();
    let commoner = if echoes(Rule::Format) >= echoes(Rule::Ignored) { Rule::Format } else { Rule::Ignored };

    let follows = |found: &Difference| match (found.kind, &found.step) {
        (kind, _) if is_idle_echo(found) && kind != commoner => true,
        (Rule::Clock, _) if matches!(found.symptom, Symptom::Early | Symptom::Missed) => measured,
        (Rule::Lock, Some(step)) if found.rests_on_waiting && step.cause == Cause::Tick => {
            !coverage.was_right(Case::Falls(Cause::Tick))
        }
        (Rule::Start, _) | (_, None) => false,
        (Rule::Lock, _) if found.symptom != Symptom::Missed => false,
        (_, Some(step)) if is_misshapen(step) => true,
        // A later tick has finished the lock.
        (Rule::Format, Some(step)) => found.passed && step.locks() && no_lock.contains(&step.cause),
        (Rule::Clear, Some(step)) => no_lock.contains(&step.cause),
        // A piece that turns wrongly in the open is not blocked where ours is.
        (Rule::Ignored, Some(step @ Step { cause: Cause::Key(Move::Turn(_)), .. })) if !found.passed => {
            findings.obstacles().any(|(other, turn)| {
                let (from, to) = (turn.before.live.piece, turn.after.view().live.piece);
                other.kind == Rule::Turn
                    && from.shape == step.before.live.piece.shape
                    && (from.x, from.y) == (to.x, to.y)
            })
        }
        (Rule::Next, _) => wrong_start,
        (Rule::GameOver, _) => wrong_start || wrong_next,
        _ => false,
    };
    let blurred = findings.is_blurred();
    let stands = |&(number, found): &(usize, &Difference)| {
        (found.is_certain() || !has_obstacle && first_guess == Some(number))
            && !follows(found)
            && !is_stray(found, &findings, &coverage, blurred)
    };
    let mut counted: Vec<Difference> = findings.all.iter().enumerate().filter(stands).map(|(_, f)| f.clone()).collect();
    if died && !counted.iter().any(|found| found.kind == Rule::Connection) {
        let detail = "The server stopped answering in all its games. This game was the first to wait in vain.";
        let stalled =
            findings.stalls.first().map(|first| Box::new(Difference { detail: detail.into(), ..first.clone() }));
        let stopped = stalled.unwrap_or_else(|| Difference::new(Rule::Connection, "The server stopped answering."));
        counted.push(*stopped.under(Rule::Connection));
    } else if !died {
        // No key was answered and no tick came after these, though new games still started.
        counted.extend(findings.stalls.iter().cloned());
    }
    counted
}

/// Beside another fault, a tick at a bad moment can move the blame. That is rare, and hits cases that are otherwise right.
fn is_stray(found: &Difference, findings: &Findings, coverage: &Coverage, blurred: bool) -> bool {
    let Some(step) = &found.step else { return false };
    let can_stray = match (found.kind, found.symptom) {
        (_, Symptom::Echo) => blurred,
        (Rule::DropDistance, _) if found.passed => {
            let of_pose = |other: &&Difference| {
                let same = |other: &Step| pose(other.after.view().live.piece) == pose(step.after.view().live.piece);
                other.kind == found.kind && other.step.as_ref().is_some_and(same)
            };
            blurred && !step.locks() && findings.all.iter().filter(of_pose).count() < OFTEN
        }
        (Rule::Connection | Rule::Format | Rule::AfterEnd, _) => false,
        (Rule::Lock, Symptom::Missed) => blurred && found.rests_on_waiting,
        _ => !found.passed && (blurred || !found.rests_on_waiting),
    };
    let is_wrong = |&case: &Case| {
        case.area().is_none_or(|area| area == found.area) && !coverage.was_right(case) && found.shows(case)
    };
    can_stray
        && findings.count_like(found) < if blurred { MANY } else { OFTEN }
        && (blurred || findings.all.iter().any(|other| other.area != found.area && other.confirmed))
        && (found.passed || !coverage.all().iter().any(is_wrong))
}

/// Each fault with its shortest game, in the order of the areas.
pub fn distinct(counted: &[Difference], session: &Session, died: bool) -> Vec<Difference> {
    let coverage = session.coverage.borrow();
    let length = |found: &Difference| {
        (!found.is_certain(), !found.has_game(), found.keys.len(), found.keys.iter().flatten().count())
    };
    let mut faults: Vec<Difference> = Vec::new();
    for found in counted {
        let title = match found.kind {
            Rule::Connection if died => "The server stopped".into(),
            _ => title(found, counted, &coverage),
        };
        match faults.iter_mut().find(|fault| fault.title == title) {
            Some(fault) if length(found) < length(fault) => {
                *fault =
                    Difference { title, games_ended: fault.games_ended + usize::from(!found.passed), ..found.clone() }
            }
            Some(fault) => fault.games_ended += usize::from(!found.passed),
            None => faults.push(Difference { title, games_ended: usize::from(!found.passed), ..found.clone() }),
        }
    }
    faults.sort_by_key(|fault| fault.area);
    for fault in &mut faults {
        fault.costs = Some(fault.area);
    }
    faults
}

/// Differences with the same title are one fault.
fn title(found: &Difference, all: &[Difference], coverage: &Coverage) -> String {
    let any = |kind, symptom| all.iter().any(|other| other.is(kind, symptom));
    let words = match (found.kind, found.symptom, &found.step) {
        (_, Symptom::Together, _) => "Keys that arrive together go wrong",
        (Rule::Format, Symptom::EachRow, _) => "`drop` gets a message for each row",
        (Rule::Format, Symptom::Several, _) => "A lock gets several messages",
        (Rule::Format, Symptom::Echo, _) if any(Rule::Format, Symptom::Several) => "A lock gets several messages",
        (Rule::Format, Symptom::Echo, _) => "A message is sent twice",
        (Rule::Format, ..) if found.passed => "`event` comes before the end",
        (Rule::Format, ..) => "A message cannot be read",
        (Rule::Connection, Symptom::Shared, _) => "Only one game runs at a time",
        (Rule::Connection, ..) => "The socket closes before the game is over",
        (Rule::Start, Symptom::Shared, _) | (Rule::Private, ..) => "Games share their state",
        (Rule::Start, Symptom::Misplaced, _) => "A new piece starts in the wrong place",
        (Rule::Start, ..) => "The first message is wrong or missing",
        (Rule::Ignored, Symptom::Echo, _) => "A key that should be ignored gets a reply",
        (Rule::Ignored, _, Some(Step { cause: Cause::Key(Move::Turn(_)), .. })) => "A blocked turn is made",
        (Rule::Ignored, ..) => "A blocked move is made",
        (Rule::Move, ..) => "`left` or `right` goes wrong",
        (Rule::Fall, ..) => "A piece falls wrongly",
        (Rule::Turn, _, Some(step)) => turn_title(step, all),
        (Rule::Turn, ..) => "A turn goes wrong",
        (Rule::DropDistance, ..) => "The drop distance is wrong",
        (Rule::Lock, Symptom::Missed, Some(step)) => return format!("`{}` does not lock the piece", step.cause),
        (Rule::Lock, ..) if found.passed => "`board` is written wrongly",
        (Rule::Lock, ..) => "A lock leaves the wrong cells",
        (Rule::Next, ..) => "The new piece is wrong",
        (Rule::Clear, _, Some(step)) if coverage.was_right(Case::Clear(1)) => return clear_title(step, coverage),
        (Rule::Clear, ..) => "A full row is not cleared as it should be",
        (Rule::GameOver, Symptom::Early, _) => "The game ends too early",
        (Rule::GameOver, Symptom::Missed, _) => "The game does not end",
        (Rule::GameOver, ..) => "The last message is wrong",
        (Rule::AfterEnd, ..) => "Messages come after game over",
        (Rule::Clock, ..) => "The clock does not tick every 0.5 s",
        (Rule::ClockKeys, ..) => "Keys or locks change the clock",
        (Rule::ClockStart, ..) => "The clock does not start with the game",
    };
    words.into()
}

fn turn_title(step: &Step, all: &[Difference]) -> &'static str {
    let push = |step: &Step| {
        let (from, to) = (step.before.live.piece, step.after.view().live.piece);
        (from.shape, (to.x - from.x).signum(), to.y != from.y)
    };
    let turns = all.iter().filter(|other| other.kind == Rule::Turn && other.symptom != Symptom::Together);
    let mut pushes = turns.filter_map(|other| other.step.as_ref().map(push));
    match push(step) {
        (shape, ..) if pushes.clone().any(|other| other == (shape, 0, false)) => "A turn goes wrong",
        (_, 0, _) => "A turn at the top goes wrong",
        (_, sideways, _) if pushes.any(|other| other.1 == -sideways) => "A turn at either wall goes wrong",
        (_, 1, _) => "A turn at the left wall goes wrong",
        _ => "A turn at the right wall goes wrong",
    }
}

/// Names the simplest thing that sets this clear apart from one that is right.
fn clear_title(step: &Step, coverage: &Coverage) -> String {
    let apart = step.cleared.windows(2).any(|pair| pair[1] - pair[0] > 1);
    match step.cleared.len() {
        _ if coverage.has_failed(Case::ClearBy(step.cause)) => {
            format!("A lock by `{}` does not clear as it should", step.cause)
        }
        _ if step.before.board.row(0) != Row::EMPTY && !coverage.was_right(Case::ClearWithTopRowFilled) => {
            "A clear with a cell in the top row goes wrong".into()
        }
        _ if apart && coverage.was_right(Case::Clear(0b11)) => {
            "Full rows that are not adjacent are cleared wrongly".into()
        }
        2.. => "Several full rows are cleared wrongly".into(),
        _ => "A full row is not cleared as it should be".into(),
    }
}
