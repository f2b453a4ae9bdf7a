//! Finds the key or tick that an unexplained message most likely answers, and the rule that it breaks.

use super::difference::{Difference, Symptom};
use super::message::{Message, Screen, expected};
use super::picture;
use super::rule::Rule;
use super::step::{Cause, Step};
use super::tracker::Tracker;
use crate::rules::{Change, Millis, Move};

/// `alone` says that no other game is open.
pub fn wrong_message(tracker: &Tracker, received: Screen, alone: bool) -> Box<Difference> {
    let pending: Vec<Step> = tracker.pending().map(|step| step.drawing(received.next)).collect();
    let (ignored, later) = pending.split_at(pending.iter().take_while(|step| step.change.is_none()).count());
    let tick = Step::take(&tracker.engine, Cause::Tick).drawing(received.next);
    let (before, due) = (&tracker.screen, later.first());

    let lands_right = |step: &&Step| Screen::of(&step.after).live[..4] == received.live[..4];
    let resembles = |step: &&Step| resembles(step, before, &received);
    let shows = |step: &Step| {
        if tracker.lenient { Screen::of(&step.after).is_like(&received) } else { Screen::of(&step.after) == received }
    };
    let overtaker = later.iter().skip(1).find(|step| step.change.is_some() && shows(step));
    let step = (ignored.first().filter(|_| received == *before))
        // A new piece may appear just where a move would have taken the last one.
        .or(Some(&tick)
            .filter(|tick| tick.locks() && received.board != before.board && !due.is_some_and(Step::locks))
            .filter(lands_right))
        .or(due.filter(lands_right))
        .or(Some(&tick).filter(lands_right).filter(|_| overtaker.is_none()))
        .or(ignored.iter().rfind(resembles).filter(|_| overtaker.is_none()))
        .or(due.filter(|step| resembles(step) || overtaker.is_some()))
        .or(Some(&tick).filter(resembles))
        .or(due)
        .or(ignored.first())
        .unwrap_or(&tick);

    let expected = Screen::of(&step.after);
    let what = match (step.change, overtaker) {
        (None, _) => "should be ignored, but a message came".into(),
        (_, Some(other)) if !lands_right(&step) => {
            format!("got no reply, or a wrong one: the message that came is right for the later key `{}`", other.cause)
        }
        _ => format!("gave {}", wrong_values(&expected, &received).join("; ")),
    };
    let foreign = !step.locks() && (received.board != before.board || received.live[0] != before.live[0]);
    let (rule, hint) = match Rule::broken_by(step, &expected, &received) {
        _ if !alone && !tracker.has_sent_keys() && !step.locks() => {
            (Rule::Private, " No key was sent in this game, and other games were open.")
        }
        rule if !alone && foreign => (rule, " Other games were open: they may share this one's state."),
        rule => (rule, ""),
    };
    Difference::new(rule, format!("{} {what}.{hint}", subject(step))).at(tracker, step, received)
}

/// As [`wrong_message`], but a board that is merely written wrongly is a fault apart, and does not decide the rule.
pub fn fatal_message(tracker: &Tracker, mut received: Screen) -> Box<Difference> {
    if received.has_cells_of(&tracker.screen) {
        received.board = tracker.screen.board;
    }
    let difference = wrong_message(tracker, received, true);
    let Some(step) = &difference.step else { return difference };
    let expected = Screen::of(&step.after);
    if received.has_cells_of(&expected) {
        received.board = expected.board;
    }
    let (kind, symptom) = match Rule::broken_by(step, &expected, &received) {
        Rule::Clear => (Rule::Clear, Symptom::Wrong),
        Rule::GameOver
            if step.locks() && received.board != expected.board && received.board != tracker.screen.board =>
        {
            (Rule::Lock, Symptom::Wrong)
        }
        _ if received.over && !expected.over => (Rule::GameOver, Symptom::Early),
        Rule::GameOver if !received.over => (Rule::GameOver, Symptom::Missed),
        Rule::Lock if received.board == tracker.screen.board => (Rule::Lock, Symptom::Missed),
        rule => (rule, Symptom::Wrong),
    };
    difference.under(kind).showing(symptom)
}

/// `step` is known to be the one that left `received`.
pub fn wrong_values_at(kind: Rule, tracker: &Tracker, step: &Step, received: Screen) -> Box<Difference> {
    let wrong = wrong_values(&Screen::of(&step.after), &received).join("; ");
    Difference::new(kind, format!("{} gave {wrong}.", subject(step))).at(tracker, step, received)
}

/// The socket was closed at the oldest key that may be unanswered, or else at a tick.
pub fn closed_at(tracker: &Tracker, how: &str) -> Box<Difference> {
    let tick = || Some(Step::take(&tracker.engine, Cause::Tick)).filter(Step::locks);
    let lock = tracker.pending().find(|step| step.change.is_some()).filter(Step::ends_game);
    let Some(step) = lock.or(tracker.pending().next()).or_else(tick) else { return closed(tracker, how, false) };
    let kind = if step.ends_game() { Rule::GameOver } else { Rule::Connection };
    Difference::new(kind, format!("{} was due. {how}", subject(&step))).at(tracker, &step, tracker.screen)
}

