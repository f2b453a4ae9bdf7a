//! A setup, written as the query that would start its game.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::query::{BadQuery, Given, WS_PARAMETERS, not, ruleset, seed, switch, terms};
use crate::engine::{BadSetup, Goal, MatchTerms, Pieces, Rules, Setup};
use crate::rules::{Board, Ruleset, Shape};

impl Given {
    pub fn ruleset(&self) -> Result<Ruleset, BadQuery> {
        Ok(self.read("rules", ruleset)?.unwrap_or(Ruleset::Classic))
    }

    pub fn setup(&self) -> Result<Setup<Option<Pieces>>, BadQuery> {
        let ruleset = self.ruleset()?;
        let list = self.read("tiles", str::parse)?.map(Pieces::List);
        let seed = self.read("seed", seed)?.map(Pieces::Seed);
        let level = self.read("level", |text| text.parse().map_err(|_| not(text)))?.unwrap_or(1);
        let (goal, terms) = (self.goal()?, self.read("terms", terms)?.unwrap_or_default());
        let hold = self.read("hold", shape)?.flatten();
        let board = self.read("board", |text| board(text, ruleset))?.unwrap_or_default();
        let gravity = self.read("gravity", switch)?.unwrap_or(true);
        self.refuse_both("tiles", "seed", "give a list of pieces or a seed for random ones")?;
        let rules = match (ruleset, ["level", "hold"].into_iter().find(|name| self.value(name).is_some())) {
            (Ruleset::Srs, _) => Rules::Srs { level, hold },
            (Ruleset::Classic, None) => Rules::Classic,
            (Ruleset::Classic, Some(name)) => return Err(self.explain(BadSetup::NeedsSrs(name))),
        };
        let setup = Setup { rules, goal, terms, pieces: list.or(seed), board, gravity };
        setup.check().map_err(|cause| self.explain(cause))?;
        Ok(setup)
    }

    fn goal(&self) -> Result<Goal, BadQuery> {
        let kinds: [fn(u32) -> Goal; 4] = [Goal::Rows, Goal::Cheese, Goal::Seconds, Goal::Rise];
        let mut goal = Goal::Endless;
        for (name, kind) in ["goal", "cheese", "seconds", "rise"].into_iter().zip(kinds) {
            if let Some((other, _)) = goal.parameter() {
                self.refuse_both(other, name, "give at most one of goal, cheese, seconds and rise")?;
            }
            goal = self.read(name, |text| text.parse().map_err(|_| not(text)))?.map_or(goal, kind);
        }
        Ok(goal)
    }

    fn explain(&self, cause: BadSetup) -> BadQuery {
        match cause {
            BadSetup::OutOfRange(name) => self.bad(name, &not(self.value(name).unwrap_or_default())),
            BadSetup::NeedsSrs(name) => BadQuery(format!("{name} is accepted only with rules=srs")),
            BadSetup::SoloOnly(name) => BadQuery(format!("{name} cannot go with terms=league: it is for solo games")),
        }
    }
}

/// Messages give an empty hold as 0, and a script may pass that on.
fn shape(text: &str) -> Result<Option<Shape>, String> {
    let shape = match *text.as_bytes() {
        [] | [b'0'] => return Ok(None),
        [code @ b'1'..=b'7'] => Shape::from_code(code - b'0'),
        [letter] => Shape::from_letter(letter.into()),
        _ => None,
    };
    shape.map(Some).ok_or_else(|| not(text))
}

fn board(text: &str, ruleset: Ruleset) -> Result<Board, String> {
    if ruleset == Ruleset::Classic && text.matches('/').count() >= 20 {
        return Err("it has more than 20 rows".into());
    }
    text.parse::<Board>().map_err(|cause| cause.to_string())
}

impl FromStr for Setup {
    type Err = BadQuery;

    fn from_str(text: &str) -> Result<Setup, BadQuery> {
        let given = Given::decode(text, "/ws", WS_PARAMETERS)?;
        if ["room", "bot", "party", "rejoin"].into_iter().any(|name| given.value(name).is_some()) {
            return Err(BadQuery(
                "a setup holds only what decides one game, so never room, bot, party or rejoin".into(),
            ));
        }
        let setup = given.setup()?;
        let pieces = setup.pieces.clone().ok_or(BadQuery("a setup needs seed or tiles".into()))?;
        Ok(setup.with_pieces(pieces))
    }
}

/// The shortest query that asks for this game.
impl Display for Setup<Option<Pieces>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pairs = Vec::new();
        if self.rules != Rules::Classic {
            pairs.push("rules=srs".into());
        }
        match &self.pieces {
            Some(Pieces::Seed(seed)) => pairs.push(format!("seed={seed}")),
            Some(Pieces::List(list)) => pairs.push(format!("tiles={list}")),
            None => {}
        }
        if let Rules::Srs { level: level @ 2.., .. } = self.rules {
            pairs.push(format!("level={level}"));
        }
        if let Some((name, value)) = self.goal.parameter() {
            pairs.push(format!("{name}={value}"));
        }
        if self.terms == MatchTerms::League {
            pairs.push("terms=league".into());
        }
        if let Rules::Srs { hold: Some(shape), .. } = self.rules {
            pairs.push(format!("hold={}", shape.letter()));
        }
        if !self.gravity {
            pairs.push("gravity=off".into());
        }
        if self.board != Board::default() {
            pairs.push(format!("board={}", self.board));
        }
        f.write_str(&pairs.join("&"))
    }
}

impl Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_pieces(Some(self.pieces.clone())).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::engine::Setup;
    use crate::engine::tests::any_setup;

    proptest! {
        #![proptest_config(crate::rules::tests::seeded(200))]

        #[test]
        fn a_setup_reads_back_from_its_query(setup in any_setup()) {
            prop_assert_eq!(setup.to_string().parse::<Setup>().unwrap(), setup);
        }
    }
}
