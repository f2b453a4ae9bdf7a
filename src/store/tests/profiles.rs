//! Profiles, against the games that they stand for.

use serde_json::{Value, json};

use super::matches::match_of;
use super::ratings::{among, game_of};
use super::*;
use crate::protocol::{Claim, Identity};

async fn profile(rig: &Rig, name: &str) -> Value {
    json!(rig.store.profile(name.parse().unwrap()).await.unwrap())
}

fn opponent(name: &str, owned: bool, wins: u8, losses: u8) -> Value {
    json!({"name": name, "owned": owned, "wins": wins, "losses": losses})
}

/// The running sums must be those that the migration would work out from the games.
async fn assert_sums_hold(rig: &Rig) {
    let migration = include_str!("../migrations/5_ratings_and_profiles.sql");
    let recount = &migration[migration.find("INSERT INTO tallies").unwrap()..];
    let read = async || {
        let all = sqlx::query_scalar::<_, String>(
            "SELECT CONCAT_WS(' ', player, name_key, games, ms, lines, pieces, matches, wins) FROM tallies UNION \
             SELECT CONCAT_WS(' ', player, name_key, rival, rival_key, matches, wins) FROM rivalries ORDER BY 1",
        );
        rig.store.request(Lane::Quick, async |connection| all.fetch_all(connection).await).await.unwrap()
    };
    let running = read().await;
    rig.execute("DELETE FROM tallies; DELETE FROM rivalries").await;
    rig.execute(recount).await;
    assert_eq!(running, read().await);
}

#[tokio::test]
async fn a_profile_follows_claims_renames_and_removals() {
    on_both(Keep::Newest(130), async |rig| {
        let [old_ada, old_bob, kim] = ["ADA", "bob", "Kim"].map(|name| Identity::unowned(name.parse().unwrap()));
        rig.submit([among(&[old_ada, old_bob, kim]), among(&[kim, old_ada])].map(Outcome::Match)).await;
        rig.write([record("ada", 70, HOUR)]).await;
        assert_eq!(profile(&rig, "ada").await, Value::Null);

        let [ada, bob] = rig.claim(["Ada", "Bob"]).await;
        let guest = |player| Identity { claim: Claim::Guest, ..player };
        let matches = [[ada, bob], [bob, ada], [ada, guest(bob)], [guest(ada), bob], [ada, ada]];
        rig.submit(matches.map(|seats| Outcome::Match(among(&seats)))).await;
        let (token, scripted) = (Token::random(), Ok(Leaderboard(CONTESTS[1], Division::Scripts)));
        let nameless = Record { token: Some(token), ..record("", 20, Duration::ZERO) };
        let named_later = nameless.id;
        rig.write([nameless, Record { ranking: scripted, ..game_of(ada) }]).await;
        assert!(matches!(rig.store.name(named_later, token, ada).await, Ok(Naming::Done)));

        let shown = profile(&rig, "aDa").await;
        assert_eq!(
            json!([shown["name"], shown["games"], shown["totals"]["matches"], shown["totals"]["wins"]]),
            json!(["Ada", 10, 7, 4])
        );
        assert_eq!(shown["opponents"], json!([opponent("Bob", true, 2, 1), opponent("Kim", false, 1, 1)]));
        let best = &shown["bests"]["marathon"];
        assert_eq!(json!([best["score"], best["by"], best["scripts"]["score"]]), json!([70, "players", 1]));
        assert_eq!([&best["history"][0]["score"], &best["history"][1]["score"]], [70, 20]);
        let career = &shown["ratings"]["classic"];
        assert_eq!(
            [&career["history"][0]["before"], &career["history"][1]["after"]],
            [&json!(1500), &career["rating"]]
        );
        assert_sums_hold(&rig).await;

        let rename = async |name: &str, reach| {
            rig.store.rename_player(bob.player().unwrap(), name.parse().unwrap(), reach).await.unwrap();
            assert_sums_hold(&rig).await;
            profile(&rig, "ada").await["opponents"].take()
        };
        let kims = opponent("Kim", false, 1, 1);
        assert_eq!(rename("Bert", Reach::WholeName).await, json!([opponent("Bert", true, 2, 1), kims]));
        // The game from before the claim stays with the name that is given up.
        assert_eq!(
            rename("Rob", Reach::Own).await,
            json!([kims, opponent("Rob", true, 1, 1), opponent("Bert", false, 1, 0)])
        );

        rig.store.delete_player(bob.player().unwrap()).await.unwrap();
        for name in ["kim", "bert"] {
            rig.store.forget(&Target::Name(name.parse().unwrap())).await.unwrap();
        }
        let after = profile(&rig, "ada").await;
        assert_eq!(
            [&after["opponents"], &after["totals"], &after["ratings"]],
            [&json!([]), &shown["totals"], &shown["ratings"]]
        );
        assert_sums_hold(&rig).await;

        let lost = career["history"][1]["id"].as_str().unwrap().parse().unwrap();
        rig.store.forget(&Target::Game(lost)).await.unwrap();
        assert_eq!(profile(&rig, "ada").await["ratings"]["classic"]["history"].as_array().unwrap().len(), 1);
        assert_sums_hold(&rig).await;

        rig.submit([Outcome::Match(match_of([game_of(ada), game_of(kim)]))]).await;
        rig.write((0..130).map(|_| game_of(ada))).await;
        rig.write([game_of(ada)]).await;
        let pruned = profile(&rig, "ada").await;
        assert_eq!(
            (pruned["bests"]["marathon"]["history"].as_array().unwrap().len(), &pruned["opponents"]),
            (100, &json!([]))
        );
        assert_sums_hold(&rig).await;
    })
    .await;
}
