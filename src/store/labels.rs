//! The words that stand for the program's values in the database. They are part of its format, so none may change.

use std::str::FromStr;

use crate::contest::ranking::Leaderboard;

pub trait Label: Into<&'static str> + FromStr {
    fn label(self) -> &'static str {
        self.into()
    }

    fn from_label(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl<T: Into<&'static str> + FromStr> Label for T {}

pub fn board_label(Leaderboard(contest, division): Leaderboard) -> String {
    format!("{}/{}", contest.name, division.label())
}

pub fn board_from_label(text: &str) -> Option<Leaderboard> {
    let (contest, division) = text.split_once('/')?;
    Some(Leaderboard(contest.parse().ok()?, division.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::ranking::Unranked;
    use crate::protocol::Event;

    #[test]
    fn the_labels_that_databases_hold_read_back() {
        for label in ["gameover", "finished", "win", "opponent-left", "aborted", "left"] {
            let event = Event::from_label(label).unwrap();
            assert_eq!((event.label(), serde_json::json!(event)), (label, label.into()));
        }
        for label in ["match", "arranged", "other-goal", "paused", "unfinished", "behind"] {
            assert_eq!(Unranked::from_label(label).map(Label::label), Some(label));
        }
        for label in ["classic/players", "marathon/scripts", "sprint-40/players"] {
            assert_eq!(board_from_label(label).map(board_label).as_deref(), Some(label));
        }
    }
}
