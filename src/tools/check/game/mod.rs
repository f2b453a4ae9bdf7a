//! One game on the checked server: keys out, and each message compared as it comes in.

mod recover;

use std::time::Duration;

use tokio::time::Instant;

use super::blame;
use super::case::Case;
use super::difference::{Difference, Stop};
use super::link::{Link, Received};
use super::message::Message;
use super::rule::Rule;
use super::session::Session;
use super::step::{Cause, Step};
use super::surplus;
use super::tracker::{Tracker, Unexplained};
use crate::rules::Move;

/// How much longer than usual a reply may take before a further key is sent to ask after it.
const GRACE: Duration = Duration::from_millis(80);

pub struct Game<'a> {
    pub link: Link<'a>,
    pub tracker: Tracker,
    /// How much of the tracker's history the coverage has seen.
    counted: usize,
    /// How long the server has owed a message, or a reply while only ticks came.
    waited: Duration,
    /// No silence ends it, since its ticks are being counted.
    pub patient: bool,
    /// The server's last message, and whether that ended the game, rightly or not.
    pub last_text: String,
    pub said_over: bool,
    /// The last message had no `next`.
    owes_next: bool,
    /// A message that changed nothing, while a reply was due.
    echo: Option<Box<Difference>>,
    /// What came since the last change. It may be the first part of a lock, which only looks like the piece before.
    held: Message,
}

