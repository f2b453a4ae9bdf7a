//! How a match's places move its players' ratings, by Weng and Lin's method.

use skillratings::Outcomes;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin};

use super::ranking::Division;
use crate::protocol::{Claim, Identity, Level, PlayerId, Terms};
use crate::rules::Ruleset;

/// Turns the method's start of 25 into 1500.
const SCALE: f64 = 60.0;
/// The method adds up a player's duels with all the others. Unchecked, one round of a class would move newcomers by
/// thousands and leave their ratings so certain that they never moved again.
const MOST_DUELS: f64 = 3.0;
const PROVISIONAL_MATCHES: i64 = 10;
pub const LADDERS: [Ladder; 4] = [
    Ladder(Ruleset::Classic, Division::Players),
    Ladder(Ruleset::Srs, Division::Players),
    Ladder(Ruleset::Classic, Division::Scripts),
    Ladder(Ruleset::Srs, Division::Scripts),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder(pub Ruleset, pub Division);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
}

/// Who is in a seat that counts for ratings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    Player(PlayerId, Division),
    Bot(Level),
}

#[derive(Clone, Copy)]
pub struct Placed {
    pub contender: Contender,
    pub place: u8,
    pub rating: Rating,
}

impl Rating {
    pub const FIRST: Rating = Rating { value: 1500.0, deviation: 500.0 };

    /// Stored ratings were earned against these, so a change would shift every ladder.
    pub fn of_bot(level: Level) -> Rating {
        let value = match level {
            Level::Easy => 1000.0,
            Level::Normal => 1500.0,
            Level::Hard => 2100.0,
            Level::Expert => 2800.0,
        };
        Rating { value, deviation: 60.0 }
    }

    pub fn rounded(self) -> i64 {
        self.value.round() as i64
    }

    fn unscaled(self) -> WengLinRating {
        WengLinRating { rating: self.value / SCALE, uncertainty: self.deviation / SCALE }
    }
}

/// In routes and in the database.
pub fn rules_name(rules: Ruleset) -> &'static str {
    match rules {
        Ruleset::Classic => "classic",
        Ruleset::Srs => "srs",
    }
}

pub fn is_provisional(matches: i64) -> bool {
    matches < PROVISIONAL_MATCHES
}

impl Contender {
    pub fn of(identity: Identity, timed: bool) -> Option<Contender> {
        match identity.claim {
            Claim::Player(id) => Some(Contender::Player(id, if timed { Division::Players } else { Division::Scripts })),
            Claim::Bot(level) => Some(Contender::Bot(level)),
            Claim::Unowned | Claim::Guest => None,
        }
    }

    /// Chosen pieces can be rehearsed, and a pace or a speed changes a bot's strength.
    pub fn counts_under(self, terms: Terms) -> bool {
        terms.seed.is_none() && (!terms.alters_bots() || matches!(self, Contender::Player(..)))
    }

    fn is_rated_against(self, other: Contender) -> bool {
        match (self, other) {
            (Contender::Player(one, ladder), Contender::Player(other, others)) => one != other && ladder == others,
            (Contender::Player(..), Contender::Bot(_)) => true,
            (Contender::Bot(_), _) => false,
        }
    }
}

impl Placed {
    /// `None` for a built-in bot, and for a player whom none of the match's `seats` can be compared with.
    pub fn rating_after(&self, seats: &[Placed]) -> Option<Rating> {
        let config = WengLinConfig::new();
        let before = self.rating.unscaled();
        let (mut duels, mut gain, mut certainty) = (0.0, 0.0, 0.0);
        for other in seats.iter().filter(|other| self.contender.is_rated_against(other.contender)) {
            let outcome = if self.place < other.place { Outcomes::WIN } else { Outcomes::LOSS };
            let (after, _) = weng_lin(&before, &other.rating.unscaled(), &outcome, &config);
            duels += 1.0;
            gain += after.rating - before.rating;
            certainty += 1.0 - (after.uncertainty / before.uncertainty).powi(2);
        }
        let weight = MOST_DUELS / MOST_DUELS.max(duels);
        (duels > 0.0).then(|| Rating {
            value: self.rating.value + weight * gain * SCALE,
            deviation: self.rating.deviation * (1.0 - weight * certainty).sqrt(),
        })
    }
}

#[cfg(test)]
mod tests {
    use skillratings::MultiTeamOutcome;
    use skillratings::weng_lin::weng_lin_multi_team;

    use super::*;

    fn newcomer(place: u8) -> Placed {
        Placed { contender: Contender::Player(PlayerId(place.into()), Division::Players), place, rating: Rating::FIRST }
    }

    #[test]
    fn up_to_four_players_are_rated_as_the_library_rates_them() {
        let ratings = [(1, 1400.0, 500.0), (2, 2100.0, 90.0), (3, 900.0, 310.0), (4, 1500.0, 200.0)];
        let seats =
            ratings.map(|(place, value, deviation)| Placed { rating: Rating { value, deviation }, ..newcomer(place) });
        let teams = seats.map(|seat| [seat.rating.unscaled()]);
        let ranked: Vec<_> =
            teams.iter().zip(1..).map(|(team, rank)| (&team[..], MultiTeamOutcome::new(rank))).collect();
        for (seat, team) in seats.iter().zip(weng_lin_multi_team(&ranked, &WengLinConfig::new())) {
            let ours = seat.rating_after(&seats).unwrap().unscaled();
            assert!((ours.rating - team[0].rating).abs() + (ours.uncertainty - team[0].uncertainty).abs() < 1e-9);
        }
    }

    #[test]
    fn a_round_of_a_hundred_moves_nobody_further_than_one_of_four() {
        let winner = |players| {
            let seats: Vec<_> = (1..=players).map(newcomer).collect();
            let after = seats[0].rating_after(&seats).unwrap();
            (after.rounded(), after.deviation.round())
        };
        assert_eq!([winner(2), winner(4), winner(100)], [(1658, 484.0), (1974, 450.0), (1974, 450.0)]);
    }

    #[test]
    fn a_newcomer_gains_more_from_a_better_bot_and_the_bot_stays() {
        let after_beating = |level| {
            let seats =
                [newcomer(1), Placed { contender: Contender::Bot(level), place: 2, rating: Rating::of_bot(level) }];
            assert_eq!(seats[1].rating_after(&seats), None);
            seats[0].rating_after(&seats).unwrap().rounded()
        };
        assert_eq!(
            [Level::Easy, Level::Normal, Level::Hard, Level::Expert].map(after_beating),
            [1625, 1703, 1795, 1862]
        );
    }
}
