//! A match as one record.

use super::*;
use crate::game::PartyRound;
use crate::game::results::{MatchResult, SeatResult};
use crate::protocol::{Claim, PlayerId, Terms};

/// The first game is the winner's.
pub fn match_of(games: impl IntoIterator<Item = Record>) -> MatchResult {
    let seats = games.into_iter().zip(1..).map(|(game, place)| SeatResult {
        game: game.id,
        place: Some(place),
        contender: game.contender(),
        record: Some(Box::new(Record { ranking: Err(Unranked::Match), ..game })),
    });
    let id = GameId::random();
    MatchResult { id, terms: Terms::default(), seed: 1, party: None, seats: seats.collect(), is_over: true }
}

pub async fn rows_of_matches(rig: &Rig) -> i64 {
    let count = sqlx::query_scalar("SELECT COUNT(*) FROM matches");
    rig.store.request(Lane::Quick, async |connection| count.fetch_one(connection).await).await.unwrap()
}

fn between(names: &[&str]) -> MatchResult {
    match_of(names.iter().zip(1..).map(|(name, age)| record(name, 1, HOUR * age)))
}

fn places(games: &[Entry]) -> Vec<(&str, Option<i64>)> {
    games.iter().map(|game| (game.name.as_deref().unwrap_or_default(), game.place)).collect()
}

#[tokio::test]
async fn a_match_is_written_whole_and_a_forgotten_seat_moves_no_other() {
    on_both(Keep::All, async |rig| {
        rig.execute("CREATE UNIQUE INDEX one_game_each ON games (name)").await;
        rig.submit([between(&["ada", "bob", "eve"]), between(&["kim", "bob"])].map(Outcome::Match)).await;
        assert_eq!(places(&rig.all().await), [("ada", Some(1)), ("bob", Some(2)), ("eve", Some(3))]);

        let forget = async |name: &str| rig.store.forget(&Target::Name(name.parse().unwrap())).await.unwrap();
        assert_eq!(forget("bob").await, 1);
        let games = rig.all().await;
        assert_eq!(places(&games), [("ada", Some(1)), ("", Some(2)), ("eve", Some(3))]);
        assert_eq!(games.iter().map(|game| game.replay).collect::<Vec<_>>(), [true, false, true]);
        assert_eq!((games[0].opponents.len(), rows_of_matches(&rig).await), (2, 1));
        assert_eq!(forget("ada").await + forget("eve").await, 2);
        assert_eq!(rows_of_matches(&rig).await, 0);
    })
    .await;
}

#[tokio::test]
async fn a_game_that_went_ahead_gets_its_place_when_the_round_ends() {
    on_both(Keep::All, async |rig| {
        let mut whole = between(&["ada", "bob", "eve"]);
        let leaver = SeatResult {
            game: whole.seats[2].game,
            place: None,
            contender: None,
            record: whole.seats[2].record.take(),
        };
        rig.submit([Outcome::Match(MatchResult { seats: vec![leaver], is_over: false, ..whole })]).await;
        assert_eq!(places(&rig.all().await), [("eve", None)]);
        rig.submit([Outcome::Match(whole)]).await;
        assert_eq!(places(&rig.all().await), [("ada", Some(1)), ("bob", Some(2)), ("eve", Some(3))]);
    })
    .await;
}

#[tokio::test]
async fn the_games_of_a_party_are_found_by_its_index() {
    on_both(Keep::All, async |rig| {
        let party = GameId::random();
        let round =
            |party, number| MatchResult { party: Some(PartyRound { party, number }), ..between(&["ada", "bob"]) };
        let rounds = [round(party, 1), round(party, 2)];
        let first = rounds[0].id;
        rig.submit(rounds.into_iter().chain((0..400).map(|_| round(GameId::random(), 1))).map(Outcome::Match)).await;

        let of_party = Listing { party: Some(party), ..Listing::default() };
        let of_match = Listing { match_id: Some(first), ..Listing::default() };
        let list = async |name: &str, filter, after| {
            let listing = Listing { name: name.parse().ok(), after, limit: 3, ..filter };
            let (games, next) = rig.store.games(listing).await.unwrap();
            assert!(games.iter().all(|game| game.party == Some(party.to_string())));
            (games.iter().map(|game| (game.round.unwrap(), game.place.unwrap())).collect::<Vec<_>>(), next)
        };
        let (start, next) = list("", of_party, None).await;
        assert_eq!([start, list("", of_party, next).await.0].concat(), [(2, 1), (1, 1), (2, 2), (1, 2)]);
        assert_eq!(list("BOB", of_party, None).await.0, [(2, 2), (1, 2)]);
        assert_eq!(list("", of_match, None).await.0, [(1, 1), (1, 2)]);

        rig.execute("ANALYZE").await;
        let plan = rig.plan(games::PAGE_OF_MATCHES, &["", &party.to_string(), ""]).await;
        assert!(
            plan.contains("matches_by_party")
                && !plan.contains("games_by_time")
                && plan.matches("games_by_match").count() > 1,
            "{plan}"
        );
    })
    .await;
}

#[tokio::test]
async fn a_player_who_was_deleted_during_a_match_leaves_a_blank_seat() {
    let rig = Rig::new(":memory:", Keep::All).await;
    let identity = Some(Identity { name: "ada".parse().unwrap(), claim: Claim::Player(PlayerId(1)) });
    let games = [Record { identity, ..record("", 1, HOUR) }, record("bob", 1, 2 * HOUR)];
    rig.submit([Outcome::Match(match_of(games))]).await;
    let games = rig.all().await;
    assert_eq!(places(&games), [("", Some(1)), ("bob", Some(2))]);
    assert_eq!((games[0].replay, games[1].replay, rows_of_matches(&rig).await), (false, true, 1));
}
