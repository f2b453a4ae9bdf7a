//! The words that stand for the program's values in the database. They are part of its format, so none may change.

use crate::contest::ranking::{Contest, Division, Leaderboard, Unranked};
use crate::protocol::Event;

pub trait Label: Copy + PartialEq + 'static {
    const ALL: &[(Self, &str)];

    fn label(self) -> &'static str {
        Self::ALL.iter().find(|(value, _)| *value == self).map_or("", |(_, label)| label)
    }

    fn from_label(text: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, label)| label.eq_ignore_ascii_case(text)).map(|&(value, _)| value)
    }
}

impl Label for Event {
    const ALL: &[(Event, &str)] = &[
        (Event::GameOver, "gameover"),
        (Event::Finished, "finished"),
        (Event::Win, "win"),
        (Event::OpponentLeft, "opponent-left"),
        (Event::Aborted, "aborted"),
        (Event::Left, "left"),
    ];
}

impl Label for Contest {
    const ALL: &[(Contest, &str)] =
        &[(Contest::Classic, "classic"), (Contest::Marathon, "marathon"), (Contest::Sprint40, "sprint-40")];
}

impl Label for Division {
    const ALL: &[(Division, &str)] = &[(Division::Players, "players"), (Division::Scripts, "scripts")];
}

impl Label for Unranked {
    const ALL: &[(Unranked, &str)] = &[
        (Unranked::Match, "match"),
        (Unranked::Arranged, "arranged"),
        (Unranked::OtherGoal, "other-goal"),
        (Unranked::Paused, "paused"),
        (Unranked::Unfinished, "unfinished"),
        (Unranked::Behind, "behind"),
    ];
}

pub fn board_label(Leaderboard(contest, division): Leaderboard) -> String {
    format!("{}/{}", contest.label(), division.label())
}

pub fn board_from_label(text: &str) -> Option<Leaderboard> {
    let (contest, division) = text.split_once('/')?;
    Some(Leaderboard(Contest::from_label(contest)?, Division::from_label(division)?))
}
