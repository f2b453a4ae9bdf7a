//! A bot that speaks the Tetris Bot Protocol. An error completes "the bot …".
//!
//! The bot hears of its move as soon as that is chosen, so it thinks about the next piece while this one waits to drop.

mod message;
mod process;

use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, sleep, sleep_until};

use crate::bots::{Landing, Placement, Plan, Position};
use crate::rules::srs::Pose;
use crate::rules::{Board, Shape};
use crate::tools::program::Program;
use message::{BotMove, FromBot, Randomizer, ToBot};
use process::Process;

const START_TIMEOUT: Duration = Duration::from_secs(10);
const SUGGEST_TIMEOUT: Duration = Duration::from_secs(5);
/// A bot thinks until it is asked. Each move gets a third of its period, within these bounds, besides any wait to drop.
const THINKING: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(150)];
/// A bot that has only just started may have no move yet, and is asked again for this long.
const EMPTY_PATIENCE: Duration = Duration::from_secs(1);

/// The game as the bot has been told it.
struct Belief {
    board: Board,
    hold: Option<Shape>,
    queue: Vec<Shape>,
}

/// The bot's moves for one piece.
struct Answer {
    locks: u64,
    /// As it was when the piece entered.
    position: Position,
    moves: Vec<Value>,
    is_played: bool,
}

pub struct TbpBot {
    process: Process,
    deals_bags: bool,
    thinking: Duration,
    /// The game's own limit for a piece, which must run out before ours do.
    think: Option<Duration>,
    /// Since when the bot has thought about the next move. `None` before its first `start`.
    thinking_since: Option<Instant>,
    held_at_start: bool,
    /// `None` once the game may have left it behind.
    belief: Option<Belief>,
    answer: Option<Answer>,
}

impl TbpBot {
    pub async fn start(
        program: Program,
        deals_bags: bool,
        period: Duration,
        think: Option<Duration>,
    ) -> Result<TbpBot, String> {
        let mut process = Process::new(program)?;
        process.expect("info", START_TIMEOUT, |message| matches!(message, FromBot::Info {}).then_some(())).await?;
        process.send(&ToBot::Rules { randomizer: if deals_bags { "seven_bag" } else { "unknown" } }).await?;
        process.expect("ready", START_TIMEOUT, |message| matches!(message, FromBot::Ready {}).then_some(())).await?;
        let thinking = (period / 3).clamp(THINKING[0], THINKING[1]);
        Ok(TbpBot {
            process,
            deals_bags,
            thinking,
            think,
            thinking_since: None,
            held_at_start: false,
            belief: None,
            answer: None,
        })
    }

    /// Gets the bot's moves for the piece that follows this many locks, unless it has them.
    pub async fn ask(&mut self, position: &Position, locks: u64, hurry: bool) -> Result<(), String> {
        if self.answer.as_ref().is_some_and(|answer| answer.locks == locks) {
            return Ok(());
        }
        self.bring_up_to_date(position, locks).await?;
        let since = *self.thinking_since.get_or_insert_with(Instant::now);
        sleep_until(since + if hurry { THINKING[0] / 2 } else { self.thinking }).await;
        let allowed = self.think.unwrap_or_default();
        let gives_up_at = Instant::now() + allowed.max(EMPTY_PATIENCE);
        let moves = loop {
            self.process.send(&ToBot::Suggest).await?;
            let pick = |message| if let FromBot::Suggestion { moves } = message { Some(moves) } else { None };
            let moves = self.process.expect("suggestion", allowed + SUGGEST_TIMEOUT, pick).await?;
            if !moves.is_empty() || gives_up_at < Instant::now() {
                break moves;
            }
            sleep(THINKING[0] / 2).await;
        };
        let entered = Pose::enter(position.live.piece().shape, &position.board).map_or(position.live, Placement::Srs);
        let position = Position { live: entered, ..position.clone() };
        if first_legal(&position, &moves).is_none() {
            let first = moves.first().map_or("it has no moves".into(), |first| {
                format!("its first move was {first:.200}", first = first.to_string())
            });
            return Err(format!("suggested nothing legal for piece {}: {first}", locks + 1));
        }
        self.answer = Some(Answer { locks, position, moves, is_played: false });
        Ok(())
    }

