//! Goes on with a game after a difference that leaves no doubt about the server's state.

use std::time::Duration;

use tokio::time::Instant;

use super::super::blame::{self, subject};
use super::super::difference::{Difference, Stop, Symptom};
use super::super::link::{Link, Received};
use super::super::message::{Message, Screen};
use super::super::rule::Rule;
use super::super::step::{Cause, Step};
use super::super::surplus::{LONGEST_WAIT, is_sideways};
use super::super::tracker::{Tracker, Unexplained};
use super::Game;
use crate::engine::Engine;
use crate::rules::{HEIGHT, Move};

impl<'a> Game<'a> {
    /// Notes what is wrong with a game's first message, and takes up the state that it shows.
    pub(super) async fn take_up_start(
        mut link: Link<'a>,
        mut first: Message,
        wrong: Box<Difference>,
    ) -> Result<Game<'a>, Stop> {
        let in_parts = !first.is_complete();
        let until = Instant::now() + LONGEST_WAIT;
        for _ in 0..2 {
            if first.live.is_none() || first.next.is_none() {
                let Received::Text(text) = link.receive(until, &mut Duration::default()).await? else { break };
                first = first.and(link.parse(&text).unwrap_or_default());
            }
        }
        let (mut tracker, screen) = (Tracker::new(&first), Screen::default().after(&first));
        let wrong = match wrong {
            wrong if screen.board != tracker.screen.board => wrong.showing(Symptom::Shared),
            wrong if in_parts => wrong,
            wrong if screen.is_like(&tracker.screen) => wrong.under(Rule::DropDistance),
            wrong => wrong.showing(Symptom::Misplaced),
        };
        let Some(engine) = screen.engine() else { return Err(link.fail(wrong)) };
        let same = |found: &Difference| {
            found.is(wrong.kind, wrong.symptom) && found.tiles.chars().next() == wrong.tiles.chars().next()
        };
        if !link.session.findings.borrow().all.iter().any(same) {
            link.pass(wrong);
        }
        tracker.take_up(engine);
        Ok(Game::new(link, tracker))
    }

    /// Notes what is wrong with the message. It is an error only if the game cannot be followed any further.
    pub(super) async fn accept(&mut self, message: Message, text: &str) -> Result<(), Stop> {
        let message = &std::mem::take(&mut self.held).and(message);
        let received = self.tracker.screen.after(message);
        // A repeat also looks like the turn of an O, which only an unlikely order of keys and ticks has due.
        let due = || self.tracker.pending().find(|step| step.change.is_some());
        let is_repeat = received.is_like(&self.tracker.screen)
            && due().is_none_or(|step| !Screen::of(&step.after).is_like(&received))
            && self.link.session.findings.borrow().all.iter().any(|found| found.symptom == Symptom::Echo);
        if !is_repeat && self.follow(message, text) || self.is_late_next(message, text) {
            return Ok(());
        } else if received.is_like(&self.tracker.screen) {
            self.note_echo(received, text);
            // A whole message is no part of another.
            self.held = if message.is_complete() { Message::default() } else { message.clone() };
            return Ok(());
        }
        let mut whole = message.clone();
        if let Some(lock) = self.tracker.possible_lock()
            && (self.take_up(&lock, message, text) || self.gather(&lock, &mut whole, text).await?)
        {
            return Ok(());
        }
        let received = self.tracker.screen.after(&whole);
        let difference = blame::fatal_message(&self.tracker, received).receiving(text);
        self.said_over = received.over;
        self.link.guessing |= difference.kind != Rule::Lock && self.tracker.may_be_behind();
        Err(self.link.fail(difference))
    }

    /// Whether a key or tick explains the message, but for its `drop`, how it writes the board, or the time.
    fn follow(&mut self, message: &Message, text: &str) -> bool {
        let (received, age) = (self.tracker.screen.after(message), self.link.age());
        self.tracker.lenient = false;
        let mut outcome = self.tracker.receive(message, age);
        let before = outcome.is_err().then(|| self.tracker.clone());
        // A board alone may be the first part of a lock whose new piece is just where the last one was.
        self.tracker.lenient = message.live.is_some() || message.board.is_none();
        if outcome.is_err() {
            outcome = self.tracker.receive(message, age);
        }
        if let Err(Unexplained::Ticks(count)) = outcome {
            if !self.tracker.has_sent_keys() && self.tracker.spare_ticks == 0 {
                let early = blame::extra_fall(&self.tracker, received, count, age, true);
                self.link.pass(early.showing(Symptom::Early).receiving(text));
            }
            self.tracker.spare_ticks += 1;
            outcome = self.tracker.receive(message, age);
        }
        self.tracker.lenient = true;
        if outcome.is_err() {
            return false;
        }
        if let (Some(before), Some(last)) = (before, self.tracker.entries().last()) {
            let expected = self.tracker.screen;
            let board = (Rule::Lock, Screen { board: received.board, ..expected });
            let distance = (Rule::DropDistance, Screen { live: received.live, ..expected });
            for (kind, shown) in [board, distance].into_iter().filter(|(_, shown)| *shown != expected) {
                if (kind != Rule::Lock || last.step.locks()) && self.is_news(kind, Symptom::Wrong, &last.step) {
                    self.link.pass(blame::wrong_values_at(kind, &before, &last.step, shown).receiving(text));
                }
            }
        }
        self.owes_next = message.next.is_none();
        self.settle_echo();
        true
    }

    /// The tile that a lock draws may come in a message of its own.
    fn is_late_next(&mut self, message: &Message, text: &str) -> bool {
        let Message { live, board: None, over: false, next: Some(next), .. } = *message else { return false };
        if live.is_some_and(|live| live != self.tracker.screen.live) {
            return false;
        }
        let Some(last) = self.tracker.entries().last().map(|last| last.step.clone()) else { return false };
        // The part that comes first in the next lock's reply looks the same.
        if !last.locks() || !self.owes_next {
            return false;
        }
        self.tracker.redraw(next);
        self.owes_next = false;
        let detail = format!("{} got two messages, and `next` came in the second.", subject(&last));
        self.pass_once(&last, Symptom::Several, detail, text);
        true
    }

    /// A message that changes nothing is one too many, unless it stands in for a reply that then never comes.
    fn note_echo(&mut self, received: Screen, text: &str) {
        let tracker = &self.tracker;
        let ignored = tracker.pending().next().filter(|step| step.change.is_none());
        let due_lock = tracker.pending().next().filter(Step::locks);
        let kind = if ignored.is_some() { Rule::Ignored } else { Rule::Format };
        let last = || tracker.entries().last().map(|last| Step::clone(&last.step));
        // Next to a lock, it may as well be a repeat or a part of that lock's message.
        let in_parts = self.link.session.findings.borrow().any(Rule::Format, Symptom::Several);
        let near_lock = last().is_some_and(|last| last.locks()) || in_parts && tracker.possible_lock().is_some();
        if ignored.is_some() && near_lock {
            return;
        }
        let step = ignored.or_else(|| last().filter(Step::locks)).or(due_lock).or_else(last);
        if step.as_ref().is_none_or(|step| self.is_news(kind, Symptom::Echo, step)) {
            let cause = step.as_ref().map_or("The start".into(), subject);
            let mut echo = match &step {
                Some(step) if kind == Rule::Ignored => {
                    Difference::new(kind, format!("{cause} should be ignored, but a message came."))
                        .at(tracker, step, received)
                }
                _ => Difference::new(kind, format!("{cause} got two messages, and one changed nothing."))
                    .unasked(tracker, received),
            };
            echo.step = step;
            self.echo = Some(echo.showing(Symptom::Echo).receiving(text));
        }
        self.settle_echo();
    }

    fn settle_echo(&mut self) {
        if let Some(echo) = self.echo.take_if(|_| !self.tracker.awaits_reply()) {
            self.link.pass(echo);
        }
    }

    /// The server's state, if the new piece is all that is wrong with a lock.
    fn with_other_piece(&self, lock: &Step, message: &Message) -> Option<Engine> {
        let received = self.tracker.screen.after(message);
        let expected = Screen::of(&lock.clone().drawing(received.next).after);
        let is_new = received.live[..4] != self.tracker.screen.live[..4] && received.live[3] <= 5;
        let fits = (lock.cause == Cause::Tick || self.tracker.awaits_reply())
            && message.is_complete()
            && received.live[4] != 0
            && is_new
            && (Screen { live: expected.live, ..received }).is_like(&expected);
        fits.then(|| Screen { board: expected.board, ..received }.engine())?
    }

    /// Takes up the server's new piece, if that is all that is wrong with a lock.
    fn take_up(&mut self, lock: &Step, message: &Message, text: &str) -> bool {
        let Some(engine) = self.with_other_piece(lock, message) else { return false };
        let received = self.tracker.screen.after(message);
        let lock = lock.clone().drawing(received.next);
        if self.is_news(Rule::Next, Symptom::Wrong, &lock) {
            self.link.pass(blame::wrong_values_at(Rule::Next, &self.tracker, &lock, received).receiving(text));
        }
        self.tracker.force(lock, self.link.age());
        self.tracker.take_up(engine);
        true
    }

    /// Whether further messages complete `reply` to the one that `lock` should have got. If not, and the server is known
    /// to send a lock in parts, `reply` gains the other parts.
    async fn gather(&mut self, lock: &Step, reply: &mut Message, text: &str) -> Result<bool, Stop> {
        let (first, in_parts) =
            (&reply.clone(), self.link.session.findings.borrow().any(Rule::Format, Symptom::Several));
        // The reply to a move shows that the lock's are complete. But a key that meets a closed socket can destroy the
        // last message.
        let asking: &[Move] = if lock.ends_game() || first.over { &[] } else { &[Move::Left, Move::Right] };
        self.link.send(asking).await;
        let (sent, until) = (self.link.age(), Instant::now() + LONGEST_WAIT + self.link.session.round_trip());
        let (mut whole, mut texts) = (first.clone(), text.to_string());
        for number in 0..=HEIGHT {
            let Received::Text(text) = self.link.receive(until, &mut Duration::default()).await? else { break };
            let Ok(part) = self.link.parse(&text) else { break };
            let before = self.tracker.screen.after(&whole);
            whole = whole.and(part);
            texts = texts + " " + &text;
            let screen = self.tracker.screen.after(&whole);
            let is_right = screen.is_like(&Screen::of(&lock.clone().drawing(screen.next).after));
            if is_right || !is_sideways(&before, &screen) && self.with_other_piece(lock, &whole).is_some() {
                if self.is_news(Rule::Format, Symptom::Several, lock) {
                    let detail = format!("{} got several messages, which are right only together.", subject(lock));
                    let (lock, first) = (lock.clone().drawing(screen.next), self.tracker.screen.after(first));
                    let several = Difference::new(Rule::Format, detail).at(&self.tracker, &lock, first);
                    self.link.pass(several.showing(Symptom::Several).receiving(&texts));
                }
                self.tracker.press(asking, sent);
                return Ok(self.follow(&whole, &texts) || self.take_up(lock, &whole, &texts));
            } else if is_sideways(&before, &screen) {
                break;
            } else if in_parts && (number == 0 || !reply.is_complete()) {
                reply.clone_from(&whole);
            }
        }
        Ok(false)
    }

    fn is_news(&self, kind: Rule, symptom: Symptom, step: &Step) -> bool {
        !self.link.session.findings.borrow().knows(kind, symptom, step)
    }

    fn pass_once(&self, step: &Step, symptom: Symptom, detail: String, text: &str) {
        if self.is_news(Rule::Format, symptom, step) {
            let mut difference = Difference::new(Rule::Format, detail).after(&self.tracker).showing(symptom);
            difference.step = Some(step.clone());
            self.link.pass(difference.receiving(text));
        }
    }
}
