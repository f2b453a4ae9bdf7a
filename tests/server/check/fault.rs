//! What can be planted in the tests' server.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    WrongCell,
    NoPushOffLeftWall,
    NoPushOffRightWall,
    NoPushOffTop,
    /// Passes all of the course's games.
    SCannotTurnAtWall,
    JTurnsBackwards,
    PushIgnoresStack,
    ReplyToIgnoredKey,
    DropOffByOne,
    /// Measures `drop` from the top of each column, which is wrong only below an overhang.
    DropFromColumnTops,
    /// Measures `drop` for the piece that ends the game too, which is wrong only if it would fit a row lower.
    DropAtGameOver,
    /// Every new piece is a row too low.
    SpawnsLow,
    DropNeverLocks,
    DownNeverLocks,
    DownFallsTwice,
    TickNeverLocks,
    TickNeverClears,
    OnlyAdjacentRowsClear,
    AtMostThreeRowsClear,
    /// Moves the rows down but does not empty the top one.
    ClearKeepsTopRow,
    MirroredBoard,
    /// Sends this key of a lock's message ahead of the others.
    SendsFirst(&'static str),
    /// Sends `event` in a message of its own.
    EventApart,
    /// Sends `"event": null` until the end.
    NullEvent,
    RepeatsLocks,
    RepeatsReplies,
    DropSendsEachRow,
    /// Closes the socket at a key that should be ignored.
    CrashesOnIgnoredKey,
    /// Loses a turn that arrives together with the key before it.
    LosesQueuedTurns,
    NoGameOver,
    /// Ends the game when the top row holds a cell.
    GameOverAtTopRow,
    /// Ends the game when the new piece cannot fall.
    GameOverWithoutRoom,
    GameOverBeforeClear,
    TicksAfterEnd,
    RepliesAfterEnd,
    Period(u64),
    NoClock,
    KeysResetClock,
    LocksResetClock,
    /// Each lock makes the clock faster, as a further timer would.
    LocksAddTimers,
    /// All games tick together.
    SharedClock,
    /// Each game's timer ticks every game.
    TimersTickAllGames,
    SharedBoard,
    /// Each new game empties the board that all share.
    SharedBoardThatResets,
    /// Answers nothing from its third second on, as in an endless loop.
    Freezes,
}

/// The faults of one server.
#[derive(Clone, Debug)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn has(&self, fault: Fault) -> bool {
        self.0.contains(&fault)
    }
}

/// Ways to write messages that are all correct.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Exact,
    /// Sends every value each time, indented.
    Repeating,
    /// Omits each unchanged value, and closes the socket at game over.
    Terse,
    /// Is often held up for as much as 0.3 s, and once for 9 s.
    Busy,
}