    /// The protocol has no word for garbage, so any surprise starts the bot again.
    async fn bring_up_to_date(&mut self, position: &Position, locks: u64) -> Result<(), String> {
        let queue = message::queue(position);
        let has_played = self.answer.as_ref().is_some_and(|answer| answer.is_played);
        let is_right = |belief: &Belief| {
            (belief.board, belief.hold) == (position.board, position.hold) && queue.starts_with(&belief.queue)
        };
        if let Some(belief) = self.belief.take().filter(|belief| has_played && is_right(belief)) {
            for &piece in &queue[belief.queue.len()..] {
                self.process.send(&ToBot::NewPiece { piece }).await?;
            }
        } else {
            match self.thinking_since.take() {
                Some(_) => self.process.send(&ToBot::Stop).await?,
                None => self.held_at_start = position.hold.is_some(),
            }
            let dealt = locks as usize + queue.len() + usize::from(position.hold.is_some() && !self.held_at_start);
            let drawn_from_bag = &queue[queue.len().saturating_sub(dealt % 7)..];
            let bag_state = Shape::ALL.into_iter().filter(|shape| !drawn_from_bag.contains(shape)).collect();
            let randomizer = if self.deals_bags { Randomizer::SevenBag { bag_state } } else { Randomizer::Unknown };
            self.process.send(&message::start(position, randomizer)).await?;
        }
        self.belief = Some(Belief { board: position.board, hold: position.hold, queue });
        Ok(())
    }

    /// The plan for the bot's best move that keys can still reach. If gravity has spoilt them all, it is the nearest.
    pub async fn choose(&mut self, now: &Position) -> Result<Option<Plan>, String> {
        let Some(answer) = &mut self.answer else { return Ok(None) };
        let is_first_choice = !std::mem::replace(&mut answer.is_played, true);
        let mut belief = self.belief.take().filter(|_| is_first_choice);
        let Some((chosen, plan)) = first_legal(now, &answer.moves) else {
            return Ok(
                first_legal(&answer.position, &answer.moves).and_then(|(_, wanted)| nearest(now, wanted.landing()))
            );
        };
        if let Some(belief) = belief.as_mut().filter(|_| chosen.landing() == Some(plan.landing())) {
            belief.play(plan.landing());
            self.process.send(&ToBot::Play { r#move: chosen }).await?;
            self.thinking_since = Some(Instant::now());
        }
        self.belief = belief;
        Ok(Some(plan))
    }

    pub async fn quit(self) {
        self.process.quit().await;
    }
}

impl Belief {
    fn play(&mut self, Landing { piece, .. }: Landing) {
        let cleared = self.board.place(piece);
        self.board.remove(cleared);
        let live = self.queue.remove(0);
        if piece.shape != live && self.hold.replace(live).is_none() {
            self.queue.remove(0);
        }
    }
}

/// A bot may judge spins otherwise than we do. A T that cannot have the spin that the bot names gets the best that it can.
fn first_legal(position: &Position, moves: &[Value]) -> Option<(BotMove, Plan)> {
    moves.iter().find_map(|each| {
        let each = serde_json::from_value::<BotMove>(each.clone()).ok()?;
        let named = each.landing()?;
        let others =
            Landing::SPINS.into_iter().rev().filter(|&spin| named.piece.shape == Shape::T && spin != named.spin);
        let plan = [named.spin].into_iter().chain(others).find_map(|spin| position.plan(Landing { spin, ..named }))?;
        Some((each, plan))
    })
}

fn nearest(position: &Position, wanted: Landing) -> Option<Plan> {
    let distance = |landing: &Landing| {
        let pairs = landing.piece.cells().into_iter().zip(wanted.piece.cells());
        let cells: u32 = pairs.map(|((x, y), (to_x, to_y))| u32::from(x.abs_diff(to_x) + y.abs_diff(to_y))).sum();
        (landing.piece.shape != wanted.piece.shape, cells)
    };
    position.plan(position.landings().into_iter().min_by_key(distance)?)
}
