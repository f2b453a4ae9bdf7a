//! The one encoder of diffs: which keys a message holds for each change.

use serde::{Deserialize, Serialize};

use super::{Event, GameId, Name, State};
use crate::rules::srs::{Award, MatchTerms, Tally};
use crate::rules::{Change, Live, Millis, Row, Shape, View};

/// Clients read meaning into a key's absence, so no key is ever sent as `null`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Update {
    /// Shape, orientation, x, y and drop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<(u8, u8, i8, i8, i8)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<[u8; 5]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub can_hold: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<[Row; 20]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub above: Vec<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub garbage: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guest: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cleared: Vec<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub award: Option<Award>,
    /// Only in `other`. Boxed, so that all other messages pay only for the pointer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tally: Option<Box<Tally>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paused: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<MatchTerms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incoming: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ready: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reconnecting: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<Millis>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<Event>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<u8>,
}

impl Update {
    /// The message for `change`, which led to `state`.
    pub fn of(change: Change, state: &State, extras: bool) -> Update {
        let view = &state.view;
        let mut update = Update::ending(state);
        match change {
            Change::Started => {
                update.add_board(view, extras);
                update.id = extras.then_some(state.id);
                update.terms = state.ready.map(|_| MatchTerms::League);
            }
            // Bots read `next` as "a new piece", so a move must not repeat it.
            Change::Moved => update.add_live(view.live),
            Change::Scored => {
                update.add_live(view.live);
                update.score = Some(view.score);
            }
            Change::Held => update.add_new_piece(view),
            Change::Locked => {
                update.add_board(view, extras);
                update.cleared = view.cleared.ys().filter(|_| extras).collect();
                update.award = view.modern.and_then(|modern| modern.award);
            }
            Change::Paused => update.paused = Some(state.paused),
            Change::Incoming => (update.incoming, update.ready) = (Some(state.incoming), state.ready),
            Change::Risen => update.add_stack(view),
            Change::Level => update.level = view.modern.map(|modern| modern.level),
            Change::TimeUp => {}
        }
        update
    }

    /// Says only how the game ended, if it has.
    pub fn ending(state: &State) -> Update {
        Update { event: state.event, ms: state.ms, ..Update::default() }
    }

    /// A message that replaces all that a player knew of the game.
    pub fn whole(state: &State) -> Update {
        Update {
            paused: Some(state.paused),
            incoming: Some(state.incoming),
            ready: state.ready,
            ..Update::of(Change::Started, state, true)
        }
    }

    /// The one message that brings an onlooker from `shown` to `state`, however many changes lie between, and even
    /// if that is another game's. `None` if there is nothing to say.
    pub fn between(shown: Option<&State>, state: &State) -> Option<Update> {
        let mut update =
            state.change_since(shown).map_or(Update::ending(state), |change| Update::of(change, state, true));
        // On a change of game, some clients start afresh and others keep what they knew, so both must come out right.
        let known = [shown, shown.filter(|shown| shown.id == state.id)];
        update.paused = if_news(known, state, |state| state.paused);
        if if_news(known, state, |state| (state.incoming, state.ready.unwrap_or(0))).is_some() {
            (update.incoming, update.ready) = (Some(state.incoming), state.ready);
        }
        update.reconnecting = if_news(known, state, |state| state.reconnecting);
        update.guest = if_news(known, state, |state| state.guest);
        update.name = if_news(known, state, |state| state.name).flatten();
        match shown.filter(|shown| shown.id == state.id) {
            None => update.opponent = state.opponent,
            Some(shown) => update.add_since(&shown.view, &state.view),
        }
        (update != Update::default()).then_some(update)
    }

    /// What can change while one piece is in play.
    fn add_since(&mut self, earlier: &View, view: &View) {
        let level = |view: &View| view.modern.map(|modern| modern.level);
        if earlier.board != view.board {
            self.add_stack(view);
        }
        if earlier.score != view.score {
            self.score = Some(view.score);
        }
        if level(earlier) != level(view) {
            self.level = level(view);
        }
    }

    fn add_live(&mut self, Live { piece, drop, facing }: Live) {
        self.live = Some((piece.shape.code(), piece.orientation, piece.x, piece.y, drop));
        self.facing = facing;
    }

    fn add_new_piece(&mut self, view: &View) {
        self.add_live(view.live);
        self.next = Some(view.next.code());
        if let Some(modern) = view.modern {
            self.queue = Some(modern.queue.map(Shape::code));
            self.hold = Some(modern.hold.map_or(0, Shape::code));
            self.can_hold = Some(modern.can_hold);
        }
    }

    fn add_board(&mut self, view: &View, extras: bool) {
        self.add_new_piece(view);
        self.add_stack(view);
        if extras {
            (self.score, self.lines) = (Some(view.score), Some(view.lines));
        }
    }

    /// The course's client erases the piece when `board` comes without `live`.
    fn add_stack(&mut self, view: &View) {
        self.add_live(view.live);
        self.board = Some(*view.board.visible());
        if let Some(modern) = view.modern {
            self.above = view.board.above().to_vec();
            self.garbage = Some(modern.garbage).filter(|&rows| rows > 0);
            self.remaining = modern.remaining;
            self.level = Some(modern.level);
        }
    }
}

/// The value, if it differs from that in either of the states which a client may have.
fn if_news<T: Default + PartialEq>(known: [Option<&State>; 2], state: &State, read: fn(&State) -> T) -> Option<T> {
    known.into_iter().any(|known| known.map(read).unwrap_or_default() != read(state)).then(|| read(state))
}

/// Nothing that the protocol holds can fail to be written.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
