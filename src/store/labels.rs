//! The words that stand for the program's values in the database. They are part of its format, so none may change.

use crate::contest::ranking::Leaderboard;
use crate::contest::rating::{Ladder, rules_name};

pub fn board_label(Leaderboard(contest, division): Leaderboard) -> String {
    format!("{}/{}", contest.name, <&str>::from(division))
}

pub fn board_from_label(text: &str) -> Option<Leaderboard> {
    let (contest, division) = text.split_once('/')?;
    Some(Leaderboard(contest.parse().ok()?, division.parse().ok()?))
}

pub fn ladder_label(Ladder(rules, division): Ladder) -> String {
    format!("{}/{}", rules_name(rules), <&str>::from(division))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::ranking::Unranked;
    use crate::protocol::Event;

    #[test]
    fn the_labels_that_databases_hold_read_back() {
        for label in ["gameover", "finished", "win", "opponent-left", "aborted", "left"] {
            let event = label.parse::<Event>().unwrap();
            assert_eq!((<&str>::from(event), serde_json::json!(event)), (label, label.into()));
        }
        for label in ["match", "arranged", "other-goal", "paused", "unfinished", "behind"] {
            assert_eq!(label.parse::<Unranked>().map(<&str>::from), Ok(label));
        }
        for label in ["classic/players", "marathon/scripts", "sprint-40/players"] {
            assert_eq!(board_from_label(label).map(board_label).as_deref(), Some(label));
        }
    }
}