pub fn wrong_start(tracker: &Tracker, first: &Message) -> Option<Box<Difference>> {
    let received = Screen::default().after(first);
    let keys = [("`live`", first.live.is_some()), ("`next`", first.next.is_some()), ("`board`", first.board.is_some())];
    let missing: Vec<&str> = keys.iter().filter(|(_, present)| !present).map(|&(name, _)| name).collect();
    let detail = match wrong_values(&tracker.screen, &received) {
        _ if !missing.is_empty() => format!("The first message lacks {}.", missing.join(" and ")),
        _ if received.board != tracker.screen.board => {
            "The first message's `board` is not empty. Games may share one board, or inherit the last game's.".into()
        }
        wrong if !wrong.is_empty() => format!("The first message has {}.", wrong.join("; ")),
        _ => return None,
    };
    let mut difference = Difference::new(Rule::Start, detail).after(tracker);
    difference.expected = Some(expected(Change::Started, &tracker.engine));
    difference.picture = picture::draw(Screen::default(), tracker.screen, received);
    Some(difference)
}

/// The piece fell at `age`, which would have to be tick number `count`. Only a game without keys can show that the
/// clock itself is wrong: after a key that the server has skipped, the replies to `down` look like ticks.
pub fn extra_fall(tracker: &Tracker, received: Screen, count: u64, age: Millis, singly: bool) -> Box<Difference> {
    let steps = || tracker.entries().map(|entry| &*entry.step);
    let last_down = steps().filter(|step| step.cause == Cause::Key(Move::Down)).last();
    let early = format!("That would be tick {count}, but the game was at most {:.2} s old.", age as f64 / 1000.0);
    let (rule, detail) = match last_down {
        _ if !tracker.has_sent_keys() => (
            Rule::Clock,
            format!("The piece fell in a game without keys. {early} The clock is fast, or games share it."),
        ),
        _ if !singly => (Rule::Fall, "The piece fell more often than the keys and the time allow.".into()),
        Some(down) if !steps().any(Step::locks) => {
            (Rule::Fall, format!("{} got two messages, and the piece fell twice.", subject(down)))
        }
        _ => (Rule::ClockKeys, format!("The piece fell by itself. {early} Games without keys did not do that.")),
    };
    Difference::new(rule, detail).unasked(tracker, received)
}

/// `how` says how the socket was closed.
pub fn closed(tracker: &Tracker, how: &str, singly: bool) -> Box<Difference> {
    let key = tracker.pending().find(|step| step.change.is_some()).or(tracker.pending().last());
    match key.filter(|_| singly) {
        Some(key) => Difference::new(Rule::Connection, format!("{} was sent. {how}", subject(&key))).at(
            tracker,
            &key,
            tracker.screen,
        ),
        None => Difference::new(Rule::Connection, how).after(tracker),
    }
}

/// Nothing came for `seconds`, or only ticks did.
pub fn no_message(tracker: &Tracker, seconds: f64) -> Box<Difference> {
    let key = tracker.pending().find(|step| step.change.is_some());
    let step = key.unwrap_or_else(|| Step::take(&tracker.engine, Cause::Tick));
    let (rule, what) = match step.cause {
        Cause::Tick if !step.locks() => (Rule::Clock, "was due, but the server was silent for"),
        Cause::Tick => (Rule::Lock, "should lock it, but the server was silent for"),
        Cause::Key(_) => (Rule::of(&step), "got no reply in"),
    };
    let detail = format!("{} {what} {seconds:.0} s.", subject(&step));
    Difference::new(rule, detail).by_waiting().showing(Symptom::Missed).at(tracker, &step, tracker.screen)
}

pub fn subject(step: &Step) -> String {
    let piece = step.before.live.piece;
    let cause = if step.cause == Cause::Tick { "a tick".into() } else { format!("`{}`", step.cause) };
    let (letter, orientation) = (piece.shape.letter(), piece.orientation);
    format!("With the {letter} in orientation {orientation} at x = {}, y = {}, {cause}", piece.x, piece.y)
}

/// Whether the screen changed in the way that this cause changes it, however wrongly.
fn resembles(step: &Step, before: &Screen, received: &Screen) -> bool {
    let ([shape, orientation, x, y, _], now) = (before.live, received.live);
    let locked = received.board != before.board || received.over || now[0] != shape;
    match step.cause {
        Cause::Key(Move::Turn(_)) => !locked && now[1] != orientation,
        Cause::Key(Move::Left) => !locked && now[1] == orientation && now[2] < x,
        Cause::Key(Move::Right) => !locked && now[1] == orientation && now[2] > x,
        _ => locked || now[1] == orientation && now[2] == x && now[3] != y,
    }
}

fn wrong_values(expected: &Screen, received: &Screen) -> Vec<String> {
    let mut wrong = Vec::new();
    if expected.over != received.over {
        wrong.push(if received.over { "a game over that is not due" } else { "no game over" }.into());
    }
    let rows = (0..).zip(expected.board.iter().zip(&received.board)).filter(|(_, (ours, theirs))| ours != theirs);
    let ys: Vec<String> = rows.map(|(y, _): (u8, _)| y.to_string()).collect();
    if !ys.is_empty() {
        wrong.push(format!("a `board` that differs at y = {}", ys.join(", ")));
    }
    let live = ["shape", "orientation", "x =", "y =", "drop"].iter().zip(expected.live.iter().zip(&received.live));
    let differing = live.filter(|(_, (ours, theirs))| ours != theirs);
    wrong.extend(differing.map(|(name, (ours, theirs))| format!("{name} {theirs} instead of {ours}")));
    if expected.next != received.next {
        wrong.push("a new `next` without a lock".into());
    }
    wrong
}
