//! The points of a run, area by area. The fields are the keys of the JSON report.

use std::time::Duration;

use serde::Serialize;

use super::super::area::{Area, Points, sum};
use super::super::beat::Reading;
use super::super::case::Case;
use super::super::coverage::Coverage;
use super::super::difference::{Difference, Symptom};
use super::super::report::Report;
use super::super::rule::Rule;
use super::super::session::Session;
use super::faults;

/// The most of its points that an area with a fault gets.
const WITH_A_FAULT: f64 = 0.8;
/// With replies this slow, an area may have been out of reach for lack of time.
const SLOW_REPLY: Duration = Duration::from_millis(500);
/// Fewer pieces than this miss rare faults. With a reply this slow, the machine may be the cause.
const FEW_PIECES: u64 = 1000;
const HELD_UP: Duration = Duration::from_millis(100);

#[derive(Serialize)]
pub struct Marks {
    #[serde(flatten)]
    pub report: Report,
    pub score: f64,
    pub max_score: f64,
    pub areas: Vec<AreaScore>,
    /// Each distinct fault, the one to mend first at the front.
    pub differences: Vec<Difference>,
    /// Says which fault keeps which areas out of reach.
    pub mend_first: Option<String>,
    /// The machine may have been too busy to judge the clock, a silence or rare cases. Another run is better.
    pub in_doubt: bool,
    /// The server stopped answering, or taking games, for good.
    pub died: bool,
}

#[derive(Serialize)]
pub struct AreaScore {
    pub name: Area,
    pub score: f64,
    pub max_score: f64,
    /// How many of its cases were judged, and how many of those were right.
    pub cases: usize,
    pub right: usize,
    pub out_of_reach: bool,
}

impl Marks {
    pub(super) fn new(session: &Session, clock: &Reading, died: bool, points: &Points, elapsed: Duration) -> Marks {
        let counted = faults::counted(session, died);
        let mut differences = faults::distinct(&counted, session, died);
        let weight = |fault: &Difference| {
            (died && fault.kind == Rule::Connection, fault.symptom == Symptom::Shared, fault.games_ended)
        };
        let obstacle = (0..differences.len()).rev().max_by_key(|&number| weight(&differences[number]));
        let obstacle = obstacle.filter(|&number| weight(&differences[number]) > (false, false, 0));

        let areas = Area::ALL.map(|area| {
            let (cases, right) = tally(area, &counted, &session.coverage.borrow(), died);
            let faulty = differences.iter().any(|fault| fault.area == area);
            // A clock that ran but could not be judged gets the benefit of the doubt.
            let unseen = if died { right == 0 } else { cases == 0 && !(area == Area::Clock && clock.ran) };
            let out_of_reach = unseen && !faulty && obstacle.is_some();
            let share = match cases {
                0 if faulty || out_of_reach => 0.0,
                0 => 1.0,
                _ => (right as f64 / cases as f64).min(if faulty { WITH_A_FAULT } else { 1.0 }),
            };
            let max_score = points.of(area);
            let score = if share < 1.0 { (max_score * share * 10.0 + 1e-6).floor() / 10.0 } else { max_score };
            AreaScore { name: area, score, max_score, cases, right, out_of_reach }
        });

        let unreached: Vec<&str> = areas.iter().filter(|area| area.out_of_reach).map(|area| area.name.name()).collect();
        let mend_first = obstacle.filter(|_| !unreached.is_empty()).map(|number| {
            differences[..=number].rotate_right(1);
            format!("Mend this first: {}. It keeps {} out of reach.", differences[0].title, unreached.join(", "))
        });
        let slow = session.round_trip() > SLOW_REPLY;
        let unjudged =
            areas.iter().any(|area| area.cases == 0 && (slow || !area.out_of_reach) && area.name != Area::Clock);
        let clock_in_doubt = !clock.all_right && clock.ran && (!clock.calm || differences.is_empty());
        let by_waiting = counted.iter().any(|found| found.kind == Rule::Connection && found.rests_on_waiting);
        let starved = session.pieces.get() < FEW_PIECES
            && session.round_trip() > HELD_UP
            && session.coverage.borrow().lacks_rare_cases();
        let in_doubt = by_waiting || !died && (session.stalled.get() || clock_in_doubt || unjudged || starved);

        let mut report = Report::new(session, elapsed, differences.first().cloned().map(Box::new));
        if in_doubt {
            report.notes.push(
                "The clock, a silence or a rare case was in doubt. Run this again on a less busy machine.".into(),
            );
        }
        let score = sum(areas.iter().map(|area| area.score));
        Marks { report, score, max_score: points.total(), areas: areas.into(), differences, mend_first, in_doubt, died }
    }
}

/// How many of the area's cases were judged, and how many were right. A server that `died` has forfeited the rest.
fn tally(area: Area, counted: &[Difference], coverage: &Coverage, died: bool) -> (usize, usize) {
    let own: Vec<&Difference> = counted.iter().filter(|found| found.area == area).collect();
    let (mut cases, mut right) = (0, 0);
    for &case in coverage.all().iter().filter(|case| case.area() == Some(area)) {
        // A case that ended one game but was right in another is not the one at fault.
        let was_right = coverage.was_right(case);
        let wrong = own.iter().any(|found| (found.passed || !was_right) && found.shows(case))
            || !was_right && is_behind_a_turn(case, &own, coverage);
        cases += usize::from(wrong || was_right || died);
        right += usize::from(was_right && !wrong);
    }
    (cases, right)
}

/// Whether the case needs an orientation that the server's wrong turns never reach.
fn is_behind_a_turn(case: Case, found: &[&Difference], coverage: &Coverage) -> bool {
    let Case::Probe(probe) = case else { return false };
    let turns = found.iter().filter(|found| found.kind == Rule::Turn && !found.passed);
    let alike = |other: &&Case| matches!(other, Case::Probe(other) if (other.shape, other.orientation) == (probe.shape, probe.orientation));
    turns.filter_map(|found| found.step.as_ref()).any(|step| step.before.live.piece.shape == probe.shape)
        && !coverage.all().iter().filter(alike).any(|&other| coverage.was_right(other))
}
