//! Ratings, as the writer works them out.

use serde_json::{Value, json};

use super::matches::match_of;
use super::*;
use crate::contest::rating::{Contender, Ladder};
use crate::engine::{BotSpeed, Pace};
use crate::game::results::{MatchResult, SeatResult};
use crate::protocol::{Claim, Identity, Level, Terms};
use crate::rules::Ruleset;

const SCRIPTS: Ladder = Ladder(Ruleset::Classic, Division::Scripts);

pub fn game_of(identity: Identity) -> Record {
    Record { identity: Some(identity), ..record("", 1, Duration::ZERO) }
}

/// The first is the winner.
pub fn among(seats: &[Identity]) -> MatchResult {
    match_of(seats.iter().copied().map(game_of))
}

async fn ladder(rig: &Rig, ladder: Ladder) -> Value {
    let rungs = rig.store.ladder(ladder, 0, 100).await.unwrap();
    rungs.iter().map(|rung| json!([rung.name, rung.rating.rating, rung.rating.matches])).collect()
}

#[tokio::test]
async fn only_players_of_one_ladder_and_unpaced_bots_count() {
    on_both(Keep::All, async |rig| {
        let [ada, bob, eve] = rig.claim(["ada", "bob", "eve"]).await;
        let bot = Identity { name: "Bot (easy)".parse().unwrap(), claim: Claim::Bot(Level::Easy) };
        let (guest, unowned) = (Identity { claim: Claim::Guest, ..bob }, Identity::unowned("kim".parse().unwrap()));
        let (seeded, paced) =
            (Terms { seed: Some(1), ..Terms::default() }, Terms { pace: Pace::new(2), ..Terms::default() });
        let timed = |identity| Record { timed: true, ..game_of(identity) };
        let mut aborted = among(&[ada, bob, eve]);
        aborted.seats.iter_mut().for_each(|seat| seat.place = None);
        let unrated = [
            among(&[ada, guest, unowned]),
            among(&[ada, ada]),
            match_of([timed(ada), game_of(bob)]),
            MatchResult { terms: seeded, ..among(&[ada, bob]) },
            MatchResult { terms: paced, ..among(&[ada, bot]) },
            MatchResult { terms: Terms { pps: BotSpeed::new(0.5), ..Terms::default() }, ..among(&[ada, bot]) },
            aborted,
        ];
        rig.submit(unrated.map(Outcome::Match)).await;
        assert_eq!(ladder(&rig, SCRIPTS).await, json!([]));
        assert!(rig.all().await.iter().all(|game| game.rating.is_none()));

        let modern = Terms { ruleset: Ruleset::Srs, ..Terms::default() };
        let rated = [
            MatchResult {
                terms: paced,
                ..match_of([game_of(guest), game_of(ada), timed(eve), game_of(bot), game_of(bob)])
            },
            MatchResult { terms: modern, ..match_of([timed(eve), game_of(bot)]) },
        ];
        rig.submit(rated.map(Outcome::Match)).await;
        assert_eq!(ladder(&rig, SCRIPTS).await, json!([["ada", 1658, 1], ["bob", 1342, 1]]));
        assert_eq!(ladder(&rig, Ladder(Ruleset::Srs, Division::Players)).await, json!([["eve", 1625, 1]]));
        assert_eq!(ladder(&rig, Ladder(Ruleset::Classic, Division::Players)).await, json!([]));
    })
    .await;
}

#[tokio::test]
async fn a_round_is_rated_once_at_its_end_and_no_removal_changes_that() {
    on_both(Keep::Newest(4), async |rig| {
        let [ada, bob, eve] = rig.claim(["ada", "bob", "eve"]).await;
        let (id, games) = (GameId::random(), [(); 3].map(|()| GameId::random()));
        let part = |is_over| {
            let seats = [ada, bob, eve].into_iter().zip(games).zip(1..).map(|((identity, game), place)| SeatResult {
                game,
                place: (is_over || place == 3).then_some(place),
                contender: Contender::of(identity, false),
                record: (is_over != (place == 3)).then(|| Box::new(Record { id: game, ..game_of(identity) })),
            });
            Outcome::Match(MatchResult { id, seats: seats.collect(), is_over, ..among(&[]) })
        };
        rig.submit([part(false)]).await;
        assert!(rig.store.game(games[2]).await.unwrap().unwrap().is_undecided);
        // As after a commit whose answer was lost.
        rig.submit([part(true), part(false), part(true)]).await;
        let early = rig.store.game(games[2]).await.unwrap().unwrap();
        assert_eq!((json!(early.rating), early.is_undecided), (json!({"before": 1500, "after": 1184}), false));
        assert_eq!(ladder(&rig, SCRIPTS).await, json!([["ada", 1816, 1], ["bob", 1500, 1], ["eve", 1184, 1]]));

        // The loser is deleted while the match runs, and still counts as 1816.
        rig.store.forget(&Target::Name(ada.name)).await.unwrap();
        rig.submit([Outcome::Match(among(&[bob, ada]))]).await;
        let expected = json!([["bob", 1676, 2], ["eve", 1184, 1]]);
        assert_eq!(ladder(&rig, SCRIPTS).await, expected);
        rig.write((0..5).map(|_| record("", 1, Duration::ZERO))).await;
        assert!(rig.all().await.iter().all(|game| game.place.is_none()));
        assert_eq!(ladder(&rig, SCRIPTS).await, expected);
    })
    .await;
}

#[tokio::test]
async fn after_2000_matches_the_ladder_has_the_order_of_true_strength() {
    let rig = Rig::new(":memory:", Keep::All).await;
    let names: [String; 50] = std::array::from_fn(|strength| strength.to_string());
    let players = rig.claim(names.each_ref().map(String::as_str)).await;
    let mut dice = Dice::new(1);
    let matches = (0..2000).map(|_| {
        let one = dice.roll(50);
        let other = (one + 1 + dice.roll(49)) % 50;
        // Ten places stronger wins two times in three.
        let chance = 1.0 / (1.0 + 2_f64.powf((other as f64 - one as f64) / 10.0));
        let order = if (dice.roll(1000) as f64) < 1000.0 * chance { [one, other] } else { [other, one] };
        Outcome::Match(among(&order.map(|index| players[index])))
    });
    rig.submit(matches).await;

    let rungs = rig.store.ladder(SCRIPTS, 0, 100).await.unwrap();
    assert_eq!((rungs.len(), rungs.iter().map(|rung| rung.rating.matches).sum()), (50, 4000));
    let errors = rungs.iter().rev().zip(0..).map(|(rung, rank)| rung.name.parse::<i32>().unwrap() - rank);
    let spearman = 1.0 - 6.0 * f64::from(errors.map(|error| error * error).sum::<i32>()) / (50.0 * 2499.0);
    assert!(spearman >= 0.9, "{spearman}");
    println!("rank correlation: {spearman:.3}");
}