impl<'a> Game<'a> {
    /// Opens a game, which may last until `end`, and checks its first message.
    pub async fn start(session: &'a Session, end: Instant) -> Result<Game<'a>, Stop> {
        let mut link = Link::open(session, end).await?;
        let mut waited = Duration::ZERO;
        let text = match link.receive(end, &mut waited).await? {
            Received::Text(text) => text,
            Received::Closed(how) => return Err(link.fail(Difference::new(Rule::Start, how))),
            Received::Nothing if waited < session.patience() => return Err(Stop::TimeUp),
            Received::Nothing => {
                let detail = format!("The socket opened, but the server was silent for {:.0} s.", waited.as_secs_f64());
                return Err(link.fail(Difference::new(Rule::Start, detail).by_waiting()));
            }
        };
        let message = link.parse(&text).map_err(|difference| link.fail(difference))?;
        let tracker = Tracker::new(&message);
        match blame::wrong_start(&tracker, &message) {
            Some(wrong) if session.goes_on => Game::take_up_start(link, message, wrong.receiving(&text)).await,
            Some(wrong) => Err(link.fail(wrong.receiving(&text))),
            None => {
                session.reach(Case::StartWith(tracker.tiles[0]));
                Ok(Game::new(link, tracker))
            }
        }
    }

    fn new(link: Link<'a>, tracker: Tracker) -> Game<'a> {
        Game {
            link,
            tracker,
            counted: 0,
            waited: Duration::ZERO,
            patient: false,
            last_text: String::new(),
            said_over: false,
            owes_next: false,
            echo: None,
            held: Message::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.tracker.screen.over
    }

    pub async fn press(&mut self, keys: &[Move]) {
        if !self.tracker.awaits_reply() && self.tracker.has_sent_keys() {
            self.waited = Duration::ZERO;
        }
        self.link.guessing = keys.len() > 1 || self.link.guessing && self.tracker.awaits_reply();
        self.tracker.press(keys, self.link.age());
        self.link.send(keys).await;
    }

    /// Sends the keys and checks their replies.
    pub async fn play(&mut self, keys: &[Move]) -> Result<(), Stop> {
        if !self.link.session.confirming.get() {
            return self.exchange(keys).await;
        }
        for &key in keys {
            let step = Step::take(&self.tracker.engine, Cause::Key(key));
            let tiles = self.tracker.tiles.len() + usize::from(step.locks());
            if !self.is_over() {
                self.play_alone(key, &step).await?;
            }
            // The other keys were meant for a piece that a tick has locked.
            if self.link.session.goes_on && self.tracker.tiles.len() != tiles {
                break;
            }
        }
        Ok(())
    }

    /// Sends the keys in one write, and checks their replies.
    pub async fn exchange(&mut self, keys: &[Move]) -> Result<(), Stop> {
        self.press(keys).await;
        self.follow_while(Tracker::awaits_reply).await
    }

    async fn play_alone(&mut self, key: Move, step: &Step) -> Result<(), Stop> {
        let grace = if step.change.is_some() { GRACE } else { Duration::ZERO };
        let until = Instant::now() + self.link.session.usual_round_trip() + grace;
        self.press(&[key]).await;
        while !self.is_over() && Instant::now() < until && (step.change.is_none() || self.tracker.awaits_reply()) {
            self.check_one(until).await?;
        }
        if !self.is_over() && self.tracker.awaits_reply() {
            // Waiting cannot tell a skipped key from a slow one, but the reply to a later key can.
            let moves = |engine, key| Cause::Key(key).changes(engine);
            let tells = |&[there, _]: &[Move; 2]| {
                there != key && moves(&self.tracker.engine, there) && moves(&step.after, there)
            };
            if let Some([there, back]) = [[Move::Left, Move::Right], [Move::Right, Move::Left]].into_iter().find(tells)
            {
                self.exchange(&[there]).await?;
                self.exchange(&[back]).await?;
            }
        }
        self.follow_while(Tracker::awaits_reply).await
    }

    /// Checks messages until `time`, or the end of the game.
    pub async fn follow_until(&mut self, time: Instant) -> Result<(), Stop> {
        while !self.is_over() && Instant::now() < time {
            self.check_one(time).await?;
        }
        Ok(())
    }

    /// Checks messages while `waiting` holds and the game goes on.
    pub async fn follow_while(&mut self, waiting: impl Fn(&Tracker) -> bool) -> Result<(), Stop> {
        while !self.is_over() && waiting(&self.tracker) {
            self.check_one(self.link.end).await?;
        }
        Ok(())
    }

    pub fn fail(&self, difference: Box<Difference>) -> Stop {
        self.link.fail(difference.after(&self.tracker))
    }

    async fn check_one(&mut self, until: Instant) -> Result<(), Stop> {
        let received = self.link.receive(until, &mut self.waited).await.map_err(|stop| match stop {
            Stop::Different(difference) => self.fail(difference),
            Stop::TimeUp => Stop::TimeUp,
        })?;
        match received {
            Received::Text(text) => self.compare(&text).await,
            Received::Closed(how) if self.link.session.goes_on => {
                Err(self.link.fail(blame::closed_at(&self.tracker, &how)))
            }
            Received::Closed(how) => {
                Err(self.link.fail(blame::closed(&self.tracker, &how, self.link.session.confirming.get())))
            }
            Received::Nothing if self.waited < self.link.session.patience() => Ok(()),
            Received::Nothing if self.patient => {
                self.waited = Duration::ZERO;
                Ok(())
            }
            Received::Nothing => Err(self.link.fail(blame::no_message(&self.tracker, self.waited.as_secs_f64()))),
        }
    }

    async fn compare(&mut self, text: &str) -> Result<(), Stop> {
        let message = self.link.parse(text).map_err(|difference| self.fail(difference))?;
        let (received, age) = (self.tracker.screen.after(&message), self.link.age());
        let keys_before = self.tracker.likeliest().keys;
        if self.link.session.goes_on {
            text.clone_into(&mut self.last_text);
            let due = |tracker: &Tracker| (tracker.locks(), tracker.pending().next().and_then(|step| step.shift()));
            let due_before = due(&self.tracker);
            self.accept(message, text).await?;
            // A key that is still due may have been skipped before this tick, where it had something else to do.
            self.link.guessing |= self.tracker.awaits_reply() && due(&self.tracker) != due_before;
        } else if let Err(unexplained) = self.tracker.receive(&message, age) {
            if let Some(difference) = surplus::find(&mut self.link, &self.tracker, received, text).await {
                return Err(self.link.fail(difference));
            }
            let session = self.link.session;
            let difference = match unexplained {
                Unexplained::Ticks(count) => {
                    blame::extra_fall(&self.tracker, received, count, age, session.confirming.get())
                }
                Unexplained::Values => blame::wrong_message(&self.tracker, received, session.is_alone()),
            };
            return Err(self.link.fail(difference.receiving(text)));
        }
        if self.tracker.likeliest().keys > keys_before || !self.tracker.awaits_reply() {
            self.waited = Duration::ZERO;
        }
        self.tracker.history.iter().skip(self.counted).for_each(|entry| self.link.session.count(entry));
        self.counted = self.tracker.history.len();
        Ok(())
    }
}
