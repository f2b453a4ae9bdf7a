//! Tells a wrong message from one too many.

use std::time::Duration;

use tokio::time::Instant;

use super::blame::subject;
use super::difference::Difference;
use super::link::{Link, Received};
use super::message::Screen;
use super::rule::Rule;
use super::step::{Cause, Step};
use super::tracker::Tracker;
use crate::rules::{HEIGHT, Move};

/// For the rest of a reply, where no later message can show that it is complete.
pub const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// The difference, if the unexplained message `text`, which left `first`, is one of several for one key or tick.
pub async fn find(link: &mut Link<'_>, tracker: &Tracker, first: Screen, text: &str) -> Option<Box<Difference>> {
    let due = tracker.pending().find(|step| step.change.is_some());
    let tick = Step::take(&tracker.engine, Cause::Tick);
    if first == tracker.screen && tracker.pending().next().is_some_and(|step| step.change.is_none()) {
        // It answers a key that should be ignored.
        return None;
    }
    // The first part of a lock's message may change nothing, as when `next` is the same shape again.
    if first == tracker.screen && !due.as_ref().is_some_and(Step::locks) {
        let last = tracker.entries().last()?;
        let repeats = match due {
            // Otherwise it stands in for the reply that is due.
            Some(due) => next_screens(link, first).await.first().is_some_and(|(screen, _)| leads_to(&due, screen)),
            None => !tick.locks(),
        };
        let detail =
            format!("{} got two messages. The first was right, and the second changed nothing.", subject(&last.step));
        return repeats.then(|| Difference::new(Rule::Format, detail).unasked(tracker, first).receiving(text));
    }
    let lock = due.into_iter().chain([tick]).find(Step::locks)?;
    // A key that meets a closed socket can destroy the last message.
    let rest = if lock.ends_game() { listen(link, first).await } else { next_screens(link, first).await };
    let mut texts = vec![text.to_string()];
    let mut before = first;
    for (screen, text) in rest {
        texts.push(text);
        if leads_to(&lock, &screen) && !is_sideways(&before, &screen) {
            let count = if texts.len() == 2 { "two" } else { "several" };
            let detail = format!("{} got {count} messages, which are right only when taken together.", subject(&lock));
            let difference = Difference::new(Rule::Format, detail).at(tracker, &lock.drawing(screen.next), first);
            return Some(difference.receiving(&texts.join(" ")));
        }
        before = screen;
    }
    None
}

/// The reply to a move shows that all earlier replies are complete, however slow the server is.
async fn next_screens(link: &mut Link<'_>, screen: Screen) -> Vec<(Screen, String)> {
    link.send(&[Move::Left, Move::Right]).await;
    listen(link, screen).await
}

/// The messages that follow, up to one that moves the piece sideways or ends the game.
async fn listen(link: &mut Link<'_>, mut screen: Screen) -> Vec<(Screen, String)> {
    let (until, mut heard) = (Instant::now() + LONGEST_WAIT, Vec::new());
    // A `drop` may send a message for each row.
    for _ in 0..=HEIGHT {
        let Ok(Received::Text(text)) = link.receive(until, &mut Duration::default()).await else { break };
        let Ok(message) = link.parse(&text) else { break };
        let before = screen;
        screen = screen.after(&message);
        heard.push((screen, text));
        if screen.over || is_sideways(&before, &screen) {
            break;
        }
    }
    heard
}

fn leads_to(step: &Step, screen: &Screen) -> bool {
    Screen::of(&step.clone().drawing(screen.next).after) == *screen
}

pub fn is_sideways(before: &Screen, after: &Screen) -> bool {
    let [shape, orientation, x, y, _] = before.live;
    let live = [shape, orientation, after.live[2], y, after.live[4]];
    after.live[2] != x && *after == Screen { live, ..*before }
}
