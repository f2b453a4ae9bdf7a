//! Which old games go.

use super::matches::{match_of, rows_of_matches};
use super::*;
use crate::game::results::MatchResult;

/// Games that no leaderboard takes, each told apart by its score. A higher one ended later.
fn solo(name: &str, score: u64) -> Record {
    Record { ranking: Err(Unranked::Arranged), ..record(name, score, HOUR - Duration::from_secs(score)) }
}

fn seats(games: &[(&str, u64)]) -> MatchResult {
    match_of(games.iter().map(|&(name, score)| solo(name, score)))
}

async fn scores(rig: &Rig) -> Vec<u64> {
    rig.all().await.iter().rev().map(|game| game.score).collect()
}

#[tokio::test]
async fn by_default_only_old_games_with_no_name_in_them_go() {
    on_both(Keep::NamedAndNewest(3), async |rig| {
        rig.write([solo("ada", 1), solo("", 2)]).await;
        rig.submit([Outcome::Match(seats(&[("", 3), ("bob", 4)]))]).await;
        rig.submit([Outcome::Match(seats(&[("eve", 5), ("", 6)]))]).await;
        rig.submit([Outcome::Match(seats(&[("", 7), ("", 8)]))]).await;
        rig.write((9..=10).map(|score| solo("", score))).await;
        assert_eq!(scores(&rig).await, [1, 3, 4, 5, 6, 7, 8, 9, 10]);
        rig.write([solo("", 11)].into_iter().chain((12..=15).map(|score| solo("bot", score)))).await;
        assert_eq!(scores(&rig).await, [1, 3, 4, 5, 6, 9, 10, 11, 12, 13, 14, 15]);
    })
    .await;
}

#[tokio::test]
async fn a_match_goes_whole_and_not_while_it_may_still_run() {
    on_both(Keep::Newest(2), async |rig| {
        let mut ahead = MatchResult { is_over: false, ..seats(&[("a", 1), ("b", 2), ("c", 6)]) };
        let whole = MatchResult { seats: ahead.seats.split_off(2), is_over: true, ..ahead };
        let killed = match_of([Record { ended: SystemTime::now() - 2 * DAY, ..solo("half", 0) }]);
        rig.submit([MatchResult { is_over: false, ..killed }, ahead].map(Outcome::Match)).await;
        rig.write((3..=5).map(|score| solo("ada", score))).await;
        assert_eq!(scores(&rig).await, [1, 2, 4, 5]);
        rig.submit([Outcome::Match(whole), Outcome::Solo(Box::new(solo("ada", 7)))]).await;
        assert_eq!(scores(&rig).await, [1, 2, 6, 7]);
        rig.write([solo("ada", 8)]).await;
        assert_eq!((scores(&rig).await, rows_of_matches(&rig).await), (vec![7, 8], 0));
    })
    .await;
}

#[tokio::test]
async fn a_game_stays_while_a_leaderboard_shows_it() {
    on_both(Keep::Newest(5), async |rig| {
        rig.write((0..150).map(|score| record(&format!("n{score}"), 500 - score, Duration::ZERO))).await;
        assert_eq!(HashSet::<u64>::from_iter(scores(&rig).await), (401..=500).chain(351..=355).collect());
    })
    .await;
}

#[tokio::test]
async fn a_lowered_limit_is_reached_in_steps() {
    let rig = Rig::new("", Keep::Newest(1)).await;
    rig.execute(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4500) \
         INSERT INTO games (id, ended, players, event, ms, score, lines, pieces, keys, peak_keys, attack, merit, setup) \
         SELECT printf('%016x', i), i, 1, 'left', 0, 0, 0, 0, 0, 0, 0, 0, '' FROM n",
    )
    .await;
    rig.write([solo("", 1)]).await;
    for _ in 0..300 {
        if scores(&rig).await == [1] {
            return;
        }
        sleep(Duration::from_millis(100)).await;
    }
    panic!("old games are left");
}

#[tokio::test]
async fn an_old_game_that_cannot_go_keeps_no_new_one_out() {
    on_both(Keep::Newest(1), async |rig| {
        rig.write([solo("ada", 1)]).await;
        rig.execute("CREATE TABLE marks (game TEXT REFERENCES games (id)); INSERT INTO marks SELECT id FROM games")
            .await;
        rig.write([solo("ada", 2)]).await;
        assert_eq!(scores(&rig).await, [1, 2]);
    })
    .await;
}

#[tokio::test]
async fn memory_holds_the_newest_games_that_fit_and_then_drops_replays_from_the_boards() {
    let rig = Rig::new("", Keep::DEFAULT).await;
    let large = |name: &str| Record { inputs: Some(vec![0; 1 << 20]), ..record(name, 1, Duration::ZERO) };
    rig.write((0..70).map(|_| Record { ranking: Err(Unranked::Arranged), ..large("ada") })).await;
    assert!((45..=50).contains(&rig.all().await.len()));
    rig.write((0..70).map(|number| large(&format!("n{number}")))).await;
    let games = rig.all().await;
    assert_eq!(games.len(), 70);
    assert!((45..=50).contains(&games.iter().filter(|game| game.replay).count()));
}
