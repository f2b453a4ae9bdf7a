//! A setup, written as the query that would start its game.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::query::{BadQuery, Given, WS_PARAMETERS, not, number, ruleset, seed, switch};
use crate::engine::{Pieces, Rules, Setup};
use crate::rules::srs::MAX_LEVEL;
use crate::rules::{Board, Ruleset, Shape};

impl Given {
    pub fn ruleset(&self) -> Result<Ruleset, BadQuery> {
        Ok(self.read("rules", ruleset)?.unwrap_or(Ruleset::Classic))
    }

    pub fn setup(&self) -> Result<Setup<Option<Pieces>>, BadQuery> {
        let ruleset = self.ruleset()?;
        let list = self.read("tiles", str::parse)?.map(Pieces::List);
        let seed = self.read("seed", seed)?.map(Pieces::Seed);
        let level = self.read("level", |text| number(text, 1..=MAX_LEVEL))?.unwrap_or(1);
        let goal = self.read("goal", |text| number(text, 1..=1000))?;
        let hold = self.read("hold", shape)?.flatten();
        let board = self.read("board", |text| board(text, ruleset))?.unwrap_or_default();
        let gravity = self.read("gravity", switch)?.unwrap_or(true);
        self.refuse_both("tiles", "seed", "give a list of pieces or a seed for random ones")?;
        let rules = match (ruleset, ["level", "goal", "hold"].into_iter().find(|name| self.value(name).is_some())) {
            (Ruleset::Srs, _) => Rules::Srs { level, goal, hold },
            (Ruleset::Classic, None) => Rules::Classic,
            (Ruleset::Classic, Some(name)) => return Err(BadQuery(format!("{name} is accepted only with rules=srs"))),
        };
        Ok(Setup { rules, pieces: list.or(seed), board, gravity })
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

/// The shortest query that starts this game.
impl Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rules != Rules::Classic {
            f.write_str("rules=srs&")?;
        }
        match &self.pieces {
            Pieces::Seed(seed) => write!(f, "seed={seed}")?,
            Pieces::List(list) => write!(f, "tiles={list}")?,
        }
        if let Rules::Srs { level: level @ 2.., .. } = self.rules {
            write!(f, "&level={level}")?;
        }
        if let Rules::Srs { goal: Some(goal), .. } = self.rules {
            write!(f, "&goal={goal}")?;
        }
        if let Rules::Srs { hold: Some(shape), .. } = self.rules {
            write!(f, "&hold={}", shape.letter())?;
        }
        if !self.gravity {
            f.write_str("&gravity=off")?;
        }
        if self.board != Board::default() {
            write!(f, "&board={}", self.board)?;
        }
        Ok(())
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
